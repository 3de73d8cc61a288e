// Lua functions, tables and userdata, as objects that the core can hold and call.
#pragma once

#include "lua/script.h"

// Held until lun_let_go.
lun_value lun_reference_to(lua_State *L, lun_script *script, int index);
// The same, but even a message of ui.tr is then called through Lua.
lun_value lun_bare_reference_to(lua_State *L, lun_script *script, int index);
// Another state's function arrives as one that runs there, its plain table as a copy, and anything else as
// nil.
void lun_push_object(lua_State *L, lun_script *script, lun_object *object);
bool lun_is_own_object(const lun_script *script, lun_value value);
// Pushes nothing unless it is one.
bool lun_push_own_object(lua_State *L, const lun_script *script, lun_value value);
// Functions, and things with a __call, such as busted's spies.
bool lun_is_lua_callable(lua_State *L, int index);
// While the script's proxies still hold the states in those, so that a long chain is not freed by recursion.
void lun_references_drop_messages(lun_script *script);
// What the core still holds becomes inert.
void lun_references_close(lun_script *script);
