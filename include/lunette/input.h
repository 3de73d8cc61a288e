/* Input events, as a host sends them. */
#ifndef LUNETTE_INPUT_H
#define LUNETTE_INPUT_H

#include "types.h"

/* A key that prints an ASCII character is that character, unshifted: 'a', '1', '/'. */
typedef enum lun_key {
  LUN_KEY_NONE = 0,
  LUN_KEY_SPACE = ' ',
  LUN_KEY_ENTER = 128,
  LUN_KEY_ESCAPE,
  LUN_KEY_TAB,
  LUN_KEY_BACKSPACE,
  LUN_KEY_DELETE,
  LUN_KEY_INSERT,
  LUN_KEY_LEFT,
  LUN_KEY_RIGHT,
  LUN_KEY_UP,
  LUN_KEY_DOWN,
  LUN_KEY_HOME,
  LUN_KEY_END,
  LUN_KEY_PAGE_UP,
  LUN_KEY_PAGE_DOWN,
  LUN_KEY_PAD_A,
  LUN_KEY_PAD_B,
  LUN_KEY_PAD_X,
  LUN_KEY_PAD_Y,
  LUN_KEY_PAD_LEFT,
  LUN_KEY_PAD_RIGHT,
  LUN_KEY_PAD_UP,
  LUN_KEY_PAD_DOWN,
  LUN_KEY_F1, /* F2 to F12 follow */
  LUN_KEY_COUNT = LUN_KEY_F1 + 12
} lun_key;

enum { LUN_SHIFT = 1, LUN_CTRL = 2, LUN_ALT = 4, LUN_SUPER = 8 };

typedef enum lun_button { LUN_BUTTON_LEFT, LUN_BUTTON_RIGHT, LUN_BUTTON_MIDDLE, LUN_BUTTON_COUNT } lun_button;

typedef enum lun_input_type {
  LUN_POINTER_MOVE,  /* x, y */
  LUN_POINTER_DOWN,  /* x, y, button */
  LUN_POINTER_UP,    /* x, y, button */
  LUN_POINTER_LEAVE, /* the pointer left the window */
  LUN_WHEEL,         /* x, y, wheel_x, wheel_y */
  LUN_KEY_PRESS,     /* key; send it again for each repeat */
  LUN_KEY_RELEASE,   /* key */
  LUN_TEXT           /* text */
} lun_input_type;

typedef struct lun_input {
  lun_input_type type;
  float x, y;             /* pixels from the top left */
  float wheel_x, wheel_y; /* notches; positive goes right and down through the content */
  lun_button button;
  lun_key key;
  unsigned modifiers;
  const char *text; /* UTF-8 */
} lun_input;

#endif
