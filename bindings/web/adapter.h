// The adapter's state, and what its C and its JavaScript call in each other. The JavaScript hears the page
// and knows nothing of Lunette's types; the C turns what it has heard into input.
#pragma once

#include "adapter/pads.h"
#include "adapter/surface.h"

#include <lunette/web.h>

enum { LUN_WEB_POSITIONS = 128 };

struct lun_web {
  lun_surface surface;
  lun_window_metrics metrics; // as of the last update
  lun_pads pads;
  bool ignores_pads, took;
  lun_key printed[LUN_WEB_POSITIONS]; // on the key at each position, as far as is known
  lun_clipboard old_clipboard;
  char *pasted; // from malloc, or NULL
  lun_cursor_shape cursor;
  lun_opengl *renderer;
  uint32_t renderer_losses; // of the context, when the renderer was made
};

// canvas.js has these numbers too.
typedef enum lun_web_event {
  LUN_WEB_MOUSE_MOVE,
  LUN_WEB_MOUSE_DOWN,
  LUN_WEB_MOUSE_UP,
  LUN_WEB_MOUSE_LEAVE,
  LUN_WEB_WHEEL,
  LUN_WEB_TOUCH_BEGIN,
  LUN_WEB_TOUCH_MOVE,
  LUN_WEB_TOUCH_END,
  LUN_WEB_TOUCH_CANCEL,
  LUN_WEB_KEY_DOWN,
  LUN_WEB_KEY_UP,
  LUN_WEB_LAYOUT,
  LUN_WEB_TEXT,
  LUN_WEB_COMPOSE,
  LUN_WEB_REPLACE,
  LUN_WEB_PASTE,
  LUN_WEB_SOFT_KEYBOARD,
  LUN_WEB_FOCUS,
  LUN_WEB_BLUR
} lun_web_event;

// The members of the event that is being received, by their names in the JavaScript. One that it lacks is 0,
// or empty. Places are in CSS pixels from the canvas's corner, and offsets in bytes.
double lun_js_number(const char *name);
// The caller frees it. NULL when out of memory.
char *lun_js_text(const char *name);

// `receive` returns whether the UI took the event. False if the selector finds no canvas.
bool lun_js_attach(lun_web *adapter, const char *selector,
                   bool (*receive)(lun_web *adapter, lun_web_event event));
void lun_js_detach(lun_web *adapter);
// Writes the width and the height in CSS pixels, those in pixels, and the density. With `fits`, it first
// gives the canvas a pixel for each of the screen's.
void lun_js_update(lun_web *adapter, bool fits, float measures[5]);
// `name` is one of CSS, or NULL for the page's own.
void lun_js_set_cursor(lun_web *adapter, const char *name);
void lun_js_copy(const char *text);
bool lun_js_is_loading(const lun_web *adapter);
bool lun_js_is_context_lost(void);
uint32_t lun_js_context_losses(const lun_web *adapter);

// An input of that type, with the time and the modifiers of the event that is being received.
lun_input lun_web_input(lun_input_type type);
