// The standard library of a mod's Lua state, and its `require`.
#pragma once

#include "lua/script.h"

// Raises Lua errors.
void lun_open_libraries(lua_State *L, lun_script *script);

// Stand-ins for the stock functions that could loop in C, where the time limit does not reach.
extern const luaL_Reg lun_timed_string_functions[], lun_timed_table_functions[];
// The functions of `table`, which take an observable list as a whole and leave all else to another function.
extern const luaL_Reg lun_observable_table_functions[];
