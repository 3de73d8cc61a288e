// Outlines made of lines and cubic curves.
#pragma once

#include "base/geometry.h"
#include "vector/budget.h"

typedef enum lun_verb { LUN_MOVE_TO, LUN_LINE_TO, LUN_CUBIC_TO, LUN_CLOSE } lun_verb;

// It has no padding, so that steps can be hashed and interned.
typedef struct lun_path_step {
  uint32_t verb;
  lun_point controls[2]; // of a curve; otherwise zero
  lun_point to;          // for LUN_CLOSE, where the contour began
} lun_path_step;

typedef LUN_ARRAY(lun_path_step) lun_path_steps;

// The first step is a move.
typedef struct lun_vector_path {
  const lun_path_step *steps;
  uint32_t count;
} lun_vector_path;

// Appends to `steps`.
typedef struct lun_path_builder {
  lun_work_budget *budget;
  lun_path_steps *steps;
  lun_point start, current; // of the contour
  bool is_open;             // a contour has begun, and has not been closed
} lun_path_builder;

// As SVG gives an arc, but for its ends.
typedef struct lun_arc {
  lun_point radii;
  float degrees; // that the ellipse is turned by
  bool is_large, is_clockwise;
} lun_arc;

void lun_move_to(lun_path_builder *builder, lun_point to);
void lun_line_to(lun_path_builder *builder, lun_point to);
void lun_quadratic_to(lun_path_builder *builder, lun_point control, lun_point to);
void lun_cubic_to(lun_path_builder *builder, lun_point first, lun_point second, lun_point to);
void lun_arc_to(lun_path_builder *builder, lun_arc arc, lun_point to);
void lun_close_contour(lun_path_builder *builder);
// Goes straight to the start of the arc, or begins a contour there. Angles are radians, from x towards y.
void lun_add_circular_arc(lun_path_builder *builder, lun_point centre, float radius, float start,
                          float sweep);
// Adds a contour: a rectangle whose corners have those radii, which may be zero.
void lun_add_rectangle(lun_path_builder *builder, lun_box box, lun_point radii);

// Those from `first` on.
void lun_transform_steps(lun_path_steps *steps, uint32_t first, lun_transform transform);
// The smallest box around the curves themselves. It may have no area, and is LUN_EMPTY_BOX for no steps.
lun_box lun_vector_path_bounds(lun_vector_path path);
// The point of a cubic curve at `t`, from 0 to 1.
lun_point lun_cubic_at(lun_point from, const lun_path_step *curve, float t);

static inline lun_point lun_point_between(lun_point from, lun_point to, float share) {
  return (lun_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline float lun_distance(lun_point a, lun_point b) {
  return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline lun_box lun_box_including(lun_box box, lun_point point) {
  return lun_box_union(box, (lun_box){point.x, point.y, point.x, point.y});
}

static inline lun_transform lun_rotation(float radians) {
  return (lun_transform){.a = cosf(radians), .b = sinf(radians), .c = -sinf(radians), .d = cosf(radians)};
}

// Maps the square from 0 to 1 onto the box.
static inline lun_transform lun_unit_to_box(lun_box box) {
  return (lun_transform){.a = box.x1 - box.x0, .d = box.y1 - box.y0, .x0 = box.x0, .y0 = box.y0};
}

// Applies `transform` with `centre` as its origin.
static inline lun_transform lun_transform_about(lun_transform transform, lun_point centre) {
  return lun_compose(lun_translation(centre.x, centre.y),
                     lun_compose(transform, lun_translation(-centre.x, -centre.y)));
}
