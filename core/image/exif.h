// How a camera was held, as a JPEG's EXIF data records it.
#pragma once

#include <lunette/types.h>

// What makes the stored picture upright: rows first become columns, and then the result is mirrored.
typedef struct lun_orientation {
  bool transposes, flips_x, flips_y;
} lun_orientation;

// `data` is an APP1 segment. False if it gives no orientation, which includes its being damaged.
bool lun_exif_orientation(const uint8_t *data, size_t size, lun_orientation *orientation);
