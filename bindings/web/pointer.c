#include "web/pointer.h"

static lun_surface_point place_of_event(void) {
  return (lun_surface_point){.x = (float)lun_js_number("x"), .y = (float)lun_js_number("y")};
}

// A browser has the middle button before the right one.
static int number_of(int button) {
  if (button == 1) return LUN_BUTTON_MIDDLE;
  return button == 2 ? LUN_BUTTON_RIGHT : button;
}

bool lun_web_send_mouse(lun_web *adapter, lun_web_event event) {
  lun_input input = lun_web_input(event == LUN_WEB_WHEEL ? LUN_WHEEL : LUN_POINTER_MOVE);
  if (event == LUN_WEB_WHEEL) {
    input.wheel_x = (float)lun_js_number("notchesX");
    input.wheel_y = (float)lun_js_number("notchesY");
  } else if (event != LUN_WEB_MOUSE_MOVE) {
    int button = number_of((int)lun_js_number("button"));
    if (!lun_describe_mouse_button(&input, button, event == LUN_WEB_MOUSE_DOWN)) return false;
  }
  adapter->surface.mouse = place_of_event();
  return lun_surface_send_mouse(&adapter->surface, adapter->metrics, input, lun_js_number("isCaptured") != 0);
}

bool lun_web_send_touch(const lun_web *adapter, lun_touch_phase phase) {
  lun_surface_point on_canvas = place_of_event();
  // The instance passes over the rest of a touch whose beginning it has not had.
  if (phase == LUN_TOUCH_BEGIN && !lun_surface_contains(&adapter->surface, adapter->metrics, on_canvas))
    return false;
  lun_surface_point place = lun_surface_to_display(&adapter->surface, adapter->metrics, on_canvas);
  lun_input input = lun_web_input(LUN_TOUCH);
  input.x = place.x;
  input.y = place.y;
  input.id = (int64_t)lun_js_number("id");
  input.phase = phase;
  input.force = (float)lun_js_number("force");
  return lun_send_input(adapter->surface.ui, &input);
}
