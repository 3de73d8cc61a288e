// The course of a line.
#pragma once

#include "view/tree.h"

enum { LUN_MOST_CURVE_STEPS = 48 }; // between two points

// The points are units from the top left of the view's content box.
typedef struct lun_polyline {
  const lun_point *points;
  size_t count;
  float thickness;
  bool is_smooth;
} lun_polyline;

static inline lun_polyline lun_polyline_of(const lun_props *props) {
  const lun_string *points = props->points;
  return (lun_polyline){points ? (const void *)points->text : NULL,
                        points ? points->size / sizeof(lun_point) : 0, props->thickness, props->smooth};
}
