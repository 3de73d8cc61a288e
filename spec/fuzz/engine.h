// Runs one of the targets in spec/fuzz/targets, from the root of the repository. A fault aborts.
#pragma once

#include <lua.h>
#include <stddef.h>

// The target keeps its files in `folder`.
lua_State *fuzz_open(const char *target, const char *folder);
// Calls that function of engine.lua with the arguments on the stack, which its one result replaces.
void fuzz_call(lua_State *L, const char *name);
