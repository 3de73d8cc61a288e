// Whether a view runs from right to left.
//
// The layout algorithms know only left to right. A mirrored view has its children placed as any other's, and
// then reflected. Its padding, borders and corners change sides, and its `scroll_x` counts from the right.
#pragma once

#include "view/tree.h"

// What its `layout_direction` and its parent make of it.
static inline bool lun_should_be_mirrored(const lun_tree *tree, const lun_view *view) {
  if (view->props->layout_direction != LUN_DIRECTION_AUTO)
    return view->props->layout_direction == LUN_DIRECTION_RTL;
  return view->parent ? lun_is_mirrored(view->parent) : tree->is_language_rtl;
}

void lun_view_flip(lun_tree *tree, lun_view *view);

// Brings a mounted view up to date with its parent. Returns whether that changed it.
static inline bool lun_inherit_mirroring(lun_tree *tree, lun_view *view) {
  if (lun_is_mirrored(view) == lun_should_be_mirrored(tree, view)) return false;
  lun_view_flip(tree, view);
  return true;
}

// The same for the view and all that is in it, whose layout and text are then redone.
void lun_restyle_mirroring(lun_tree *tree, lun_view *root);

// Which of the view's edges, as its properties list them, is on that side of the screen.
static inline int lun_side_shown_at(const lun_view *view, int side) {
  bool is_across = side == LUN_LEFT || side == LUN_RIGHT;
  return is_across && lun_is_mirrored(view) ? LUN_LEFT + LUN_RIGHT - side : side;
}

// Whether its picture or its line is shown flipped for that reason.
static inline bool lun_is_auto_mirrored(const lun_view *view) {
  return view->props->auto_mirror && lun_is_mirrored(view);
}

// 1 if the view's content runs the way of the screen's axis, and -1 if it runs against it.
static inline float lun_flow_sign(const lun_view *view, int axis) {
  return axis == LUN_X && lun_is_mirrored(view) ? -1 : 1;
}

// Reflects a box of the view's own space if the view is mirrored.
static inline lun_box lun_reflected(const lun_view *view, lun_box box) {
  if (!lun_is_mirrored(view)) return box;
  return (lun_box){view->size[LUN_X] - box.x1, box.y0, view->size[LUN_X] - box.x0, box.y1};
}
