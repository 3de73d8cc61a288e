#include "web/text_input.h"

#include <stdlib.h>

// A browser does not say for how long its keyboard moves. This is about what iOS and Android take.
static const float KEYBOARD_SECONDS = 0.25F;

// These are in text_input.js. Places are in CSS pixels from the canvas's corner, and offsets in bytes.
void lun_js_start_typing(lun_web *adapter, bool multiline, bool password, bool numeric);
void lun_js_show_field(lun_web *adapter, const char *text, uint32_t selection_start, uint32_t selection_end,
                       float caret_x, float caret_top, float caret_bottom);
void lun_js_stop_typing(lun_web *adapter);

static void update(void *user, const lun_text_field *field) {
  lun_web *adapter = user;
  lun_surface_point caret = {.x = field->caret_x, .y = field->caret_y};
  lun_surface_point top = lun_surface_to_window(&adapter->surface, adapter->metrics, caret);
  caret.y += field->caret_height;
  lun_surface_point bottom = lun_surface_to_window(&adapter->surface, adapter->metrics, caret);
  lun_js_show_field(adapter, field->text, field->selection_start, field->selection_end, top.x, top.y,
                    bottom.y);
}

static void start(void *user, const lun_text_field *field) {
  lun_js_start_typing(user, field->multiline, field->password, field->numeric);
  update(user, field);
}

static void stop(void *user) { lun_js_stop_typing(user); }

void lun_web_connect_text_input(lun_web *adapter) {
  lun_text_input hooks = {.start = start, .update = update, .stop = stop, .user = adapter};
  lun_set_text_input(adapter->surface.ui, hooks);
}

bool lun_web_send_text(const lun_web *adapter, lun_input_type type) {
  char *text = lun_js_text("text");
  lun_input input = lun_web_input(type);
  input.text = text;
  input.start = (uint32_t)lun_js_number("start");
  input.end = (uint32_t)lun_js_number("end");
  input.cursor = input.end;
  bool is_taken = text && lun_surface_send_typing(&adapter->surface, &input);
  free(text);
  return is_taken;
}

bool lun_web_send_soft_keyboard(const lun_web *adapter) {
  lun_display display = lun_get_display(adapter->surface.ui);
  lun_surface_point top = {.y = (float)lun_js_number("top")};
  top = lun_surface_to_display(&adapter->surface, adapter->metrics, top);
  bool is_over_seat = lun_js_number("isShown") != 0 && top.y < (float)display.height;
  lun_input input = lun_web_input(LUN_SOFT_KEYBOARD);
  input.y = is_over_seat ? top.y : (float)display.height;
  input.width = (float)display.width;
  input.height = (float)display.height - input.y;
  input.duration = KEYBOARD_SECONDS;
  return lun_send_input(adapter->surface.ui, &input);
}
