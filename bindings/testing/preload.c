// How a Lua state that is not a mod's gets the modules.
#include "testing/screen.h"

#include "lua/module.h"

// The names that `require` looks for in lunette.so.
LUN_API int luaopen_lunette(lua_State *L);
LUN_API int luaopen_lunette_testing(lua_State *L);
LUN_API int luaopen_lunette_native_screen(lua_State *L);
LUN_API int luaopen_lunette_files(lua_State *L);

static int run_builtin(lua_State *L, const char *name) {
  lun_load_builtin(L, name);
  lua_call(L, 0, 1);
  return 1;
}

int luaopen_lunette(lua_State *L) { return lun_open_module(L); }
int luaopen_lunette_testing(lua_State *L) { return run_builtin(L, "testing.lua"); }
int luaopen_lunette_native_screen(lua_State *L) { return lun_open_screens(L); }
int luaopen_lunette_files(lua_State *L) { return lun_open_files(L); }
static int open_spec_runner(lua_State *L) { return run_builtin(L, "spec_runner.lua"); }

void lun_preload_lua(lua_State *L) {
  static const luaL_Reg loaders[] = {{"lunette", luaopen_lunette},
                                     {"lunette.testing", luaopen_lunette_testing},
                                     {"lunette.native_screen", luaopen_lunette_native_screen},
                                     {"lunette.files", luaopen_lunette_files},
                                     {"lunette.spec_runner", open_spec_runner},
                                     {NULL, NULL}};
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  luaL_setfuncs(L, loaders, 0);
  lua_pop(L, 1);
}
