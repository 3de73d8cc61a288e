#include "adapter/keypad.h"

static const lun_key unlocked[LUN_KEYPAD_KEYS] = {
    LUN_KEY_INSERT, LUN_KEY_END,  LUN_KEY_DOWN, LUN_KEY_PAGE_DOWN, LUN_KEY_LEFT,  LUN_KEY_NONE,
    LUN_KEY_RIGHT,  LUN_KEY_HOME, LUN_KEY_UP,   LUN_KEY_PAGE_UP,   LUN_KEY_DELETE};

lun_key lun_keypad_translate(lun_keypad *keypad, lun_key key, bool has_num_lock, bool is_new_press) {
  if (key < LUN_KEY_KEYPAD_0 || key > LUN_KEY_KEYPAD_DECIMAL) return key;
#ifdef __APPLE__
  has_num_lock = true; // A Mac's keypad always types digits.
#endif
  int index = (int)key - LUN_KEY_KEYPAD_0;
  if (is_new_press) keypad->pressed_as[index] = has_num_lock ? key : unlocked[index];
  return keypad->pressed_as[index];
}
