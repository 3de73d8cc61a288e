#include "input/key_names.h"

#include "base/suggest.h"

#include <stdio.h>
#include <string.h>

// In the order of lun_key, from LUN_KEY_ENTER on.
// clang-format off
static const char *const key_names[] = {
    "enter", "escape", "tab", "backspace", "delete", "insert", "left", "right", "up", "down", "home", "end",
    "page_up", "page_down",
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_left", "pad_right", "pad_up", "pad_down",
    "pad_l1", "pad_r1", "pad_l2", "pad_r2", "pad_l3", "pad_r3", "pad_back", "pad_start",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "shift", "ctrl", "alt", "super", "caps_lock", "num_lock", "scroll_lock", "print_screen", "pause", "menu",
    "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7", "keypad_8",
    "keypad_9", "keypad_decimal", "keypad_divide", "keypad_multiply", "keypad_subtract", "keypad_add",
    "keypad_equal",
    "mouse_middle", "mouse_4", "mouse_5", "wheel_up", "wheel_down",
    "space", NULL};
// clang-format on
enum { SPACE_NAME = LUN_KEY_COUNT - LUN_KEY_ENTER };
_Static_assert(sizeof key_names / sizeof *key_names == SPACE_NAME + 2, "each key has a name");

// The keys that can be held in a chord, in the order in which its name gives them.
static const lun_key modifier_keys[] = {LUN_KEY_CTRL,   LUN_KEY_ALT,    LUN_KEY_SUPER,    LUN_KEY_SHIFT,
                                        LUN_KEY_PAD_L1, LUN_KEY_PAD_R1, LUN_KEY_PAD_L2,   LUN_KEY_PAD_R2,
                                        LUN_KEY_PAD_L3, LUN_KEY_PAD_R3, LUN_KEY_PAD_BACK, LUN_KEY_PAD_START,
                                        LUN_KEY_PAD_A,  LUN_KEY_PAD_B,  LUN_KEY_PAD_X,    LUN_KEY_PAD_Y};
enum { MODIFIER_COUNT = sizeof modifier_keys / sizeof *modifier_keys };

static const char *name_of(lun_key named) { return key_names[named - LUN_KEY_ENTER]; }

unsigned lun_key_modifier(lun_key key) {
  if (key >= LUN_KEY_SHIFT && key <= LUN_KEY_SUPER) return 1U << (key - LUN_KEY_SHIFT);
  bool is_direction = key >= LUN_KEY_PAD_LEFT && key <= LUN_KEY_PAD_DOWN;
  return lun_key_is_on_pad(key) && !is_direction ? LUN_PAD_HELD(key) : 0;
}

bool lun_key_is_valid(lun_key key) {
  if (key < LUN_KEY_UNICODE) return key > LUN_KEY_NONE && key < LUN_KEY_COUNT;
  uint32_t code = (uint32_t)key - LUN_KEY_UNICODE;
  return code > 0xA0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

// Keyboards with two cases are Latin, Greek, Cyrillic or Armenian.
static uint32_t lower_case(uint32_t code) {
  if (code >= 0xC0 && code <= 0xDE && code != 0xD7) return code + 0x20;
  if (code >= 0x391 && code <= 0x3AB) return code + 0x20;
  if (code >= 0x400 && code <= 0x40F) return code + 0x50;
  if (code >= 0x410 && code <= 0x42F) return code + 0x20;
  if (code >= 0x531 && code <= 0x556) return code + 0x30;
  bool is_even_upper = (code >= 0x100 && code <= 0x12F) || (code >= 0x14A && code <= 0x177);
  if (is_even_upper || (code >= 0x48A && code <= 0x4BF)) return code | 1;
  bool is_odd_upper = (code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17E);
  return is_odd_upper ? code + (code & 1) : code;
}

lun_key lun_key_fold(lun_key key) {
  if (key >= 'A' && key <= 'Z') return (lun_key)(key - 'A' + 'a');
  return key >= LUN_KEY_UNICODE ? LUN_CHARACTER_KEY(lower_case((uint32_t)key - LUN_KEY_UNICODE)) : key;
}

static void write_character(uint32_t code, char text[5]) {
  static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
  int last = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text[last + 1] = '\0';
  for (int i = last; i > 0; i--) {
    text[i] = (char)(0x80 | (code & 0x3F));
    code >>= 6;
  }
  text[0] = (char)(lead[last] | code);
}

// LUN_KEY_NONE unless the text is one character that prints.
static lun_key read_character(const char *text) {
  size_t size = strlen(text);
  if (size == 1) return text[0] > ' ' && text[0] <= '~' ? (lun_key)text[0] : LUN_KEY_NONE;
  if (size == 0 || size > 4) return LUN_KEY_NONE;
  uint32_t code = (unsigned char)text[0] & (0x7FU >> size);
  for (size_t i = 1; i < size; i++) code = code << 6 | ((unsigned char)text[i] & 0x3FU);
  lun_key key = (lun_key)(LUN_KEY_UNICODE + code);
  if (!lun_key_is_valid(key)) return LUN_KEY_NONE;
  // Only well-formed UTF-8 comes out as it went in.
  char again[5];
  write_character(code, again);
  return strcmp(again, text) == 0 ? key : LUN_KEY_NONE;
}

static void append(char buffer[LUN_CHORD_TEXT_SIZE], size_t *size, const char *text) {
  while (*text && *size + 1 < LUN_CHORD_TEXT_SIZE) buffer[(*size)++] = *text++;
  buffer[*size] = '\0';
}

const char *lun_chord_name(lun_key key, unsigned modifiers, char buffer[LUN_CHORD_TEXT_SIZE]) {
  size_t size = 0;
  for (size_t i = 0; i < MODIFIER_COUNT; i++) {
    if (!(modifiers & lun_key_modifier(modifier_keys[i]))) continue;
    append(buffer, &size, name_of(modifier_keys[i]));
    append(buffer, &size, "+");
  }
  char character[6] = "@";
  const char *name = character;
  if (key >= LUN_KEY_POSITION)
    write_character((uint32_t)key - LUN_KEY_POSITION, character + 1);
  else if (key >= LUN_KEY_UNICODE)
    write_character((uint32_t)key - LUN_KEY_UNICODE, character);
  else if (key >= LUN_KEY_ENTER)
    name = name_of(key);
  else if (key == LUN_KEY_SPACE)
    name = key_names[SPACE_NAME];
  else
    write_character(key, character);
  append(buffer, &size, name);
  return buffer;
}

static bool parse_modifier(const char *text, size_t size, unsigned *modifiers, lun_error *error) {
  const char *names[MODIFIER_COUNT + 1] = {0};
  for (size_t i = 0; i < MODIFIER_COUNT; i++) names[i] = name_of(modifier_keys[i]);
  char name[16];
  snprintf(name, sizeof name, "%.*s", (int)size, text);
  int index = lun_choose(name, names, "modifier", error);
  if (index < 0) return false;
  *modifiers |= lun_key_modifier(modifier_keys[index]);
  return true;
}

static bool parse_key(const char *text, lun_key *key, lun_error *error) {
  *key = lun_key_fold(read_character(text));
  if (*key) return true;
  if (text[0] == '@') {
    lun_key place = lun_key_fold(read_character(text + 1));
    bool is_letter = place >= 'a' && place <= 'z';
    bool is_other = place && place < LUN_KEY_ENTER && strchr("0123456789`-=[]\\;',./", (int)place);
    if (!is_letter && !is_other)
      return LUN_FAIL(error, "a position is '@' and what that key types on a US keyboard, such as '@w'");
    *key = (lun_key)(LUN_KEY_POSITION + place);
    return true;
  }
  int index = lun_choose(text, key_names, "key", error);
  if (index < 0) return false;
  *key = index == SPACE_NAME ? LUN_KEY_SPACE : (lun_key)(LUN_KEY_ENTER + index);
  return true;
}

bool lun_key_parse(const char *text, lun_key *key, unsigned *modifiers, lun_error *error) {
  *modifiers = 0;
  // The search skips a character, because "+" is a key too.
  while (*text && strchr(text + 1, '+')) {
    size_t size = (size_t)(strchr(text + 1, '+') - text);
    if (!parse_modifier(text, size, modifiers, error)) return false;
    text += size + 1;
  }
  if (!parse_key(text, key, error)) return false;
  if (*modifiers > LUN_KEYBOARD_MODIFIERS && !lun_key_is_on_pad(*key))
    return LUN_FAIL(error, "a pad's button makes a chord only with another of its buttons");
  *modifiers &= ~lun_key_modifier(*key);
  return true;
}
