// Runs a mod's specs with busted, for spec_worker.js.
#include "busted.h"
#include "imports.h"

#include <lunette/testing.h>

#include <emscripten/emscripten.h>
#include <lauxlib.h>
#include <lualib.h>

extern const lun_file player_files[]; // only run_specs.lua

static int report(lua_State *L) {
  page_report_spec(luaL_checkstring(L, 1), luaL_optstring(L, 2, ""), luaL_optstring(L, 3, ""));
  return 0;
}

static int run(lua_State *L) {
  const lun_file *script = &player_files[0];
  luaL_openlibs(L);
  lun_preload_lua(L);
  preload_busted(L);
  if (luaL_loadbuffer(L, (const char *)script->data, script->size, "@lunette/run_specs.lua") != LUA_OK)
    return lua_error(L);
  lua_pushcfunction(L, report);
  lua_call(L, 1, 0);
  return 0;
}

// Runs those in the current folder. The worker ends afterwards, so the state is never closed.
EMSCRIPTEN_KEEPALIVE void player_run_specs(void) {
  lua_State *L = luaL_newstate();
  if (!L) {
    page_report_spec("failed", "", "out of memory");
    return;
  }
  lua_pushcfunction(L, run);
  if (lua_pcall(L, 0, 0, 0) != LUA_OK) page_report_spec("failed", "", lua_tostring(L, -1));
}
