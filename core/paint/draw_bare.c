// Bare labels, which are most of them, and change the most. Their quads are all the glyphs in one coat, then
// all of them in the next, so each glyph's quads can be found again.
#include "paint/draw_text.h"

#include "layout/geometry.h"
#include "paint/block_digits.h"

typedef struct drawing {
  lun_text_painter *text; // NULL when out of memory
  lun_point origin;       // of the baseline, in pixels
  float scale;
  uint32_t node;
} drawing;

static inline drawing start(lun_painter *painter, const lun_view *view) {
  return (drawing){.text = lun_pens_for(painter, lun_label_style(view), 1, view),
                   .origin = view->label->line.origin,
                   .scale = painter->scale,
                   .node = lun_content_node(view)};
}

static inline bool make_quad(const drawing *job, const lun_text_pen *coat, const lun_bare_glyph *glyph,
                             lun_quad *quad) {
  lun_point origin = {job->origin.x + glyph->x * job->scale, job->origin.y};
  if (!lun_glyph_quad(job->text, coat, glyph->look, origin, glyph->dx, glyph->dy, quad)) return false;
  quad->node = job->node;
  quad->color |= coat->pen.color;
  return true;
}

void lun_draw_bare(lun_painter *painter, const lun_view *view, lun_box box) {
  lun_bare_line *line = &view->label->line;
  lun_cost_count(&painter->tree->cost, line->count / LUN_TEXT_BYTES_A_UNIT);
  line->stale = 0;
  line->has_all_quads = false;
  box = lun_bare_line_box(view, box);
  line->origin.x = box.x0 * painter->scale;
  line->origin.y = lun_round((box.y0 + lun_label_style(view)->lines.baseline) * painter->scale);
  const drawing job = start(painter, view);
  if (!job.text || !line->count) return;
  uint32_t most = painter->quads.count + line->count * (uint32_t)job.text->pen_count;
  if (!LUN_RESERVE(&painter->tree->env->heap, painter->quads, most)) return;
  lun_quad *quad = painter->quads.items + painter->quads.count;
  const lun_bare_glyph *end = line->glyphs + line->count;
  for (int i = 0; i < job.text->pen_count; i++)
    for (const lun_bare_glyph *glyph = line->glyphs; glyph < end; glyph++)
      if (make_quad(&job, &job.text->pens[i], glyph, quad)) quad++;
  painter->quads.count = (uint32_t)(quad - painter->quads.items);
  line->has_all_quads = painter->quads.count == most;
}

bool lun_update_glyphs(lun_painter *painter, const lun_view *view) {
  if (view->label->width < 0) return lun_update_block_digits(painter, view);
  lun_bare_line *line = &view->label->line;
  if (!line->has_all_quads || line->count > LUN_MOST_STALE_GLYPHS) return false;
  const drawing job = start(painter, view);
  if (!job.text) return false;
  const lun_paint_state *record = lun_paint_of(view);
  uint32_t text_quads = line->count * (uint32_t)job.text->pen_count;
  if (record->quad_count < text_quads) return false; // there was no memory to store them
  uint32_t stale = line->stale & (uint32_t)(((uint64_t)1 << line->count) - 1);
  uint32_t first = record->first_quad + record->quad_count - text_quads;
  for (int i = 0; i < job.text->pen_count; i++) {
    lun_stream_mark_some(&painter->list.quads, first, stale);
    lun_quad *quads = lun_quad_at(&painter->list, first);
    for (uint32_t left = stale; left; left &= left - 1) {
      unsigned index = lun_lowest_bit(left);
      if (!make_quad(&job, &job.text->pens[i], &line->glyphs[index], &quads[index])) return false;
      painter->bytes += sizeof *quads;
    }
    first += line->count;
  }
  line->stale = 0;
  return !painter->glyphs.is_lacking;
}
