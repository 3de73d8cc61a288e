#include "paint/draw_text.h"

#include "label/selection.h"
#include "layout/geometry.h"
#include "paint/draw_marking.h"

enum { ALWAYS_WHOLE = 1000 }; // bytes
static const float DRAWN_AHEAD = 400;

// Neighbours on a line that share a run.
typedef struct stretch {
  const lun_placed_glyph *first, *end;
  const lun_placed_line *line;
  float opacity;
  bool has_layers;
} stretch;

// Each layer covers those below it on all the lines, so that no outline covers a letter. Text with only a
// fill needs no layers.
static lun_quads *layer_of(const lun_text_drawing *job, const stretch *part, int layer) {
  return part->has_layers ? &job->painter->text->layers[layer] : &job->painter->quads;
}

static void add_bar(const lun_text_drawing *job, lun_quads *quads, lun_box rect, lun_color color,
                    float radius) {
  float scale = job->painter->scale;
  rect = lun_box_scaled(lun_box_moved(rect, job->origin.x, job->origin.y), scale);
  rect = (lun_box){lun_round(rect.x0), lun_round(rect.y0), lun_round(rect.x1), lun_round(rect.y1)};
  rect.x1 = lun_max(rect.x1, rect.x0 + 1);
  rect.y1 = lun_max(rect.y1, rect.y0 + 1);
  uint16_t corner = lun_subpixels(radius * scale);
  lun_quad bar = {.rect = rect,
                  .node = job->node,
                  .shape = LUN_QUAD_BOX,
                  .color = color,
                  .radii = {corner, corner, corner, corner}};
  (void)LUN_PUSH(&job->painter->tree->env->heap, *quads, bar);
}

void lun_draw_bar(const lun_text_drawing *job, lun_box rect, lun_color color, float radius) {
  add_bar(job, &job->painter->quads, rect, color, radius);
}

static void draw_rule(const lun_text_drawing *job, const stretch *part, bool strike, lun_coat coat) {
  const lun_text_style *style = part->first->run->style;
  const lun_text_paint *ink = &style->ink;
  const lun_text_decoration *rule = strike ? &ink->strike : &ink->underline;
  if (!rule->is_on || (coat == LUN_COAT_OUTLINE && ink->outline.is_hollow)) return;
  float below;
  float thickness;
  float scale = job->block->scale;
  float em = style->font.size * scale;
  float pixel = 1 / job->painter->scale;
  lun_face_decoration(style->font.face, strike, &below, &thickness);
  thickness =
      lun_max(lun_round((rule->thickness > 0 ? rule->thickness * scale : thickness * em) / pixel), 1) * pixel;
  float top = part->line->baseline + lun_round((below * em - thickness / 2) / pixel) * pixel;
  float grown = coat == LUN_COAT_FILL || ink->outline.is_hollow ? 0 : ink->outline.width * scale;
  float ends = ink->outline.cap == LUN_CAP_BUTT ? 0 : grown;
  lun_box rect = {part->first->x - ends, top - grown, part->end[-1].x + part->end[-1].advance + ends,
                  top + thickness + grown};
  if (coat == LUN_COAT_SHADOW) rect = lun_box_moved(rect, ink->shadow.x * scale, ink->shadow.y * scale);
  lun_color color = rule->color;
  if (coat == LUN_COAT_OUTLINE) color = ink->outline.color;
  if (coat == LUN_COAT_SHADOW) color = ink->shadow.color;
  // A blur spreads a thin bar's shadow out.
  float strength =
      coat == LUN_COAT_SHADOW ? (rect.y1 - rect.y0) / (rect.y1 - rect.y0 + ink->shadow.blur * scale) : 1;
  add_bar(job, layer_of(job, part, LUN_FIRST_COAT_LAYER + (int)coat), rect,
          lun_faded(color, part->opacity * strength),
          ink->outline.cap == LUN_CAP_ROUND && grown > 0 ? grown + thickness / 2 : 0);
}

static void draw_glyphs(const lun_text_drawing *job, const stretch *part, const lun_text_pen *coat) {
  lun_quads *quads = layer_of(job, part, LUN_FIRST_COAT_LAYER + (int)coat->pen.coat);
  if (!LUN_RESERVE(&job->painter->tree->env->heap, *quads, quads->count + (size_t)(part->end - part->first)))
    return;
  float scale = job->painter->scale;
  float left = job->origin.x * scale;
  float baseline = lun_round((job->origin.y + part->line->baseline) * scale);
  lun_color own = lun_faded(coat->pen.color, part->opacity);
  uint32_t recolored = coat->pen.coat == LUN_COAT_FILL ? job->recolored.caret - job->recolored.anchor : 0;
  lun_text_painter *text = job->painter->text;
  lun_quad *quad = quads->items + quads->count;
  for (const lun_placed_glyph *placed = part->first; placed < part->end; placed++) {
    const lun_glyph *glyph = &placed->glyph;
    if (glyph->flags & LUN_GLYPH_BLANK) continue;
    lun_point origin = {left + placed->x * scale, baseline};
    if (!lun_glyph_quad(text, coat, lun_look_of(glyph), origin, glyph->dx, glyph->dy, quad)) continue;
    quad->node = job->node;
    quad->color |= placed->start - job->recolored.anchor < recolored ? job->color : own;
    quad++;
  }
  quads->count = (uint32_t)(quad - quads->items);
}

static void draw_rules(const lun_text_drawing *job, const stretch *part, bool strike) {
  for (lun_coat coat = 0; coat < LUN_COAT_COUNT; coat++)
    if (coat == LUN_COAT_FILL || lun_has_coat(&part->first->run->style->ink, coat))
      draw_rule(job, part, strike, coat);
}

static void draw_background(const lun_text_drawing *job, const stretch *part) {
  const lun_text_style *style = part->first->run->style;
  float top = part->line->baseline - style->lines.baseline * job->block->scale;
  lun_box rect = {part->first->x, top, part->end[-1].x + part->end[-1].advance,
                  top + style->lines.height * job->block->scale};
  add_bar(job, layer_of(job, part, LUN_BACKGROUND_LAYER), rect,
          lun_faded(style->ink.background, part->opacity), 0);
}

static void draw_stretch(const lun_text_drawing *job, const stretch *part) {
  const lun_text_run *run = part->first->run;
  const lun_text_painter *text = lun_pens_for(job->painter, run->style, job->block->scale, run->owner);
  if (!text) return;
  if (lun_alpha(run->style->ink.background)) draw_background(job, part);
  if (run->style->ink.underline.is_on) draw_rules(job, part, false);
  for (int i = 0; i < text->pen_count; i++) draw_glyphs(job, part, &text->pens[i]);
  if (run->style->ink.strike.is_on) draw_rules(job, part, true);
}

static float opacity_at(const lun_revealed *revealed, const lun_placed_glyph *glyph) {
  if (glyph->start < revealed->whole) return 1;
  return glyph->start < revealed->fading ? revealed->opacity : 0;
}

static void draw_line(const lun_text_drawing *job, const lun_placed_line *line, bool has_layers) {
  const lun_placed_glyph *first = line->glyphs;
  const lun_placed_glyph *end = first + line->count;
  while (first < end && first->x + first->advance < job->visible.x0) first++;
  while (first < end && end[-1].x > job->visible.x1) end--;
  bool is_whole = line->end < job->revealed.whole;
  for (stretch part = {.first = first, .end = first, .line = line, .has_layers = has_layers};
       part.first < end; part.first = part.end) {
    part.opacity = opacity_at(&job->revealed, part.first);
    while (part.end < end && part.end->run == part.first->run &&
           (is_whole || opacity_at(&job->revealed, part.end) == part.opacity))
      part.end++;
    if (part.opacity > 0) draw_stretch(job, &part);
  }
}

static void join_layers(lun_painter *painter) {
  for (int i = 0; painter->text && i < LUN_TEXT_LAYERS; i++) {
    lun_quads *layer = &painter->text->layers[i];
    if (layer->count &&
        LUN_RESERVE(&painter->tree->env->heap, painter->quads, (size_t)painter->quads.count + layer->count)) {
      memcpy(painter->quads.items + painter->quads.count, layer->items, layer->count * sizeof(lun_quad));
      painter->quads.count += layer->count;
    }
    layer->count = 0;
  }
}

void lun_draw_lines(const lun_text_drawing *job) {
  const lun_block *block = job->block;
  bool has_layers = false;
  for (uint32_t i = 0; i < block->text.runs.count; i++)
    has_layers |= !block->text.runs.items[i].style->ink.is_plain;
  lun_line_ref ref = lun_block_line_near(block, job->visible.y0);
  lun_placed_line line;
  do {
    line = lun_place_line(job->painter->tree->fonts, block, ref, false);
    draw_line(job, &line, has_layers);
  } while (line.box.y1 < job->visible.y1 && line.end < job->revealed.fading &&
           lun_block_step(block, &ref, true));
  if (has_layers) join_layers(job->painter);
}

static void mark_selection(lun_text_drawing *job, const lun_view *view) {
  lun_selection selection = lun_text_selection_of(job->painter->tree, view, job->block);
  lun_selection range = {lun_selection_start(selection), lun_selection_end(selection)};
  lun_mark_range(job, (lun_marking){.range = range, .color = view->props->selection_color});
  job->color = view->props->selection_text_color;
  if (lun_alpha(job->color)) job->recolored = range;
}

static void draw_block(lun_painter *painter, lun_view *view, lun_box box) {
  const lun_block *block = lun_fitted_text(painter->tree, view);
  if (!block) return;
  lun_box visible = LUN_ENDLESS_BOX;
  if (block->text.bytes.count > ALWAYS_WHOLE) visible = lun_box_grown(painter->visible, DRAWN_AHEAD);
  view->label->block->drawn = visible;
  lun_text_drawing job = {.painter = painter,
                          .block = block,
                          .node = lun_content_node(view),
                          .origin = {box.x0, box.y0},
                          .visible =
                              lun_box_grown(lun_box_moved(visible, -box.x0, -box.y0), lun_block_reach(block)),
                          .revealed = lun_label_revealed(painter->tree, view, block)};
  if (view->props->selectable) mark_selection(&job, view);
  lun_draw_lines(&job);
}

void lun_draw_text(lun_painter *painter, lun_view *view) {
  lun_box box = lun_content_box(view);
  if (lun_label_is_bare(painter->tree, view, box.x1 - box.x0))
    lun_draw_bare(painter, view, box);
  else
    draw_block(painter, view, box);
}
