/* A window on GLFW or SDL 3 that shows one instance and feeds it input. Use it from the main thread. For a
 * window that the game owns, see sdl.h and glfw.h. */
#ifndef LUNETTE_WINDOW_H
#define LUNETTE_WINDOW_H

#include "lunette.h"

/* On Windows these are in a static library, and not in Lunette's DLL. */
#ifdef _WIN32
#define LUN_WINDOW_API
#else
#define LUN_WINDOW_API LUN_API
#endif

LUN_BEGIN_API

/* Lunette's own window. */
typedef struct lun_window lun_window;

/* What has become of the window in a frame. */
typedef enum lun_window_status { LUN_WINDOW_OPEN, LUN_WINDOW_CLOSED, LUN_WINDOW_FAILED } lun_window_status;

/* How a window is opened. Zero means the default. */
typedef struct lun_window_options {
  const char *title;
  const char *renderer; /* "vulkan", "opengl" or "opengl-es"; Vulkan if it works, and otherwise OpenGL */
  uint64_t reserved[16];
} lun_window_options;

/* Opens a window. It starts at the size of the instance's display, times the monitor's density and shrunk to
 * fit its work area. From then on the display follows it. A process has one window at a time, and closing it
 * shuts the window library down. */
LUN_WINDOW_API lun_window *lun_window_open(lun_ui *ui, const char *title, lun_error *error);
/* As lun_window_open, with a choice of renderer. */
LUN_WINDOW_API lun_window *lun_window_open_with(lun_ui *ui, const lun_window_options *options,
                                                lun_error *error);
/* Passes on input, updates, and presents if anything changed. With nothing to do it sleeps for a frame. While
 * the player moves or resizes the window, some systems do not let it return, and it goes on making frames.
 * After a failure it can be called again, unless the device or the surface was lost. */
LUN_WINDOW_API lun_window_status lun_window_frame(lun_window *window, lun_error *error);
/* Closes the window, and frees it. Call it before the instance is destroyed. */
LUN_WINDOW_API void lun_window_close(lun_window *window);

LUN_END_API

#endif
