// Where byte offsets fall in a fitted block, and how a caret moves through it.
#pragma once

#include "text/placement.h"

// At a wrap, or where the direction changes, one offset is in two places.
typedef enum lun_affinity {
  LUN_WHERE_TYPED, // with the character before it, unless that is on another line
  LUN_WITH_PREVIOUS,
  LUN_WITH_NEXT
} lun_affinity;

typedef struct lun_caret {
  uint32_t offset;
  lun_affinity affinity;
} lun_caret;

typedef struct lun_grapheme_box {
  uint32_t start, end;
  float left, right;
  bool is_rtl;
} lun_grapheme_box;

// The line's graphemes from left to right, until this is next called. Those of a ligature share its width.
const lun_grapheme_box *lun_line_graphemes(lun_fonts *fonts, const lun_block *block,
                                           const lun_placed_line *line, uint32_t *count);

// As high as its line, and of no width.
lun_box lun_caret_box(lun_fonts *fonts, const lun_block *block, lun_caret caret);
// `under` gets where the grapheme at the point starts, and may be NULL.
lun_caret lun_caret_near(lun_fonts *fonts, const lun_block *block, lun_point point, uint32_t *under);

// One grapheme, as it is seen. Past the end of its line it goes to the next that way.
lun_caret lun_caret_sideways(lun_fonts *fonts, const lun_block *block, lun_caret caret, bool right);
// To the nearest place to `x` on the next line; where there is none, to that end of the text.
lun_caret lun_caret_vertically(lun_fonts *fonts, const lun_block *block, lun_caret caret, float x, bool down);
lun_caret lun_caret_line_end(lun_fonts *fonts, const lun_block *block, lun_caret caret, bool forward);
bool lun_caret_is_in_rtl(const lun_block *block, lun_caret caret);
