// Chooses a control by where it lies on the canvas. Layout must be current.
#pragma once

#include "view/tree.h"

typedef struct lun_heading {
  int axis;
  bool forward; // right or down
} lun_heading;

typedef struct lun_focus_choice {
  lun_view *next;
  lun_view *wrapped; // at the far end, for when there is no next
} lun_focus_choice;

// Where an arrow leads from the box `start`, which is that of `focus` unless that is NULL.
lun_focus_choice lun_nearest_control(lun_view *range, lun_view *focus, lun_box start, lun_heading heading);
// The control in sight in the scroll view that is nearest to `goal`, and that lies ahead of a focus which is
// in sight too. It may be NULL.
lun_view *lun_control_on_page(lun_view *pane, const lun_view *focus, lun_box goal, lun_heading heading);

// Where the arrows take the view to be: where it is laid out, unless it is in a view that is turned in depth.
lun_box lun_navigation_rect(const lun_view *view);
