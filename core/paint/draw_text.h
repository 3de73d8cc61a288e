// Draws the lines of a fitted block, for a text or an edit.
#pragma once

#include "label/edit.h"
#include "paint/text_painter.h"
#include "text/placement.h"

typedef struct lun_text_drawing {
  lun_painter *painter;
  lun_view *view;
  const lun_block *block;
  uint32_t node;
  lun_point origin; // of the block, in units
  lun_box visible;  // in the block; what is outside it need not be drawn
  lun_revealed revealed;
  lun_selection recolored; // these bytes are filled with `color`
  lun_color color;
} lun_text_drawing;

// Where the line's baseline meets the block's left edge, in pixels.
static inline lun_point lun_baseline_start(const lun_text_drawing *job, const lun_placed_line *line) {
  float scale = job->painter->scale;
  return (lun_point){job->origin.x * scale, lun_round((job->origin.y + line->baseline) * scale)};
}

void lun_draw_lines(const lun_text_drawing *job);
// A rectangle in the block, on whole pixels and at least one thick.
void lun_draw_bar(const lun_text_drawing *job, lun_box rect, lun_color color, float radius);
// For a label whose text has changed but not its size: changes its glyphs where they lie in the display
// list. False if it must be drawn again after all.
bool lun_update_glyphs(lun_painter *painter, const lun_view *view);
void lun_draw_bare(lun_painter *painter, const lun_view *view, lun_box box);
