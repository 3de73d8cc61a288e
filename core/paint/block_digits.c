#include "paint/block_digits.h"

// Whether it shows all the glyphs of one paragraph in their order, and nothing else.
static bool shows_just_its_glyphs(const lun_block *block) {
  const lun_text_style *style = block->text.style;
  if (block->text.runs.count > 1 || block->text.runs.items->style != style || !style->ink.is_bare)
    return false;
  if (block->paragraphs.count > 1 || block->is_cut || lun_is_made_to_fit(&style->lines)) return false;
  const lun_paragraph *paragraph = block->paragraphs.items;
  for (uint32_t i = 0; i < paragraph->lines.count; i++)
    if (paragraph->lines.items[i].has_hyphen) return false;
  return !paragraph->has_levels;
}

// False when out of memory.
static bool remember_line(const lun_text_drawing *job, lun_block *block, uint32_t index) {
  lun_tree *tree = job->painter->tree;
  lun_placed_line line = lun_place_line(tree->fonts, block, (lun_line_ref){.line = index}, false);
  lun_point start = lun_baseline_start(job, &line);
  for (uint32_t i = 0; i < line.count; i++) {
    const lun_placed_glyph *placed = &line.glyphs[i];
    if (placed->glyph.flags & LUN_GLYPH_BLANK) continue;
    lun_shown_glyph shown = {.origin = {start.x + placed->x * job->painter->scale, start.y},
                             .index = (uint16_t)(block->paragraphs.items->lines.items[index].start + i),
                             .id = placed->glyph.id};
    if (!LUN_PUSH(&tree->env->heap, block->shown_glyphs, shown)) return false;
  }
  return true;
}

void lun_remember_drawn_glyphs(const lun_text_drawing *job, uint32_t first) {
  lun_painter *painter = job->painter;
  lun_block *block = job->view->label->block;
  block->shown_glyphs.count = 0;
  if (!block->is_counter || !painter->text || !shows_just_its_glyphs(block)) return;
  bool ok = true;
  for (uint32_t i = 0; ok && i <= block->last.line; i++) ok = remember_line(job, block, i);
  bool has_all_quads =
      painter->quads.count - first == block->shown_glyphs.count * (uint32_t)painter->text->pen_count;
  if (!ok || !has_all_quads) block->shown_glyphs.count = 0;
}

bool lun_update_block_digits(lun_painter *painter, const lun_view *view) {
  const lun_block *block = view->label->block;
  uint32_t count = block && block->is_fitted ? block->shown_glyphs.count : 0;
  lun_text_painter *text = count ? lun_pens_for(painter, lun_label_style(view), 1, view) : NULL;
  if (!text) return false;
  const lun_paint_state *record = lun_paint_of(view);
  uint32_t text_quads = count * (uint32_t)text->pen_count;
  if (record->quad_count < text_quads) return false; // there was no memory to store them
  uint32_t first = record->first_quad + record->quad_count - text_quads;
  uint32_t node = lun_content_node(view);
  const lun_glyph *glyphs = block->paragraphs.items->glyphs.items;
  for (uint32_t i = 0; i < count; i++) {
    lun_shown_glyph *shown = &block->shown_glyphs.items[i];
    const lun_glyph *glyph = &glyphs[shown->index];
    if (glyph->id == shown->id) continue;
    shown->id = glyph->id;
    for (int coat = 0; coat < text->pen_count; coat++) {
      const lun_text_pen *pen = &text->pens[coat];
      uint32_t index = first + (uint32_t)coat * count + i;
      lun_quad *quad = lun_quad_at(&painter->list, index);
      lun_stream_mark(&painter->list.quads, index);
      if (!lun_glyph_quad(text, pen, lun_look_of(glyph), shown->origin, glyph->dx, glyph->dy, quad))
        return false;
      quad->node = node;
      quad->color |= pen->pen.color;
      painter->bytes += sizeof *quad;
    }
  }
  return !painter->glyphs.is_lacking;
}
