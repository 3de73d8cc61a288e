// The public calls of the adapter for a canvas, and its clipboard, cursor and renderer.
#include "adapter/failure.h"
#include "web/gamepad.h"
#include "web/keyboard.h"
#include "web/pointer.h"
#include "web/storage.h"
#include "web/text_input.h"

#include <stdlib.h>

// Of <emscripten/html5_webgl.h>.
void *emscripten_webgl_get_proc_address(const char *name);
int emscripten_webgl_get_current_context(void);

lun_input lun_web_input(lun_input_type type) {
  return (lun_input){
      .type = type, .modifiers = (unsigned)lun_js_number("modifiers"), .time = lun_js_number("time")};
}

// A page may read the clipboard only as the player pastes.
static const char *get_clipboard(void *user) { return ((const lun_web *)user)->pasted; }

static void set_clipboard(void *user, const char *text) {
  (void)user;
  lun_js_copy(text);
}

static bool paste(lun_web *adapter) {
  free(adapter->pasted);
  adapter->pasted = lun_js_text("text");
  lun_input input = {.type = LUN_KEY_PRESS, .key = 'v', .modifiers = LUN_CTRL, .time = lun_js_number("time")};
  bool is_taken = lun_surface_send_typing(&adapter->surface, &input);
  input.type = LUN_KEY_RELEASE;
  lun_surface_send_typing(&adapter->surface, &input);
  return is_taken;
}

static void show_cursor(lun_web *adapter) {
  static const char *const names[LUN_CURSOR_COUNT] = {[LUN_CURSOR_ARROW] = "default",
                                                      [LUN_CURSOR_TEXT] = "text",
                                                      [LUN_CURSOR_HAND] = "pointer",
                                                      [LUN_CURSOR_CROSSHAIR] = "crosshair",
                                                      [LUN_CURSOR_MOVE] = "move",
                                                      [LUN_CURSOR_RESIZE_X] = "ew-resize",
                                                      [LUN_CURSOR_RESIZE_Y] = "ns-resize",
                                                      [LUN_CURSOR_RESIZE_DOWN] = "nwse-resize",
                                                      [LUN_CURSOR_RESIZE_UP] = "nesw-resize",
                                                      [LUN_CURSOR_NOT_ALLOWED] = "not-allowed"};
  lun_js_set_cursor(adapter, adapter->surface.has_mouse ? names[adapter->cursor] : NULL);
}

static void set_cursor(void *user, lun_cursor_shape shape) {
  lun_web *adapter = user;
  adapter->cursor = shape;
  show_cursor(adapter);
}

// The game needs these as well, so they are never taken.
static bool tell_of_window(lun_web *adapter, lun_input_type type) {
  lun_input input = lun_web_input(type);
  lun_surface_tell_of_window(&adapter->surface, &input);
  return false;
}

static bool send_event(lun_web *adapter, lun_web_event event) {
  switch (event) {
  case LUN_WEB_MOUSE_MOVE:
  case LUN_WEB_MOUSE_DOWN:
  case LUN_WEB_MOUSE_UP:
  case LUN_WEB_WHEEL: return lun_web_send_mouse(adapter, event);
  case LUN_WEB_TOUCH_BEGIN: return lun_web_send_touch(adapter, LUN_TOUCH_BEGIN);
  case LUN_WEB_TOUCH_MOVE: return lun_web_send_touch(adapter, LUN_TOUCH_MOVE);
  case LUN_WEB_TOUCH_END: return lun_web_send_touch(adapter, LUN_TOUCH_END);
  case LUN_WEB_TOUCH_CANCEL: return lun_web_send_touch(adapter, LUN_TOUCH_CANCEL);
  case LUN_WEB_KEY_DOWN: return lun_web_send_key(adapter, LUN_KEY_PRESS);
  case LUN_WEB_KEY_UP: return lun_web_send_key(adapter, LUN_KEY_RELEASE);
  case LUN_WEB_LAYOUT: lun_web_learn_key(adapter); return false;
  case LUN_WEB_TEXT: return lun_web_send_text(adapter, LUN_TEXT);
  case LUN_WEB_COMPOSE: return lun_web_send_text(adapter, LUN_COMPOSE);
  case LUN_WEB_REPLACE: return lun_web_send_text(adapter, LUN_REPLACE);
  case LUN_WEB_PASTE: return paste(adapter);
  case LUN_WEB_SOFT_KEYBOARD: return lun_web_send_soft_keyboard(adapter);
  case LUN_WEB_MOUSE_LEAVE: return tell_of_window(adapter, LUN_POINTER_LEAVE);
  case LUN_WEB_FOCUS: return tell_of_window(adapter, LUN_WINDOW_FOCUS);
  case LUN_WEB_BLUR: return tell_of_window(adapter, LUN_WINDOW_BLUR);
  }
  return false;
}

static bool receive(lun_web *adapter, lun_web_event event) {
  bool had_mouse = adapter->surface.has_mouse;
  adapter->took = send_event(adapter, event);
  // The seat that gains the mouse waits for its update, so that it does not take the other's cursor for the
  // page's.
  if (had_mouse && !adapter->surface.has_mouse) show_cursor(adapter);
  return adapter->took;
}

static void follow_canvas(lun_web *adapter) {
  float measures[5];
  lun_js_update(adapter, !adapter->surface.keeps_display, measures);
  adapter->metrics = (lun_window_metrics){.width = (int)measures[0],
                                          .height = (int)measures[1],
                                          .pixel_width = (int)measures[2],
                                          .pixel_height = (int)measures[3],
                                          .density = measures[4],
                                          .is_minimized = measures[0] == 0 || measures[1] == 0};
  lun_surface_follow(&adapter->surface, adapter->metrics);
}

lun_web *lun_web_attach(lun_ui *ui, const char *canvas, const lun_web_options *options, lun_error *error) {
  if (!ui || !canvas) {
    lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "lun_web_attach: ", ui ? "no canvas" : "no instance");
    return NULL;
  }
  lun_web_options given = options ? *options : (lun_web_options){0};
  lun_web *adapter = malloc(sizeof *adapter);
  if (!adapter) {
    lun_set_error(error, LUN_ERROR_MEMORY, "out of memory");
    return NULL;
  }
  *adapter = (lun_web){.surface = lun_surface_of(ui, given.keeps_display),
                       .pads.ui = ui,
                       .ignores_pads = given.ignores_pads,
                       .old_clipboard = lun_get_clipboard(ui)};
  if (!lun_js_attach(adapter, canvas, receive)) {
    lun_adapter_fail(error, LUN_ERROR_NOT_FOUND, "lun_web_attach: the page has no canvas that matches ",
                     canvas);
    free(adapter);
    return NULL;
  }
  if (!given.keeps_storage)
    lun_set_storage(ui, lun_web_storage(given.save_prefix ? given.save_prefix : "lunette"));
  lun_set_clipboard(ui, (lun_clipboard){.get = get_clipboard, .set = set_clipboard, .user = adapter});
  lun_set_cursor_hook(ui, (lun_cursor_hook){.set = set_cursor, .user = adapter});
  lun_web_connect_text_input(adapter);
  follow_canvas(adapter);
  return adapter;
}

bool lun_web_took(const lun_web *adapter) { return adapter && adapter->took; }

bool lun_web_set_seat(lun_web *adapter, const lun_seat *seat, lun_error *error) {
  if (!adapter) return lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "lun_web_set_seat: ", "no adapter");
  lun_surface *surface = &adapter->surface;
  bool had_keyboard = !surface->seat.ignores_keyboard;
  if (!lun_surface_set_seat(surface, adapter->metrics, seat, error)) return false;
  bool has_keyboard = !surface->seat.ignores_keyboard;
  if (had_keyboard && !has_keyboard) lun_set_text_input(surface->ui, (lun_text_input){0});
  if (has_keyboard && !had_keyboard) lun_web_connect_text_input(adapter);
  return true;
}

void lun_web_update(lun_web *adapter) {
  if (!adapter) return;
  follow_canvas(adapter);
  if (!adapter->ignores_pads) lun_web_read_pads(adapter);
  show_cursor(adapter);
}

static lun_opengl_function find_function(const char *name) {
  union {
    void *address;
    lun_opengl_function function;
  } found = {.address = emscripten_webgl_get_proc_address(name)};
  return found.function;
}

lun_opengl *lun_web_renderer(lun_web *adapter, const lun_opengl_config *config, lun_error *error) {
  if (!adapter || !emscripten_webgl_get_current_context()) {
    lun_adapter_fail(error, adapter ? LUN_ERROR_DEVICE : LUN_ERROR_ARGUMENT,
                     "lun_web_renderer: ", adapter ? "no WebGL context is current" : "no adapter");
    return NULL;
  }
  bool is_lost = lun_js_is_context_lost();
  if (is_lost || adapter->renderer_losses != lun_js_context_losses(adapter)) {
    lun_opengl_destroy(adapter->renderer);
    adapter->renderer = NULL;
    adapter->renderer_losses = lun_js_context_losses(adapter);
  }
  if (is_lost) {
    lun_set_error(error, LUN_ERROR_DEVICE_LOST, "the browser has taken the WebGL context away");
    return NULL;
  }
  if (adapter->renderer) return adapter->renderer;
  lun_opengl_config wanted = config ? *config : (lun_opengl_config){0};
  if (!wanted.get_proc_address) wanted.get_proc_address = find_function;
  adapter->renderer = lun_opengl_create(adapter->surface.ui, &wanted, error);
  return adapter->renderer;
}

bool lun_web_is_loading(const lun_web *adapter) { return adapter && lun_js_is_loading(adapter); }

static const lun_pad *pad_at(const lun_web *adapter, int index) {
  static const lun_pad none = {0};
  return adapter && index >= 0 && index < LUN_MOST_PADS ? &adapter->pads.slots[index] : &none;
}

int lun_web_pad_player(const lun_web *adapter, int index) { return pad_at(adapter, index)->player; }

unsigned lun_web_pad_taken(const lun_web *adapter, int index) {
  const lun_pad *pad = pad_at(adapter, index);
  return pad->player ? pad->taken : 0;
}

void lun_web_detach(lun_web *adapter) {
  if (!adapter) return;
  lun_ui *ui = adapter->surface.ui;
  // No release will come for what is held.
  lun_send_input(ui, &(lun_input){.type = LUN_WINDOW_BLUR});
  for (int slot = 0; slot < LUN_MOST_PADS; slot++) lun_pads_unplug(&adapter->pads, slot);
  lun_set_text_input(ui, (lun_text_input){0});
  lun_set_clipboard(ui, adapter->old_clipboard);
  lun_set_cursor_hook(ui, (lun_cursor_hook){0});
  lun_js_set_cursor(adapter, NULL);
  lun_opengl_destroy(adapter->renderer);
  lun_js_detach(adapter);
  free(adapter->pasted);
  free(adapter);
}
