/* Connects an instance to a window of SDL 3 or SDL 2 that the game owns: keys, text, the input method, the
 * pointer, touch, pads, the display's size and density, the clipboard and the cursor. Use it from the main
 * thread.
 *
 * These functions are in lunette::sdl3 and in lunette::sdl2. Link the one that matches the game's SDL. */
#ifndef LUNETTE_SDL_H
#define LUNETTE_SDL_H

#include "lunette.h"
#include "seat.h"

LUN_BEGIN_API

struct SDL_Window;
union SDL_Event;

/* An adapter between one instance and an SDL window. */
typedef struct lun_sdl lun_sdl;

/* What the adapter leaves to the game. Zero means the default. */
typedef struct lun_sdl_options {
  bool keeps_display; /* the game sets the display itself, and shows it stretched over its seat */
  bool ignores_pads;  /* the game sends them itself, as it does with Steam Input */
  uint64_t reserved[16];
} lun_sdl_options;

/* Takes over the instance's clipboard, cursor and text input hooks, and opens the pads. `options` may be
 * NULL. */
lun_sdl *lun_sdl_attach(lun_ui *ui, struct SDL_Window *window, const lun_sdl_options *options,
                        lun_error *error);
/* Give it every event, as it leaves SDL's queue. Returns whether the UI took it. If not, it is the game's. */
bool lun_sdl_event(lun_sdl *adapter, const union SDL_Event *event);
/* Confines it to a rectangle of the window and to some of the devices, at any time outside the instance's
 * callbacks. The display takes the rectangle's size. NULL gives it everything again. */
bool lun_sdl_set_seat(lun_sdl *adapter, const lun_seat *seat, lun_error *error);
/* Once a frame, after the events and before lun_update. The display follows the window, and the pads follow
 * lun_set_pad_players. */
void lun_sdl_update(lun_sdl *adapter);
/* The player who has the pad with this SDL_JoystickID, or 0. */
int lun_sdl_pad_player(const lun_sdl *adapter, uint32_t joystick);
/* Gives the instance's hooks up, and frees the adapter. Call it before the window or the instance is
 * destroyed. */
void lun_sdl_detach(lun_sdl *adapter);

LUN_END_API

#endif
