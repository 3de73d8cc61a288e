// The `lunette` module, and the parts that it is put together from.
#pragma once

#include "lua/builtin.h"

// A loader for `require`.
int lun_open_module(lua_State *L);

// Each has the lun_module as its first upvalue.
extern const luaL_Reg lun_reactive_functions[], lun_menu_functions[], lun_text_functions[],
    lun_own_file_functions[], lun_splice_functions[], lun_derived_functions[], lun_template_functions[],
    lun_time_functions[], lun_input_functions[], lun_focus_functions[];
// ui.sort, which is `table.sort` for an observable too.
int lun_sort_observable(lua_State *L);
extern const luaL_Reg lun_view_methods[];
// The number of a player at that index. If it is nil: the player whose input is being answered, or else 0.
int lun_optional_player(lua_State *L, const lun_script *script, int index);
void lun_open_connections(lua_State *L);
// Adds ui.view and its kin to the table on top of the stack.
void lun_add_constructors(lua_State *L);
void lun_open_menus(lua_State *L);
// These are the rest of a function. The event's name is at `first`; an animation's description is argument 2.
int lun_emit_from(lua_State *L, lun_script *script, int first);
int lun_animate_from(lua_State *L, lun_script *script, lun_plan_subject subject);
// Calls the function at that index with what follows it. `scope` owns what it makes; NULL is the mod.
int lun_call_owned_by(lua_State *L, lun_script *script, lun_scope *scope, int function);
// Frees the bytes, and ends a function with them as its string.
int lun_return_bytes(lua_State *L, lun_script *script, lun_bytes *bytes);
int lun_list_properties(lua_State *L);
// A loader for "lunette.inspection".
int lun_open_inspection(lua_State *L);
