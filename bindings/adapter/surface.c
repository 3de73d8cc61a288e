#include "adapter/surface.h"

#include "adapter/failure.h"

// Fractions such as thirds may add up to a little over 1.
static const float MOST_FRACTION = 1.0001F;

// The seat along one axis of the window.
typedef struct span {
  int start, end; // pixels
  int window_pixels;
  float pixels_a_unit;
} span;

static span span_of(float start, float size, int units, int pixels) {
  float end = start + size;
  return (span){.start = (int)(start * (float)pixels),
                .end = end < 1 ? (int)(end * (float)pixels) : pixels,
                .window_pixels = pixels,
                .pixels_a_unit = units && pixels ? (float)pixels / (float)units : 1};
}

static span across(const lun_surface *surface, lun_window_metrics window) {
  return span_of(surface->seat.x, surface->seat.width, window.width, window.pixel_width);
}

static span down(const lun_surface *surface, lun_window_metrics window) {
  return span_of(surface->seat.y, surface->seat.height, window.height, window.pixel_height);
}

lun_surface lun_surface_of(lun_ui *ui, bool keeps_display) {
  return (lun_surface){
      .ui = ui, .keeps_display = keeps_display, .seat = {.width = 1, .height = 1}, .has_mouse = true};
}

void lun_surface_follow(const lun_surface *surface, lun_window_metrics window) {
  if (surface->keeps_display) return;
  span x = across(surface, window);
  span y = down(surface, window);
  lun_display old = lun_get_display(surface->ui);
  lun_display display = old;
  display.width = window.is_minimized ? 0 : x.end - x.start;
  display.height = window.is_minimized ? 0 : y.end - y.start;
  if (window.density > 0) display.density = window.density;
  if (display.width != old.width || display.height != old.height || display.density != old.density)
    lun_set_display(surface->ui, display);
}

// The display's pixels for each of the window's.
static float stretch_of(const lun_surface *surface, span seat, int display_pixels) {
  bool is_stretched = surface->keeps_display && display_pixels && seat.end > seat.start;
  return is_stretched ? (float)display_pixels / (float)(seat.end - seat.start) : 1;
}

lun_surface_point lun_surface_to_display(const lun_surface *surface, lun_window_metrics window,
                                         lun_surface_point point) {
  lun_display display = lun_get_display(surface->ui);
  span x = across(surface, window);
  span y = down(surface, window);
  return (lun_surface_point){
      .x = (point.x * x.pixels_a_unit - (float)x.start) * stretch_of(surface, x, display.width),
      .y = (point.y * y.pixels_a_unit - (float)y.start) * stretch_of(surface, y, display.height)};
}

lun_surface_point lun_surface_to_window(const lun_surface *surface, lun_window_metrics window,
                                        lun_surface_point point) {
  lun_display display = lun_get_display(surface->ui);
  span x = across(surface, window);
  span y = down(surface, window);
  return (lun_surface_point){
      .x = (point.x / stretch_of(surface, x, display.width) + (float)x.start) / x.pixels_a_unit,
      .y = (point.y / stretch_of(surface, y, display.height) + (float)y.start) / y.pixels_a_unit};
}

static bool span_contains(span seat, float units) {
  float pixel = units * seat.pixels_a_unit;
  bool is_before = seat.start > 0 && pixel < (float)seat.start;
  bool is_after = seat.end < seat.window_pixels && pixel >= (float)seat.end;
  return !is_before && !is_after;
}

bool lun_surface_contains(const lun_surface *surface, lun_window_metrics window, lun_surface_point point) {
  return span_contains(across(surface, window), point.x) && span_contains(down(surface, window), point.y);
}

// A drag stays with the seat where it began.
static void deal_mouse(lun_surface *surface, lun_window_metrics window, bool is_captured) {
  if (surface->buttons) return;
  bool had_mouse = surface->has_mouse;
  surface->has_mouse =
      is_captured ? !surface->seat.ignores_keyboard : lun_surface_contains(surface, window, surface->mouse);
  if (had_mouse && !surface->has_mouse) lun_send_input(surface->ui, &(lun_input){.type = LUN_POINTER_LEAVE});
}

// False for NaN too.
static bool fits_window(float start, float size) {
  return start >= 0 && start < 1 && size > 0 && start + size <= MOST_FRACTION;
}

bool lun_surface_set_seat(lun_surface *surface, lun_window_metrics window, const lun_seat *seat,
                          lun_error *error) {
  lun_seat wanted = seat ? *seat : (lun_seat){0};
  if (wanted.width == 0) wanted.width = 1 - wanted.x;
  if (wanted.height == 0) wanted.height = 1 - wanted.y;
  if (!fits_window(wanted.x, wanted.width) || !fits_window(wanted.y, wanted.height))
    return lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "cannot set the seat: ",
                            "expected a rectangle inside the window, in fractions from 0 to 1");
  surface->seat = wanted;
  lun_surface_follow(surface, window);
  deal_mouse(surface, window, false);
  return true;
}

// 0 for a move or the wheel.
static unsigned bit_of_button(const lun_input *input) {
  if (input->type == LUN_POINTER_DOWN || input->type == LUN_POINTER_UP) return 1U << input->button;
  if (input->type != LUN_KEY_PRESS && input->type != LUN_KEY_RELEASE) return 0;
  return 1U << (input->key == LUN_KEY_MOUSE_4 ? LUN_BUTTON_COUNT : LUN_BUTTON_COUNT + 1);
}

static bool send_at_mouse(const lun_surface *surface, lun_window_metrics window, lun_input input,
                          bool is_captured) {
  lun_surface_point place = lun_surface_to_display(surface, window, surface->mouse);
  input.x = is_captured ? -1 : place.x;
  input.y = is_captured ? -1 : place.y;
  if (!is_captured || input.type != LUN_POINTER_MOVE) return lun_send_input(surface->ui, &input);
  input.type = LUN_POINTER_LEAVE;
  lun_send_input(surface->ui, &input);
  return false;
}

bool lun_surface_send_mouse(lun_surface *surface, lun_window_metrics window, lun_input input,
                            bool is_captured) {
  unsigned bit = bit_of_button(&input);
  bool is_press = input.type == LUN_POINTER_DOWN || input.type == LUN_KEY_PRESS;
  if (is_press) surface->buttons &= ~bit; // its last release may have been lost
  deal_mouse(surface, window, is_captured);
  bool is_taken = surface->has_mouse && send_at_mouse(surface, window, input, is_captured);
  surface->buttons = is_press ? surface->buttons | bit : surface->buttons & ~bit;
  deal_mouse(surface, window, is_captured);
  return is_taken;
}

bool lun_surface_send_typing(const lun_surface *surface, const lun_input *input) {
  // A key may have gone down while the seat still had the keyboard.
  bool is_wanted = !surface->seat.ignores_keyboard || input->type == LUN_KEY_RELEASE;
  return is_wanted && lun_send_input(surface->ui, input);
}

void lun_surface_tell_of_window(lun_surface *surface, const lun_input *input) {
  if (input->type == LUN_WINDOW_BLUR) surface->buttons = 0;
  lun_send_input(surface->ui, input);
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
