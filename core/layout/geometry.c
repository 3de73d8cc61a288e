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

lun_transform lun_turned_transform(const lun_view *view) {
  const lun_props *props = view->props;
  lun_point direction = direction_of(props->rotate);
  float cosine = direction.x;
  float sine = direction.y;
  lun_transform turn = {cosine * props->scale[LUN_X],
                        sine * props->scale[LUN_X],
                        -sine * props->scale[LUN_Y],
                        cosine * props->scale[LUN_Y],
                        0,
                        0};
  lun_point pivot = {props->pivot[LUN_X] * view->size[LUN_X], props->pivot[LUN_Y] * view->size[LUN_Y]};
  lun_point turned = lun_transform_point(turn, pivot);
  turn.x0 = view->position[LUN_X] + props->translate_x + pivot.x - turned.x;
  turn.y0 = view->position[LUN_Y] + props->translate_y + pivot.y - turned.y;
  return turn;
}

lun_transform lun_canvas_transform(const lun_view *view) {
  lun_transform transform = lun_local_transform(view);
  for (view = view->parent; view; view = view->parent) {
    lun_point scrolled = lun_scrolled_by(view);
    transform.x0 -= scrolled.x;
    transform.y0 -= scrolled.y;
    transform = lun_compose(lun_local_transform(view), transform);
  }
  return transform;
}

lun_box lun_canvas_rect(const lun_view *view) {
  lun_box rect = lun_box_moved(lun_border_box(view), view->position[LUN_X], view->position[LUN_Y]);
  for (view = view->parent; view; view = view->parent) {
    lun_point scrolled = lun_scrolled_by(view);
    rect = lun_box_moved(rect, view->position[LUN_X] - scrolled.x, view->position[LUN_Y] - scrolled.y);
  }
  return rect;
}

void lun_corner_radii(const lun_view *view, float radii[4]) {
  const float *given = view->props->radius;
  float factor = 1;
  for (int i = 0; i < 4; i++) {
    float sum = given[i] + given[(i + 1) % 4];
    float side = view->size[i % 2];
    if (sum * factor > side) factor = side / sum;
  }
  for (int i = 0; i < 4; i++) radii[i] = given[i] * factor;
}

const lun_block *lun_fitted_text(lun_tree *tree, lun_view *view) {
  lun_box box = lun_content_box(view);
  return lun_label_fit(tree, view, box.x1 - box.x0, box.y1 - box.y0);
}
