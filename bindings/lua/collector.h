// Spreads the work of the mods' garbage collectors over the frames.
#pragma once

#include <lua.h>
#include <stdint.h>

// For a new state.
void lun_tune_collector(lua_State *L);

// Lua does some things in one step, such as marking a long list or doubling its table of strings. Mods that
// are alike would all take such a step in the same frame, so this moves each to another point of its cycle.
// Call it once the mod has loaded. `rank` is how many were loaded before it.
void lun_stagger_collector(lua_State *L, uint32_t rank);
