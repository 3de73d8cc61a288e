// Glyphs, and an edit's selection and caret.
#include "paint/brush.h"

#include "layout/geometry.h"
#include "text/caret.h"
#include "view/label.h"

// Small glyphs are drawn at several positions within a pixel, which keeps their spacing even.
enum { PHASES = 4, PHASED_BELOW = 40, LARGEST_RASTER = 512, SIZE_STEPS = 16 };

typedef struct typesetter {
  lun_painter *painter;
  const lun_label *label;
  uint32_t node;
  lun_color color;
  float em, raster_size; // pixels
  float steps_a_pixel;
  float stretch; // of a glyph that is rasterised at another size than it is laid out
  uint64_t style_key;
} typesetter;

static const lun_atlas_entry *rasterise(const typesetter *pen, const lun_glyph *glyph, unsigned phase,
                                        lun_atlas_key key) {
  lun_fonts *fonts = pen->painter->tree->fonts;
  lun_atlas *atlas = &pen->painter->list.atlas;
  lun_glyph_request request = {glyph->id, pen->raster_size, (float)phase / PHASES, pen->label->bold,
                               pen->label->italic};
  lun_glyph_bitmap drawn;
  if (!lun_face_draw(fonts, fonts->faces.items[glyph->face], request, &drawn) || drawn.width <= 0 ||
      drawn.height <= 0 || drawn.width > 4 * LARGEST_RASTER || drawn.height > 4 * LARGEST_RASTER)
    return lun_atlas_add(atlas, key, NULL);
  lun_bitmap *bitmap = lun_bitmap_create(atlas->heap, drawn.width, drawn.height);
  if (!bitmap) return NULL;
  for (ptrdiff_t y = 0; y < drawn.height; y++)
    for (ptrdiff_t x = 0; x < drawn.width; x++)
      bitmap->pixels[y * drawn.width + x] = drawn.coverage[y * drawn.stride + x] * 0x01010101U;
  lun_atlas_entry *entry = lun_atlas_add(atlas, key, bitmap);
  if (entry) entry->left = (int16_t)drawn.left, entry->top = (int16_t)drawn.top;
  return entry;
}

static void draw_glyph(const typesetter *pen, const lun_glyph *glyph, float x, float baseline) {
  if (glyph->dx | glyph->dy) {
    x += (float)glyph->dx * pen->em / LUN_OFFSET_UNITS;
    baseline -= lun_round((float)glyph->dy * pen->em / LUN_OFFSET_UNITS);
  }
  float stretch = pen->stretch;
  int steps = (int)lun_floor(lun_clamp(x * pen->steps_a_pixel + 0.5F, -1e9F, 1e9F));
  if (pen->raster_size >= PHASED_BELOW) steps = (steps + PHASES / 2) & -PHASES;
  unsigned phase = (unsigned)steps % PHASES;
  float whole = (float)(steps - (int)phase) * (stretch / PHASES);
  lun_atlas_key key = {pen->style_key, (uint64_t)glyph->face << 32 | (uint64_t)glyph->id << 8 | phase};
  const lun_atlas_entry *entry = lun_atlas_find(&pen->painter->list.atlas, key);
  if ((!entry && !(entry = rasterise(pen, glyph, phase, key))) || !entry->width) return;
  float left = whole + (float)entry->left * stretch, top = baseline - (float)entry->top * stretch;
  lun_quad *quad = &pen->painter->quads.items[pen->painter->quads.count++];
  *quad = (lun_quad){
      .rect = {left, top, left + (float)entry->width * stretch, top + (float)entry->height * stretch},
      .node = pen->node,
      .shape = LUN_QUAD_GLYPH,
      .color = pen->color,
      .params = {0, 0, 1, 1}};
  lun_quad_sample(quad, entry);
}

static void draw_line(const typesetter *pen, lun_line line, float x, float baseline) {
  lun_painter *painter = pen->painter;
  lun_heap *heap = &painter->tree->env->heap;
  const lun_paragraph *paragraph = &pen->label->paragraph;
  const uint32_t *order =
      paragraph->has_rtl ? lun_line_order(heap, paragraph, line, &painter->glyph_order) : NULL;
  if (!LUN_RESERVE(heap, painter->quads, (size_t)painter->quads.count + line.end - line.start)) return;
  for (uint32_t i = line.start; i < line.end; i++) {
    const lun_glyph *glyph = &paragraph->glyphs.items[order ? order[i - line.start] : i];
    if (!(glyph->flags & LUN_GLYPH_SPACE)) draw_glyph(pen, glyph, x, baseline);
    x += glyph->advance * pen->em;
  }
}

static void draw_bar(const typesetter *pen, lun_box rect, lun_color color) {
  lun_emit(pen->painter, (lun_quad){.rect = rect, .node = pen->node, .shape = LUN_QUAD_BOX, .color = color});
}

static lun_cluster_walk clusters_of(lun_painter *painter, const lun_view *view) {
  return lun_clusters(&painter->tree->env->heap, &view->label->paragraph, view->label->text.string->size,
                      &painter->glyph_order);
}

// In mixed-direction text a selection can be several pieces.
static void draw_selection(const typesetter *pen, const lun_view *view, lun_box line) {
  uint32_t start = lun_selection_start(view->edit->selection), end = lun_selection_end(view->edit->selection);
  lun_box piece = {NAN, line.y0, NAN, line.y1};
  for (lun_cluster_walk walk = clusters_of(pen->painter, view); start < end && lun_cluster_next(&walk);) {
    if (walk.cluster.end <= start || walk.cluster.start >= end) continue;
    float from = line.x0 + lun_cluster_x(&walk.cluster, start) * pen->em,
          to = line.x0 + lun_cluster_x(&walk.cluster, end) * pen->em;
    if (!(fabsf(lun_min(from, to) - piece.x1) < 0.5F)) {
      if (!isnan(piece.x0)) draw_bar(pen, piece, view->props->selection_color);
      piece.x0 = lun_min(from, to);
    }
    piece.x1 = lun_max(from, to);
  }
  if (!isnan(piece.x0)) draw_bar(pen, piece, view->props->selection_color);
}

static float baseline_of(const lun_label *label) {
  return (label->line_height + (label->face->ascent - label->face->descent) * label->size) / 2;
}

static void draw_edit(typesetter *pen, const lun_view *view) {
  const lun_label *label = view->label;
  float scale = pen->painter->scale;
  bool empty = lun_shows_placeholder(view);
  lun_point origin = lun_edit_origin(view, label->paragraph.width);
  lun_box line = {origin.x * scale, origin.y * scale, 0, (origin.y + label->line_height) * scale};
  if (empty)
    pen->color = view->props->placeholder_color;
  else if (view->state & LUN_FOCUS)
    draw_selection(pen, view, line);
  draw_line(pen, (lun_line){.end = label->paragraph.glyphs.count}, line.x0,
            lun_round(line.y0 + baseline_of(label) * scale));
  if (!view->edit->shows_caret) return;
  line.x0 = lun_round(
      empty ? lun_edit_origin(view, 0).x * scale
            : line.x0 + lun_caret_x(clusters_of(pen->painter, view), view->edit->selection.caret) * pen->em);
  line.x1 = line.x0 + lun_max(lun_floor(LUN_CARET_WIDTH * scale), 1);
  draw_bar(pen, line, view->props->caret_color);
}

void lun_draw_text(lun_painter *painter, lun_view *view) {
  const lun_label *label = view->label;
  lun_box box = lun_content_box(view);
  float scale = painter->scale, em = label->size * scale, max_ems,
        raster = lun_min(em * painter->zoom, LARGEST_RASTER), steps = lun_round(raster * SIZE_STEPS);
  if (raster < 1) return;
  typesetter pen = {painter,
                    label,
                    lun_content_node(view),
                    label->color,
                    em,
                    steps / SIZE_STEPS,
                    PHASES * raster / em,
                    em / raster,
                    ((uint64_t)steps << 2 | (unsigned)label->bold << 1 | label->italic) << LUN_KEY_BITS |
                        LUN_KEY_GLYPH};
  const lun_paragraph *paragraph = lun_label_shape(painter->tree, view, box.x1 - box.x0, &max_ems);
  if (view->kind == LUN_KIND_EDIT) {
    draw_edit(&pen, view);
    return;
  }
  float top = box.y0 + baseline_of(label), index = 0;
  for (lun_line line = {0}; !line.is_last; index++) {
    line = lun_paragraph_line(paragraph, line.next, max_ems);
    draw_line(&pen, line, (box.x0 + lun_label_indent(label, line.width, box.x1 - box.x0)) * scale,
              lun_round((top + index * label->line_height) * scale));
  }
}
