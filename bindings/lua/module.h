// The `lunette` module, and the parts that it is put together from.
#pragma once

#include "lua/builtin.h"

// A loader for `require`.
int lun_open_module(lua_State *L);

// Each has the lun_module as its first upvalue.
extern const luaL_Reg lun_reactive_functions[], lun_menu_functions[], lun_text_functions[],
    lun_splice_functions[], lun_template_functions[];
// Adds ui.view and its kin to the table on top of the stack.
void lun_add_constructors(lua_State *L);
void lun_open_menus(lua_State *L);
// A loader for the native half of ui.tr.
int lun_open_translator(lua_State *L);
// Frees the bytes, and ends a function with them as its string.
int lun_return_bytes(lua_State *L, lun_script *script, lun_bytes *bytes);
