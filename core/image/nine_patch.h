// Android's nine-patch: an image whose outermost pixels are marks, and are not drawn.
#pragma once

#include "image/bitmap.h"

enum { LUN_MOST_STRETCHES = 16 };

// Cuts one axis of the picture into parts. Those at odd places stretch; the others keep their size, which for
// the first and the last may be none.
typedef struct lun_patch_axis {
  int part_count;
  uint16_t lines[2 * LUN_MOST_STRETCHES + 2]; // from 0 to the picture's length
} lun_patch_axis;

typedef struct lun_nine_patch {
  lun_patch_axis axes[2];
  float padding[4]; // pixels around its content, clockwise from the top
} lun_nine_patch;

bool lun_nine_patch_read(const lun_bitmap *bitmap, lun_nine_patch *patch, lun_error *error);
