/* A game that shares its Lua 5.4 in both ways. Each gives a line: the gold, or why it is refused. */
#include <lunette/lunette.h>

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static const char script[] = "require('lunette').data.gold = double(21)";

static int double_it(lua_State *L) {
  lua_pushinteger(L, 2 * luaL_checkinteger(L, 1));
  return 1;
}

static void prepare(void *user, lua_State *L) {
  (void)user;
  lua_register(L, "double", double_it);
}

static void report(lun_ui *ui, bool has_run, const lun_error *error) {
  lun_data gold;
  if (has_run && lun_get_data(ui, "gold", &gold, NULL))
    printf("%d gold\n", (int)gold.integer);
  else
    printf("%s: %s\n", error->code == LUN_ERROR_UNSUPPORTED ? "unsupported" : "failed", error->message);
  lun_set_data(ui, "gold", lun_data_nil(), NULL);
}

int main(void) {
  lun_error error = {0};
  lun_ui *ui = lun_create(NULL, &error);
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  prepare(NULL, L);
  report(ui, lun_open_lua(ui, L, "game", ".", &error) && !luaL_dostring(L, script), &error);

  const lun_file files[] = {{"init.lua", (const unsigned char *)script, sizeof script - 1}, {0}};
  lun_mod_options options = {.trusted = true, .bundle = files, .prepare = prepare};
  report(ui, lun_load_mod(ui, "prepared", &options, &error), &error);
  lun_destroy(ui);
  lua_close(L);
  return 0;
}
