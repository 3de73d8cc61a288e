#include "testing/screen.h"

#include "input/editing.h"
#include "lua/convert.h"
#include "lua/module.h"
#include "paint/glyph_queue.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static void collect_messages(void *user, lun_log_level level, const char *message) {
  lun_screen *screen = user;
  assert(level == LUN_LOG_INFO || level == LUN_LOG_ERROR);
  if (level == LUN_LOG_INFO && !screen->is_quiet) {
    puts(message);
    fflush(stdout);
    return;
  }
  lun_messages_add(&screen->logged[level], "%s", message);
}

// (whether the errors are wanted, or the rest)
static int logged(lua_State *L) {
  lun_screen *screen = luaL_checkudata(L, 1, LUN_SCREEN_CLASS);
  lun_log_level level = lua_toboolean(L, 2) ? LUN_LOG_ERROR : LUN_LOG_INFO;
  lun_messages_take(L, &screen->logged[level]);
  return 1;
}

static void shut_down(lun_screen *screen) {
  assert(screen->ui);
  lun_offscreen_destroy(screen->offscreen);
  screen->offscreen = NULL;
  if (screen->script) {
    screen->ui->in_frame = true;
    lun_script_close(screen->script);
    screen->ui->in_frame = false;
  }
  lun_destroy(screen->ui);
  screen->ui = NULL;
}

static int close_screen(lua_State *L) {
  shut_down(lun_check_idle_screen(L));
  return 0;
}

static int collect(lua_State *L) {
  lun_screen *screen = luaL_checkudata(L, 1, LUN_SCREEN_CLASS);
  // A script can end the process from inside a frame, which then never returns.
  if (screen->ui && lun_ui_is_free(screen->ui, NULL)) shut_down(screen);
  lun_messages_clear(&screen->logged[LUN_LOG_INFO]);
  lun_messages_clear(&screen->logged[LUN_LOG_ERROR]);
  lun_messages_clear(&screen->cues);
  lun_messages_clear(&screen->speech);
  return 0;
}

static int side_field(lua_State *L, int table, const char *name) {
  double pixels = lun_number_field(L, table, name);
  if (!(pixels >= 0 && pixels <= LUN_MAX_DISPLAY_SIDE))
    luaL_error(L, "%s: expected from 0 to %d pixels, got %f", name, LUN_MAX_DISPLAY_SIDE, pixels);
  return (int)pixels;
}

static lun_display read_display(lua_State *L, int table) {
  static const char *const insets[] = {"safe_top", "safe_right", "safe_bottom", "safe_left"};
  lun_display display = {.width = side_field(L, table, "width"),
                         .height = side_field(L, table, "height"),
                         .density = (float)lun_number_field(L, table, "density"),
                         .design_width = (float)lun_number_field(L, table, "design_width"),
                         .design_height = (float)lun_number_field(L, table, "design_height"),
                         .ui_scale = (float)lun_number_field(L, table, "ui_scale"),
                         .max_scale = (float)lun_number_field(L, table, "max_scale"),
                         .whole_scale = lun_flag_field(L, table, "whole_scale")};
  for (int i = 0; i < 4; i++) display.safe_area[i] = (float)lun_number_field(L, table, insets[i]);
  return display;
}

static int set_display(lua_State *L) {
  lun_set_display(lun_check_idle_screen(L)->ui, read_display(L, 2));
  return 0;
}

static int update(lua_State *L) {
  lun_ui *ui = lun_check_idle_screen(L)->ui;
  double dt = luaL_checknumber(L, 2);
  // What a step costs and changes must not depend on how far a worker has come.
  lun_instance_glyphs(ui->instance)->must_finish = true;
  lun_update(ui, dt);
  return 0;
}

// Waits for images first.
static int is_animating(lua_State *L) {
  lun_ui *ui = lun_check_idle_screen(L)->ui;
  lun_finish_loading(ui);
  lua_pushboolean(L, lun_is_animating(ui));
  return 1;
}

static int instance(lua_State *L) {
  lua_pushlightuserdata(L, lun_check_screen(L)->ui);
  return 1;
}

// Sets it if text is given, and returns it.
static int clipboard(lua_State *L) {
  lun_shared_input *shared = lun_instance_shared_input(lun_check_screen(L)->ui->instance);
  size_t size;
  const char *given = luaL_optlstring(L, 2, NULL, &size);
  if (given) lun_clipboard_set(shared, given, size);
  lua_pushstring(L, shared->own_clipboard ? shared->own_clipboard->text : "");
  return 1;
}

static int stats(lua_State *L) {
  lun_stats counts = lun_get_stats(lun_check_screen(L)->ui);
  lua_newtable(L);
#define PUT(name) lun_put_count(L, #name, counts.name)
  PUT(views);
  PUT(bindings);
  PUT(menus);
  PUT(reloads);
  PUT(layouts);
  PUT(paragraphs);
  PUT(draws);
  PUT(bytes);
  PUT(allocations);
  PUT(heap_bytes);
  PUT(lua_bytes);
  PUT(texture_bytes);
  PUT(device_bytes);
#undef PUT
  return 1;
}

// Gives a table from each shortcut's name to whether it has been taken.
static int shortcuts(lua_State *L) {
  const lun_tree *tree = lun_instance_tree(lun_check_screen(L)->ui->instance);
  lua_newtable(L);
  for (lun_shortcut shortcut = 0; shortcut < LUN_SHORTCUT_COUNT; shortcut++) {
    lua_pushboolean(L, lun_tree_has_taken(tree, shortcut));
    lua_setfield(L, -2, lun_shortcut_names[shortcut]);
  }
  return 1;
}

// Gives the total time that layout and paint have spent on strangers' views.
static int view_seconds(lua_State *L) {
  lua_pushnumber(L, lun_instance_tree(lun_check_screen(L)->ui->instance)->cost.charged_seconds);
  return 1;
}

// A bit for each shortcut that the option `without` names.
static uint32_t read_shortcuts(lua_State *L, int table) {
  int type = lua_getfield(L, table, "without");
  if (type != LUA_TNIL && type != LUA_TTABLE) luaL_error(L, "without: expected a list of shortcuts");
  uint32_t named = 0;
  lua_Integer count = type == LUA_TTABLE ? luaL_len(L, -1) : 0;
  for (lua_Integer i = 1; i <= count; i++) {
    lua_geti(L, -1, i);
    const char *name = luaL_tolstring(L, -1, NULL);
    lun_shortcut shortcut = lun_shortcut_named(name);
    if (shortcut == LUN_SHORTCUT_COUNT) luaL_error(L, "without: there is no shortcut '%s'", name);
    named |= 1U << shortcut;
    lua_pop(L, 2);
  }
  lua_pop(L, 1);
  return named;
}

static int make_current(lua_State *L) {
  lun_script *script = lun_check_screen(L)->script;
  script->module->current = script;
  return 0;
}

static int open_script(lua_State *L) {
  lun_screen *screen = lua_touserdata(L, 1);
  screen->script = lun_script_open(L, screen->ui->instance, lua_touserdata(L, 2), NULL);
  return 0;
}

static int create(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_getfield(L, 1, "folder");
  const char *folder = lun_check_name(L, -1);
  uint32_t shortcuts_off = read_shortcuts(L, 1);
  char value[LUN_PATH_SIZE];
  const char *validate = lun_os_variable("LUNETTE_VALIDATE", value);
  lun_config config = {.display = read_display(L, 1),
                       .watch_files = lun_flag_field(L, 1, "watch"),
                       .validate_vulkan = validate && *validate};
  lun_screen *screen = lua_newuserdatauv(L, sizeof *screen, 0);
  *screen = (lun_screen){.offscreen_options = {.srgb = lun_flag_field(L, 1, "srgb"),
                                               .transparent = lun_flag_field(L, 1, "transparent")}};
  luaL_setmetatable(L, LUN_SCREEN_CLASS);
  config.logger = (lun_logger){collect_messages, screen};
  screen->is_quiet = lun_flag_field(L, 1, "quiet");
  lun_error error;
  screen->ui = lun_create(&config, &error);
  if (!screen->ui) lun_raise(L, &error);
  // A spec makes many screens, and gains nothing by having fonts listed ahead.
  if (!config.watch_files) screen->ui->frames_until_fonts = 0;
  lun_tree_turn_off_shortcuts(lun_instance_tree(screen->ui->instance), shortcuts_off);
  lun_package *package =
      lun_package_open(lun_instance_env(screen->ui->instance), "spec", folder, NULL, false, &error);
  if (!package) lun_raise(L, &error);
  lun_screen_watch_typing(screen);
  lun_screen_listen(screen);
  lua_pushcfunction(L, open_script);
  lua_pushlightuserdata(L, screen);
  lua_pushlightuserdata(L, package);
  int status = lua_pcall(L, 2, 0, 0);
  lun_package_release(package);
  return status == LUA_OK ? 1 : lua_error(L);
}

int lun_open_screens(lua_State *L) {
  static const luaL_Reg methods[] = {{"logged", logged},
                                     {"is_animating", is_animating},
                                     {"instance", instance},
                                     {"close", close_screen},
                                     {"set_display", set_display},
                                     {"update", update},
                                     {"clipboard", clipboard},
                                     {"stats", stats},
                                     {"shortcuts", shortcuts},
                                     {"view_seconds", view_seconds},
                                     {"compare", lun_screen_compare},
                                     {"make_current", make_current},
                                     {NULL, NULL}};
  lua_pushcfunction(L, lun_open_module);
  lua_call(L, 0, 0);
  lun_new_class(L, LUN_SCREEN_CLASS, (const luaL_Reg[]){{"__gc", collect}, {NULL, NULL}});
  luaL_newlib(L, methods);
  luaL_setfuncs(L, lun_screen_view_methods, 0);
  luaL_setfuncs(L, lun_screen_pixel_methods, 0);
  luaL_setfuncs(L, lun_screen_text_methods, 0);
  luaL_setfuncs(L, lun_screen_data_methods, 0);
  luaL_setfuncs(L, lun_screen_play_methods, 0);
  luaL_setfuncs(L, lun_screen_mod_methods, 0);
  luaL_setfuncs(L, lun_screen_cost_methods, 0);
  lua_setfield(L, -2, "__index");
  lua_pushcfunction(L, create);
  return 1;
}
