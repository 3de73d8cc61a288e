// The line of a script that is to blame.
#pragma once

#include <lua.h>
#include <stdbool.h>

// Moves `level` out to the nearest frame that has a line and is not Lunette's own, and describes it as
// "file:line".
bool lun_find_line(lua_State *L, int *level, char *place, size_t size);
// The message without the "file:line: " that it starts with, if that is in one of Lunette's own scripts.
const char *lun_skip_own_place(const char *message);
