#include "paint/draw_marking.h"

static void mark_piece(const lun_text_drawing *job, const lun_marking *mark, lun_box piece, float baseline) {
  if (!(piece.x0 < piece.x1)) return;
  if (mark->thickness > 0) {
    piece.y0 = baseline + 2;
    piece.y1 = piece.y0 + mark->thickness;
  }
  lun_draw_bar(job, piece, mark->color, 0);
}

// In mixed-direction text a range can be several pieces.
static void mark_line(const lun_text_drawing *job, const lun_marking *mark, const lun_placed_line *line) {
  uint32_t count;
  const lun_grapheme_box *boxes = lun_line_graphemes(job->painter->tree->fonts, job->block, line, &count);
  lun_box piece = {0, line->box.y0, 0, line->box.y1};
  bool is_open = false;
  for (uint32_t i = 0; i < count; i++) {
    bool is_in = boxes[i].start >= mark->range.anchor && boxes[i].start < mark->range.caret;
    if (is_open && !is_in) mark_piece(job, mark, piece, line->baseline);
    if (!is_open) piece.x0 = boxes[i].left;
    piece.x1 = boxes[i].right;
    is_open = is_in;
  }
  if (is_open) mark_piece(job, mark, piece, line->baseline);
  if (line->wraps || line->end < mark->range.anchor || line->end >= mark->range.caret) return;
  // The line break shows as a space.
  float width = job->block->text.style->font.size / 3;
  piece.x0 = line->is_rtl ? line->box.x0 - width : line->box.x1;
  piece.x1 = piece.x0 + width;
  mark_piece(job, mark, piece, line->baseline);
}

void lun_mark_range(const lun_text_drawing *job, lun_marking mark) {
  if (mark.range.anchor == mark.range.caret || !lun_alpha(mark.color)) return;
  lun_line_ref ref = lun_block_line_near(job->block, job->visible.y0);
  lun_placed_line line;
  do {
    line = lun_place_line(job->painter->tree->fonts, job->block, ref, true);
    if (line.end >= mark.range.anchor) mark_line(job, &mark, &line);
  } while (line.box.y1 < job->visible.y1 && line.end < mark.range.caret &&
           lun_block_step(job->block, &ref, true));
}
