// The public calls of the GLFW adapter, and its clipboard.
#include "adapter/failure.h"
#include "glfw/callbacks.h"
#include "glfw/cursor.h"

#include <stdlib.h>

static const char *get_clipboard(void *window) { return glfwGetClipboardString(window); }
static void set_clipboard(void *window, const char *text) { glfwSetClipboardString(window, text); }

static bool can_attach(const lun_ui *ui, const GLFWwindow *window, lun_error *error) {
  if (!ui || !window)
    return lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "lun_glfw_attach: ", ui ? "no window" : "no instance");
  if (lun_glfw_is_attached(window, ui))
    return lun_adapter_fail(error, LUN_ERROR_EXISTS,
                            "lun_glfw_attach: ", "the window has an adapter for this instance already");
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
  adapter->surface = lun_surface_of(ui, adapter->options.keeps_display);
  if (!lun_glfw_listen(adapter)) {
    free(adapter);
    lun_set_error(error, LUN_ERROR_MEMORY, "out of memory");
    return NULL;
  }
  lun_surface_follow(&adapter->surface, lun_glfw_measure(window));
  // The player may click without moving the mouse first.
  double x, y;
  glfwGetCursorPos(window, &x, &y);
  adapter->surface.mouse = (lun_surface_point){.x = (float)x, .y = (float)y};
  lun_set_clipboard(ui, (lun_clipboard){.get = get_clipboard, .set = set_clipboard, .user = window});
  lun_glfw_connect_cursor(adapter);
  return adapter;
}

bool lun_glfw_took(const lun_glfw *adapter) { return adapter && adapter->took; }

bool lun_glfw_set_seat(lun_glfw *adapter, const lun_seat *seat, lun_error *error) {
  if (!adapter) return lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "lun_glfw_set_seat: ", "no adapter");
  if (!lun_surface_set_seat(&adapter->surface, lun_glfw_measure(adapter->window), seat, error)) return false;
  lun_glfw_give_up_cursor(adapter);
  return true;
}

void lun_glfw_update(lun_glfw *adapter) {
  if (!adapter) return;
  lun_glfw_finish_key(adapter->listener);
  lun_glfw_take_cursor(adapter);
  lun_surface_follow(&adapter->surface, lun_glfw_measure(adapter->window));
  if (!adapter->options.ignores_pads)
    lun_glfw_poll_pads(&adapter->pads, adapter->surface.seat.ignored_pads,
                       glfwGetWindowAttrib(adapter->window, GLFW_FOCUSED));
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
  lun_glfw_disconnect_cursor(adapter);
  free(adapter);
}
