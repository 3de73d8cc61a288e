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

// The slow halves of the two functions below, which run several times for each label that changes.
void lun_label_prepare(lun_tree *tree, lun_view *view, bool find_breaks);
lun_point lun_label_lines_size(const lun_label *label, float max_ems);

// Shaped, and ready to be broken into lines of `width` units. `max_ems` gets the width to ask for lines at.
static inline const lun_paragraph *lun_label_shape(lun_tree *tree, lun_view *view, float width,
                                                   float *max_ems) {
  const lun_label *label = view->label;
  if (!label->is_shaped) lun_label_prepare(tree, view, false);
  width += 0.02F; // text that is given exactly its own width must not wrap over a rounding error
  bool wraps = label->wraps && label->paragraph.width * label->size > width && label->size > 0;
  if (wraps && !label->paragraph.knows_breaks) lun_label_prepare(tree, view, true);
  *max_ems = wraps ? width / label->size : INFINITY;
  return &label->paragraph;
}

// The size of the text when it wraps at `width`.
static inline lun_point lun_label_size(lun_tree *tree, lun_view *view, float width) {
  float max_ems;
  const lun_paragraph *paragraph = lun_label_shape(tree, view, width, &max_ems);
  if (paragraph->has_newline || max_ems < INFINITY) return lun_label_lines_size(view->label, max_ems);
  return (lun_point){paragraph->width * view->label->size, view->label->line_height};
}

// Where a line of that many ems starts in a box of that many units.
float lun_label_indent(const lun_label *label, float line_ems, float width);

static inline bool lun_shows_placeholder(const lun_view *view) {
  return view->kind == LUN_KIND_EDIT && view->label->text.string->size == 0;
}
