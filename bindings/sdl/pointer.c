#include "sdl/pointer.h"

static lun_touch_phase phase_of(Uint32 type) {
  switch (type) {
  case SDL_EVENT_FINGER_DOWN: return LUN_TOUCH_BEGIN;
  case SDL_EVENT_FINGER_MOTION: return LUN_TOUCH_MOVE;
  case SDL_EVENT_FINGER_UP: return LUN_TOUCH_END;
  default: return LUN_TOUCH_CANCEL;
  }
}

// A trackpad's fingers are not on the screen, and SDL can make up a finger for the mouse.
static bool is_on_screen(const SDL_TouchFingerEvent *finger) {
  if (finger->touchID == SDL_MOUSE_TOUCHID) return false;
  SDL_TouchDeviceType type = SDL_GetTouchDeviceType(finger->touchID);
  return type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE && type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

static bool touch(const lun_sdl *adapter, const SDL_Event *event) {
  const SDL_TouchFingerEvent *finger = &event->tfinger;
  if (!lun_sdl_is_window(adapter, finger->windowID) || !is_on_screen(finger)) return false;
  lun_window_metrics window = lun_sdl_measure(adapter->window);
  lun_surface_point in_window = {.x = finger->x * (float)window.width, .y = finger->y * (float)window.height};
  // The instance passes over the rest of a touch whose beginning it has not had.
  if (event->type == SDL_EVENT_FINGER_DOWN && !lun_surface_contains(&adapter->surface, window, in_window))
    return false;
  lun_surface_point place = lun_surface_to_display(&adapter->surface, window, in_window);
  lun_input input = lun_sdl_input(adapter, event, LUN_TOUCH);
  input.x = place.x;
  input.y = place.y;
  input.id = (int64_t)finger->fingerID;
  input.phase = phase_of(event->type);
  input.force = finger->pressure;
  return lun_send_input(adapter->surface.ui, &input);
}

static bool was_sent_early(const lun_sdl *adapter, const SDL_TouchFingerEvent *finger) {
  const SDL_TouchFingerEvent *early = &adapter->early_finger;
  return early->type == finger->type && early->timestamp == finger->timestamp &&
         early->fingerID == finger->fingerID && early->x == finger->x && early->y == finger->y;
}

bool lun_sdl_send_finger(lun_sdl *adapter, const SDL_Event *event) {
  if (!was_sent_early(adapter, &event->tfinger)) return touch(adapter, event);
  adapter->early_finger = (SDL_TouchFingerEvent){0};
  return adapter->took_early_finger;
}

// SDL makes up mouse events for a finger, and queues them before the finger's own. The UI wants only the
// finger, but the game must not get a click that was on a button. So the finger is sent now, to learn that.
static bool takes_next_finger(lun_sdl *adapter) {
  SDL_Event next;
  if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_EVENT_FINGER_DOWN, SDL_EVENT_FINGER_MOTION) != 1)
    return false;
  if (!was_sent_early(adapter, &next.tfinger)) {
    adapter->early_finger = next.tfinger;
    adapter->took_early_finger = touch(adapter, &next);
  }
  return adapter->took_early_finger;
}

static bool send_mouse(lun_sdl *adapter, lun_input input) {
  return lun_surface_send_mouse(&adapter->surface, lun_sdl_measure(adapter->window), input,
                                SDL_GetWindowRelativeMouseMode(adapter->window));
}

bool lun_sdl_send_motion(lun_sdl *adapter, const SDL_Event *event) {
  const SDL_MouseMotionEvent *motion = &event->motion;
  if (!lun_sdl_is_window(adapter, motion->windowID)) return false;
  if (motion->which == SDL_TOUCH_MOUSEID) return takes_next_finger(adapter);
  adapter->surface.mouse = (lun_surface_point){.x = (float)motion->x, .y = (float)motion->y};
  return send_mouse(adapter, lun_sdl_input(adapter, event, LUN_POINTER_MOVE));
}

// SDL counts from 1, and has the middle button before the right one.
static int number_of(int button) {
  if (button == SDL_BUTTON_MIDDLE) return LUN_BUTTON_MIDDLE;
  return button == SDL_BUTTON_RIGHT ? LUN_BUTTON_RIGHT : button - 1;
}

bool lun_sdl_send_button(lun_sdl *adapter, const SDL_Event *event) {
  const SDL_MouseButtonEvent *button = &event->button;
  if (!lun_sdl_is_window(adapter, button->windowID)) return false;
  if (button->which == SDL_TOUCH_MOUSEID) return takes_next_finger(adapter);
  adapter->surface.mouse = (lun_surface_point){.x = (float)button->x, .y = (float)button->y};
  lun_input input = lun_sdl_input(adapter, event, LUN_POINTER_DOWN);
  bool is_down = event->type == SDL_EVENT_MOUSE_BUTTON_DOWN;
  return lun_describe_mouse_button(&input, number_of(button->button), is_down) && send_mouse(adapter, input);
}

bool lun_sdl_send_wheel(lun_sdl *adapter, const SDL_Event *event) {
  const SDL_MouseWheelEvent *wheel = &event->wheel;
  if (!lun_sdl_is_window(adapter, wheel->windowID)) return false;
  lun_input input = lun_sdl_input(adapter, event, LUN_WHEEL);
#ifdef LUN_SDL2
  input.wheel_x = wheel->preciseX;
  input.wheel_y = -wheel->preciseY;
#else
  input.wheel_x = wheel->x;
  input.wheel_y = -wheel->y;
#endif
  return send_mouse(adapter, input);
}
