// "lunette.files": the folders that Lua's own library cannot reach. Only a host's state has it.
#include "testing/screen.h"

#include "lua/convert.h"

// "file", "folder" or nil
static int kind(lua_State *L) {
  static const char *const names[] = {NULL, "file", "folder", "other"};
  lua_pushstring(L, names[lun_os_stat(lun_check_name(L, 1), &(lun_file_stamp){0})]);
  return 1;
}

static void add_name(void *user, const char *name) {
  lua_pushstring(user, name);
  lua_rawseti(user, -2, (lua_Integer)lua_rawlen(user, -2) + 1);
}

// The names in a folder, in no order; or nil and a message.
static int list(lua_State *L) {
  const char *path = lun_check_name(L, 1);
  lua_newtable(L);
  return lun_os_list(path, add_name, L) ? 1 : luaL_fileresult(L, false, path);
}

// Those on the way to a file. A failure shows when that is written.
static int make_folders_for(lua_State *L) {
  lun_os_make_folders_for(lun_check_name(L, 1), false);
  return 0;
}

int lun_open_files(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"kind", kind}, {"list", list}, {"make_folders_for", make_folders_for}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
