#include "paint/draw_text.h"

#include "label/selection.h"
#include "layout/geometry.h"
#include "paint/block_digits.h"
#include "paint/draw_marking.h"
#include "paint/extension.h"
#include "paint/gradient.h"
#include "paint/moving_letters.h"
#include "paint/span_pieces.h"
#include "view/restyle.h"

enum { ALWAYS_WHOLE = 1000 }; // bytes
static const float DRAWN_AHEAD = 400;

// Neighbours on a line that share a run.
typedef struct stretch {
  const lun_placed_glyph *first, *end;
  const lun_placed_line *line;
  float opacity;
  bool has_layers;
  uint32_t node;
  const lun_quad *gradient; // the extension for what has the text's own colour; or NULL
} stretch;

// Each layer covers those below it on all the lines, so that no outline covers a letter. Text with only a
// fill needs no layers.
static lun_quads *layer_of(const lun_text_drawing *job, const stretch *part, int layer) {
  return part->has_layers ? &job->painter->text->layers[layer] : &job->painter->quads;
}

static lun_quad bar_quad(const lun_text_drawing *job, lun_box rect, lun_color color, float radius) {
  float scale = job->painter->scale;
  rect = lun_box_scaled(lun_box_moved(rect, job->origin.x, job->origin.y), scale);
  rect = (lun_box){lun_round(rect.x0), lun_round(rect.y0), lun_round(rect.x1), lun_round(rect.y1)};
  rect.x1 = lun_max(rect.x1, rect.x0 + 1);
  rect.y1 = lun_max(rect.y1, rect.y0 + 1);
  uint16_t corner = lun_subpixels(radius * scale);
  return (lun_quad){.rect = rect,
                    .node = job->node,
                    .shape = LUN_QUAD_BOX,
                    .color = color,
                    .radii = {corner, corner, corner, corner}};
}

void lun_draw_bar(const lun_text_drawing *job, lun_box rect, lun_color color, float radius) {
  lun_emit(job->painter, bar_quad(job, rect, color, radius));
}

static void add_bar(const lun_text_drawing *job, const stretch *part, int layer, lun_quad bar,
                    const lun_quad *gradient) {
  lun_quads *quads = layer_of(job, part, layer);
  if (!LUN_RESERVE(&job->painter->tree->env->heap, *quads, quads->count + 2)) return;
  bar.node = part->node;
  quads->items[quads->count] = bar;
  if (gradient) lun_extend_quad(&quads->items[quads->count], gradient);
  quads->count += gradient ? 2 : 1;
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
  float radius = ink->outline.cap == LUN_CAP_ROUND && grown > 0 ? grown + thickness / 2 : 0;
  add_bar(job, part, LUN_FIRST_COAT_LAYER + (int)coat,
          bar_quad(job, rect, lun_faded(color, part->opacity * strength), radius),
          coat == LUN_COAT_FILL && !rule->has_color ? part->gradient : NULL);
}

static bool has_text_color(const lun_text_paint *ink, lun_coat coat) {
  if (coat == LUN_COAT_OUTLINE) return ink->outline.is_hollow && !ink->outline.has_color;
  return coat == LUN_COAT_FILL;
}

// It is compiled twice, since most text has no gradient, no moving letters and no selection.
static LUN_ALWAYS_INLINE lun_quad *put_glyphs(const lun_text_drawing *job, const stretch *part,
                                              const lun_text_pen *coat, const lun_quad *gradient,
                                              uint32_t recolored, bool is_moving, lun_quad *quad) {
  const float scale = job->painter->scale;
  const lun_point start = lun_baseline_start(job, part->line);
  const lun_color own = lun_faded(coat->pen.color, part->opacity);
  const uint32_t node = part->node;
  lun_text_painter *text = job->painter->text;
  lun_letter_mover mover = {
      .painter = job->painter, .block = job->block, .line = part->line, .style = part->first->run->style};
  for (const lun_placed_glyph *placed = part->first, *end = part->end; placed < end; placed++) {
    const lun_glyph *glyph = &placed->glyph;
    lun_point origin = {start.x + placed->x * scale, start.y};
    if (is_moving) {
      lun_point offset = lun_letter_offset(&mover, placed);
      origin = (lun_point){origin.x + offset.x, origin.y + offset.y};
    }
    if (glyph->flags & LUN_GLYPH_BLANK) continue;
    if (!lun_glyph_quad(text, coat, lun_look_of(glyph), origin, glyph->dx, glyph->dy, quad)) continue;
    bool is_emoji = quad->color != 0;
    bool is_recolored = placed->start - job->recolored.anchor < recolored;
    quad->node = node;
    quad->color |= is_recolored ? job->color : own;
    if (gradient && !is_emoji && !is_recolored) lun_extend_quad(quad++, gradient);
    quad++;
  }
  return quad;
}

static void draw_glyphs(const lun_text_drawing *job, const stretch *part, const lun_text_pen *coat) {
  const lun_text_paint *ink = &part->first->run->style->ink;
  const lun_quad *gradient = has_text_color(ink, coat->pen.coat) ? part->gradient : NULL;
  lun_quads *quads = layer_of(job, part, LUN_FIRST_COAT_LAYER + (int)coat->pen.coat);
  size_t most = (size_t)(part->end - part->first) * (gradient ? 2 : 1);
  if (!LUN_RESERVE(&job->painter->tree->env->heap, *quads, quads->count + most)) return;
  uint32_t recolored = coat->pen.coat == LUN_COAT_FILL ? job->recolored.caret - job->recolored.anchor : 0;
  lun_quad *first = quads->items + quads->count;
  lun_quad *end = gradient || recolored || ink->is_moving
                      ? put_glyphs(job, part, coat, gradient, recolored, ink->is_moving, first)
                      : put_glyphs(job, part, coat, NULL, 0, false, first);
  quads->count += (uint32_t)(end - first);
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
  lun_color color = lun_faded(style->ink.background, part->opacity);
  add_bar(job, part, LUN_BACKGROUND_LAYER, bar_quad(job, rect, color, 0), NULL);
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

// Glyphs that a span enlarges are rasterised larger, in the same steps as those of a scaled view.
static float zoom_of(lun_transform transform) {
  enum { MOST_STEPS = 12 };
  float scale[] = {hypotf(transform.a, transform.b), hypotf(transform.c, transform.d)};
  return exp2f(lun_clamp((float)lun_zoom_steps_of(scale), -MOST_STEPS, MOST_STEPS) / 2);
}

// One that has a gradient, a transform or moving letters.
static LUN_NOINLINE void draw_stretch_with_effects(const lun_text_drawing *job, stretch part) {
  lun_painter *painter = job->painter;
  const lun_text_run *run = part.first->run;
  const lun_text_paint *ink = &run->style->ink;
  if (!lun_open_text_painter(painter)) return;
  lun_span_piece piece = lun_span_piece_at(job, part.line, part.first);
  const lun_string *gradient = lun_inherit(painter->tree, piece.span, LUN_P_color)->color.gradient;
  lun_box color_box = lun_box_scaled(piece.color_box, painter->scale);
  lun_quad extension;
  if (gradient && lun_gradient_extension(painter, color_box, gradient, &extension))
    part.gradient = &extension;
  // A letter that kept to whole pixels would move in jerks.
  bool is_smooth = ink->is_moving && !ink->is_crisp;
  if (is_smooth || ink->is_transformed)
    part.node = lun_records_add_node(painter, job->view, piece.transform, is_smooth);
  if (ink->is_moving) lun_note_moving_text(painter, job->view);
  float zoom = painter->zoom;
  painter->zoom *= zoom_of(piece.transform);
  draw_stretch(job, &part);
  painter->zoom = zoom;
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
  lun_forget_span_pieces(job->painter);
  for (stretch part =
           {.first = first, .end = first, .line = line, .has_layers = has_layers, .node = job->node};
       part.first < end; part.first = part.end) {
    part.opacity = opacity_at(&job->revealed, part.first);
    if (is_whole && job->block->text.is_uniform) part.end = end;
    while (part.end < end && part.end->run == part.first->run &&
           (is_whole || opacity_at(&job->revealed, part.end) == part.opacity))
      part.end++;
    if (part.opacity <= 0) continue;
    const lun_text_paint *ink = &part.first->run->style->ink;
    if (ink->has_gradient || ink->is_transformed || ink->is_moving)
      draw_stretch_with_effects(job, part);
    else
      draw_stretch(job, &part);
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
  view->label->line.has_all_quads = false;
  const lun_block *block = lun_fitted_text(painter->tree, view);
  if (!block) return;
  lun_box visible = LUN_ENDLESS_BOX;
  if (block->text.bytes.count > ALWAYS_WHOLE) visible = lun_box_grown(painter->visible, DRAWN_AHEAD);
  view->label->block->drawn = visible;
  lun_text_drawing job = {.painter = painter,
                          .view = view,
                          .block = block,
                          .node = lun_content_node(view),
                          .origin = {box.x0, box.y0},
                          .visible =
                              lun_box_grown(lun_box_moved(visible, -box.x0, -box.y0), lun_block_reach(block)),
                          .revealed = lun_label_revealed(painter->tree, view, block)};
  if (view->props->selectable) mark_selection(&job, view);
  uint32_t first = painter->quads.count;
  lun_draw_lines(&job);
  lun_remember_drawn_glyphs(&job, first);
}

void lun_draw_text(lun_painter *painter, lun_view *view) {
  lun_box box = lun_content_box(view);
  if (lun_label_is_bare(painter->tree, view, box.x1 - box.x0))
    lun_draw_bare(painter, view, box);
  else
    draw_block(painter, view, box);
}
