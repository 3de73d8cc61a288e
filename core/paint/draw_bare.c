// Bare labels, which are most of them, and change the most. Each character is a copy of a ready-made quad.
#include "paint/draw_text.h"

#include "paint/pen.h"
#include "text/ascii.h"

// The quads of one face at one size, each made when it is first needed.
typedef struct lun_type_case {
  lun_pen pen;
  uint64_t face_key;
  uint32_t epoch; // of the atlas
  bool is_made[LUN_ASCII_COUNT][LUN_PHASES];
  lun_quad quads[LUN_ASCII_COUNT][LUN_PHASES]; // at the origin; no shape if there is nothing to draw
} lun_type_case;

void lun_type_cases_free(lun_painter *painter) {
  for (int i = 0; i < LUN_TYPE_CASES; i++)
    lun_free(&painter->tree->env->heap, painter->cases[i], sizeof(lun_type_case));
}

// Brings the case to the front. When there is none, the one that was used longest ago is emptied.
static lun_type_case *case_for(lun_painter *painter, const lun_text_style *style) {
  lun_pen pen;
  if (!lun_pen_start(&pen, painter, 0, style, 1, LUN_COAT_FILL)) return NULL;
  pen.color = 0;
  const lun_font_style *font = &style->font;
  uint64_t face_key =
      lun_glyph_key(font->face->index, 0, lun_choice_flags((lun_choice){NULL, font->thickens, font->slants}));
  lun_type_case **cases = painter->cases, *found;
  int at = 0;
  bool matches = false;
  for (; (found = cases[at]); at++) {
    matches = found->face_key == face_key && found->pen.key == pen.key && found->pen.stretch == pen.stretch &&
              found->pen.em == pen.em && found->epoch == painter->list.atlas.epoch;
    if (matches || at == LUN_TYPE_CASES - 1) break;
  }
  if (!found && !(found = lun_reallocate(&painter->tree->env->heap, NULL, 0, sizeof *found))) return NULL;
  if (!matches) {
    found->pen = pen;
    found->face_key = face_key;
    found->epoch = painter->list.atlas.epoch;
    memset(found->is_made, 0, sizeof found->is_made);
  }
  for (; at; at--) cases[at] = cases[at - 1];
  painter->cased_style = style;
  painter->cased_zoom = painter->zoom;
  return cases[0] = found;
}

__attribute__((cold)) static void make_quad(lun_type_case *type, const lun_face *face, unsigned character,
                                            unsigned phase) {
  lun_quad *quad = &type->quads[character][phase];
  uint64_t glyph = type->face_key | lun_glyph_key(0, face->ascii->glyphs[character], 0);
  type->is_made[character][phase] = true;
  if (!lun_pen_quad(&type->pen, glyph, (int)phase, 0, quad)) *quad = (lun_quad){0};
}

void lun_draw_bare(lun_painter *painter, const lun_view *view, lun_box box) {
  const lun_text_style *style = lun_label_style(view);
  lun_type_case *type = style == painter->cased_style && painter->zoom == painter->cased_zoom
                            ? painter->cases[0]
                            : case_for(painter, style);
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(view->label->text, buffer, &size);
  if (!type || !LUN_RESERVE(&painter->tree->env->heap, painter->quads, painter->quads.count + size)) return;
  const lun_face *face = style->font.face;
  const lun_pen pen = type->pen; // a copy, which the writes below cannot alias
  float top = box.y0 + lun_text_top(&style->lines, style->lines.height, box.y1 - box.y0),
        baseline = lun_round((top + style->lines.baseline) * painter->scale),
        x = (box.x0 + (box.x1 - box.x0 - view->label->width) * lun_left_share(style->lines.align, false)) *
            painter->scale;
  uint32_t node = lun_content_node(view);
  lun_color color = style->ink.color;
  lun_quad *quad = painter->quads.items + painter->quads.count;
  const lun_ascii_table *table = face->ascii;
  const float step = pen.stretch / LUN_PHASES;
  for (unsigned at = 0, character = lun_ascii_at(text, size, 0), next; at < size; character = next) {
    int steps = lun_pen_steps(&pen, x);
    unsigned phase = (unsigned)steps % LUN_PHASES;
    next = lun_ascii_at(text, size, ++at);
    x += table->advances[character][next] * pen.em;
    if (!type->is_made[character][phase]) make_quad(type, face, character, phase);
    const lun_quad *made = &type->quads[character][phase];
    *quad = *made;
    quad->rect = lun_box_moved(made->rect, (float)(steps - (int)phase) * step, baseline);
    quad->node = node;
    quad->color = made->color | color;
    quad += made->shape != 0;
  }
  painter->quads.count = (uint32_t)(quad - painter->quads.items);
}
