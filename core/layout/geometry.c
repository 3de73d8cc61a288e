#include "layout/geometry.h"

#include "label/label.h"

// The cosine and sine. Whole quarter turns are taken out first, so that they come out exact.
static lun_point direction_of(float degrees) {
  if (degrees == 0) return (lun_point){1, 0};
  int64_t quarters = (int64_t)(degrees / 90.0);
  float rest = (float)(degrees - (double)quarters * 90) * (LUN_PI / 180);
  lun_point direction = {cosf(rest), sinf(rest)};
  if (quarters & 1) direction = (lun_point){-direction.y, direction.x};
  if (quarters & 2) direction = (lun_point){-direction.x, -direction.y};
  return direction;
}

// The scale and the rotation, about the origin.
static inline lun_transform turn_of(const lun_props *props) {
  lun_point direction = direction_of(props->rotate);
  float cosine = direction.x;
  float sine = direction.y;
  return (lun_transform){.a = cosine * props->scale[LUN_X],
                         .b = sine * props->scale[LUN_X],
                         .c = -sine * props->scale[LUN_Y],
                         .d = cosine * props->scale[LUN_Y]};
}

lun_transform lun_turned_transform(const lun_view *view) {
  const lun_props *props = view->props;
  lun_transform turn = turn_of(props);
  lun_point pivot = {props->pivot[LUN_X] * view->size[LUN_X], props->pivot[LUN_Y] * view->size[LUN_Y]};
  lun_point turned = lun_transform_point(turn, pivot);
  lun_point shift = lun_translation_of(view);
  turn.x0 = view->position[LUN_X] + shift.x + pivot.x - turned.x;
  turn.y0 = view->position[LUN_Y] + shift.y + pivot.y - turned.y;
  return turn;
}

lun_transform lun_transform_of_box(const lun_props *props, lun_box box) {
  float width = box.x1 - box.x0;
  float height = box.y1 - box.y0;
  lun_transform turn = turn_of(props);
  lun_point pivot = {box.x0 + props->pivot[LUN_X] * width, box.y0 + props->pivot[LUN_Y] * height};
  lun_point turned = lun_transform_point(turn, pivot);
  turn.x0 = props->translate_x.offset + props->translate_x.scale * width + (pivot.x - turned.x);
  turn.y0 = props->translate_y.offset + props->translate_y.scale * height + (pivot.y - turned.y);
  return turn;
}

lun_tilt lun_tilt_of(const lun_view *view) {
  const lun_props *props = view->props;
  lun_point about_x = direction_of(props->rotate_x);
  lun_point about_y = direction_of(props->rotate_y);
  float nearness = props->perspective > 0 ? 1 / lun_max(props->perspective, 1) : 0;
  return (lun_tilt){
      .pivot = {props->pivot[LUN_X] * view->size[LUN_X], props->pivot[LUN_Y] * view->size[LUN_Y]},
      .a = about_y.x,
      .d = about_x.x,
      .b = about_x.y * about_y.y,
      .depth = {about_y.y * about_x.x * nearness, -about_x.y * nearness}};
}

lun_box lun_box_after_effects(const lun_view *view, lun_box box) {
  box = lun_box_grown(box, lun_blur_reach(view->props));
  if (!lun_is_tilted(view->props)) return box;
  // Filtering softens the edge, and perspective enlarges that.
  return lun_box_union(box, lun_tilt_box(lun_tilt_of(view), lun_box_grown(box, 1)));
}

lun_box lun_box_before_effects(const lun_view *view, lun_box box) {
  lun_tilt inverse;
  if (lun_is_tilted(view->props) && lun_invert_tilt(lun_tilt_of(view), &inverse))
    box = lun_box_union(box, lun_tilt_box(inverse, box));
  return lun_box_grown(box, lun_blur_reach(view->props));
}

// Gives the transform from the view's space to that of the nearest tilted view above it, and moves on to that
// view. If there is none, it is the transform to the canvas, and the view becomes NULL.
static lun_transform transform_up_to_tilt(const lun_view **view) {
  lun_transform transform = lun_local_transform(*view);
  for (*view = (*view)->parent; *view; *view = (*view)->parent) {
    lun_point scrolled = lun_scrolled_by(*view);
    transform.x0 -= scrolled.x;
    transform.y0 -= scrolled.y;
    if (lun_is_tilted((*view)->props)) break;
    transform = lun_compose(lun_local_transform(*view), transform);
  }
  return transform;
}

lun_point lun_point_on_canvas(const lun_view *view, lun_point point) {
  while (view) {
    if (lun_is_tilted(view->props)) point = lun_tilt_point(lun_tilt_of(view), point);
    point = lun_transform_point(transform_up_to_tilt(&view), point);
  }
  return point;
}

lun_box lun_box_on_canvas(const lun_view *view, lun_box box) {
  while (view) {
    if (lun_is_tilted(view->props)) box = lun_tilt_box(lun_tilt_of(view), box);
    box = lun_transform_box(transform_up_to_tilt(&view), box);
  }
  return box;
}

lun_point lun_point_from_parent(const lun_view *view, lun_point point) {
  const lun_point NOWHERE = {-1e30F, -1e30F};
  lun_transform local = lun_local_transform(view);
  lun_transform inverse;
  if (lun_is_translation(local))
    point = (lun_point){point.x - local.x0, point.y - local.y0};
  else if (lun_invert(local, &inverse))
    point = lun_transform_point(inverse, point);
  else
    return NOWHERE;
  if (!lun_is_tilted(view->props)) return point;
  lun_tilt untilt;
  if (point.x == NOWHERE.x || !lun_invert_tilt(lun_tilt_of(view), &untilt)) return NOWHERE;
  return lun_tilt_point(untilt, point);
}

lun_box lun_canvas_rect(const lun_view *view) {
  lun_box rect = lun_box_moved(lun_border_box(view), view->position[LUN_X], view->position[LUN_Y]);
  for (view = view->parent; view; view = view->parent) {
    lun_point scrolled = lun_scrolled_by(view);
    rect = lun_box_moved(rect, view->position[LUN_X] - scrolled.x, view->position[LUN_Y] - scrolled.y);
  }
  return rect;
}

bool lun_is_scrolled_away(const lun_view *view) {
  lun_box rect = lun_box_moved(lun_border_box(view), view->position[LUN_X], view->position[LUN_Y]);
  for (view = view->parent; view; view = view->parent) {
    lun_point scrolled = lun_scrolled_by(view);
    rect = lun_box_moved(rect, -scrolled.x, -scrolled.y);
    if (view->kind == LUN_KIND_SCROLL && !lun_box_overlaps(rect, lun_border_box(view))) return true;
    rect = lun_box_moved(rect, view->position[LUN_X], view->position[LUN_Y]);
  }
  return false;
}

// The two corners of the top, and those of the bottom, differ in their last bit.
static int corner_shown_at(const lun_view *view, int corner) { return corner ^ lun_is_mirrored(view); }

lun_corners lun_corners_of(const lun_view *view) {
  const float *given = view->props->radius;
  lun_corners corners;
  for (int i = 0; i < 4; i++) {
    float radius = given[corner_shown_at(view, i)];
    corners.widths[i] = radius < 0 ? -radius * view->size[LUN_X] : radius;
    corners.heights[i] = radius < 0 ? -radius * view->size[LUN_Y] : radius;
  }
  float factor = 1;
  for (int i = 0; i < 4; i++) {
    const float *along = i % 2 == LUN_X ? corners.widths : corners.heights;
    float sum = along[i] + along[(i + 1) % 4];
    if (sum * factor > view->size[i % 2]) factor = view->size[i % 2] / sum;
  }
  for (int i = 0; i < 4; i++) {
    corners.widths[i] *= factor;
    corners.heights[i] *= factor;
  }
  return corners;
}

lun_corners lun_corners_within(const lun_view *view, lun_box box) {
  lun_corners corners = lun_corners_of(view);
  for (int i = 0; i < 4; i++) {
    float across = i == 0 || i == 3 ? box.x0 : view->size[LUN_X] - box.x1;
    float down = i < 2 ? box.y0 : view->size[LUN_Y] - box.y1;
    corners.widths[i] = lun_max(corners.widths[i] - across, 0);
    corners.heights[i] = lun_max(corners.heights[i] - down, 0);
  }
  return corners;
}

void lun_corner_radii(const lun_view *view, float radii[4]) {
  if (lun_has_percent_radius(view->props)) {
    lun_corners corners = lun_corners_of(view);
    for (int i = 0; i < 4; i++) radii[i] = lun_min(corners.widths[i], corners.heights[i]);
    return;
  }
  const float *given = view->props->radius;
  float factor = 1;
  for (int i = 0; i < 4; i++) {
    float sum = given[i] + given[(i + 1) % 4];
    float side = view->size[i % 2];
    if (sum * factor > side) factor = side / sum;
  }
  for (int i = 0; i < 4; i++) radii[i] = given[corner_shown_at(view, i)] * factor;
}

const lun_block *lun_fitted_text(lun_tree *tree, lun_view *view) {
  lun_box box = lun_content_box(view);
  return lun_label_fit(tree, view, box.x1 - box.x0, box.y1 - box.y0);
}
