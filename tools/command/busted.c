#include "busted.h"

#include <lunette/types.h>

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

extern const lun_file busted_files[];

int luaopen_lfs(lua_State *L);
int luaopen_system_core(lua_State *L);
int luaopen_term_core(lua_State *L);
int luaopen_zlib(lua_State *L);

static const lun_file *find_file(const char *name) {
  for (const lun_file *file = busted_files; file->name; file++)
    if (strcmp(file->name, name) == 0) return file;
  return NULL;
}

// One of package.searchers.
static int search(lua_State *L) {
  const char *stem = luaL_gsub(L, luaL_checkstring(L, 1), ".", "/");
  const lun_file *file = find_file(lua_pushfstring(L, "%s.lua", stem));
  if (!file) file = find_file(lua_pushfstring(L, "%s/init.lua", stem));
  if (!file) return 0;
  // busted knows its own lines in a traceback by the names of their files.
  const char *chunk = lua_pushfstring(L, "@lunette/%s", file->name);
  if (luaL_loadbuffer(L, (const char *)file->data, file->size, chunk) != LUA_OK) return lua_error(L);
  return 1;
}

void preload_busted(lua_State *L) {
  static const luaL_Reg native[] = {{"lfs", luaopen_lfs},
                                    {"system.core", luaopen_system_core},
                                    {"term.core", luaopen_term_core},
                                    {"zlib", luaopen_zlib},
                                    {NULL, NULL}};
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  luaL_setfuncs(L, native, 0);
  lua_pop(L, 1);

  // It goes right after the searcher of package.preload, so that a busted on the machine is never mixed in.
  lua_getglobal(L, LUA_LOADLIBNAME);
  lua_getfield(L, -1, "searchers");
  for (lua_Integer i = luaL_len(L, -1); i >= 2; i--) {
    lua_rawgeti(L, -1, i);
    lua_rawseti(L, -2, i + 1);
  }
  lua_pushcfunction(L, search);
  lua_rawseti(L, -2, 2);
  lua_pop(L, 2);
}
