// What the SDL adapter keeps for a window.
#pragma once

#include "adapter/keypad.h"
#include "adapter/pads.h"
#include "adapter/surface.h"
#include "sdl/versions.h"

#include <lunette/sdl.h>

struct lun_sdl {
  SDL_Window *window;
  lun_surface surface;

  unsigned modifiers; // as of the last key
  lun_keypad keypad;
  bool game_has_text_input; // it was on before an edit got the focus, and stays on after
  bool is_typing;
  lun_surface_point caret_start, caret_end; // its corners, in the display's pixels
  bool frees_long_text; // SDL 2 sends long compositions only because the adapter asked it to

  SDL_TouchFingerEvent early_finger; // one that was sent before its turn, or zeroes
  bool took_early_finger;

  bool has_pads;
  lun_pads pads;
  SDL_Gamepad *gamepads[LUN_MOST_PADS]; // by slot; NULL for a free one
  SDL_JoystickID joysticks[LUN_MOST_PADS];

  SDL_Cursor *cursors[LUN_CURSOR_COUNT]; // made when first needed, but for the game's
  lun_cursor_shape cursor;               // that the adapter has set
  lun_cursor_shape wanted_cursor;        // for while the seat has the mouse
  char *pasted;                          // the text that the clipboard last gave
  lun_clipboard old_clipboard;
};

static inline lun_window_metrics lun_sdl_measure(SDL_Window *window) {
  lun_window_metrics metrics = {.is_minimized = (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) != 0};
  SDL_GetWindowSize(window, &metrics.width, &metrics.height);
  SDL_GetWindowSizeInPixels(window, &metrics.pixel_width, &metrics.pixel_height);
#ifdef LUN_SDL2
  // SDL 2 knows only whole sizes, so a finer ratio would change as the window is resized.
  if (metrics.width)
    metrics.density = SDL_roundf(20.0F * (float)metrics.pixel_width / (float)metrics.width) / 20;
#else
  metrics.density = SDL_GetWindowDisplayScale(window);
#endif
  return metrics;
}

// An event that names no window is for all.
static inline bool lun_sdl_is_window(const lun_sdl *adapter, Uint32 id) {
  return !id || id == SDL_GetWindowID(adapter->window);
}

static inline lun_input lun_sdl_input(const lun_sdl *adapter, const SDL_Event *event, lun_input_type type) {
  return (lun_input){.type = type,
                     .modifiers = adapter->modifiers,
                     .time = (double)event->common.timestamp / LUN_SDL_TICKS_A_SECOND};
}
