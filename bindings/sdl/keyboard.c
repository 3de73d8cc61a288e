#include "sdl/keyboard.h"

#include "adapter/utf8.h"

enum { LAST_CHARACTER = 0x10ffff };

static const struct {
  SDL_Keycode code;
  lun_key key;
} named[] = {{SDLK_RETURN, LUN_KEY_ENTER},
             {SDLK_ESCAPE, LUN_KEY_ESCAPE},
             {SDLK_TAB, LUN_KEY_TAB},
             {SDLK_BACKSPACE, LUN_KEY_BACKSPACE},
             {SDLK_DELETE, LUN_KEY_DELETE},
             {SDLK_INSERT, LUN_KEY_INSERT},
             {SDLK_LEFT, LUN_KEY_LEFT},
             {SDLK_RIGHT, LUN_KEY_RIGHT},
             {SDLK_UP, LUN_KEY_UP},
             {SDLK_DOWN, LUN_KEY_DOWN},
             {SDLK_HOME, LUN_KEY_HOME},
             {SDLK_END, LUN_KEY_END},
             {SDLK_PAGEUP, LUN_KEY_PAGE_UP},
             {SDLK_PAGEDOWN, LUN_KEY_PAGE_DOWN},
             {SDLK_LSHIFT, LUN_KEY_SHIFT},
             {SDLK_RSHIFT, LUN_KEY_SHIFT},
             {SDLK_LCTRL, LUN_KEY_CTRL},
             {SDLK_RCTRL, LUN_KEY_CTRL},
             {SDLK_LALT, LUN_KEY_ALT},
             {SDLK_RALT, LUN_KEY_ALT},
             {SDLK_LGUI, LUN_KEY_SUPER},
             {SDLK_RGUI, LUN_KEY_SUPER},
             {SDLK_CAPSLOCK, LUN_KEY_CAPS_LOCK},
             {SDLK_NUMLOCKCLEAR, LUN_KEY_NUM_LOCK},
             {SDLK_SCROLLLOCK, LUN_KEY_SCROLL_LOCK},
             {SDLK_PRINTSCREEN, LUN_KEY_PRINT_SCREEN},
             {SDLK_PAUSE, LUN_KEY_PAUSE},
             {SDLK_APPLICATION, LUN_KEY_MENU},
             {SDLK_MENU, LUN_KEY_MENU},
             {SDLK_AC_BACK, LUN_KEY_ESCAPE}, // Android's
             {SDLK_KP_0, LUN_KEY_KEYPAD_0},
             {SDLK_KP_PERIOD, LUN_KEY_KEYPAD_DECIMAL},
             {SDLK_KP_DIVIDE, LUN_KEY_KEYPAD_DIVIDE},
             {SDLK_KP_MULTIPLY, LUN_KEY_KEYPAD_MULTIPLY},
             {SDLK_KP_MINUS, LUN_KEY_KEYPAD_SUBTRACT},
             {SDLK_KP_PLUS, LUN_KEY_KEYPAD_ADD},
             {SDLK_KP_EQUALS, LUN_KEY_KEYPAD_EQUAL},
             {SDLK_KP_ENTER, LUN_KEY_ENTER}};

static bool is_printed(uint32_t code) { return code >= ' ' && code != SDLK_DELETE && code <= LAST_CHARACTER; }

static lun_key character_key(uint32_t code) {
  return is_printed(code) ? LUN_CHARACTER_KEY(code) : LUN_KEY_NONE;
}

static lun_key key_of(SDL_Keycode code) {
  for (size_t i = 0; i < sizeof named / sizeof *named; i++)
    if (named[i].code == code) return named[i].key;
  if (code >= SDLK_F1 && code <= SDLK_F12) return (lun_key)(LUN_KEY_F1 + code - SDLK_F1);
  if (code >= SDLK_KP_1 && code <= SDLK_KP_9) return (lun_key)(LUN_KEY_KEYPAD_0 + 1 + code - SDLK_KP_1);
  return character_key((uint32_t)code);
}

// Scancodes are USB's, which follow a US keyboard. One code is for a key that it lacks.
static lun_key position_of(SDL_Scancode scancode) {
  static const char letters_and_digits[] = "abcdefghijklmnopqrstuvwxyz1234567890";
  static const char signs[] = "-=[]\\\\;'`,./";
  if (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_0)
    return (lun_key)letters_and_digits[scancode - SDL_SCANCODE_A];
  if (scancode >= SDL_SCANCODE_MINUS && scancode <= SDL_SCANCODE_SLASH)
    return (lun_key)signs[scancode - SDL_SCANCODE_MINUS];
  return LUN_KEY_NONE;
}

typedef struct key_event {
  SDL_Scancode scancode;
  SDL_Keycode code; // with no modifier held
  unsigned modifiers;
  uint32_t typed; // the character, if it types one and SDL tells which
} key_event;

#ifdef LUN_SDL2
static SDL_Keycode printed_on(SDL_Scancode scancode) { return SDL_GetKeyFromScancode(scancode); }

// What a press types is the next event of the keyboard's, if text input is on.
static key_event read_key(const SDL_KeyboardEvent *event) {
  key_event key = {
      .scancode = event->keysym.scancode, .code = event->keysym.sym, .modifiers = event->keysym.mod};
  SDL_Event next;
  if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) == 1 && next.type == SDL_TEXTINPUT)
    key.typed = lun_adapter_only_character(next.text.text);
  return key;
}
#else
static SDL_Keycode printed_on(SDL_Scancode scancode) {
  return SDL_GetKeyFromScancode(scancode, SDL_KMOD_NONE, false);
}

static key_event read_key(const SDL_KeyboardEvent *event) {
  key_event key = {.scancode = event->scancode, .code = event->key, .modifiers = event->mod};
  // The layout says nothing of an event that the game made up.
  if (event->key != SDL_GetKeyFromScancode(event->scancode, event->mod, true)) return key;
  // SDL's events have Latin letters in a Russian layout, and digits in a French one. Lunette gets those from
  // the position, and prompts must show what is printed.
  if (position_of(event->scancode)) key.code = printed_on(event->scancode);
  key.typed = SDL_GetKeyFromScancode(event->scancode, event->mod, false);
  return key;
}
#endif

static unsigned modifiers_of(unsigned held) {
  unsigned modifiers = 0;
  if (held & SDL_KMOD_SHIFT) modifiers |= LUN_SHIFT;
  if (held & SDL_KMOD_CTRL) modifiers |= LUN_CTRL;
  if (held & SDL_KMOD_ALT) modifiers |= LUN_ALT;
  if (held & SDL_KMOD_GUI) modifiers |= LUN_SUPER;
  return modifiers;
}

// SDL sends no text until an edit has had the focus at the end of a frame. Without this, what is typed in the
// frame that gives it the focus would be lost, and `on_text` would hear nothing outside edits.
static void type_without_text_input(const lun_sdl *adapter, lun_input press, uint32_t character) {
  if (SDL_TextInputActive(adapter->window) || press.modifiers & (LUN_CTRL | LUN_ALT | LUN_SUPER)) return;
  char text[LUN_MOST_UTF8_BYTES + 1] = "";
  lun_adapter_encode_utf8(character, text);
  lun_input input = {.type = LUN_TEXT, .text = text, .modifiers = press.modifiers, .time = press.time};
  lun_surface_send_typing(&adapter->surface, &input);
}

bool lun_sdl_send_key(lun_sdl *adapter, const SDL_Event *event) {
  if (!lun_sdl_is_window(adapter, event->key.windowID)) return false;
  bool is_down = event->type == SDL_EVENT_KEY_DOWN;
  key_event key = read_key(&event->key);
  adapter->modifiers = modifiers_of(key.modifiers);
  lun_input input = lun_sdl_input(adapter, event, is_down ? LUN_KEY_PRESS : LUN_KEY_RELEASE);
  input.key = lun_keypad_translate(&adapter->keypad, key_of(key.code), key.modifiers & SDL_KMOD_NUM,
                                   is_down && !event->key.repeat);
  input.position = position_of(key.scancode);
  // The keypad's digits are not those of the digit row, so they have no symbol.
  if (is_down && (input.position || is_printed((uint32_t)key.code))) input.symbol = character_key(key.typed);
  bool is_taken = lun_surface_send_typing(&adapter->surface, &input);
  if (input.symbol) type_without_text_input(adapter, input, key.typed);
  return is_taken;
}

void lun_sdl_tell_layout(lun_ui *ui) {
  for (SDL_Scancode scancode = SDL_SCANCODE_A; scancode <= SDL_SCANCODE_SLASH; scancode++) {
    lun_key printed = character_key((uint32_t)printed_on(scancode));
    bool is_on_us_keyboard = position_of(scancode) && scancode != SDL_SCANCODE_NONUSHASH;
    if (is_on_us_keyboard && printed) lun_set_printed_key(ui, position_of(scancode), printed);
  }
}
