// How a Lua state that is not a mod's gets the modules.
#include <lunette/testing.h>

#include "base/embedded.h"
#include "lua/module.h"
#include "testing/screen.h"

// testing.lua, the files of the folder `testing`, and spec_runner.lua.
extern const lun_file lun_testing_files[];

static int run_file(lua_State *L, const lun_file *file) {
  lun_load_embedded(L, file);
  lua_call(L, 0, 1);
  return 1;
}

// A loader for `require`. Its upvalue is the file.
static int open_file(lua_State *L) { return run_file(L, lua_touserdata(L, lua_upvalueindex(1))); }

static void preload_files(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  for (const lun_file *file = lun_testing_files; file->name; file++) {
    lun_push_module_name(L, file);
    lua_pushlightuserdata(L, (void *)file);
    lua_pushcclosure(L, open_file, 1);
    lua_settable(L, -3);
  }
  lua_pop(L, 1);
}

int lun_open_testing(lua_State *L) {
  preload_files(L);
  return run_file(L, lun_find_file(lun_testing_files, "testing.lua"));
}

void lun_preload_lua(lua_State *L) {
  static const luaL_Reg loaders[] = {{"lunette", lun_open_module},
                                     {"lunette.native_screen", lun_open_screens},
                                     {"lunette.files", lun_open_files},
                                     {NULL, NULL}};
  if (!L) return;
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  luaL_setfuncs(L, loaders, 0);
  lua_pop(L, 1);
  preload_files(L);
}
