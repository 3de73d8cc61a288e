// The part of the window that an instance has: its display, and the mouse on it.
#pragma once

#include <lunette/lunette.h>
#include <lunette/seat.h>

// As a window library has just measured it.
typedef struct lun_window_metrics {
  int width, height; // in the units of its pointer, which on some systems are not pixels
  int pixel_width, pixel_height;
  float density;
  bool is_minimized;
} lun_window_metrics;

typedef struct lun_surface_point {
  float x, y;
} lun_surface_point;

typedef struct lun_surface {
  lun_ui *ui;
  bool keeps_display; // the game sets it
  lun_seat seat;      // its rectangle is never empty
  // In the window's units. Asking the library would give where the mouse has got to since the last event.
  lun_surface_point mouse;
  unsigned buttons; // a bit for each that is down, wherever it was pressed
  bool has_mouse;   // it is over the seat, or was when the buttons that are down were pressed
} lun_surface;

// With the whole window.
lun_surface lun_surface_of(lun_ui *ui, bool keeps_display);
// `seat` may be NULL. A failure changes nothing.
bool lun_surface_set_seat(lun_surface *surface, lun_window_metrics window, const lun_seat *seat,
                          lun_error *error);
void lun_surface_follow(const lun_surface *surface, lun_window_metrics window);

// From the window's units to the display's pixels, and back.
lun_surface_point lun_surface_to_display(const lun_surface *surface, lun_window_metrics window,
                                         lun_surface_point point);
lun_surface_point lun_surface_to_window(const lun_surface *surface, lun_window_metrics window,
                                        lun_surface_point point);
// `point` is in the window's units. A seat at the window's edge also has all that lies beyond that edge.
bool lun_surface_contains(const lun_surface *surface, lun_window_metrics window, lun_surface_point point);

// Sends a move, a button or the wheel at `mouse`, if that is this seat's, and returns whether the UI took it.
// A mouse that is captured, as for looking around, is on no view, and goes with the keyboard.
bool lun_surface_send_mouse(lun_surface *surface, lun_window_metrics window, lun_input input,
                            bool is_captured);
// For a key or for text. Returns whether the UI took it.
bool lun_surface_send_typing(const lun_surface *surface, const lun_input *input);
// For the window's focus and blur, and for the mouse's leaving it.
void lun_surface_tell_of_window(lun_surface *surface, const lun_input *input);
// `button` counts from 0: left, right, middle, and the two on the side, which are keys. False for any other.
bool lun_describe_mouse_button(lun_input *input, int button, bool is_down);
