// Marks a range of a block's text, such as a selection.
#pragma once

#include "paint/draw_text.h"

// How a range of bytes is marked: all the height of its lines, or (above 0) by a rule under them.
typedef struct lun_marking {
  lun_selection range; // in order
  lun_color color;
  float thickness;
} lun_marking;

void lun_mark_range(const lun_text_drawing *job, lun_marking mark);
