// The window as the instance knows it: its display, and the mouse on it.
#pragma once

#include <lunette/lunette.h>

// As a window library has just measured it.
typedef struct lun_window_metrics {
  int width, height; // in the units of its pointer, which on some systems are not pixels
  int pixel_width, pixel_height;
  float density;
  bool is_minimized;
} lun_window_metrics;

typedef struct lun_surface {
  lun_ui *ui;
  bool keeps_display; // the game sets it
  float x, y;         // pixels. Asking the library would give where the mouse has got to since the last event
} lun_surface;

void lun_surface_follow(const lun_surface *surface, lun_window_metrics window);
// The display's pixels for each unit of the window.
typedef struct lun_surface_scale {
  float x, y;
} lun_surface_scale;
lun_surface_scale lun_surface_scale_of(const lun_surface *surface, lun_window_metrics window);

// `x` and `y` are in the window's units.
void lun_surface_place_mouse(lun_surface *surface, lun_window_metrics window, double x, double y);
// Sends a move, a button or the wheel where the mouse is, and returns whether the UI took it. A mouse that is
// captured, as for looking around, is on no view.
bool lun_surface_send_mouse(const lun_surface *surface, lun_input input, bool is_captured);
// `button` counts from 0: left, right, middle, and the two on the side, which are keys. False for any other.
bool lun_describe_mouse_button(lun_input *input, int button, bool is_down);
