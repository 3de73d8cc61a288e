#include "paint/text_painter.h"

#include "paint/span_pieces.h"
#include "view/caps.h"

lun_text_painter *lun_start_pens(lun_painter *painter, const lun_text_style *style, float scale,
                                 const lun_view *owner) {
  lun_text_painter *text = lun_open_text_painter(painter);
  if (!text) return NULL;
  painter->pen_style = style;
  text->zoom = painter->zoom;
  text->scale = scale;
  text->pen_count = 0;
  if (text->atlas_epoch != painter->list.atlas.epoch) memset(text->ready_keys, 0, sizeof text->ready_keys);
  text->atlas_epoch = painter->list.atlas.epoch;
  for (lun_coat coat = style->ink.is_plain ? LUN_COAT_FILL : 0; coat < LUN_COAT_COUNT; coat++) {
    lun_text_pen *made = &text->pens[text->pen_count];
    if (!lun_has_coat(&style->ink, coat) || !lun_pen_start(&made->pen, painter, style, scale, coat)) continue;
    text->pen_count++;
    uint32_t stretch;
    memcpy(&stretch, &made->pen.stretch, sizeof stretch);
    made->key = lun_mix(lun_mix(0, made->pen.key), (uint64_t)made->pen.letter << 32 | stretch) | 1;
    made->first_place = (uint32_t)(made->key >> 32);
    made->step = made->pen.stretch / LUN_PHASES;
    made->offset = (lun_point){0, 0};
    if (coat == LUN_COAT_SHADOW)
      made->offset = (lun_point){lun_round(style->ink.shadow.x * scale * painter->scale),
                                 lun_round(style->ink.shadow.y * scale * painter->scale)};
    if (made->pen.has_capped_outline) lun_report_cap(painter->tree, owner, LUN_CAPPED_OUTLINE);
    if (made->pen.has_capped_blur) lun_report_cap(painter->tree, owner, LUN_CAPPED_BLUR);
  }
  return text;
}

// Returns whether the atlas has every coat of the glyph, or never will.
static bool order_coats(lun_text_painter *text, uint32_t glyph) {
  lun_glyph_order orders[LUN_COAT_COUNT];
  int count = 0;
  for (int i = 0; i < text->pen_count; i++)
    if (lun_pen_lacks(&text->pens[i].pen, glyph, &orders[count])) count++;
  return count == 0 || lun_glyph_queue_order(&text->pens->pen.painter->glyphs, orders, count);
}

bool lun_make_ready_quad(lun_text_painter *text, const lun_text_pen *coat, uint32_t place, uint32_t glyph) {
  const lun_pen *pen = &coat->pen;
  lun_quad *quad = &text->ready_quads[place];
  text->ready_keys[place].pen = 0;
  lun_atlas *atlas = &pen->painter->list.atlas;
  lun_atlas_key key = {pen->key, glyph};
  lun_atlas_entry *entry = lun_atlas_find(atlas, key);
  if (!entry || !entry->has_been_shown) {
    if (!order_coats(text, glyph)) return lun_pen_stand_in_quad(pen, glyph, &text->stand_ins, quad);
    entry = lun_atlas_find(atlas, key);
    if (!entry) return false;
    if (entry->width) lun_pen_offer_stand_in(pen, glyph, &text->stand_ins);
    entry->has_been_shown = true;
  }
  if (!lun_pen_quad(pen, entry, quad)) return false;
  if (lun_shortcut_take(&pen->painter->tree->shortcuts, LUN_SHORTCUT_READY_QUADS))
    text->ready_keys[place] = (lun_ready_key){.pen = coat->key, .glyph = glyph};
  return true;
}

void lun_text_painter_free(lun_painter *painter) {
  lun_heap *heap = &painter->tree->env->heap;
  LUN_ARRAY_FREE(heap, painter->moving_texts);
  if (!painter->text) return;
  LUN_ARRAY_FREE(heap, painter->text->pieces);
  for (int i = 0; i < LUN_TEXT_LAYERS; i++) LUN_ARRAY_FREE(heap, painter->text->layers[i]);
  lun_memo_free(heap, &painter->text->stand_ins);
  lun_free(heap, painter->text, sizeof *painter->text);
}
