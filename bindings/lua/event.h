// An event reaches a handler as a plain table, so keeping it is harmless.
#pragma once

#include "lua/script.h"

void lun_push_event(lua_State *L, lun_script *script, const lun_event *event);
// Takes back whether the handler stopped it.
void lun_read_event(lua_State *L, int index, lun_event *event);
// An action's name without the script's own "mod:".
const char *lun_local_name(const lun_script *script, const lun_string *name);
void lun_open_events(lua_State *L);
