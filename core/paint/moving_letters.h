// Letters that wave and shake. Their offsets follow from the time alone, so a text that has any is simply
// painted again in each frame for as long as they are in sight.
#pragma once

#include "paint/painter.h"
#include "text/placement.h"

// Follows the glyphs of one style along a line. Start it with the first four members.
typedef struct lun_letter_mover {
  const lun_painter *painter;
  const lun_block *block;
  const lun_placed_line *line;
  const lun_text_style *style;
  const lun_placed_glyph *last;
  bool was_cursive;
  lun_point offset;
} lun_letter_mover;

// In pixels. The glyphs of a grapheme move together, and so do letters that are joined.
lun_point lun_letter_offset(lun_letter_mover *mover, const lun_placed_glyph *glyph);

// For the view that is being painted, if it shows such letters.
void lun_note_moving_text(lun_painter *painter, const lun_view *view);
// Marks the views that have been noted since the last call.
void lun_repaint_moving_texts(lun_painter *painter);
