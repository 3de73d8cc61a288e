// A counter that wraps is a block. If it is short and has one style, its quads lie as a bare label's do, and
// those of its digits are changed where they are.
#pragma once

#include "paint/draw_text.h"

// After the block has been drawn, with the painter's quads from `first` on.
void lun_remember_drawn_glyphs(const lun_text_drawing *job, uint32_t first);
// As lun_update_glyphs, for a block that has taken other digits.
bool lun_update_block_digits(lun_painter *painter, const lun_view *view);
