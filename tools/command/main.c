// The `lunette` command is the scripts beside this file. They use the public API, and the window below.
#include "busted.h"

#include <lunette/testing.h>
#include <lunette/window.h>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

extern const lun_file command_files[], demo_camp[], demo_peddler[], demo_controls[], demo_languages[],
    demo_drawing[];

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) { interrupted = signal_number; }

static lun_window_status run_frames(lua_State *L, lun_window *window, lun_error *error) {
  lun_window_status status = LUN_WINDOW_OPEN;
  signal(SIGINT, interrupt);
  signal(SIGTERM, interrupt);
  while (!interrupted) {
    status = lun_window_frame(window, error);
    if (status != LUN_WINDOW_OPEN) break;
    lua_pushvalue(L, 2);
    if (lua_pcall(L, 0, 1, 0) != LUA_OK) {
      snprintf(error->message, sizeof error->message, "%s", lua_tostring(L, -1));
      return LUN_WINDOW_FAILED;
    }
    if (!lua_toboolean(L, -1)) break;
    lua_pop(L, 1);
  }
  return status;
}

// (instance, function that is called after each frame and says whether to go on, renderer or nil) gives
// true, or nil and a message.
static int show(lua_State *L) {
  lun_error error;
  lun_window_options options = {.title = "Lunette", .renderer = luaL_optstring(L, 3, NULL)};
  lun_window *window = lun_window_open_with(lua_touserdata(L, 1), &options, &error);
  bool ok = window && run_frames(L, window, &error) != LUN_WINDOW_FAILED;
  lun_window_close(window);
  lua_pushboolean(L, ok);
  lua_pushstring(L, ok ? NULL : error.message);
  return 2;
}

static int open_program(lua_State *L) {
  static const struct {
    const char *id;
    const lun_file *files;
  } demos[] = {{"camp", demo_camp},
               {"peddler", demo_peddler},
               {"controls", demo_controls},
               {"languages", demo_languages},
               {"drawing", demo_drawing}};
  lua_newtable(L);
  lua_pushcfunction(L, show);
  lua_setfield(L, -2, "show");
  lua_pushliteral(L, LUN_VERSION);
  lua_setfield(L, -2, "version");
  lua_pushliteral(L, DEMO_FOLDER);
  lua_setfield(L, -2, "demo_folder");
  lua_newtable(L);
  for (size_t i = 0; i < sizeof demos / sizeof *demos; i++) {
    lua_newtable(L);
    lua_pushstring(L, demos[i].id);
    lua_setfield(L, -2, "id");
    lua_pushlightuserdata(L, (void *)demos[i].files);
    lua_setfield(L, -2, "bundle");
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  lua_setfield(L, -2, "demos");
  lua_newtable(L);
  for (const lun_file *file = command_files; file->name; file++) {
    lua_pushlstring(L, (const char *)file->data, file->size);
    lua_setfield(L, -2, file->name);
  }
  lua_setfield(L, -2, "files");
  return 1;
}

// scripts/new.lua is the module "command.new".
static void preload_scripts(lua_State *L) {
  static const char folder[] = "scripts/";
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, open_program);
  lua_setfield(L, -2, "command.program");
  for (const lun_file *file = command_files; file->name; file++) {
    if (strncmp(file->name, folder, strlen(folder)) != 0) continue;
    const char *name = file->name + strlen(folder);
    const char *chunk = lua_pushfstring(L, "@lunette/command/%s", name);
    lua_pushliteral(L, "command.");
    lua_pushlstring(L, name, strcspn(name, "."));
    lua_concat(L, 2);
    if (luaL_loadbuffer(L, (const char *)file->data, file->size, chunk) != LUA_OK) lua_error(L);
    lua_settable(L, -4);
    lua_pop(L, 1);
  }
}

static void push_arguments(lua_State *L, char **arguments) {
  lua_getglobal(L, "require");
  lua_pushliteral(L, "lunette.files");
  lua_call(L, 1, 1);
  lua_getfield(L, -1, "arguments");
  lua_remove(L, -2);
  lua_pushlightuserdata(L, arguments);
  lua_call(L, 1, 1);
}

#ifdef _WIN32
static UINT previous_code_page;

static void restore_console(void) {
  fflush(stdout);
  SetConsoleOutputCP(previous_code_page);
}

// A console shows UTF-8 only when told to. It is the shell's, and so is put back as it was.
static void prepare_console(void) {
  previous_code_page = GetConsoleOutputCP();
  if (previous_code_page && SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
}
#else
static void prepare_console(void) {}
#endif

static int run(lua_State *L) {
  char **arguments = lua_touserdata(L, 1);
  luaL_openlibs(L);
  lun_preload_lua(L);
  preload_scripts(L);
#ifdef HAS_BUSTED
  preload_busted(L);
#endif
  lua_getglobal(L, "require");
  lua_pushliteral(L, "command.main");
  lua_call(L, 1, 1);
  push_arguments(L, arguments);
  lua_call(L, 1, 1);
  return 1;
}

int main(int count, char **arguments) {
  prepare_console();
  lua_State *L = count ? luaL_newstate() : NULL;
  if (!L) {
    fputs("error: out of memory\n", stderr);
    return EXIT_FAILURE;
  }
  lua_pushcfunction(L, run);
  lua_pushlightuserdata(L, arguments);
  bool ok = lua_pcall(L, 1, 1, 0) == LUA_OK;
  if (!ok && lua_isstring(L, -1)) fprintf(stderr, "error: %s\n", lua_tostring(L, -1));
  int status = ok ? (int)lua_tointeger(L, -1) : EXIT_FAILURE;
  lua_close(L);
  return status;
}
