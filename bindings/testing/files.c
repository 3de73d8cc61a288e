// "lunette.files": the folders and the files that Lua's own library cannot reach. Only a host's state has it.
#include "testing/screen.h"

#include "image/codec.h"
#include "lua/convert.h"

// (path) gives "file", "folder" or "other"; or nil if nothing is there.
static int kind(lua_State *L) {
  static const char *const names[] = {NULL, "file", "folder", "other"};
  lua_pushstring(L, names[lun_os_stat(lun_check_name(L, 1), &(lun_file_stamp){0})]);
  return 1;
}

typedef struct listing {
  lua_State *L;
  bool has_failed; // the error is on top of the stack
} listing;

// (list, name)
static int append_name(lua_State *L) {
  const char *name = lua_touserdata(L, 2);
  lua_settop(L, 1);
  lua_pushstring(L, name);
  lun_append_top(L);
  return 0;
}

// Protected, since an error must not jump past the closing of the folder.
static void add_name(void *user, const char *name) {
  listing *job = user;
  if (job->has_failed) return;
  lua_pushcfunction(job->L, append_name);
  lua_pushvalue(job->L, -2);
  lua_pushlightuserdata(job->L, (void *)name);
  job->has_failed = lua_pcall(job->L, 2, 0, 0) != LUA_OK;
}

// The names in a folder, in no order; or nil and a message.
static int list(lua_State *L) {
  const char *path = lun_check_name(L, 1);
  lua_newtable(L);
  listing job = {L, false};
  if (!lun_os_list(path, add_name, &job)) return luaL_fileresult(L, false, path);
  return job.has_failed ? lua_error(L) : 1;
}

// The program's arguments in UTF-8, given main's as a light userdata.
static int arguments(lua_State *L) {
  luaL_checktype(L, 1, LUA_TLIGHTUSERDATA);
  lua_newtable(L);
  listing job = {L, false};
  lun_os_list_arguments(lua_touserdata(L, 1), add_name, &job);
  return job.has_failed ? lua_error(L) : 1;
}

// (path) makes the folders on the way to a file. A failure shows only when the file is written.
static int make_folders_for(lua_State *L) {
  lun_os_make_folders_for(lun_check_name(L, 1), false);
  return 0;
}

static int close_file(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  return luaL_fileresult(L, fclose(stream->f) == 0, NULL);
}

static bool is_mode(const char *mode) {
  if (!*mode || !strchr("rwa", *mode)) return false;
  const char *rest = mode[1] == '+' ? mode + 2 : mode + 1;
  return !*rest || strcmp(rest, "b") == 0;
}

// The next four are io.open, os.remove, os.rename and os.getenv. On Windows, Lua's own take only short paths
// in the program's code page.
static int open_file(lua_State *L) {
  const char *path = lun_check_name(L, 1);
  const char *mode = luaL_optstring(L, 2, "r");
  luaL_argcheck(L, is_mode(mode), 2, "invalid mode");
  luaL_Stream *stream = lua_newuserdatauv(L, sizeof *stream, 0);
  *stream = (luaL_Stream){0}; // with no `closef`, it counts as closed
  luaL_setmetatable(L, LUA_FILEHANDLE);
  stream->f = lun_os_open_as(path, mode);
  if (!stream->f) return luaL_fileresult(L, false, path);
  stream->closef = close_file;
  return 1;
}

static int remove_file(lua_State *L) {
  const char *path = lun_check_name(L, 1);
  return luaL_fileresult(L, lun_os_remove(path), path);
}

static int rename_file(lua_State *L) {
  const char *from = lun_check_name(L, 1);
  return luaL_fileresult(L, lun_os_rename(from, lun_check_name(L, 2)), from);
}

static int variable(lua_State *L) {
  char value[LUN_PATH_SIZE];
  lua_pushstring(L, lun_os_variable(lun_check_name(L, 1), value));
  return 1;
}

// Of the clock that all programs share.
static int microseconds(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)(lun_os_seconds() * 1e6));
  return 1;
}

// (path, width, height, rows of RGBA bytes)
static int write_png(lua_State *L) {
  const char *path = lun_check_name(L, 1);
  lua_Integer width = luaL_checkinteger(L, 2);
  lua_Integer height = luaL_checkinteger(L, 3);
  size_t size;
  const char *bytes = luaL_checklstring(L, 4, &size);
  luaL_argcheck(L, width > 0 && width <= LUN_MAX_DISPLAY_SIDE, 2, "the width is out of range");
  luaL_argcheck(L, height > 0 && height <= LUN_MAX_DISPLAY_SIDE, 3, "the height is out of range");
  luaL_argcheck(L, size == (size_t)(width * height) * sizeof(lun_color), 4,
                "expected four bytes for each pixel");
  // A string's bytes need not be aligned as colours are.
  lun_color *pixels = lua_newuserdatauv(L, size, 0);
  memcpy(pixels, bytes, size);
  lun_error error;
  if (!lun_png_write(path, pixels, (int)width, (int)height, &error)) lun_raise(L, &error);
  return 0;
}

int lun_open_files(lua_State *L) {
  static const luaL_Reg functions[] = {{"kind", kind},           {"list", list},
                                       {"zip", lun_open_zip},    {"make_folders_for", make_folders_for},
                                       {"write_png", write_png}, {"open", open_file},
                                       {"remove", remove_file},  {"rename", rename_file},
                                       {"variable", variable},   {"microseconds", microseconds},
                                       {"arguments", arguments}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
