// Where laid-out views are: their boxes and transforms. All in canvas units.
#pragma once

#include "label/edit.h"
#include "layout/scroll.h"

// In the view's own space, whose origin is its top left corner.
static inline lun_box lun_border_box(const lun_view *view) {
  return (lun_box){0, 0, view->size[LUN_X], view->size[LUN_Y]};
}
static inline lun_box lun_padding_box(const lun_view *view) {
  return lun_box_grown(lun_border_box(view), -view->props->border_width);
}

static inline lun_box lun_content_box(const lun_view *view) {
  const float *padding = view->props->padding;
  lun_box box = lun_padding_box(view);
  return (lun_box){box.x0 + padding[LUN_LEFT], box.y0 + padding[LUN_TOP], box.x1 - padding[LUN_RIGHT],
                   box.y1 - padding[LUN_BOTTOM]};
}

// How far the view's content is moved up and left.
static inline lun_point lun_scrolled_by(const lun_view *view) {
  if (view->kind == LUN_KIND_SCROLL)
    return (lun_point){(float)(view->scroll->offset[LUN_X] - view->scroll->origin[LUN_X]),
                       (float)(view->scroll->offset[LUN_Y] - view->scroll->origin[LUN_Y])};
  return view->kind == LUN_KIND_EDIT ? view->edit->scroll : (lun_point){0, 0};
}

static inline bool lun_is_turned(const lun_props *props) {
  return props->rotate != 0 || props->scale[LUN_X] != 1 || props->scale[LUN_Y] != 1;
}

static inline bool lun_is_flat(const float scale[2]) { return scale[LUN_X] == 0 || scale[LUN_Y] == 0; }
static inline float lun_largest_scale(const float scale[2]) {
  return lun_max(fabsf(scale[LUN_X]), fabsf(scale[LUN_Y]));
}

lun_transform lun_turned_transform(const lun_view *view);

// From the view's own space to its parent's content.
static inline lun_transform lun_local_transform(const lun_view *view) {
  const lun_props *props = view->props;
  if (lun_is_turned(props)) return lun_turned_transform(view);
  return (lun_transform){
      1, 0, 0, 1, view->position[LUN_X] + props->translate_x, view->position[LUN_Y] + props->translate_y};
}

// A box of the view's own space, in its parent's content.
static inline lun_box lun_box_in_parent(const lun_view *view, lun_box box) {
  return lun_transform_box(lun_local_transform(view), box);
}

// The part of the view's content that can be seen, given the part of its parent's content that can.
static inline lun_box lun_visible_content(const lun_view *view, lun_transform local, lun_box visible) {
  lun_transform inverse;
  if (lun_is_translation(local))
    visible = lun_box_moved(visible, -local.x0, -local.y0);
  else
    visible = lun_invert(local, &inverse) ? lun_transform_box(inverse, visible) : LUN_EMPTY_BOX;
  if (!lun_clips(view)) return visible;
  lun_point scrolled = lun_scrolled_by(view);
  return lun_box_moved(lun_box_intersection(visible, lun_padding_box(view)), scrolled.x, scrolled.y);
}

lun_transform lun_canvas_transform(const lun_view *view);
// With scrolling applied, but no transforms.
lun_box lun_canvas_rect(const lun_view *view);
// The corner radii of its border box, shrunk as CSS does where they would overlap.
void lun_corner_radii(const lun_view *view, float radii[4]);

// A label's text in its content box. NULL when out of memory.
const lun_block *lun_fitted_text(lun_tree *tree, lun_view *view);
