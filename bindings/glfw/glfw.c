// The public calls of the GLFW adapter, and its clipboard and cursor.
#include "adapter/failure.h"
#include "glfw/callbacks.h"

#include <stdlib.h>

static const char *get_clipboard(void *window) { return glfwGetClipboardString(window); }
static void set_clipboard(void *window, const char *text) { glfwSetClipboardString(window, text); }

// A shape that GLFW lacks is the arrow.
static const int standard_cursors[LUN_CURSOR_COUNT] = {
    [LUN_CURSOR_TEXT] = GLFW_IBEAM_CURSOR,
    [LUN_CURSOR_HAND] = GLFW_HAND_CURSOR,
    [LUN_CURSOR_CROSSHAIR] = GLFW_CROSSHAIR_CURSOR,
    [LUN_CURSOR_RESIZE_X] = GLFW_HRESIZE_CURSOR,
    [LUN_CURSOR_RESIZE_Y] = GLFW_VRESIZE_CURSOR,
#ifdef GLFW_RESIZE_ALL_CURSOR // since GLFW 3.4
    [LUN_CURSOR_MOVE] = GLFW_RESIZE_ALL_CURSOR,
    [LUN_CURSOR_RESIZE_DOWN] = GLFW_RESIZE_NWSE_CURSOR,
    [LUN_CURSOR_RESIZE_UP] = GLFW_RESIZE_NESW_CURSOR,
    [LUN_CURSOR_NOT_ALLOWED] = GLFW_NOT_ALLOWED_CURSOR,
#else
    [LUN_CURSOR_MOVE] = GLFW_HAND_CURSOR,
#endif
};

static void set_cursor(void *user, lun_cursor_shape shape) {
  lun_glfw *adapter = user;
  if (standard_cursors[shape] && !adapter->cursors[shape])
    adapter->cursors[shape] = glfwCreateStandardCursor(standard_cursors[shape]);
  glfwSetCursor(adapter->window,
                shape == LUN_CURSOR_GAME ? adapter->options.cursor : adapter->cursors[shape]);
}

static bool can_attach(const lun_ui *ui, const GLFWwindow *window, lun_error *error) {
  if (!ui || !window)
    return lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "lun_glfw_attach: ", ui ? "no window" : "no instance");
  if (lun_glfw_listener(window))
    return lun_adapter_fail(error, LUN_ERROR_EXISTS,
                            "lun_glfw_attach: ", "the window has an adapter already");
  return true;
}

lun_glfw *lun_glfw_attach(lun_ui *ui, GLFWwindow *window, const lun_glfw_options *options, lun_error *error) {
  if (!can_attach(ui, window, error)) return NULL;
  lun_glfw *adapter = malloc(sizeof *adapter);
  if (!adapter) {
    lun_set_error(error, LUN_ERROR_MEMORY, "out of memory");
    return NULL;
  }
  *adapter = (lun_glfw){.window = window, .pads.dealt.ui = ui, .old_clipboard = lun_get_clipboard(ui)};
  if (options) adapter->options = *options;
  adapter->surface = (lun_surface){.ui = ui, .keeps_display = adapter->options.keeps_display};
  lun_window_metrics metrics = lun_glfw_measure(window);
  lun_surface_follow(&adapter->surface, metrics);
  // The player may click without moving the mouse first.
  double x, y;
  glfwGetCursorPos(window, &x, &y);
  lun_surface_place_mouse(&adapter->surface, metrics, x, y);
  lun_set_clipboard(ui, (lun_clipboard){.get = get_clipboard, .set = set_clipboard, .user = window});
  lun_set_cursor_hook(ui, (lun_cursor_hook){.set = set_cursor, .user = adapter});
  if (adapter->options.cursor) set_cursor(adapter, LUN_CURSOR_GAME);
  lun_glfw_listen(adapter);
  return adapter;
}

bool lun_glfw_took(const lun_glfw *adapter) { return adapter && adapter->took; }

void lun_glfw_update(lun_glfw *adapter) {
  if (!adapter) return;
  lun_glfw_finish_key(adapter);
  lun_surface_follow(&adapter->surface, lun_glfw_measure(adapter->window));
  if (!adapter->options.ignores_pads)
    lun_glfw_poll_pads(&adapter->pads, glfwGetWindowAttrib(adapter->window, GLFW_FOCUSED));
}

int lun_glfw_read_pad(const lun_glfw *adapter, int joystick, GLFWgamepadstate *state) {
  if (!adapter || joystick < 0 || joystick >= LUN_MOST_PADS) return 0;
  int player = adapter->pads.dealt.slots[joystick].player;
  if (player && state) *state = lun_glfw_untaken_pad(&adapter->pads, joystick);
  return player;
}

void lun_glfw_detach(lun_glfw *adapter) {
  if (!adapter) return;
  lun_ui *ui = adapter->surface.ui;
  lun_glfw_stop_listening(adapter);
  // No release will come for what is held.
  lun_send_input(ui, &(lun_input){.type = LUN_WINDOW_BLUR});
  for (int slot = 0; slot < LUN_MOST_PADS; slot++) lun_pads_unplug(&adapter->pads.dealt, slot);
  lun_set_clipboard(ui, adapter->old_clipboard);
  lun_set_cursor_hook(ui, (lun_cursor_hook){0});
  set_cursor(adapter, LUN_CURSOR_GAME);
  for (int shape = 0; shape < LUN_CURSOR_COUNT; shape++) glfwDestroyCursor(adapter->cursors[shape]);
  free(adapter);
}
