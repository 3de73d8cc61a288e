#include "lua/libraries.h"

#include "lua/convert.h"
#include "lua/hardening.h"
#include "lua/module.h"
#include "lua/sandbox.h"
#include "lua/source.h"

#include <lualib.h>

// These two have the script as their upvalue.
static int search_mod(lua_State *L) {
  lun_script *script = lun_check_open(L, lua_touserdata(L, lua_upvalueindex(1)));
  const char *stem = luaL_gsub(L, lun_check_name(L, 1), ".", "/");
  const char *paths[] = {lua_pushfstring(L, "%s.lua", stem), lua_pushfstring(L, "%s/init.lua", stem)};
  for (size_t i = 0; i < LUN_COUNT(paths); i++)
    if (lun_package_has(script->package, paths[i])) {
      lun_load_file(L, script, paths[i]);
      return 1;
    }
  lua_pushfstring(L, "no file '%s' or '%s' in the mod '%s'", paths[0], paths[1], script->package->id->text);
  return 1;
}

static int print(lua_State *L) {
  int count = lua_gettop(L);
  luaL_Buffer line;
  luaL_buffinit(L, &line);
  for (int i = 1; i <= count; i++) {
    if (i > 1) luaL_addchar(&line, '\t');
    luaL_tolstring(L, i, NULL);
    luaL_addvalue(&line);
  }
  luaL_pushresult(&line);
  const lun_script *script = lua_touserdata(L, lua_upvalueindex(1));
  if (script->instance) lun_log(lun_instance_env(script->instance), LUN_LOG_INFO, lua_tostring(L, -1));
  return 0;
}

static int has_timed_out(lua_State *L) {
  lua_pushboolean(L, lun_sandbox_of(L)->timed_out);
  return 1;
}

// (text, name, environment)
static int compile(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 1, &size);
  const char *name = luaL_optstring(L, 2, text);
  bool has_environment = !lua_isnone(L, 3);
  if (lun_load_text(L, lun_sandbox_of(L), text, size, name) != LUA_OK) {
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
  }
  if (has_environment) {
    lua_pushvalue(L, 3);
    lua_setupvalue(L, -2, 1);
  }
  return 1;
}

// The stock function is the upvalue.
static int resume(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTHREAD);
  lun_sandbox *sandbox = lun_sandbox_of(L);
  lua_State *previous = lun_sandbox_switch(sandbox, lua_tothread(L, 1));
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
  lun_sandbox_switch(sandbox, previous);
  return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

// The stock function is the upvalue. Whoever asks for a full collection wants the memory back.
static int collect_garbage(lua_State *L) {
  bool is_full = strcmp(luaL_optstring(L, 1, "collect"), "collect") == 0;
  lua_CFunction stock = lua_tocfunction(L, lua_upvalueindex(1));
  int result_count = stock(L);
  if (is_full) lun_pool_shrink(&lun_sandbox_of(L)->pool);
  return result_count;
}

// Each replacement gets the stock function as its upvalue.
static void replace_functions(lua_State *L, const char *library, const luaL_Reg *functions) {
  lua_getglobal(L, library);
  for (; functions->name; functions++) {
    lua_getfield(L, -1, functions->name);
    lua_pushcclosure(L, functions->func, 1);
    lua_setfield(L, -2, functions->name);
  }
  lua_pop(L, 1);
}

// Each gets the stock function, and the one that it takes the place of, as its upvalues.
static void teach_observables(lua_State *L, const luaL_Reg *functions) {
  lua_getglobal(L, "table");
  for (; functions->name; functions++) {
    lua_getfield(L, -1, functions->name);
    if (!lua_getupvalue(L, -1, 1)) lua_pushvalue(L, -1);
    lua_insert(L, -2);
    lua_pushcclosure(L, functions->func, 2);
    lua_setfield(L, -2, functions->name);
  }
  lua_pop(L, 1);
}

void lun_open_libraries(lua_State *L, lun_script *script) {
  luaL_openlibs(L);
  lua_pushlightuserdata(L, script);
  lua_pushcclosure(L, print, 1);
  lua_setglobal(L, "print");
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, lun_open_module);
  lua_setfield(L, -2, "lunette");
  if (script->sandbox) {
    lun_harden_state(L);
    replace_functions(L, "string", lun_timed_string_functions);
    replace_functions(L, "table", lun_timed_table_functions);
    replace_functions(L, "coroutine", (const luaL_Reg[]){{"resume", resume}, {NULL, NULL}});
  } else {
    replace_functions(L, LUA_GNAME, (const luaL_Reg[]){{"collectgarbage", collect_garbage}, {NULL, NULL}});
  }
  teach_observables(L, lun_observable_table_functions);
  lun_load_builtin(L, "environment.lua");
  lua_call(L, 0, 1);
  lua_pushlightuserdata(L, script);
  lua_pushcclosure(L, search_mod, 1);
  if (script->sandbox) {
    lua_pushcfunction(L, has_timed_out);
    lua_pushcfunction(L, compile);
  }
  lua_call(L, script->sandbox ? 3 : 1, 0);
  lua_pop(L, 1);
}
