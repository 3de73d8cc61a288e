// Where laid-out views are: their boxes and transforms. All in canvas units.
#pragma once

#include "base/tilt.h"
#include "label/edit.h"
#include "layout/scroll.h"
#include "view/mirror.h"

// In the view's own space, whose origin is its top left corner.
static inline lun_box lun_border_box(const lun_view *view) {
  return (lun_box){0, 0, view->size[LUN_X], view->size[LUN_Y]};
}
static inline lun_box lun_padding_box(const lun_view *view) {
  const float *border = view->props->border_width;
  float left = border[lun_side_shown_at(view, LUN_LEFT)];
  float right = border[lun_side_shown_at(view, LUN_RIGHT)];
  return (lun_box){left, border[LUN_TOP], view->size[LUN_X] - right, view->size[LUN_Y] - border[LUN_BOTTOM]};
}

static inline lun_box lun_content_box(const lun_view *view) {
  const float *padding = view->props->padding;
  float left = padding[lun_side_shown_at(view, LUN_LEFT)];
  float right = padding[lun_side_shown_at(view, LUN_RIGHT)];
  lun_box box = lun_padding_box(view);
  return (lun_box){box.x0 + left, box.y0 + padding[LUN_TOP], box.x1 - right, box.y1 - padding[LUN_BOTTOM]};
}

// From the space of a line's points to the view's own.
static inline lun_transform lun_drawing_transform(const lun_view *view) {
  lun_box box = lun_content_box(view);
  if (lun_is_auto_mirrored(view)) return (lun_transform){-1, 0, 0, 1, box.x1, box.y0};
  return (lun_transform){1, 0, 0, 1, box.x0, box.y0};
}

// How far the view's content is moved up and left.
static inline lun_point lun_scrolled_by(const lun_view *view) {
  if (view->kind == LUN_KIND_SCROLL)
    return (lun_point){(float)(view->scroll->offset[LUN_X] - view->scroll->origin[LUN_X]) *
                           lun_flow_sign(view, LUN_X),
                       (float)(view->scroll->offset[LUN_Y] - view->scroll->origin[LUN_Y])};
  return view->kind == LUN_KIND_EDIT ? view->edit->scroll : (lun_point){0, 0};
}

// False for most views, which are then just where layout put them.
static LUN_ALWAYS_INLINE bool lun_may_be_transformed(const lun_props *props) {
  return lun_declares_any(props, LUN_P_scale, LUN_P_translate_y);
}

static inline bool lun_is_turned(const lun_props *props) {
  return props->rotate != 0 || props->scale[LUN_X] != 1 || props->scale[LUN_Y] != 1;
}

static inline bool lun_is_flat(const float scale[2]) { return scale[LUN_X] == 0 || scale[LUN_Y] == 0; }
static inline float lun_largest_scale(const float scale[2]) {
  return lun_max(fabsf(scale[LUN_X]), fabsf(scale[LUN_Y]));
}

// The bits of four floats, laid over each other in pairs. No property holds a negative zero.
static inline uint64_t lun_bits_of_four(const float numbers[4]) {
  uint64_t words[2];
  memcpy(words, numbers, sizeof words);
  return words[0] | words[1];
}
static inline bool lun_has_border(const lun_props *props) { return lun_bits_of_four(props->border_width); }
static inline bool lun_is_rounded(const lun_props *props) { return lun_bits_of_four(props->radius); }
static inline bool lun_has_percent_radius(const lun_props *props) {
  const uint64_t SIGNS = 0x8000000080000000U;
  return lun_bits_of_four(props->radius) & SIGNS;
}
static inline bool lun_has_even_border(const lun_props *props) {
  const float *sides = props->border_width;
  return sides[0] == sides[1] && sides[1] == sides[2] && sides[2] == sides[3];
}

static inline lun_point lun_translation_of(const lun_view *view) {
  const lun_props *props = view->props;
  return (lun_point){props->translate_x.offset + props->translate_x.scale * view->size[LUN_X],
                     props->translate_y.offset + props->translate_y.scale * view->size[LUN_Y]};
}

static inline bool lun_is_tilted(const lun_props *props) {
  return props->rotate_x != 0 || props->rotate_y != 0;
}
// Its rotation in depth, within its own space. That comes before its other transforms.
lun_tilt lun_tilt_of(const lun_view *view);
// How far its `blur` spreads what it draws.
static inline float lun_blur_reach(const lun_props *props) {
  return props->blur > 0 ? 3 * props->blur + 1 : 0;
}
// Where the view's blur and tilt take a box of its own space; and the part of that space that can reach a
// box. Both include the box itself, since a view that is past a limit is drawn without its effects.
lun_box lun_box_after_effects(const lun_view *view, lun_box box);
lun_box lun_box_before_effects(const lun_view *view, lun_box box);

// What those properties do to a box, within the space that the box lies in.
lun_transform lun_transform_of_box(const lun_props *props, lun_box box);
lun_transform lun_turned_transform(const lun_view *view);

// From the view's own space to its parent's content, leaving out its tilt.
static inline lun_transform lun_local_transform(const lun_view *view) {
  const lun_props *props = view->props;
  if (lun_is_turned(props)) return lun_turned_transform(view);
  lun_point shift = lun_translation_of(view);
  return lun_translation(view->position[LUN_X] + shift.x, view->position[LUN_Y] + shift.y);
}

// A box of the view's own space, in its parent's content.
static inline lun_box lun_box_in_parent(const lun_view *view, lun_box box) {
  if (lun_may_be_transformed(view->props)) return lun_transform_box(lun_local_transform(view), box);
  return lun_box_moved(box, view->position[LUN_X], view->position[LUN_Y]);
}

// The part of the view's content that can be seen, given the part of its parent's content that can.
static inline lun_box lun_visible_content(const lun_view *view, lun_transform local, lun_box visible) {
  lun_transform inverse;
  if (lun_is_translation(local))
    visible = lun_box_moved(visible, -local.x0, -local.y0);
  else
    visible = lun_invert(local, &inverse) ? lun_transform_box(inverse, visible) : LUN_EMPTY_BOX;
  if (lun_may_have_effects(view->props)) visible = lun_box_before_effects(view, visible);
  if (!lun_clips(view)) return visible;
  lun_point scrolled = lun_scrolled_by(view);
  return lun_box_moved(lun_box_intersection(visible, lun_padding_box(view)), scrolled.x, scrolled.y);
}

// From the view's own space to the canvas, through every transform.
lun_point lun_point_on_canvas(const lun_view *view, lun_point point);
lun_box lun_box_on_canvas(const lun_view *view, lun_box box);
// From its parent's content to the view's own space. If nothing of the view is there, it gives a far point.
lun_point lun_point_from_parent(const lun_view *view, lun_point point);
// With scrolling applied, but no transforms.
lun_box lun_canvas_rect(const lun_view *view);
// Whether it is laid out wholly outside one of the scroll views around it.
bool lun_is_scrolled_away(const lun_view *view);

// Clockwise from the top left.
typedef struct lun_corners {
  float widths[4], heights[4];
} lun_corners;

// The corners of its border box, shrunk as CSS does where they would overlap.
lun_corners lun_corners_of(const lun_view *view);
// The same for a box inside the border box.
lun_corners lun_corners_within(const lun_view *view, lun_box box);
// Each as the largest circle that fits it.
void lun_corner_radii(const lun_view *view, float radii[4]);

// A label's text in its content box. NULL when out of memory.
const lun_block *lun_fitted_text(lun_tree *tree, lun_view *view);
