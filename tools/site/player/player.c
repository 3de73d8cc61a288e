// Runs mods in a canvas, for player.js. Each player has a WebAssembly instance of its own, so its state is
// static. A call that can fail returns the message, and NULL if all went well.
#include "imports.h"
#include "room.h"

#include <lunette/web.h>

#include <GLES3/gl3.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <stdlib.h>
#include <string.h>

// Thousands of boxes that each fill the screen would stall the device. The core bounds only a stranger's.
enum { MOST_SCREENS_DRAWN = 64 };

static lun_ui *ui;
static lun_web *adapter;
static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
static lun_mod *main_mod; // NULL until it has loaded
static char *last_save;
static lun_error error;
static double time_limit = 1; // seconds for each call into a mod

static void write_log(void *user, const lun_log_entry *entry) {
  static const char *const levels[] = {
      [LUN_LOG_INFO] = "info", [LUN_LOG_ERROR] = "error", [LUN_LOG_WARNING] = "warning"};
  (void)user;
  page_log(levels[entry->level], entry->message);
}

static bool read_save(void *user, const char *mod, const char *name, const char **data, size_t *size,
                      lun_error *failure) {
  (void)user;
  (void)failure;
  free(last_save);
  last_save = page_read_save(mod, name);
  *data = last_save;
  *size = last_save ? strlen(last_save) : 0;
  return true;
}

static bool write_save(void *user, const char *mod, const char *name, const char *data, size_t size,
                       lun_error *failure) {
  (void)user;
  if (page_write_save(mod, name, data, size)) return true;
  lun_set_error(failure, LUN_ERROR_FILE, "the page has no more room for this mod's saves");
  return false;
}

// With no width, the display follows the canvas.
EMSCRIPTEN_KEEPALIVE const char *player_start(const char *canvas, int width, int height) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = false;
  attributes.depth = false;
  attributes.antialias = false;
  context = emscripten_webgl_create_context(canvas, &attributes);
  if (context <= 0) return "this browser has no WebGL 2";
  emscripten_webgl_make_context_current(context);

  lun_config config = {.display = {.width = width, .height = height}, .logger = {.write_entry = write_log}};
  ui = lun_create(&config, &error);
  if (!ui) return error.message;
  lun_set_storage(ui, (lun_storage){.read = read_save, .write = write_save});
  room_follow_menus(ui);
  lun_web_options options = {.keeps_display = width > 0, .keeps_storage = true};
  adapter = lun_web_attach(ui, canvas, &options, &error);
  return adapter ? NULL : error.message;
}

// See lun_display.
EMSCRIPTEN_KEEPALIVE void player_fit(float design_width, float design_height, float max_scale) {
  lun_display display = lun_get_display(ui);
  display.design_width = design_width;
  display.design_height = design_height;
  display.max_scale = max_scale;
  lun_set_display(ui, display);
  lun_web_update(adapter);
}

EMSCRIPTEN_KEEPALIVE const char *player_load_inspector(void) {
  return lun_load_inspector(ui, &error) ? NULL : error.message;
}

EMSCRIPTEN_KEEPALIVE void player_toggle_inspector(void) {
  lun_send_input(ui, &(lun_input){.type = LUN_KEY_PRESS, .key = LUN_KEY_F1 + 11});
  lun_send_input(ui, &(lun_input){.type = LUN_KEY_RELEASE, .key = LUN_KEY_F1 + 11});
}

EMSCRIPTEN_KEEPALIVE bool player_is_inspecting(void) {
  return lun_find_view(ui, 0, NULL, "inspector", NULL) != 0;
}

EMSCRIPTEN_KEEPALIVE void player_avoid_inspector(void) { room_avoid_inspector(ui); }

EMSCRIPTEN_KEEPALIVE float player_menu_width(void) { return room_needed(ui).width; }

EMSCRIPTEN_KEEPALIVE float player_menu_height(void) { return room_needed(ui).height; }

EMSCRIPTEN_KEEPALIVE void player_set_time_limit(double seconds) { time_limit = seconds; }

// A tab has less memory than a game. It also times a script by the clock on the wall, on any device, so the
// limits on time are longer than a game's. Only a stranger's art and effects are bounded in each frame.
static lun_mod *load(const char *folder, bool is_stranger) {
  lun_mod_options options = {.role = is_stranger ? LUN_ROLE_STRANGER : LUN_ROLE_GAME,
                             .permissions =
                                 LUN_PERMISSION_MENUS | LUN_PERMISSION_THEME | LUN_PERMISSION_PREFERENCES,
                             .time_limit = time_limit,
                             .frame_budget = 0.05,
                             .memory_limit = 64 << 20,
                             .core_limit = 128 << 20,
                             .texture_limit = 64 << 20,
                             .view_limit = 50000};
  return lun_load_mod(ui, folder, &options, &error);
}

EMSCRIPTEN_KEEPALIVE const char *player_load_dependency(const char *folder, bool is_stranger) {
  return load(folder, is_stranger) ? NULL : error.message;
}

// False once the last menu has closed, unless an overlay is left.
EMSCRIPTEN_KEEPALIVE bool player_shows_something(void) {
  return lun_get_stats(ui).menus > 0 || lun_count_drawn(ui).pixels > 0;
}

// Loads the main mod, or reloads it. A reload does not open a menu again that has been closed, so the mod is
// loaded anew where a reload would leave the canvas empty.
EMSCRIPTEN_KEEPALIVE const char *player_load(const char *folder, bool is_stranger) {
  if (main_mod && player_shows_something()) {
    if (!lun_reload_mod(main_mod, &error)) return error.message;
    lun_update(ui, 0);
    if (player_shows_something()) return NULL;
  }
  if (main_mod && !lun_unload_mod(main_mod, &error)) return error.message;
  main_mod = load(folder, is_stranger);
  return main_mod ? NULL : error.message;
}

EMSCRIPTEN_KEEPALIVE void player_update(double dt) {
  lun_web_update(adapter);
  lun_update(ui, dt);
}

// Waits for images, and tells whether a font is still being fetched.
EMSCRIPTEN_KEEPALIVE bool player_is_fetching(void) {
  lun_web_update(adapter);
  lun_finish_loading(ui);
  return lun_web_is_loading(adapter);
}

EMSCRIPTEN_KEEPALIVE bool player_is_animating(void) { return lun_is_animating(ui); }

static bool would_stall(void) {
  lun_display display = lun_get_display(ui);
  return lun_count_drawn(ui).pixels > (uint64_t)display.width * (uint64_t)display.height * MOST_SCREENS_DRAWN;
}

// The canvas keeps its picture, so a frame in which nothing has changed is drawn only if it `must` be.
EMSCRIPTEN_KEEPALIVE const char *player_draw(bool must) {
  lun_opengl *renderer = lun_web_renderer(adapter, NULL, &error);
  if (!renderer) return error.code == LUN_ERROR_DEVICE_LOST ? NULL : error.message;
  if (!must && !lun_frame_source_needs_frame(lun_opengl_frame_source(renderer))) return NULL;
  if (would_stall()) return "its views cover the screen more than 64 times over";
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  return lun_opengl_draw(renderer, &error) ? NULL : error.message;
}

EMSCRIPTEN_KEEPALIVE void player_stop(void) {
  lun_web_detach(adapter);
  lun_destroy(ui);
  emscripten_webgl_destroy_context(context);
}
