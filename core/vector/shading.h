// What a shape is painted with: a colour or a gradient.
#pragma once

#include "base/color.h"
#include "base/geometry.h"

enum { LUN_RAMP_SIZE = 256 };

// With `is_current`, only the alpha of `color` counts, and multiplies a colour that is given when drawing.
typedef struct lun_vector_color {
  lun_color color;
  bool is_current;
} lun_vector_color;

typedef struct lun_color_stop {
  float offset; // from 0 to 1, and no less than that of the stop before
  lun_vector_color color;
} lun_color_stop;

typedef enum lun_shading_kind {
  LUN_SHADING_SOLID,
  LUN_SHADING_LINEAR, // its position is x
  LUN_SHADING_RADIAL, // its position is 0 on the first circle, and 1 on the second
  LUN_SHADING_SWEEP   // its position is the angle from the x axis towards the y axis, in turns
} lun_shading_kind;

typedef enum lun_spread { LUN_SPREAD_PAD, LUN_SPREAD_REPEAT, LUN_SPREAD_REFLECT } lun_spread;

typedef struct lun_circle {
  lun_point centre;
  float radius;
} lun_circle;

typedef struct lun_shading {
  lun_shading_kind kind;
  lun_vector_color color; // if it is solid
  float opacity;
  // The rest is for gradients.
  lun_transform to_shape; // from the gradient's own space
  lun_circle circles[2];
  float start, end; // the positions at which offsets 0 and 1 lie
  lun_spread spread;
  bool mixes_straight;             // it mixes colours before it multiplies them by alpha, as SVG does
  uint32_t first_stop, stop_count; // in a list that its owner keeps; there is at least one
} lun_shading;

// A shading that is ready to give pixels.
typedef struct lun_shading_sampler {
  const lun_shading *shading;
  lun_transform from_pixels;
  lun_color ramp[LUN_RAMP_SIZE]; // premultiplied; a solid shading has only the first
} lun_shading_sampler;

static inline lun_shading lun_solid_shading(lun_vector_color color, float opacity) {
  return (lun_shading){.color = color, .opacity = opacity};
}

// The `to_shape` of a linear gradient that runs between two points.
static inline lun_transform lun_gradient_axis(lun_point from, lun_point to) {
  float x = to.x - from.x;
  float y = to.y - from.y;
  return (lun_transform){.a = x, .b = y, .c = -y, .d = x, .x0 = from.x, .y0 = from.y};
}

// False if the shading is squashed flat, and so paints nothing.
bool lun_sampler_start(lun_shading_sampler *sampler, const lun_shading *shading, const lun_color_stop *stops,
                       lun_transform shape_to_pixels, lun_color current);
// Lays `count` pixels of the shading, from (x, y) rightwards, over premultiplied `pixels`.
void lun_sampler_paint(const lun_shading_sampler *sampler, int x, int y, int count, unsigned coverage,
                       lun_color *pixels);
