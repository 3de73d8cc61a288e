// The names that `require` looks for in lunette.so. The library that games link has none of them.
#include "testing/screen.h"

#include "lua/module.h"

LUN_API int luaopen_lunette(lua_State *L) { return lun_open_module(L); }
LUN_API int luaopen_lunette_testing(lua_State *L) { return lun_open_testing(L); }
LUN_API int luaopen_lunette_native_screen(lua_State *L) { return lun_open_screens(L); }
LUN_API int luaopen_lunette_files(lua_State *L) { return lun_open_files(L); }
