// The text of text, span and edit views.
//
// Most labels are bare: one short line in one style, in any script. Such a label keeps only its glyphs. Any
// other keeps a block, which holds the text of its spans too.
#pragma once

#include "text/bare_line.h"
#include "text/caret.h"
#include "view/tree.h"

typedef struct lun_label {
  lun_value text;    // a number stays one until it is shown
  lun_string *style; // holds a lun_text_style
  lun_block *block;
  lun_bare_line line;
  float width;                   // of bare text; negative for any other
  bool is_measured, is_gathered; // the line and its width are current; the block is
  bool used_block;               // layout or paint has asked for the block since its size was last in doubt
} lun_label;

// The view must be mounted.
static inline const lun_text_style *lun_label_style(const lun_view *view) {
  assert(lun_has_label(view) && view->label->style);
  return (const void *)view->label->style->text;
}

// After a change to anything that its style comes from.
void lun_label_restyle(lun_tree *tree, lun_view *view);
// After a change to what it shows. A span's text is told too.
void lun_label_changed(lun_tree *tree, lun_view *view);
// `text` is a string, a number or a boolean. False when out of memory.
bool lun_label_set(lun_tree *tree, lun_view *view, lun_value text);
// With its spans. The caller releases it.
lun_value lun_label_get(lun_tree *tree, lun_view *view);
// What it has cached may be stale, because it has been out of the tree or a part of another text.
void lun_label_forget(lun_view *view);
// An estimate of the bytes that shaping and painting a text take. Each view pays it, even for a shared
// string.
static inline size_t lun_text_charge(lun_value text) {
  return text.type == LUN_STRING ? (size_t)text.string->size * 32 : 0;
}

// The only way that a label's text is written, so that its mod is charged.
static inline void lun_label_store(lun_tree *tree, lun_view *view, lun_value text) {
  if (view->package) view->package->shown.used += lun_text_charge(text) - lun_text_charge(view->label->text);
  lun_assign(tree->graph, &view->label->text, text);
}

void lun_label_free(lun_tree *tree, lun_view *view);

void lun_label_measure(lun_tree *tree, lun_view *view);

// Whether it is bare in a box that wide.
static inline bool lun_label_is_bare(lun_tree *tree, lun_view *view, float width) {
  if (!view->label->is_measured) lun_label_measure(tree, view);
  return view->label->width >= 0 && view->label->width <= width + LUN_TEXT_TOLERANCE;
}

// Where a bare label's line lies, in its content box.
static inline lun_box lun_bare_line_box(const lun_view *view, lun_box content) {
  const lun_label *label = view->label;
  const lun_line_style *lines = &lun_label_style(view)->lines;
  float left = content.x0 +
               (content.x1 - content.x0 - label->width) * lun_left_share(lines->align, label->line.is_rtl);
  float top = content.y0 + lun_text_top(lines, lines->height, content.y1 - content.y0);
  return (lun_box){left, top, left + label->width, top + lines->height};
}

// These give NULL when out of memory.
lun_block *lun_label_block(lun_tree *tree, lun_view *view);
const lun_block *lun_label_fit(lun_tree *tree, lun_view *view, float width, float height);

// How much of a block `reveal` shows.
typedef struct lun_revealed {
  uint32_t whole, fading; // bytes: where the graphemes that show in full end, and where the next one does
  float opacity;          // of that one
} lun_revealed;

lun_revealed lun_label_revealed(lun_tree *tree, const lun_view *view, const lun_block *block);
