// One line of a fitted block as it is shown: reordered, aligned, justified and ended with an ellipsis.
// Lengths are units from the top left of the block's box.
#pragma once

#include "text/block.h"

typedef struct lun_placed_glyph {
  lun_glyph glyph;
  const lun_text_run *run;
  float x, advance;
  uint32_t start, end; // the bytes of its cluster, in the whole text
} lun_placed_glyph;

// Valid until the next line is placed.
typedef struct lun_placed_line {
  const lun_placed_glyph *glyphs; // from left to right
  uint32_t count;
  uint32_t start, end; // bytes, with the spaces at a wrap but not a line break
  lun_box box;         // without those spaces
  float baseline;
  bool is_rtl, has_levels, wraps;
} lun_placed_line;

// Puts glyphs in the order in which they are seen, by rule L2 of Unicode's bidirectional algorithm.
void lun_reorder_glyphs(lun_placed_glyph *glyphs, uint32_t count);

// `with_spaces` keeps the spaces that hang at a wrap, for carets to stand in.
lun_placed_line lun_place_line(lun_fonts *fonts, const lun_block *block, lun_line_ref ref, bool with_spaces);
