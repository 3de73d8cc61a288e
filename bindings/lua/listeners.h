// The methods view:on and view:emit.
#pragma once

#include "lua/handle.h"

int lun_listen_from_script(lua_State *L);
int lun_emit_from_script(lua_State *L);
