// A span has no box, so its transform and its gradient go by its *pieces*: the unbroken parts of it on each
// line.
#pragma once

#include "paint/draw_text.h"

// Lengths are units of the text's view.
typedef struct lun_span_piece {
  const lun_view *span;
  const lun_placed_glyph *end;
  lun_transform transform; // its own and those of the spans around it
  lun_box color_box;       // of the piece, or the whole text, that gives it its colour
} lun_span_piece;

// Before the glyphs of another line are asked about.
static inline void lun_forget_span_pieces(lun_painter *painter) {
  if (painter->text) painter->text->pieces.count = 0;
}

// The innermost one that holds the glyph. A line's glyphs must be asked about from left to right.
lun_span_piece lun_span_piece_at(const lun_text_drawing *job, const lun_placed_line *line,
                                 const lun_placed_glyph *glyph);
