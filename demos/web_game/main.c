// Night Ferry in a browser. It draws a sky and counts the miles, and the UI of demos/sdl_opengl does the
// rest.
#include <lunette/web.h>

#include <GLES3/gl3.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define CANVAS "#game"

static lun_ui *ui;
static lun_web *adapter;
static lun_error error;

static bool quit(void *user, lun_host_call *call) { // ui.host.quit()
  (void)user;
  (void)call;
  emscripten_run_script("history.back()");
  return true;
}

// Returns whether the game has used the key. Otherwise it stays the page's.
static EM_BOOL hear_key(int type, const EmscriptenKeyboardEvent *event, void *user) {
  (void)type;
  (void)user;
  if (lun_web_took(adapter) || event->repeat || strcmp(event->key, "Escape") != 0) return false;
  return lun_push_menu(ui, "harbour", lun_data_nil(), &error);
}

static void draw_sky(double miles) {
  float dusk = 0.5F - 0.5F * cosf((float)miles / 8);
  glClearColor(0.05F + 0.2F * dusk, 0.08F, 0.22F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

// Returns whether it wants another frame.
static EM_BOOL run_frame(double milliseconds, void *user) {
  static double then, miles;
  (void)user;
  // A tab in the background gets no frames, and the game must not leap when it comes back.
  double dt = fmin((milliseconds - then) / 1000, 0.1);
  then = milliseconds;
  if (!lun_is_menu_open(ui, NULL)) miles += dt;
  lun_set_data(ui, "miles", lun_data_number(miles), &error);
  lun_web_update(adapter);
  lun_update(ui, dt);

  draw_sky(miles);
  lun_opengl *renderer = lun_web_renderer(adapter, NULL, &error);
  if (renderer && lun_opengl_draw(renderer, &error)) return true;
  // The browser gives a lost context back, and the adapter then makes a new renderer.
  if (error.code == LUN_ERROR_DEVICE_LOST) return true;
  fprintf(stderr, "%s\n", error.message);
  return false;
}

static bool open_context(void) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = false;
  attributes.antialias = false; // Lunette smooths its own edges
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(CANVAS, &attributes);
  if (context <= 0) lun_set_error(&error, LUN_ERROR_DEVICE, "this browser has no WebGL 2");
  return context > 0 && emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

int main(void) {
  lun_config config = {.display = {.design_width = 960, .design_height = 540}};
  ui = open_context() ? lun_create(&config, &error) : NULL;
  adapter = ui ? lun_web_attach(ui, CANVAS, &(lun_web_options){.save_prefix = "night-ferry"}, &error) : NULL;
  bool ok = adapter && lun_register_function(ui, "quit", quit, NULL, NULL, &error) &&
            lun_load_mod(ui, "/ui", NULL, &error);
  if (!ok) {
    fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, hear_key);
  emscripten_request_animation_frame_loop(run_frame, NULL);
  return 0; // The page lives on, and so does the game.
}
