// The `lunette` module, and the parts that it is put together from.
#pragma once

#include "lua/script.h"

// A loader for `require`.
int lun_open_module(lua_State *L);
// Loads one of the built-in Lua files, such as "testing.lua", and pushes its chunk.
void lun_load_builtin(lua_State *L, const char *name);

// Each has the lun_module as its first upvalue.
extern const luaL_Reg lun_reactive_functions[], lun_menu_functions[];
// Adds ui.view and its kin to the table on top of the stack.
void lun_add_constructors(lua_State *L);
void lun_open_menus(lua_State *L);
