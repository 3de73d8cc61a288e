// The public calls of the SDL adapter, and its clipboard and cursor.
#include "adapter/failure.h"
#include "sdl/gamepad.h"
#include "sdl/keyboard.h"
#include "sdl/pointer.h"
#include "sdl/text_input.h"

static const char *get_clipboard(void *user) {
  lun_sdl *adapter = user;
  SDL_free(adapter->pasted);
  adapter->pasted = SDL_GetClipboardText();
  return adapter->pasted;
}

static void set_clipboard(void *user, const char *text) {
  (void)user;
  SDL_SetClipboardText(text);
}

static void show_cursor(lun_sdl *adapter, lun_cursor_shape shape) {
  static const SDL_SystemCursor standard[LUN_CURSOR_COUNT] = {
      [LUN_CURSOR_ARROW] = SDL_SYSTEM_CURSOR_DEFAULT,
      [LUN_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_TEXT,
      [LUN_CURSOR_HAND] = SDL_SYSTEM_CURSOR_POINTER,
      [LUN_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
      [LUN_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_MOVE,
      [LUN_CURSOR_RESIZE_X] = SDL_SYSTEM_CURSOR_EW_RESIZE,
      [LUN_CURSOR_RESIZE_Y] = SDL_SYSTEM_CURSOR_NS_RESIZE,
      [LUN_CURSOR_RESIZE_DOWN] = SDL_SYSTEM_CURSOR_NWSE_RESIZE,
      [LUN_CURSOR_RESIZE_UP] = SDL_SYSTEM_CURSOR_NESW_RESIZE,
      [LUN_CURSOR_NOT_ALLOWED] = SDL_SYSTEM_CURSOR_NOT_ALLOWED};
  if (shape == adapter->cursor) return;
  // Any cursor that the adapter did not set is the game's, which comes back when the pointer leaves the UI.
  SDL_Cursor *shown = SDL_GetCursor();
  if (shown != adapter->cursors[adapter->cursor]) adapter->cursors[LUN_CURSOR_GAME] = shown;
  if (shape != LUN_CURSOR_GAME && !adapter->cursors[shape])
    adapter->cursors[shape] = SDL_CreateSystemCursor(standard[shape]);
  adapter->cursor = adapter->cursors[shape] ? shape : LUN_CURSOR_GAME;
  SDL_SetCursor(adapter->cursors[adapter->cursor]);
}

static void set_cursor(void *user, lun_cursor_shape shape) {
  lun_sdl *adapter = user;
  adapter->wanted_cursor = shape;
  if (adapter->surface.has_mouse) show_cursor(adapter, shape);
}

// The seat that loses the mouse does this at once, and the one that gains it waits for its update. So neither
// takes the other's cursor for the game's.
static void give_up_cursor(lun_sdl *adapter) {
  if (!adapter->surface.has_mouse) show_cursor(adapter, LUN_CURSOR_GAME);
}

lun_sdl *lun_sdl_attach(lun_ui *ui, SDL_Window *window, const lun_sdl_options *options, lun_error *error) {
  if (!ui || !window) {
    lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "lun_sdl_attach: ", ui ? "no window" : "no instance");
    return NULL;
  }
  lun_sdl *adapter = SDL_malloc(sizeof *adapter);
  if (!adapter) {
    lun_set_error(error, LUN_ERROR_MEMORY, "out of memory");
    return NULL;
  }
  *adapter = (lun_sdl){.window = window,
                       .surface = lun_surface_of(ui, options && options->keeps_display),
                       .pads.ui = ui,
                       .old_clipboard = lun_get_clipboard(ui)};
  bool wants_pads = !options || !options->ignores_pads;
  if (wants_pads && !lun_sdl_open_pads(adapter, error)) {
    SDL_free(adapter);
    return NULL;
  }
  lun_set_clipboard(ui, (lun_clipboard){.get = get_clipboard, .set = set_clipboard, .user = adapter});
  lun_set_cursor_hook(ui, (lun_cursor_hook){.set = set_cursor, .user = adapter});
  lun_sdl_connect_text_input(adapter);
  lun_sdl_tell_layout(ui);
  lun_sdl_update(adapter);
  return adapter;
}

// The game needs these as well, so they are never taken.
static bool tell_of_window(lun_sdl *adapter, const SDL_Event *event, lun_input_type type) {
  if (!lun_sdl_is_window(adapter, event->window.windowID)) return false;
  if (type == LUN_WINDOW_BLUR) adapter->modifiers = 0;
  lun_input input = lun_sdl_input(adapter, event, type);
  lun_surface_tell_of_window(&adapter->surface, &input);
  return false;
}

static Uint32 type_of(const SDL_Event *event) {
#ifdef LUN_SDL2
  if (event->type == SDL_WINDOWEVENT) return event->window.event;
  if (event->type == SDL_TEXTEDITING_EXT) return SDL_TEXTEDITING;
#else
  if (event->type == SDL_EVENT_FINGER_CANCELED) return SDL_EVENT_FINGER_UP;
#endif
  return event->type;
}

static bool send_event(lun_sdl *adapter, const SDL_Event *event) {
  switch (type_of(event)) {
  case SDL_EVENT_KEY_DOWN:
  case SDL_EVENT_KEY_UP: return lun_sdl_send_key(adapter, event);
  case SDL_EVENT_KEYMAP_CHANGED: lun_sdl_tell_layout(adapter->surface.ui); return false;
  case SDL_EVENT_TEXT_EDITING:
  case SDL_EVENT_TEXT_INPUT: return lun_sdl_send_text(adapter, event);
  case SDL_EVENT_MOUSE_MOTION: return lun_sdl_send_motion(adapter, event);
  case SDL_EVENT_MOUSE_BUTTON_DOWN:
  case SDL_EVENT_MOUSE_BUTTON_UP: return lun_sdl_send_button(adapter, event);
  case SDL_EVENT_MOUSE_WHEEL: return lun_sdl_send_wheel(adapter, event);
  case SDL_EVENT_FINGER_DOWN:
  case SDL_EVENT_FINGER_MOTION:
  case SDL_EVENT_FINGER_UP: return lun_sdl_send_finger(adapter, event);
  case SDL_EVENT_GAMEPAD_ADDED:
  case SDL_EVENT_GAMEPAD_REMOVED:
  case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
  case SDL_EVENT_GAMEPAD_BUTTON_UP:
  case SDL_EVENT_GAMEPAD_AXIS_MOTION: return lun_sdl_send_pad(adapter, event);
  case SDL_EVENT_WINDOW_MOUSE_LEAVE: return tell_of_window(adapter, event, LUN_POINTER_LEAVE);
  case SDL_EVENT_WINDOW_FOCUS_GAINED: return tell_of_window(adapter, event, LUN_WINDOW_FOCUS);
  case SDL_EVENT_WINDOW_FOCUS_LOST: return tell_of_window(adapter, event, LUN_WINDOW_BLUR);
  default: return false;
  }
}

bool lun_sdl_event(lun_sdl *adapter, const SDL_Event *event) {
  if (!adapter || !event) return false;
  bool is_taken = send_event(adapter, event);
  give_up_cursor(adapter);
  return is_taken;
}

bool lun_sdl_set_seat(lun_sdl *adapter, const lun_seat *seat, lun_error *error) {
  if (!adapter) return lun_adapter_fail(error, LUN_ERROR_ARGUMENT, "lun_sdl_set_seat: ", "no adapter");
  lun_surface *surface = &adapter->surface;
  bool had_keyboard = !surface->seat.ignores_keyboard;
  if (!lun_surface_set_seat(surface, lun_sdl_measure(adapter->window), seat, error)) return false;
  bool has_keyboard = !surface->seat.ignores_keyboard;
  if (had_keyboard && !has_keyboard) lun_sdl_disconnect_text_input(adapter);
  if (has_keyboard && !had_keyboard) lun_sdl_connect_text_input(adapter);
  lun_sdl_place_caret(adapter);
  lun_sdl_deal_pads(adapter);
  give_up_cursor(adapter);
  return true;
}

void lun_sdl_update(lun_sdl *adapter) {
  if (!adapter) return;
  lun_surface_follow(&adapter->surface, lun_sdl_measure(adapter->window));
  lun_pads_follow_players(&adapter->pads);
  if (adapter->surface.has_mouse) show_cursor(adapter, adapter->wanted_cursor);
}

int lun_sdl_pad_player(const lun_sdl *adapter, uint32_t joystick) {
  int slot = adapter ? lun_sdl_slot_of(adapter, (SDL_JoystickID)joystick) : -1;
  return slot < 0 ? 0 : adapter->pads.slots[slot].player;
}

void lun_sdl_detach(lun_sdl *adapter) {
  if (!adapter) return;
  lun_ui *ui = adapter->surface.ui;
  // No release will come for what is held.
  lun_send_input(ui, &(lun_input){.type = LUN_WINDOW_BLUR});
  lun_sdl_close_pads(adapter);
  lun_sdl_disconnect_text_input(adapter);
  lun_set_clipboard(ui, adapter->old_clipboard);
  lun_set_cursor_hook(ui, (lun_cursor_hook){0});
  show_cursor(adapter, LUN_CURSOR_GAME);
  for (int shape = LUN_CURSOR_ARROW; shape < LUN_CURSOR_COUNT; shape++)
    SDL_DestroyCursor(adapter->cursors[shape]);
  SDL_free(adapter->pasted);
  SDL_free(adapter);
}
