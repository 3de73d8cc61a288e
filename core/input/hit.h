// Finds the view under a point.
#pragma once

#include "view/tree.h"

// `point` is in the space of the root's parent. Bounds must be current.
lun_view *lun_hit_test(lun_tree *tree, lun_view *root, lun_point point);
// From the canvas to the view's own space; far outside it if the view is flattened.
lun_point lun_to_local(const lun_view *view, lun_point point);
// The axis of the scroll bar at a point of the view's own space, or -1.
int lun_scroll_bar_at(const lun_view *view, lun_point point);
// Whether a point of its own space is on the view: in its rounded box, or on the shape of a line or a path.
bool lun_covers(lun_tree *tree, const lun_view *view, lun_point point);
// Whether the view itself stops the pointer, by painting or listening.
bool lun_catches_pointer(const lun_view *view);
// Whether the pointer passes through the view and all that is in it.
bool lun_is_passed_through(const lun_view *view);
// For a view that clips: whether a point of its own space is inside the clip, and on no scroll bar.
bool lun_shows_children_at(const lun_view *view, lun_point point);
