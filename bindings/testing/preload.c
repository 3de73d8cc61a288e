// How a Lua state that is not a mod's gets the modules.
#include "testing/screen.h"

#include "lua/module.h"

static int run_builtin(lua_State *L, const char *name) {
  lun_load_builtin(L, name);
  lua_call(L, 0, 1);
  return 1;
}

int lun_open_testing(lua_State *L) { return run_builtin(L, "testing.lua"); }
static int open_spec_runner(lua_State *L) { return run_builtin(L, "spec_runner.lua"); }

void lun_preload_lua(lua_State *L) {
  static const luaL_Reg loaders[] = {{"lunette", lun_open_module},
                                     {"lunette.testing", lun_open_testing},
                                     {"lunette.native_screen", lun_open_screens},
                                     {"lunette.files", lun_open_files},
                                     {"lunette.spec_runner", open_spec_runner},
                                     {NULL, NULL}};
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  luaL_setfuncs(L, loaders, 0);
  lua_pop(L, 1);
}
