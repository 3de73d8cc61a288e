// `lunette.native`: what the built-in Lua modules need of the core, beyond the public API.
#pragma once
#include "lua/script.h"

int lun_open_native(lua_State *L);

// These are in the public API, for a script's own controls.
extern const luaL_Reg lun_error_functions[], lun_window_functions[];

// Each has the lun_module as its first upvalue.
extern const luaL_Reg lun_native_template_functions[], lun_native_model_functions[],
    lun_native_time_functions[], lun_native_menu_functions[], lun_native_shared_ui_functions[];
