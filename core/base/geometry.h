// Points, boxes and affine transforms. Y grows downwards.
#pragma once

#include <math.h>
#include <stdbool.h>

enum { LUN_X, LUN_Y };
enum { LUN_TOP, LUN_RIGHT, LUN_BOTTOM, LUN_LEFT };

#define LUN_PI 3.14159265358979F

typedef struct lun_point {
  float x, y;
} lun_point;

typedef struct lun_box {
  float x0, y0, x1, y1;
} lun_box;

// x' = a x + c y + x0, y' = b x + d y + y0
typedef struct lun_transform {
  float a, b, c, d, x0, y0;
} lun_transform;

// Inside out, so that it is the identity of lun_box_union and overlaps nothing.
#define LUN_EMPTY_BOX ((lun_box){1e30F, 1e30F, -1e30F, -1e30F})
#define LUN_ENDLESS_BOX ((lun_box){-1e30F, -1e30F, 1e30F, 1e30F})
#define LUN_IDENTITY ((lun_transform){.a = 1, .d = 1})

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float lun_min(float a, float b) { return a < b ? a : b; }
static inline float lun_max(float a, float b) { return a > b ? a : b; }
// If `low` is above `high`, the result is `low`.
static inline float lun_clamp(float value, float low, float high) {
  return lun_max(lun_min(value, high), low);
}

// floorf without the call that it costs before SSE4.
static inline float lun_floor(float value) {
  const float ALWAYS_WHOLE = 1 << 23;               // a float this large has no bits left for a fraction
  if (!(fabsf(value) < ALWAYS_WHOLE)) return value; // NaN too
  float whole = (float)(int)value;
  return whole > value ? whole - 1 : whole;
}

static inline float lun_ceil(float value) { return -lun_floor(-value); }
static inline float lun_round(float value) { return lun_floor(value + 0.5F); }

static inline bool lun_box_is_empty(lun_box box) { return !(box.x0 < box.x1 && box.y0 < box.y1); }
static inline float lun_box_area(lun_box box) { return (box.x1 - box.x0) * (box.y1 - box.y0); }
static inline bool lun_box_equals(lun_box a, lun_box b) {
  return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}
static inline bool lun_box_overlaps(lun_box a, lun_box b) {
  return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;
}

static inline bool lun_box_covers(lun_box outer, lun_box inner) {
  return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && outer.x1 >= inner.x1 && outer.y1 >= inner.y1;
}

static inline bool lun_box_contains(lun_box box, lun_point point) {
  return point.x >= box.x0 && point.x < box.x1 && point.y >= box.y0 && point.y < box.y1;
}

static inline lun_box lun_box_union(lun_box a, lun_box b) {
  return (lun_box){lun_min(a.x0, b.x0), lun_min(a.y0, b.y0), lun_max(a.x1, b.x1), lun_max(a.y1, b.y1)};
}

static inline lun_box lun_box_intersection(lun_box a, lun_box b) {
  lun_box box = {lun_max(a.x0, b.x0), lun_max(a.y0, b.y0), lun_min(a.x1, b.x1), lun_min(a.y1, b.y1)};
  return lun_box_is_empty(box) ? LUN_EMPTY_BOX : box;
}

static inline lun_box lun_box_grown(lun_box box, float by) {
  return (lun_box){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by};
}
static inline lun_box lun_box_moved(lun_box box, float x, float y) {
  return (lun_box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}
static inline lun_box lun_box_scaled(lun_box box, float by) {
  return (lun_box){box.x0 * by, box.y0 * by, box.x1 * by, box.y1 * by};
}

static inline bool lun_is_translation(lun_transform t) {
  return t.a == 1 && t.b == 0 && t.c == 0 && t.d == 1;
}

static inline lun_point lun_transform_point(lun_transform t, lun_point p) {
  return (lun_point){t.a * p.x + t.c * p.y + t.x0, t.b * p.x + t.d * p.y + t.y0};
}

// The box around the transformed box.
static inline lun_box lun_transform_box(lun_transform t, lun_box box) {
  if (lun_is_translation(t)) return lun_box_moved(box, t.x0, t.y0);
  if (lun_box_is_empty(box)) return LUN_EMPTY_BOX;
  float half_width = (box.x1 - box.x0) / 2;
  float half_height = (box.y1 - box.y0) / 2;
  lun_point centre = lun_transform_point(t, (lun_point){box.x0 + half_width, box.y0 + half_height});
  float x = fabsf(t.a) * half_width + fabsf(t.c) * half_height;
  float y = fabsf(t.b) * half_width + fabsf(t.d) * half_height;
  return (lun_box){centre.x - x, centre.y - y, centre.x + x, centre.y + y};
}

static inline lun_transform lun_translation(float x, float y) {
  return (lun_transform){.a = 1, .d = 1, .x0 = x, .y0 = y};
}

// Moves by `shift`, then applies `outer`.
static inline lun_transform lun_compose_shift(lun_transform outer, lun_point shift) {
  lun_point origin = lun_transform_point(outer, shift);
  outer.x0 = origin.x;
  outer.y0 = origin.y;
  return outer;
}

// Applies `inner`, then `outer`.
static inline lun_transform lun_compose(lun_transform outer, lun_transform inner) {
  lun_point origin = lun_transform_point(outer, (lun_point){inner.x0, inner.y0});
  return (lun_transform){.a = outer.a * inner.a + outer.c * inner.b,
                         .b = outer.b * inner.a + outer.d * inner.b,
                         .c = outer.a * inner.c + outer.c * inner.d,
                         .d = outer.b * inner.c + outer.d * inner.d,
                         .x0 = origin.x,
                         .y0 = origin.y};
}

// False when the transform flattens the plane.
static inline bool lun_invert(lun_transform t, lun_transform *inverse) {
  float determinant = t.a * t.d - t.b * t.c;
  if (!(fabsf(determinant) > 1e-12F)) return false;
  *inverse = (lun_transform){
      .a = t.d / determinant, .b = -t.b / determinant, .c = -t.c / determinant, .d = t.a / determinant};
  lun_point origin = lun_transform_point(*inverse, (lun_point){-t.x0, -t.y0});
  inverse->x0 = origin.x;
  inverse->y0 = origin.y;
  return true;
}
