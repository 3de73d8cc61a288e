#include "lua/sandbox.h"

#include "lua/convert.h"
#include "lua/module.h"

#include <lualib.h>

enum { HOOK_PERIOD = 200, LARGE_ALLOCATION = 64 << 10 };

static lun_sandbox *sandbox_of(lua_State *L) {
  void *sandbox;
  lua_getallocf(L, &sandbox);
  return sandbox;
}

static bool is_late(lun_sandbox *sandbox) {
  if (sandbox->timed_out) return true;
  double now = lun_os_seconds();
  if (sandbox->deadline == 0)
    sandbox->started_cpu = lun_os_thread_seconds();
  else if (now < sandbox->deadline)
    return false;
  // Time for which the thread was not running is not the mod's.
  double left =
      sandbox->time_limit - (sandbox->deadline == 0 ? 0 : lun_os_thread_seconds() - sandbox->started_cpu);
  sandbox->deadline = now + left;
  return sandbox->timed_out = left <= 0;
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
  lun_sandbox *sandbox = user;
  if (!block) old_size = 0; // Lua passes a type there
  if (new_size > old_size && new_size - old_size > sandbox->byte_limit - sandbox->bytes) return NULL;
  // One instruction can spend a long time on a large string, and the hook counts only instructions.
  if (new_size > old_size + LARGE_ALLOCATION && sandbox->depth && is_late(sandbox)) return NULL;
  void *resized = block || new_size
                      ? sandbox->allocator.resize(sandbox->allocator.user, block, old_size, new_size)
                      : NULL;
  if (resized || !new_size) sandbox->bytes += new_size - old_size;
  return resized;
}

static void check_time(lua_State *L, lua_Debug *event) {
  lun_sandbox *sandbox = sandbox_of(L);
  bool late = sandbox->depth && is_late(sandbox);
  // Firing on every instruction stops a script that catches the error.
  if (lua_gethookcount(L) != (late ? 1 : HOOK_PERIOD))
    lua_sethook(L, check_time, LUA_MASKCOUNT, late ? 1 : HOOK_PERIOD);
  if (!late) return;
  lua_getinfo(L, "Sl", event);
  lua_pushfstring(L, "%s:%d: the mod ran for more than %d ms, and was stopped", event->short_src,
                  event->currentline, (int)(sandbox->time_limit * 1000));
  lua_error(L);
}

lua_State *lun_sandbox_new_state(lun_sandbox *sandbox) {
  lua_State *L = lua_newstate(allocate, sandbox);
  if (!L) return NULL;
  lua_gc(L, LUA_GCINC, 200, 4, 13); // the shortest worst pause on a large heap
  if (sandbox->time_limit > 0) lua_sethook(L, check_time, LUA_MASKCOUNT, HOOK_PERIOD);
  return L;
}

void lun_load_file(lua_State *L, lun_script *script, const char *path) {
  lun_package *package = script->package;
  const char *dot = strrchr(path, '.');
  bool is_namesake = dot && (size_t)(dot - path) == package->id->size &&
                     strncmp(path, package->id->text, package->id->size) == 0;
  const char *name =
      is_namesake ? lua_pushfstring(L, "@%s", path) : lua_pushfstring(L, "@%s/%s", package->id->text, path);
  lun_bytes file;
  lun_error error;
  if (!lun_package_read(package, path, &file, &error))
    luaL_error(L, "cannot read %s: %s", name + 1, error.message);
  size_t skipped = lun_bom_size(file.items, file.count);
  if (file.count > skipped && file.items[skipped] == '#')
    while (skipped < file.count && file.items[skipped] != '\n') skipped++;
  bool is_utf16 = memchr(file.items, 0, file.count < 4 ? file.count : 4) != NULL;
  int status = is_utf16 ? LUA_OK : luaL_loadbufferx(L, file.items + skipped, file.count - skipped, name, "t");
  LUN_ARRAY_FREE(&package->env->heap, file);
  if (is_utf16) luaL_error(L, "%s:1: the file is not UTF-8 text; save it as UTF-8", name + 1);
  if (status != LUA_OK && !strstr(lua_tostring(L, -1), ":"))
    lua_pushfstring(L, "%s: %s", name + 1, lua_tostring(L, -1));
  if (status != LUA_OK) lua_error(L);
  lua_remove(L, -2);
}

// These two have the script as their upvalue.
static int search_mod(lua_State *L) {
  lun_script *script = lun_check_open(L, lua_touserdata(L, lua_upvalueindex(1)));
  const char *stem = luaL_gsub(L, lun_check_name(L, 1), ".", "/"),
             *paths[] = {lua_pushfstring(L, "%s.lua", stem), lua_pushfstring(L, "%s/init.lua", stem)};
  for (size_t i = 0; i < LUN_COUNT(paths); i++)
    if (lun_package_has(script->package, paths[i])) return lun_load_file(L, script, paths[i]), 1;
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
  if (script->instance) lun_log(&script->instance->env, LUN_LOG_INFO, lua_tostring(L, -1));
  return 0;
}

static int has_timed_out(lua_State *L) {
  lua_pushboolean(L, sandbox_of(L)->timed_out);
  return 1;
}

void lun_sandbox_open_libraries(lua_State *L, lun_script *script) {
  luaL_openlibs(L);
  lua_pushlightuserdata(L, script);
  lua_pushcclosure(L, print, 1);
  lua_setglobal(L, "print");
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, lun_open_module);
  lua_setfield(L, -2, "lunette");
  lun_load_builtin(L, "environment.lua");
  lua_call(L, 0, 1);
  lua_pushlightuserdata(L, script);
  lua_pushcclosure(L, search_mod, 1);
  if (script->sandbox) lua_pushcfunction(L, has_timed_out);
  lua_call(L, script->sandbox ? 2 : 1, 0);
  lua_pop(L, 1);
}
