// Styled text, laid out in a box. A change costs the paragraphs that it touches.
#pragma once

#include "base/geometry.h"
#include "text/paragraph.h"

typedef struct lun_line_ref {
  uint32_t paragraph, line;
} lun_line_ref;

typedef struct lun_block {
  lun_styled_text text;
  LUN_ARRAY(lun_paragraph) paragraphs;
  bool has_stale_glyphs, has_stale_lines;
  // What lun_block_fit found.
  bool is_fitted, is_cut; // is_cut: there is more after the last line that is shown
  lun_point box, size;
  lun_line_ref last;
  float overhang;
  float scale;   // below 1 when it was shrunk
  float top;     // of the first line, in the box
  lun_box drawn; // the painter's: the part of the view that it made quads for
} lun_block;

// Exchanges `text` for the block's old one, whose memory the caller may reuse. A style that is kept must not
// have changed in its font or its lines.
void lun_block_set(lun_heap *heap, lun_block *block, lun_styled_text *text);

void lun_block_free(lun_heap *heap, lun_block *block);
void lun_styled_text_free(lun_heap *heap, lun_styled_text *text);

static inline void lun_block_forget_lines(lun_block *block) {
  block->has_stale_lines = true;
  block->is_fitted = false;
}

static inline void lun_block_forget_glyphs(lun_block *block) {
  block->has_stale_glyphs = true;
  lun_block_forget_lines(block);
}

// With no wrapping.
float lun_block_natural_width(lun_fonts *fonts, lun_block *block);
// Wraps, cuts or shrinks it for a box whose height may be INFINITY. False if it has no lines, for want of
// memory; what follows needs true.
bool lun_block_fit(lun_fonts *fonts, lun_block *block, float width, float height);

// These keep to the lines that are shown.
bool lun_block_step(const lun_block *block, lun_line_ref *ref, bool forward);
lun_line_ref lun_block_line_near(const lun_block *block, float y);
// An offset at a wrap is on the later line.
lun_line_ref lun_block_line_of(const lun_block *block, uint32_t offset);

// How far it may paint outside its lines.
float lun_block_reach(const lun_block *block);

// Where text of that height starts in a box of that height.
static inline float lun_text_top(const lun_line_style *style, float text_height, float box_height) {
  if (style->vertical_align <= LUN_TEXT_TOP) return 0;
  return (box_height - text_height) * (style->vertical_align == LUN_TEXT_MIDDLE ? 0.5F : 1);
}

// The share of a line's spare room that goes on its left.
static inline float lun_left_share(uint8_t align, bool is_rtl) {
  if (align == LUN_TEXT_CENTER) return 0.5F;
  return align == LUN_TEXT_RIGHT || (align != LUN_TEXT_LEFT && (align == LUN_TEXT_END) != is_rtl) ? 1 : 0;
}
