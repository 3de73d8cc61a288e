#include "layout/scroll.h"

#include "layout/algorithms.h"
#include "layout/geometry.h"
#include "view/attachment.h"
#include "view/dirty.h"

static const float BAR_INSET = 2, SHORTEST_THUMB = 24;

lun_box lun_scroll_thumb(const lun_view *view, int axis, float *travel) {
  const lun_scroll *scroll = view->scroll;
  float width = view->props->scrollbar_width;
  float range = (float)scroll->range[axis];
  lun_box frame = lun_box_grown(lun_reflected(view, lun_padding_box(view)), -BAR_INSET);
  // The bars stop short of rounded corners, and of each other.
  float radii[4];
  lun_corner_radii(view, radii);
  int swap = lun_is_mirrored(view); // the thumb is worked out from left to right, and then reflected
  float start = (axis == LUN_X ? frame.x0 : frame.y0) + radii[(axis == LUN_X ? 3 : 1) ^ swap] / 2;
  float track = (axis == LUN_X ? frame.x1 : frame.y1) - start -
                lun_max(radii[2 ^ swap] / 2, scroll->range[1 - axis] > 0 ? width : 0);
  *travel = 0;
  if (range <= 0 || width <= 0 || track <= 0 || width > lun_min(frame.x1 - frame.x0, frame.y1 - frame.y0))
    return LUN_EMPTY_BOX;
  float length =
      lun_max(track * view->size[axis] / (view->size[axis] + range), lun_min(SHORTEST_THUMB, track / 2));
  *travel = track - length;
  start += *travel * lun_clamp((float)(scroll->offset[axis] / range), 0, 1);
  return lun_reflected(view, axis == LUN_X ? (lun_box){start, frame.y1 - width, start + length, frame.y1}
                                           : (lun_box){frame.x1 - width, start, frame.x1, start + length});
}

void lun_view_scroll_to(lun_tree *tree, lun_view *view, int axis, double offset) {
  assert(view->kind == LUN_KIND_SCROLL);
  lun_scroll *scroll = view->scroll;
  if (axis == lun_main_axis(view->props))
    scroll->is_away_from_end =
        offset < scroll->range[axis] - 0.5F || view->dirty & LUN_DIRTY_ARRANGE || !lun_is_mounted(view);
  if (scroll->offset[axis] == offset) return;
  scroll->offset[axis] = offset;
  lun_mark_dirty(tree, view, LUN_DIRTY_SCROLLED);
  lun_view_notify(tree, view, axis == LUN_X ? LUN_P_scroll_x : LUN_P_scroll_y);
}

void lun_scroll_clamp(lun_tree *tree, lun_view *view) {
  // Until it has been laid out, a scroll view does not know its range.
  if (view->dirty & LUN_DIRTY_ARRANGE || !lun_is_mounted(view)) return;
  const lun_scroll *scroll = view->scroll;
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    // A reversed list starts at the far end.
    bool sticks = (view->props->stick_to_end || view->props->direction >= LUN_COLUMN_REVERSE) &&
                  !scroll->is_away_from_end && axis == lun_main_axis(view->props);
    lun_view_scroll_to(tree, view, axis,
                       sticks ? scroll->range[axis] : lun_scroll_limit(scroll, axis, scroll->offset[axis]));
  }
}

// How far along the flow the child needs the view's content to go.
static inline float reach_of(const lun_view *view, const lun_view *child, int axis) {
  float trailing = lun_is_out_of_flow(child->props)
                       ? 0
                       : lun_margin(child->props, axis, 1) + view->props->padding[lun_side(axis, 1)];
  float reach = lun_flow_sign(view, axis) > 0 ? child->position[axis] + child->size[axis]
                                              : view->size[axis] - child->position[axis];
  return reach + trailing;
}

void lun_scroll_find_range(lun_tree *tree, lun_view *view) {
  const lun_props *props = view->props;
  float ends[2] = {0, 0};
  LUN_EACH_ITEM (child, view) {
    lun_prefetch_later_views(child);
    if (!child->props->visible) continue;
    for (int axis = LUN_X; axis <= LUN_Y; axis++)
      ends[axis] = lun_max(ends[axis], reach_of(view, child, axis));
  }
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    float range = ends[axis] + props->border_width[lun_side(axis, 1)] - view->size[axis];
    view->scroll->range[axis] =
        range > LUN_FIT_TOLERANCE && (props->scroll_axis == LUN_SCROLL_AUTO || props->scroll_axis >> axis & 1)
            ? range
            : 0;
  }
  lun_mark_dirty(tree, view, LUN_DIRTY_SCROLLED);
}
