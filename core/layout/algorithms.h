// What the flex, grid and absolute algorithms share. As in CSS, widths are settled first and heights follow
// from them. Sizes are of border boxes, and NAN is a size that is not known.
#pragma once

#include "layout/layout.h"
#include "view/mirror.h"

#define LUN_FIT_TOLERANCE 0.005F

typedef enum lun_width_mode { LUN_MAX_CONTENT, LUN_MIN_CONTENT } lun_width_mode;

// A child's size properties, resolved against its containing block.
typedef struct lun_sizing {
  float size[2], min[2], max[2];
} lun_sizing;

static inline bool lun_known(float size) { return !isnan(size); }
static inline int lun_side(int axis, int end) {
  if (axis == LUN_X) return end ? LUN_RIGHT : LUN_LEFT;
  return end ? LUN_BOTTOM : LUN_TOP;
}

static inline float lun_length_in(lun_length length, float base) {
  if (lun_is_auto(length)) return NAN;
  if (length.scale == 0) return length.offset;
  // Nested percentages multiply, so they are capped to keep every sum finite.
  return !lun_known(base) ? NAN : lun_clamp(length.offset + length.scale * base, -1e12F, 1e12F);
}

static inline float lun_inset(const lun_props *props, int axis, int end) {
  return props->border_width[lun_side(axis, end)] + props->padding[lun_side(axis, end)];
}
static inline float lun_insets(const lun_props *props, int axis) {
  return lun_inset(props, axis, 0) + lun_inset(props, axis, 1);
}
static inline bool lun_margin_is_auto(const lun_props *props, int axis, int end) {
  return props->margin[lun_side(axis, end)] == LUN_AUTO;
}
static inline int lun_auto_margins(const lun_props *props, int axis) {
  return lun_margin_is_auto(props, axis, 0) + lun_margin_is_auto(props, axis, 1);
}
static inline float lun_margin(const lun_props *props, int axis, int end) {
  return lun_margin_is_auto(props, axis, end) ? 0 : props->margin[lun_side(axis, end)];
}
static inline float lun_margins(const lun_props *props, int axis) {
  return lun_margin(props, axis, 0) + lun_margin(props, axis, 1);
}
static inline float lun_gap(const lun_props *props, int axis) { return props->gap[1 - axis]; }
// A child's distance from the start or the end of its container along the screen's X axis, as the container
// runs.
static inline lun_length lun_inset_across(const lun_view *container, const lun_props *props, int end) {
  bool is_right = end != lun_is_mirrored(container);
  lun_length physical = is_right ? props->right : props->left;
  if (!lun_is_auto(physical)) return physical;
  return end ? props->inset_end : props->inset_start;
}
static inline bool lun_in_flow(const lun_view *view) {
  return view->props->visible && !lun_is_out_of_flow(view->props);
}

static inline float lun_limit(const lun_sizing *sizing, int axis, float size) {
  return lun_clamp(size, sizing->min[axis], sizing->max[axis]);
}
static inline int lun_align_of(const lun_props *child, const lun_props *parent) {
  int align = child->align_self != LUN_ALIGN_AUTO ? child->align_self : parent->align;
  return align == LUN_ALIGN_AUTO ? LUN_STRETCH : align;
}

// The part of the spare room that goes before something with this alignment.
static inline float lun_room_before(int alignment, float spare) {
  if (alignment == LUN_END) return spare;
  return alignment == LUN_CENTER ? spare / 2 : 0;
}

// `size` is not yet limited by `min` and `max`.
static inline lun_sizing lun_sizing_of(const lun_props *props, float base_width, float base_height) {
  // lun_max and lun_min give their second argument when the first is NAN.
  return (lun_sizing){{lun_length_in(props->width, base_width), lun_length_in(props->height, base_height)},
                      {lun_max(lun_length_in(props->min_width, base_width), lun_insets(props, LUN_X)),
                       lun_max(lun_length_in(props->min_height, base_height), lun_insets(props, LUN_Y))},
                      {lun_min(lun_length_in(props->max_width, base_width), INFINITY),
                       lun_min(lun_length_in(props->max_height, base_height), INFINITY)}};
}

// measure.c. The sizes that a view would take by itself; `sizing` limits them only through an aspect ratio.
float lun_natural_width(lun_layout *layout, lun_view *view, const lun_sizing *sizing, lun_width_mode mode,
                        float height);
float lun_natural_height(lun_layout *layout, lun_view *view, float width);
// Its `width`, or else its natural width where that fits in `room`; limited.
float lun_fit_width(lun_layout *layout, lun_view *view, const lun_sizing *sizing, float room, float height);
void lun_copy_measures(lun_view *view, const lun_view *twin);
// Asks the view again whatever its parent asked.
bool lun_measures_changed(lun_layout *layout, lun_view *view);

// distribute.c
typedef struct lun_spacing {
  float before, between;
} lun_spacing;

// Shares out spare room around `count` things. `reversed`: "before" is then at the far end.
lun_spacing lun_distribute(int alignment, float spare, uint32_t count, bool reversed);
// The border box's offset in an area that has `spare` left over after it and its margins.
float lun_align_in(const lun_props *props, int axis, int alignment, float spare);
// How far its insets shift a relative child of the container.
float lun_relative_shift(const lun_view *container, const lun_props *props, int axis, float base);

// flex.c and grid.c. These measure content boxes.
float lun_flex_width(lun_layout *layout, lun_view *view, lun_width_mode mode, float inner_height);
float lun_flex_height(lun_layout *layout, lun_view *view, float inner_width);
bool lun_flex_arrange(lun_layout *layout, lun_view *view); // true if some child was left for being absolute
float lun_grid_width(lun_layout *layout, lun_view *view, lun_width_mode mode, float inner_height);
float lun_grid_height(lun_layout *layout, lun_view *view, float inner_width);
void lun_grid_arrange(lun_layout *layout, lun_view *view);

// absolute.c
// `block` is in the container as it would be if it were not mirrored.
void lun_place_absolute(lun_layout *layout, lun_view *view, lun_box block);

// layout.c
void lun_place(lun_layout *layout, lun_view *view, float x, float y, float width, float height,
               bool definite_height);
// The same, where `x` counts from the side at which the container starts.
static inline void lun_place_in(lun_layout *layout, const lun_view *container, lun_view *view, float x,
                                float y, float width, float height, bool definite_height) {
  if (lun_is_mirrored(container)) x = container->size[LUN_X] - x - width;
  lun_place(layout, view, x, y, width, height, definite_height);
}
lun_box lun_safe_area_for(lun_layout *layout, lun_view *view);
