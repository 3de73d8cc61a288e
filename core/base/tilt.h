// A plane that is rotated in depth and seen in perspective.
#pragma once

#include "base/geometry.h"

// Measured from the pivot: x' = a x / w and y' = (b x + d y) / w, where w = 1 + depth.x x + depth.y y.
// The inverse has the same form. quad.vert reads the members in this order.
typedef struct lun_tilt {
  lun_point pivot;
  float a, d, b;
  lun_point depth;
} lun_tilt;

#define LUN_NO_TILT ((lun_tilt){.a = 1, .d = 1})

static inline bool lun_is_untilted(lun_tilt tilt) {
  return tilt.a == 1 && tilt.d == 1 && tilt.depth.x == 0 && tilt.depth.y == 0;
}

// False if the plane is seen edge on.
bool lun_invert_tilt(lun_tilt tilt, lun_tilt *inverse);
// A point that lies behind the eye is sent far away.
lun_point lun_tilt_point(lun_tilt tilt, lun_point point);
// The box around the part of the box that is in front of the eye.
lun_box lun_tilt_box(lun_tilt tilt, lun_box box);

// A point goes where `flat` takes it, divided by w = depth.x x + depth.y y + depth_at_origin.
typedef struct lun_homography {
  lun_transform flat;
  lun_point depth;
  float depth_at_origin;
} lun_homography;

// One map that does what the three do in turn.
lun_homography lun_homography_of(lun_transform first, lun_tilt tilt, lun_transform last);
