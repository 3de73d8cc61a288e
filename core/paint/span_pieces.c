#include "paint/span_pieces.h"

#include "layout/geometry.h"

// The box round all the lines, which may be much smaller than the view's.
static lun_span_piece whole_text(const lun_text_drawing *job) {
  const lun_block *block = job->block;
  float share = lun_left_share(block->text.style->lines.align, block->paragraphs.items[0].is_rtl);
  // A line that is too long may end in an ellipsis.
  float width =
      lun_is_made_to_fit(&block->text.style->lines) ? lun_min(block->size.x, block->box.x) : block->size.x;
  float left = job->origin.x + (block->box.x - width) * share;
  float top = job->origin.y + block->top;
  return (lun_span_piece){.span = job->view,
                          .transform = LUN_IDENTITY,
                          .color_box = {left, top, left + width, top + block->size.y}};
}

static bool goes_on(const lun_placed_glyph *from, const lun_placed_glyph *to, const lun_view *span) {
  return to->run == from->run || lun_is_inside(to->run->owner, span);
}

// The painter keeps the pieces that hold the last glyph, outermost first, so each is measured once.
static lun_span_piece piece_of(const lun_text_drawing *job, const lun_placed_line *line,
                               const lun_placed_glyph *glyph, const lun_view *span) {
  if (span == job->view) return whole_text(job);
  lun_text_painter *text = job->painter->text;
  for (uint32_t i = text->pieces.count; i-- > 0;)
    if (text->pieces.items[i].span == span) return text->pieces.items[i];
  lun_span_piece piece = piece_of(job, line, glyph, lun_text_around(span));
  const lun_placed_glyph *first = glyph;
  const lun_placed_glyph *last = glyph;
  while (first > line->glyphs && goes_on(first, first - 1, span)) first--;
  while (last + 1 < line->glyphs + line->count && goes_on(last, last + 1, span)) last++;
  lun_box box = {first->x, line->box.y0, last->x + last->advance, line->box.y1};
  box = lun_box_moved(box, job->origin.x, job->origin.y);
  piece.span = span;
  piece.end = last + 1;
  piece.transform = lun_compose(piece.transform, lun_transform_of_box(span->props, box));
  if (lun_property_set_has(&span->props->declared, LUN_P_color)) piece.color_box = box;
  (void)LUN_PUSH(&job->painter->tree->env->heap, text->pieces, piece);
  return piece;
}

lun_span_piece lun_span_piece_at(const lun_text_drawing *job, const lun_placed_line *line,
                                 const lun_placed_glyph *glyph) {
  lun_text_painter *text = job->painter->text;
  assert(text);
  while (text->pieces.count && text->pieces.items[text->pieces.count - 1].end <= glyph) text->pieces.count--;
  const lun_view *owner = glyph->run->owner;
  return piece_of(job, line, glyph, glyph->run->is_box ? lun_text_around(owner) : owner);
}
