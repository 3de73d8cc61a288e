#include "web/keyboard.h"

#include "adapter/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef struct key_name {
  const char *name;
  lun_key key;
} key_name;

// By `key`, which follows the layout, and Num Lock too.
static const key_name NAMED[] = {{"Enter", LUN_KEY_ENTER},
                                 {"Escape", LUN_KEY_ESCAPE},
                                 {"Tab", LUN_KEY_TAB},
                                 {"Backspace", LUN_KEY_BACKSPACE},
                                 {"Delete", LUN_KEY_DELETE},
                                 {"Insert", LUN_KEY_INSERT},
                                 {"ArrowLeft", LUN_KEY_LEFT},
                                 {"ArrowRight", LUN_KEY_RIGHT},
                                 {"ArrowUp", LUN_KEY_UP},
                                 {"ArrowDown", LUN_KEY_DOWN},
                                 {"Home", LUN_KEY_HOME},
                                 {"End", LUN_KEY_END},
                                 {"PageUp", LUN_KEY_PAGE_UP},
                                 {"PageDown", LUN_KEY_PAGE_DOWN},
                                 {"Shift", LUN_KEY_SHIFT},
                                 {"Control", LUN_KEY_CTRL},
                                 {"Alt", LUN_KEY_ALT},
                                 {"Meta", LUN_KEY_SUPER},
                                 {"CapsLock", LUN_KEY_CAPS_LOCK},
                                 {"NumLock", LUN_KEY_NUM_LOCK},
                                 {"ScrollLock", LUN_KEY_SCROLL_LOCK},
                                 {"PrintScreen", LUN_KEY_PRINT_SCREEN},
                                 {"Pause", LUN_KEY_PAUSE},
                                 {"ContextMenu", LUN_KEY_MENU},
                                 {0}};

// By `code`, which names a place.
static const key_name KEYPAD[] = {{"NumpadDecimal", LUN_KEY_KEYPAD_DECIMAL},
                                  {"NumpadDivide", LUN_KEY_KEYPAD_DIVIDE},
                                  {"NumpadMultiply", LUN_KEY_KEYPAD_MULTIPLY},
                                  {"NumpadSubtract", LUN_KEY_KEYPAD_SUBTRACT},
                                  {"NumpadAdd", LUN_KEY_KEYPAD_ADD},
                                  {"NumpadEqual", LUN_KEY_KEYPAD_EQUAL},
                                  {0}};
static const key_name SIGNS[] = {{"Minus", '-'},        {"Equal", '='},      {"BracketLeft", '['},
                                 {"BracketRight", ']'}, {"Backslash", '\\'}, {"Semicolon", ';'},
                                 {"Quote", '\''},       {"Backquote", '`'},  {"Comma", ','},
                                 {"Period", '.'},       {"Slash", '/'},      {0}};

static lun_key find(const key_name *table, const char *name) {
  while (table->name && strcmp(table->name, name) != 0) table++;
  return table->key;
}

// The one character that follows the prefix, if that lies in the range; or else 0.
static int character_after(const char *prefix, const char *text, char first, char last) {
  size_t size = strlen(prefix);
  if (strlen(text) != size + 1 || strncmp(text, prefix, size) != 0) return 0;
  return text[size] >= first && text[size] <= last ? text[size] : 0;
}

static lun_key position_of(const char *code) {
  int letter = character_after("Key", code, 'A', 'Z');
  if (letter) return (lun_key)(letter - 'A' + 'a');
  int digit = character_after("Digit", code, '0', '9');
  return digit ? (lun_key)digit : find(SIGNS, code);
}

static lun_key named_key(const char *name) {
  long number = name[0] == 'F' ? strtol(name + 1, NULL, 10) : 0;
  return number >= 1 && number <= 12 ? (lun_key)(LUN_KEY_F1 + number - 1) : find(NAMED, name);
}

static lun_key keypad_key(const char *code) {
  int digit = character_after("Numpad", code, '0', '9');
  return digit ? (lun_key)(LUN_KEY_KEYPAD_0 + digit - '0') : find(KEYPAD, code);
}

static lun_key character_key(const char *text) { return lun_character_key(lun_adapter_only_character(text)); }

// A browser tells only what a press types. With Shift or AltGr that is not what is printed on the key, which
// must then be known already. Failing that, the key is taken to be as on a US keyboard, unless it is a
// letter.
static lun_key printed_key(lun_web *adapter, lun_key position, lun_key symbol) {
  if (!position) return symbol;
  bool is_plain = symbol && lun_js_number("isShifted") == 0;
  if (is_plain) adapter->printed[position] = symbol;
  if (adapter->printed[position]) return adapter->printed[position];
  return lun_js_number("isLetter") != 0 ? symbol : position;
}

static void describe(lun_web *adapter, lun_input *input, const char *code, const char *name) {
  input->key = named_key(name);
  if (input->key) return;
  lun_key symbol = character_key(name);
  // The keypad's digits are not those of the digit row, so they have no symbol.
  input->key = symbol ? keypad_key(code) : LUN_KEY_NONE;
  if (input->key) return;
  input->position = position_of(code);
  input->key = printed_key(adapter, input->position, symbol);
  if (input->type == LUN_KEY_PRESS) input->symbol = symbol;
}

bool lun_web_send_key(lun_web *adapter, lun_input_type type) {
  lun_input input = lun_web_input(type);
  char *code = lun_js_text("code");
  char *name = lun_js_text("key");
  if (code && name) describe(adapter, &input, code, name);
  free(code);
  free(name);
  return input.key && lun_surface_send_typing(&adapter->surface, &input);
}

void lun_web_learn_key(lun_web *adapter) {
  char *code = lun_js_text("code");
  char *name = lun_js_text("key");
  lun_key position = code ? position_of(code) : LUN_KEY_NONE;
  lun_key printed = character_key(name);
  free(code);
  free(name);
  if (!position || !printed) return;
  adapter->printed[position] = printed;
  lun_set_printed_key(adapter->surface.ui, position, printed);
}
