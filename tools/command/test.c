// `lunette test`.
#include "command.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdlib.h>

static int run_specs(lua_State *L) {
  char **arguments = lua_touserdata(L, 1);
  int count = (int)lua_tointeger(L, 2);
  luaL_openlibs(L);
  lun_preload_lua(L);
  lua_createtable(L, count, 1);
  for (int i = 0; i <= count; i++) {
    lua_pushstring(L, i ? arguments[i - 1] : "lunette test");
    lua_rawseti(L, -2, i);
  }
  lua_setglobal(L, "arg");
  lua_getglobal(L, "require");
  lua_pushliteral(L, "lunette.spec_runner");
  lua_call(L, 1, 1);
  lua_call(L, 0, 0);
  return 0;
}

int command_test(int count, char **arguments) {
  lua_State *L = luaL_newstate();
  if (!L) return fputs("error: out of memory\n", stderr), EXIT_FAILURE;
  lua_pushcfunction(L, run_specs);
  lua_pushlightuserdata(L, arguments);
  lua_pushinteger(L, count);
  bool ok = lua_pcall(L, 2, 0, 0) == LUA_OK;
  if (!ok && lua_isstring(L, -1)) fprintf(stderr, "error: %s\n", lua_tostring(L, -1));
  lua_close(L);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
