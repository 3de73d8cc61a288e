// Lua values to the core's, and back. These raise Lua errors.
#pragma once

#include "lua/script.h"

// What becomes of a table with no metatable. The last is a copy too, of what is most likely a point or a
// rectangle.
typedef enum lun_passing { LUN_BY_REFERENCE, LUN_BY_COPY, LUN_AS_NUMBERS } lun_passing;

// The result is held until lun_let_go.
lun_value lun_to_value(lua_State *L, lun_script *script, int index, lun_passing passing);
lun_value lun_check_callable(lua_State *L, lun_script *script, int index);
void lun_push_value(lua_State *L, lun_script *script, lun_value value);
// Pushes a table as a plain Lua table. One inside it that the core holds elsewhere too stays observable.
void lun_push_plain(lua_State *L, lun_script *script, lun_value value);
bool lun_is_plain_table(lua_State *L, int index);
// A string argument with no zero byte in it.
const char *lun_check_name(lua_State *L, int index);

// Pops a value, and puts it at the end of the list that lies under it.
static inline void lun_append_top(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }

// Sets a field of the table on top of the stack; to nil for NULL.
static inline void lun_put_text(lua_State *L, const char *name, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, name);
}
