#include "glfw/cursor.h"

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

static void show(lun_glfw *adapter, lun_cursor_shape shape) {
  if (shape == adapter->cursor) return;
  adapter->cursor = shape;
  if (standard_cursors[shape] && !adapter->cursors[shape])
    adapter->cursors[shape] = glfwCreateStandardCursor(standard_cursors[shape]);
  glfwSetCursor(adapter->window,
                shape == LUN_CURSOR_GAME ? adapter->options.cursor : adapter->cursors[shape]);
}

void lun_glfw_give_up_cursor(lun_glfw *adapter) {
  if (!adapter->surface.has_mouse) show(adapter, LUN_CURSOR_GAME);
}

void lun_glfw_take_cursor(lun_glfw *adapter) {
  if (adapter->surface.has_mouse) show(adapter, adapter->wanted_cursor);
}

static void want(void *user, lun_cursor_shape shape) {
  lun_glfw *adapter = user;
  adapter->wanted_cursor = shape;
  lun_glfw_take_cursor(adapter);
}

void lun_glfw_connect_cursor(lun_glfw *adapter) {
  lun_set_cursor_hook(adapter->surface.ui, (lun_cursor_hook){.set = want, .user = adapter});
  if (adapter->options.cursor) glfwSetCursor(adapter->window, adapter->options.cursor);
}

void lun_glfw_disconnect_cursor(lun_glfw *adapter) {
  lun_set_cursor_hook(adapter->surface.ui, (lun_cursor_hook){0});
  show(adapter, LUN_CURSOR_GAME);
  for (int shape = 0; shape < LUN_CURSOR_COUNT; shape++) glfwDestroyCursor(adapter->cursors[shape]);
}
