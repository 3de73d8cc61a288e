/* For a split screen with an instance for each player: what an adapter takes of a window that it shares. */
#ifndef LUNETTE_SEAT_H
#define LUNETTE_SEAT_H

#include "types.h"

LUN_BEGIN_API

/* Zero means the whole window, and every device. */
typedef struct lun_seat {
  /* Fractions of the window, from its top left. Each edge is at its fraction of the window's pixels, rounded
   * down. A size of 0 reaches to the window's edge. The rectangles of a window's adapters should not overlap.
   */
  float x, y, width, height;
  /* A bit for each pad that is left to others. With GLFW, bit n is joystick n. With SDL, a pad takes the
   * lowest free bit when it is plugged in. */
  uint32_t ignored_pads;
  bool ignores_keyboard;
  uint64_t reserved[8];
} lun_seat;

LUN_END_API

#endif
