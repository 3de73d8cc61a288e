// ui.tr, and its messages as the core takes them.
#pragma once

#include "locale/message.h"
#include "lua/script.h"

// Both have the lun_module as their first upvalue.
extern const luaL_Reg lun_message_functions[], lun_markup_functions[];
void lun_open_messages(lua_State *L);

// The core's form of the value at `index`, held until lun_let_go; or NULL if that is no message of this
// script.
lun_local_message *lun_test_message(lua_State *L, lun_script *script, int index);
// Pushes the values that a script has given at `index`: nil, a copy of a plain table, so that the script may
// use that again, or anything with a metatable as it is, to be followed.
void lun_push_kept_values(lua_State *L, int index);
// A message with no key that has such values, held until lun_let_go.
lun_local_message *lun_message_of_values(lua_State *L, lun_script *script, int index, const char *place);
