// The types that a control gives its options, such as "number|state|function".
#pragma once

#include "base/suggest.h"
#include "lua/script.h"

// Whether the value at `index` has one of the types.
bool lun_has_type(lua_State *L, int index, const char *types);
// Raises "<name>: expected <types>, got a <type>".
_Noreturn void lun_raise_mismatch(lua_State *L, int index, const char *types, const char *name);
// Considers each name among the keys of the table, whose index is absolute.
void lun_suggest_keys(lua_State *L, int table, lun_suggestion *suggestion);

// ui.matches and ui.expect.
extern const luaL_Reg lun_expect_functions[];
