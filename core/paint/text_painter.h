// What the painter keeps for drawing text: a pen for each coat of the style that it last drew, since
// neighbouring labels mostly share one.
#pragma once

#include "paint/pen.h"

typedef struct lun_text_pen {
  lun_pen pen;
  lun_point offset;     // pixels
  float step;           // pixels between two phases
  uint64_t key;         // for all that its quads depend on
  uint32_t first_place; // in the table of ready quads
} lun_text_pen;

enum { LUN_READY_QUADS = 512 };

typedef struct lun_ready_key {
  uint64_t pen;   // 0 if there is no quad
  uint32_t glyph; // with its phase
} lun_ready_key;

// Backgrounds lie below the coats.
enum { LUN_BACKGROUND_LAYER, LUN_FIRST_COAT_LAYER, LUN_TEXT_LAYERS = LUN_FIRST_COAT_LAYER + LUN_COAT_COUNT };

typedef struct lun_text_painter {
  lun_text_pen pens[LUN_COAT_COUNT]; // back to front; none if the text is too small to see
  int pen_count;
  float zoom, scale;
  lun_quads layers[LUN_TEXT_LAYERS];       // of a block, until all its lines are drawn
  LUN_ARRAY(struct lun_span_piece) pieces; // see span_pieces.h
  lun_memo stand_ins;
  // The quads of recent glyphs, at the origin. Copying one is quicker than making it from the atlas.
  uint32_t atlas_epoch;
  lun_ready_key ready_keys[LUN_READY_QUADS];
  lun_quad ready_quads[LUN_READY_QUADS];
} lun_text_painter;

// NULL when out of memory.
static inline lun_text_painter *lun_open_text_painter(lun_painter *painter) {
  if (!painter->text) painter->text = lun_allocate(&painter->tree->env->heap, sizeof *painter->text);
  return painter->text;
}

lun_text_painter *lun_start_pens(lun_painter *painter, const lun_text_style *style, float scale,
                                 const lun_view *owner);

// NULL when out of memory. `scale` is how much the text was shrunk. `owner` is blamed for an outline or a
// blur that is too wide.
static inline lun_text_painter *lun_pens_for(lun_painter *painter, const lun_text_style *style, float scale,
                                             const lun_view *owner) {
  lun_text_painter *text = painter->text;
  bool is_ready = style == painter->pen_style && text->zoom == painter->zoom && text->scale == scale;
  return is_ready ? text : lun_start_pens(painter, style, scale, owner);
}

void lun_text_painter_free(lun_painter *painter);

// False if there is nothing to draw.
bool lun_make_ready_quad(lun_text_painter *text, const lun_text_pen *coat, uint32_t place, uint32_t glyph);

// Writes the quad of a glyph, with no node, and with a colour that the pen's must be added to. `origin` is
// its place on the baseline, in pixels, and `dx` and `dy` are its own offsets. False if there is nothing to
// draw.
static inline bool lun_glyph_quad(lun_text_painter *text, const lun_text_pen *coat, uint32_t look,
                                  lun_point origin, int dx, int dy, lun_quad *quad) {
  const lun_pen *pen = &coat->pen;
  float x = origin.x + coat->offset.x;
  float y = origin.y + coat->offset.y;
  if (dx | dy) {
    x += (float)dx * pen->em / LUN_OFFSET_UNITS;
    if (dy) y -= lun_round((float)dy * pen->em / LUN_OFFSET_UNITS);
  }
  int steps = lun_pen_steps(pen, x);
  unsigned phase = (unsigned)steps % LUN_PHASES;
  uint32_t glyph = look * LUN_PHASES + phase;
  uint32_t place = (coat->first_place + glyph) % LUN_READY_QUADS;
  const lun_ready_key *key = &text->ready_keys[place];
  bool is_ready = key->glyph == glyph && key->pen == coat->key;
  if (!is_ready && !lun_make_ready_quad(text, coat, place, glyph)) return false;
  *quad = text->ready_quads[place];
  quad->rect = lun_box_moved(quad->rect, (float)(steps - (int)phase) * coat->step, y);
  return true;
}
