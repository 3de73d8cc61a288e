// The text of text and edit views.
#pragma once

#include "view/tree.h"

#define LUN_LARGEST_FONT 10000.0F
#define LUN_CARET_WIDTH 1.5F

// Copies the style members of `style`.
void lun_label_restyle(lun_tree *tree, lun_view *view, const lun_label *style);
void lun_label_changed(lun_tree *tree, lun_view *view);
// `text` is a string, a number or a boolean. False when out of memory.
bool lun_label_set(lun_tree *tree, lun_view *view, lun_value text);

// Shaped, and ready to be broken into lines of `width` units. `max_ems` gets the width to ask for lines at.
const lun_paragraph *lun_label_shape(lun_tree *tree, lun_view *view, float width, float *max_ems);
// The size of the text when it wraps at `width`.
lun_point lun_label_size(lun_tree *tree, lun_view *view, float width);
// Where a line of that many ems starts in a box of that many units.
float lun_label_indent(const lun_label *label, float line_ems, float width);

static inline bool lun_shows_placeholder(const lun_view *view) {
  return view->kind == LUN_KIND_EDIT && view->label->text.string->size == 0;
}
