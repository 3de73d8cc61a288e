// Lunette's own window: which library and which renderer it gets, and the pace of its frames.
#include <lunette/window.h>

#include "adapter/failure.h"
#include "window/output.h"

#include <stdlib.h>
#include <string.h>

static const double IDLE_SECONDS = 1.0 / 60, SHORTEST_FRAME = 1.0 / 360;

struct lun_window {
  lun_native_window native; // first, so that on_stall can find the window
  const lun_window_output *output;
  void *output_state;
  double last_frame;
  bool presented;        // in the last frame
  bool may_draw_stalled; // it is waiting for events, and no frame is being made
};

static bool make_frame(lun_window *window, lun_error *error) {
  lun_native_window *native = &window->native;
  native->system->update(native);
  double now = native->system->seconds();
  lun_update(native->ui, now - window->last_frame);
  window->last_frame = now;
  lun_display display = lun_get_display(native->ui);
  bool is_visible = display.width && display.height && !native->is_occluded;
  window->presented = is_visible && (native->is_exposed || window->output->needs_frame(window->output_state));
  if (!window->presented) return true;
  native->is_exposed = false;
  return window->output->show_frame(window->output_state, native, error);
}

// If this frame fails, the first one after the stall tries again and tells.
static void on_stall(lun_native_window *native) {
  lun_window *window = (lun_window *)native;
  if (!window->may_draw_stalled || native->system->seconds() < window->last_frame + IDLE_SECONDS) return;
  window->may_draw_stalled = false;
  make_frame(window, NULL);
  window->may_draw_stalled = true;
}

// Presenting usually waits for the display, but not on every driver. On Wayland it is told not to, so there
// an event does not cut the wait short.
static void wait_for_frame(lun_window *window) {
  lun_native_window *native = &window->native;
  bool keeps_pace = native->is_on_wayland && window->presented;
  double interval = window->presented ? SHORTEST_FRAME : IDLE_SECONDS;
  if (keeps_pace) interval = native->refresh_rate > 0 ? 1 / native->refresh_rate : IDLE_SECONDS;
  double due = window->last_frame + interval;
  window->may_draw_stalled = true;
  do native->system->wait(native, due - native->system->seconds());
  while (keeps_pace && native->system->seconds() < due);
  window->may_draw_stalled = false;
}

lun_window_status lun_window_frame(lun_window *window, lun_error *error) {
  if (!window) {
    lun_set_error(error, LUN_ERROR_ARGUMENT, "lun_window_frame: no window");
    return LUN_WINDOW_FAILED;
  }
  wait_for_frame(window);
  if (window->native.is_closed) return LUN_WINDOW_CLOSED;
  return make_frame(window, error) ? LUN_WINDOW_OPEN : LUN_WINDOW_FAILED;
}

static const lun_window_system *choose_system(void) {
#ifdef LUN_WINDOW_SDL
  if (lun_is_sdl_system_wanted()) return &lun_sdl_system;
#endif
  return &lun_glfw_system;
}

// NULL if this build lacks it.
static const lun_window_output *output_for(lun_window_api api) {
  if (api == LUN_WINDOW_VULKAN) return &lun_vulkan_output;
#ifdef LUN_OPENGL
  return &lun_opengl_output;
#else
  return NULL;
#endif
}

static bool find_api(const char *renderer, lun_window_api *api, lun_error *error) {
  static const char *const names[] = {
      [LUN_WINDOW_VULKAN] = "vulkan", [LUN_WINDOW_OPENGL] = "opengl", [LUN_WINDOW_OPENGL_ES] = "opengl-es"};
  for (lun_window_api each = LUN_WINDOW_VULKAN; each <= LUN_WINDOW_OPENGL_ES; each++) {
    if (strcmp(renderer, names[each]) != 0) continue;
    *api = each;
    return output_for(each) || lun_adapter_fail(error, LUN_ERROR_UNSUPPORTED,
                                                "this Lunette was built with LUNETTE_OPENGL off", "");
  }
  return lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "renderer: expected vulkan, opengl or opengl-es, got ",
                          renderer);
}

void lun_window_close(lun_window *window) {
  if (!window) return;
  window->output->close(window->output_state, &window->native);
  free(window->output_state);
  free(window);
}

// The system must have been started. After a failure it has been stopped.
static lun_window *open_on(lun_native_window native, lun_error *error) {
  const lun_window_output *output = output_for(native.api);
  lun_window *window = malloc(sizeof *window);
  void *state = calloc(1, output->size);
  if (!window || !state) {
    free(window);
    free(state);
    native.system->stop();
    lun_set_error(error, LUN_ERROR_MEMORY, "out of memory");
    return NULL;
  }
  *window = (lun_window){.native = native, .output = output, .output_state = state, .presented = true};
  lun_display display = lun_get_display(native.ui);
  if (!output->open(state, &window->native, error)) {
    lun_window_close(window);
    lun_set_display(native.ui, display);
    return NULL;
  }
  window->last_frame = native.system->seconds();
  return window;
}

// If OpenGL fails too, the error has both reasons.
static lun_window *open_on_any(lun_native_window native, lun_error *error) {
  lun_error of_vulkan, of_opengl;
  lun_window *window = open_on(native, &of_vulkan);
  if (window) return window;
  native.api = LUN_WINDOW_OPENGL;
  if (native.system->start(&of_opengl)) window = open_on(native, &of_opengl);
  if (window) return window;
  char message[sizeof of_vulkan.message];
  snprintf(message, sizeof message, "%.500s\nOpenGL failed too: %.500s", of_vulkan.message,
           of_opengl.message);
  lun_set_error(error, of_vulkan.code, message);
  return NULL;
}

lun_window *lun_window_open_with(lun_ui *ui, const lun_window_options *options, lun_error *error) {
  if (!ui) {
    lun_set_error(error, LUN_ERROR_ARGUMENT, "lun_window_open: no instance");
    return NULL;
  }
  lun_window_options given = options ? *options : (lun_window_options){0};
  lun_native_window native = {.system = choose_system(),
                              .ui = ui,
                              .title = given.title ? given.title : "Lunette",
                              .api = LUN_WINDOW_VULKAN,
                              .on_stall = on_stall};
  if (given.renderer && !find_api(given.renderer, &native.api, error)) return NULL;
  if (!native.system->start(error)) return NULL;
  bool may_fall_back = !given.renderer && output_for(LUN_WINDOW_OPENGL);
  return may_fall_back ? open_on_any(native, error) : open_on(native, error);
}

lun_window *lun_window_open(lun_ui *ui, const char *title, lun_error *error) {
  return lun_window_open_with(ui, &(lun_window_options){.title = title}, error);
}
