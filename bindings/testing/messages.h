// A list of messages that a screen keeps until the spec reads them.
#pragma once

#include "base/compiler.h"

#include <lua.h>
#include <stddef.h>

// One after another, each with its zero byte.
typedef struct lun_messages {
  char *text;
  size_t size;
} lun_messages;

// A list that nobody reads stops growing at 1 MB.
void lun_messages_add(lun_messages *messages, const char *format, ...) LUN_PRINTF(2, 3);
// Pushes them as a list of strings, and clears them.
void lun_messages_take(lua_State *L, lun_messages *messages);
void lun_messages_clear(lun_messages *messages);
