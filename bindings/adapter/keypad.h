// The keypad's digits and its point, which are other keys while Num Lock is off.
#pragma once

#include <lunette/lunette.h>

enum { LUN_KEYPAD_KEYS = LUN_KEY_KEYPAD_DECIMAL - LUN_KEY_KEYPAD_0 + 1 };

typedef struct lun_keypad {
  lun_key pressed_as[LUN_KEYPAD_KEYS]; // a release must name the same key, though Num Lock changed meanwhile
} lun_keypad;

// Any other key comes back as it is. `is_new_press` is false for a repeat and for a release.
lun_key lun_keypad_translate(lun_keypad *keypad, lun_key key, bool has_num_lock, bool is_new_press);
