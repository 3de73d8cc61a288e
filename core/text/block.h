// Styled text, laid out in a box. A change costs the paragraphs that it touches.
#pragma once

#include "base/geometry.h"
#include "text/paragraph.h"

typedef struct lun_line_ref {
  uint32_t paragraph, line;
} lun_line_ref;

// A glyph of the first paragraph, as the painter drew it.
typedef struct lun_shown_glyph {
  lun_point origin; // pixels
  uint16_t index, id;
} lun_shown_glyph;

typedef struct lun_block {
  lun_styled_text text;
  LUN_ARRAY(lun_paragraph) paragraphs;
  bool has_stale_glyphs, has_stale_lines;
  bool is_counter; // its last change was one of digits alone
  // What lun_block_fit found.
  bool is_fitted;
  bool is_cut;                             // there is more text after the last line that is shown
  lun_point box;                           // the room that it was given
  lun_point size;                          // the room that the shown lines take
  lun_line_ref last;                       // the last line that is shown
  float overhang;                          // the largest of its paragraphs' overhangs
  float scale;                             // below 1 when it was shrunk
  float top;                               // of the first line, in the box
  lun_box drawn;                           // the painter's: the part of the view that it made quads for
  LUN_ARRAY(lun_shown_glyph) shown_glyphs; // likewise; none unless it can change them in place
} lun_block;

// Exchanges `text` for the block's old one, whose memory the caller may reuse. A style that is kept must not
// have changed in its font or its lines.
void lun_block_set(lun_heap *heap, lun_block *block, lun_styled_text *text);

// For a fitted block that is to have this text from the byte `start` on. If only digits differ and nothing
// moves, the block takes them and stays fitted. If this returns false, the block must be set.
bool lun_block_change_digits(lun_fonts *fonts, lun_block *block, uint32_t start, const char *text,
                             size_t size);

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

// The width that it takes if no line wraps.
float lun_block_natural_width(lun_fonts *fonts, lun_block *block);
// Wraps, cuts or shrinks it for a box whose height may be INFINITY. Returns false if memory ran out before it
// had a line. The functions that take a fitted block must then not be called.
bool lun_block_fit(lun_fonts *fonts, lun_block *block, float width, float height);

// These take a fitted block, and give only lines that are shown.
// Moves to the next or the previous line. Returns false if there is none.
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
  if (align == LUN_TEXT_LEFT) return 0;
  if (align == LUN_TEXT_RIGHT) return 1;
  if (align == LUN_TEXT_END) return is_rtl ? 0 : 1;
  return is_rtl ? 1 : 0;
}
