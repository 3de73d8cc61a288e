/* A GLFW window that shows one instance and feeds it input. Use it from the main thread. */
#ifndef LUNETTE_WINDOW_H
#define LUNETTE_WINDOW_H

#include "lunette.h"

LUN_BEGIN_API

typedef struct lun_window lun_window;

typedef enum lun_window_status { LUN_WINDOW_OPEN, LUN_WINDOW_CLOSED, LUN_WINDOW_FAILED } lun_window_status;

/* It starts at the size of the instance's display, which from then on follows it. A process has one window at
 * a time, and closing it terminates GLFW. */
LUN_API lun_window *lun_window_open(lun_ui *ui, const char *title, lun_error *error);
/* Passes on input, updates, and presents if anything changed. With nothing to do it sleeps for a frame. After
 * a failure it can be called again, unless the device or the surface was lost. */
LUN_API lun_window_status lun_window_frame(lun_window *window, lun_error *error);
LUN_API void lun_window_close(lun_window *window);

LUN_END_API

#endif
