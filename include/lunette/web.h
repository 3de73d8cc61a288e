/* Connects an instance to a canvas, in a game that is built with emscripten: keys, text, the input method,
 * the pointer, touch, pads, the display's size and density, the clipboard, the cursor, saves, and fonts that
 * are fetched. Use it from the page's main thread.
 *
 * These functions are in lunette::web. */
#ifndef LUNETTE_WEB_H
#define LUNETTE_WEB_H

#include "lunette.h"
#include "opengl.h"
#include "seat.h"

LUN_BEGIN_API

/* An adapter between one instance and a canvas. */
typedef struct lun_web lun_web;

/* Zero means the default. */
typedef struct lun_web_options {
  bool keeps_display; /* the game sets the display and the canvas's width and height itself */
  bool ignores_pads;  /* the game sends them itself */
  bool keeps_storage; /* the game says where saves go, with lun_set_storage */
  /* Starts the key of each save in the browser's localStorage, which all pages of a site share; "lunette" */
  const char *save_prefix;
  uint64_t reserved[16];
} lun_web_options;

/* `canvas` is a CSS selector, such as "#game". The page's styles give the canvas its size. It takes over the
 * instance's clipboard, cursor, text input and storage hooks, so call it before loading a mod. Events go to
 * the instance as the browser delivers them, between frames. `options` may be NULL. */
lun_web *lun_web_attach(lun_ui *ui, const char *canvas, const lun_web_options *options, lun_error *error);
/* In an event callback of the game's: whether the UI took that event. If not, it is the game's. */
bool lun_web_took(const lun_web *adapter);
/* Confines it to a rectangle of the canvas and to some of the devices, at any time outside the instance's
 * callbacks. The display takes the rectangle's size. NULL gives it everything again. */
bool lun_web_set_seat(lun_web *adapter, const lun_seat *seat, lun_error *error);
/* Once a frame, before lun_update. The canvas's pixels and the display follow the canvas's size on the page,
 * the pads are read, and text takes up the fonts that have arrived. */
void lun_web_update(lun_web *adapter);
/* The renderer to draw this frame with, which the adapter owns. The canvas's WebGL 2 context must be current.
 * The first call makes it from `config`, which may be NULL and needs no loader, and so does the first call
 * after a lost context has come back. While the context is lost, it fails with LUN_ERROR_DEVICE_LOST. */
lun_opengl *lun_web_renderer(lun_web *adapter, const lun_opengl_config *config, lun_error *error);
/* Whether some text still waits for a font. */
bool lun_web_is_loading(const lun_web *adapter);
/* The player who has the pad with this index in navigator.getGamepads(), or 0. */
int lun_web_pad_player(const lun_web *adapter, int index);
/* A bit of LUN_PAD_HELD for each button of that pad that is down, and whose press the UI took. */
unsigned lun_web_pad_taken(const lun_web *adapter, int index);
/* Call it outside any callback, before the instance is destroyed. Saves still go to localStorage after it. */
void lun_web_detach(lun_web *adapter);

LUN_END_API

#endif
