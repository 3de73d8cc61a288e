// busted, for a command that must run where it is not installed. See cmake/portable.cmake.
#pragma once

#include <lua.h>

// Lets `require` find busted and all that it needs.
void preload_busted(lua_State *L);
