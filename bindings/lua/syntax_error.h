// The usual causes of a syntax error that Lua's own message does not name.
#pragma once

#include <lua.h>

// Adds the cause, if it is one of those, to the compiler's message on top of the stack.
void lun_explain_syntax_error(lua_State *L, const char *text, size_t size);
