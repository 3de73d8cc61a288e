/* Connects an instance to a GLFW window that the game owns: keys, text, the pointer, pads, the display's size
 * and density, the clipboard and the cursor. Use it from the main thread.
 *
 * These functions are in lunette::glfw. */
#ifndef LUNETTE_GLFW_H
#define LUNETTE_GLFW_H

#include "lunette.h"
#include "seat.h"

LUN_BEGIN_API

struct GLFWcursor;
struct GLFWgamepadstate;
struct GLFWwindow;

/* An adapter between one instance and a GLFW window. */
typedef struct lun_glfw lun_glfw;

/* What the adapter leaves to the game. Zero means the default. */
typedef struct lun_glfw_options {
  bool keeps_display;        /* the game sets the display itself, and shows it stretched over its seat */
  bool ignores_pads;         /* the game sends them itself, as it does with Steam Input */
  struct GLFWcursor *cursor; /* for wherever the pointer is the game's; the arrow */
  uint64_t reserved[16];
} lun_glfw_options;

/* Takes over the instance's clipboard and cursor hooks. Set the game's callbacks first: each is still called
 * for every event, after the UI has had it. The window's user pointer stays the game's. `options` may be
 * NULL. A window may have an adapter for each of several instances. */
lun_glfw *lun_glfw_attach(lun_ui *ui, struct GLFWwindow *window, const lun_glfw_options *options,
                          lun_error *error);
/* In a callback of the game's: whether the UI took that event. If not, it is the game's. */
bool lun_glfw_took(const lun_glfw *adapter);
/* Confines it to a rectangle of the window and to some of the devices, at any time outside the instance's
 * callbacks. The display takes the rectangle's size. NULL gives it everything again. */
bool lun_glfw_set_seat(lun_glfw *adapter, const lun_seat *seat, lun_error *error);
/* Once a frame, after glfwPollEvents and before lun_update. The display follows the window, and the pads are
 * read. It may call the game's key callback, since a press waits to learn which character it types. */
void lun_glfw_update(lun_glfw *adapter);
/* In place of glfwGetGamepadState: the pad as of the last update, with all that the UI took at rest. Returns
 * the player who has it, or 0 if there is no such pad. `state` may be NULL. */
int lun_glfw_read_pad(const lun_glfw *adapter, int joystick, struct GLFWgamepadstate *state);
/* Frees the adapter. The window's last adapter puts the game's callbacks back. Call it outside any callback,
 * before the window or the instance is destroyed. */
void lun_glfw_detach(lun_glfw *adapter);

LUN_END_API

#endif
