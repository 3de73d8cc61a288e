#include "adapter/surface.h"

void lun_surface_follow(const lun_surface *surface, lun_window_metrics window) {
  if (surface->keeps_display) return;
  lun_display old = lun_get_display(surface->ui);
  lun_display display = old;
  display.width = window.is_minimized ? 0 : window.pixel_width;
  display.height = window.is_minimized ? 0 : window.pixel_height;
  if (window.density > 0) display.density = window.density;
  if (display.width != old.width || display.height != old.height || display.density != old.density)
    lun_set_display(surface->ui, display);
}

lun_surface_scale lun_surface_scale_of(const lun_surface *surface, lun_window_metrics window) {
  lun_display display = {.width = window.pixel_width, .height = window.pixel_height};
  if (surface->keeps_display) display = lun_get_display(surface->ui);
  if (!window.width || !window.height || !display.width || !display.height) return (lun_surface_scale){1, 1};
  return (lun_surface_scale){.x = (float)display.width / (float)window.width,
                             .y = (float)display.height / (float)window.height};
}

void lun_surface_place_mouse(lun_surface *surface, lun_window_metrics window, double x, double y) {
  lun_surface_scale scale = lun_surface_scale_of(surface, window);
  surface->x = (float)x * scale.x;
  surface->y = (float)y * scale.y;
}

bool lun_surface_send_mouse(const lun_surface *surface, lun_input input, bool is_captured) {
  input.x = is_captured ? -1 : surface->x;
  input.y = is_captured ? -1 : surface->y;
  if (!is_captured || input.type != LUN_POINTER_MOVE) return lun_send_input(surface->ui, &input);
  input.type = LUN_POINTER_LEAVE;
  lun_send_input(surface->ui, &input);
  return false;
}

bool lun_describe_mouse_button(lun_input *input, int button, bool is_down) {
  if (button < 0 || button > LUN_BUTTON_COUNT + 1) return false;
  if (button < LUN_BUTTON_COUNT) {
    input->type = is_down ? LUN_POINTER_DOWN : LUN_POINTER_UP;
    input->button = (lun_button)button;
  } else {
    input->type = is_down ? LUN_KEY_PRESS : LUN_KEY_RELEASE;
    input->key = button == LUN_BUTTON_COUNT ? LUN_KEY_MOUSE_4 : LUN_KEY_MOUSE_5;
  }
  return true;
}
