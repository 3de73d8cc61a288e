// How far a scroll view can scroll, and where its bars are.
#pragma once
#include "view/tree.h"

static inline double lun_scroll_limit(const lun_scroll *scroll, int axis, double offset) {
  return offset > scroll->range[axis] ? scroll->range[axis] : offset > 0 ? offset : 0;
}

// A bar's thumb in the view's own space; empty if the axis has no bar. `travel` is how far it can move.
lun_box lun_scroll_thumb(const lun_view *view, int axis, float *travel);
void lun_scroll_clamp(lun_tree *tree, lun_view *view);
// From where its children have been placed.
void lun_scroll_find_range(lun_tree *tree, lun_view *view);
