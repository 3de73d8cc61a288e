// What a line or a path shows, as it is measured, drawn and hit.
#pragma once

#include "vector/stroke.h"
#include "view/tree.h"

// In the view's own space. A part that is not shown has no steps.
typedef struct lun_figure {
  lun_vector_path filled, stroked;
  lun_fill_rule rule;
  lun_stroke_style stroke;
} lun_figure;

// Whether `background` fills the view's figure instead of its box.
static inline bool lun_fills_figure(const lun_view *view) {
  return view->kind == LUN_KIND_PATH || (view->kind == LUN_KIND_LINE && view->props->area != LUN_AREA_NONE);
}

// A path with only an arc has no size of its own, and is measured by its children as a box is.
static inline bool lun_is_sized_by_figure(const lun_view *view) {
  return lun_is_figure(view) &&
         (view->kind == LUN_KIND_LINE || view->props->d || view->props->view_box[2] > 0);
}

// Whether its stroke is open, whole and round, so that a lun_polyline says all about it.
bool lun_is_plain_line(const lun_view *view);
// The paths lie in `steps`, which it replaces.
lun_figure lun_figure_of(const lun_view *view, lun_work_budget *budget, lun_path_steps *steps);
// The size of the content box that holds it.
lun_point lun_figure_size(lun_tree *tree, const lun_view *view);
// A box around all that it paints, in the view's own space.
lun_box lun_figure_ink(const lun_view *view);
// A stroke counts as solid, and as reaching at least `least_reach` to each side.
bool lun_figure_covers(lun_tree *tree, const lun_view *view, lun_point point, float least_reach);
