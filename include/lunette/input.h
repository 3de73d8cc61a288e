/* Input events, as a host sends them. */
#ifndef LUNETTE_INPUT_H
#define LUNETTE_INPUT_H

#include "types.h"

LUN_BEGIN_API

/* A key that prints an ASCII character is that character, unshifted: 'a', '1', '/'. For a key that prints any
   other, see LUN_CHARACTER_KEY. */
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
  LUN_KEY_PAD_L1, /* the shoulder buttons */
  LUN_KEY_PAD_R1,
  LUN_KEY_PAD_L2, /* the triggers, pulled past half way */
  LUN_KEY_PAD_R2,
  LUN_KEY_PAD_L3, /* the sticks, pushed in */
  LUN_KEY_PAD_R3,
  LUN_KEY_PAD_BACK,
  LUN_KEY_PAD_START,
  LUN_KEY_F1,                      /* F2 to F12 follow */
  LUN_KEY_SHIFT = LUN_KEY_F1 + 12, /* either of the two, as for the next three */
  LUN_KEY_CTRL,
  LUN_KEY_ALT,
  LUN_KEY_SUPER,
  LUN_KEY_CAPS_LOCK,
  LUN_KEY_NUM_LOCK,
  LUN_KEY_SCROLL_LOCK,
  LUN_KEY_PRINT_SCREEN,
  LUN_KEY_PAUSE,
  LUN_KEY_MENU,
  LUN_KEY_KEYPAD_0, /* 1 to 9 follow. With Num Lock off, send LUN_KEY_HOME and its kin */
  LUN_KEY_KEYPAD_DECIMAL = LUN_KEY_KEYPAD_0 + 10,
  LUN_KEY_KEYPAD_DIVIDE,
  LUN_KEY_KEYPAD_MULTIPLY,
  LUN_KEY_KEYPAD_SUBTRACT,
  LUN_KEY_KEYPAD_ADD,
  LUN_KEY_KEYPAD_EQUAL,
  LUN_KEY_MOUSE_MIDDLE, /* Lunette makes this of LUN_BUTTON_MIDDLE */
  LUN_KEY_MOUSE_4,      /* send these two as keys */
  LUN_KEY_MOUSE_5,
  LUN_KEY_WHEEL_UP, /* Lunette makes these two of LUN_WHEEL */
  LUN_KEY_WHEEL_DOWN,
  LUN_KEY_COUNT,               /* of the keys above */
  LUN_KEY_UNICODE = 0x1000000, /* plus the code point of a character beyond ASCII */
  LUN_KEY_POSITION = 0x2000000 /* in bindings only: plus what the key in that place prints on a US keyboard */
} lun_key;

/* The key that prints this Unicode code point. */
#define LUN_CHARACTER_KEY(code) ((lun_key)((code) < 128 ? (code) : LUN_KEY_UNICODE + (code)))
/* Among the modifiers of a binding, the bit of a pad's button that is held. A host need not send these. */
#define LUN_PAD_HELD(button) (0x100U << ((button)-LUN_KEY_PAD_A))
/* LUN_CHARACTER_KEY as a function. */
LUN_API lun_key lun_character_key(uint32_t code);
/* LUN_PAD_HELD as a function. It is 0 for a key that is not a pad's. */
LUN_API unsigned lun_pad_held_bit(lun_key button);

/* The bits of `modifiers`. */
enum { LUN_SHIFT = 1, LUN_CTRL = 2, LUN_ALT = 4, LUN_SUPER = 8 };

/* A button of the mouse. */
typedef enum lun_button { LUN_BUTTON_LEFT, LUN_BUTTON_RIGHT, LUN_BUTTON_MIDDLE, LUN_BUTTON_COUNT } lun_button;

/* An axis of a pad. A stick goes from -1 to 1, right and down; a trigger from 0 to 1. */
typedef enum lun_axis {
  LUN_LEFT_X,
  LUN_LEFT_Y,
  LUN_RIGHT_X,
  LUN_RIGHT_Y,
  LUN_LEFT_TRIGGER,
  LUN_RIGHT_TRIGGER,
  LUN_AXIS_COUNT
} lun_axis;

/* What a finger has done. */
typedef enum lun_touch_phase {
  LUN_TOUCH_BEGIN,
  LUN_TOUCH_MOVE,
  LUN_TOUCH_END,
  LUN_TOUCH_CANCEL
} lun_touch_phase;

/* The kinds of input event, each with the members of lun_input that it uses. */
typedef enum lun_input_type {
  LUN_POINTER_MOVE,  /* x, y */
  LUN_POINTER_DOWN,  /* x, y, button */
  LUN_POINTER_UP,    /* x, y, button */
  LUN_POINTER_LEAVE, /* the pointer left the window */
  LUN_WHEEL,         /* x, y, wheel_x, wheel_y */
  LUN_KEY_PRESS,     /* key; send it again for each repeat. Directions repeat by themselves if you do not */
  LUN_KEY_RELEASE,   /* key */
  LUN_TEXT,          /* text: typed, or committed by an input method, which ends the composition */
  LUN_COMPOSE, /* text, cursor, start, end: unfinished text and its selected part. Empty text cancels it */
  LUN_REPLACE, /* text, start, end: takes the place of those bytes of the field's text */
  LUN_SOFT_KEYBOARD, /* x, y, width, height, duration, curve: where it is going. No height means away */
  LUN_TOUCH,         /* x, y, id, phase, taps, force, radius */
  LUN_PAD_AXIS,      /* axis, value: as the pad gives it, with no dead zone */
  LUN_WINDOW_FOCUS,
  LUN_WINDOW_BLUR /* ends hover, presses and repeats */
} lun_input_type;

/* The easing with which a soft keyboard moves. */
typedef enum lun_curve {
  LUN_EASE_IN_OUT,
  LUN_EASE_IN,
  LUN_EASE_OUT,
  LUN_EASE_LINEAR,
  LUN_CURVE_COUNT
} lun_curve;

/* Players are numbered from 1 up to this. */
enum { LUN_MAX_PLAYERS = 8 };

/* One input event, for lun_send_input. Leave the members that its `type` does not use at zero. */
typedef struct lun_input {
  lun_input_type type;
  float x, y;             /* pixels from the top left */
  float wheel_x, wheel_y; /* notches; positive goes right and down through the content */
  lun_button button;
  lun_key key;
  unsigned modifiers;
  const char *text;            /* UTF-8 */
  uint32_t cursor, start, end; /* bytes */
  float width, height;         /* pixels */
  float duration;              /* seconds */
  lun_curve curve;
  double time; /* seconds on the host's clock; 0 for the time of the frame */
  int64_t id;  /* the same while that finger is down */
  lun_touch_phase phase;
  int taps;
  float force, radius; /* 0 to 1; pixels */
  lun_axis axis;
  float value;
  int player; /* 1 to LUN_MAX_PLAYERS; 0 means 1 */
  /* Of a key that prints, if the host knows. With them, bindings work in every keyboard layout. */
  lun_key position;   /* what the key in this place prints on a US keyboard */
  lun_key symbol;     /* the character that this press types, with Shift or AltGr as they are held */
  const char *action; /* of a key's press or release: the action that it means. See lun_send_action */
  uint64_t reserved[4];
} lun_input;

/* The shapes of the mouse's cursor. The first is for wherever the pointer is the game's. The others are the
 * values of the `cursor` property. */
typedef enum lun_cursor_shape {
  LUN_CURSOR_GAME,
  LUN_CURSOR_ARROW,
  LUN_CURSOR_TEXT,
  LUN_CURSOR_HAND,
  LUN_CURSOR_CROSSHAIR,
  LUN_CURSOR_MOVE,
  LUN_CURSOR_RESIZE_X,
  LUN_CURSOR_RESIZE_Y,
  LUN_CURSOR_RESIZE_DOWN, /* along the diagonal that falls to the right */
  LUN_CURSOR_RESIZE_UP,
  LUN_CURSOR_NOT_ALLOWED,
  LUN_CURSOR_COUNT
} lun_cursor_shape;

/* Is called at the end of lun_update, if the shape has changed. It is LUN_CURSOR_GAME at first. */
typedef struct lun_cursor_hook {
  void (*set)(void *user, lun_cursor_shape shape);
  void *user;
  uint64_t reserved[4];
} lun_cursor_hook;

/* The edit that is being typed in. It is valid during the call that is given it. */
typedef struct lun_text_field {
  float caret_x, caret_y, caret_width, caret_height; /* pixels from the top left of the window */
  const char *text;                              /* UTF-8, without the composition; empty for a password */
  uint32_t size, selection_start, selection_end; /* bytes */
  bool multiline, password, numeric;             /* which soft keyboard suits it */
  uint64_t reserved[4];
} lun_text_field;

/* How the host runs its input method. These are called at the end of lun_update, and any may be NULL. */
typedef struct lun_text_input {
  void (*start)(void *user, const lun_text_field *field);
  void (*update)(void *user,
                 const lun_text_field *field); /* its text, selection or caret rectangle changed */
  void (*stop)(void *user);                    /* once for each start. Drop any composition */
  void *user;
  uint64_t reserved[4];
} lun_text_input;

LUN_END_API

#endif
