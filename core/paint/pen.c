#include "paint/pen.h"

#include "view/caps.h"

enum { PHASED_BELOW = 40, LARGEST_RASTER = 512, SIZE_STEPS = 16 };

// From its low bits up, a pen's key has its kind, whether it is crisp, its size, and a hash of its effects.
enum { KEY_SIZE_SHIFT = LUN_KEY_BITS + 1, KEY_EFFECTS_SHIFT = 24 };

static float raster_size_in(uint64_t key) {
  return (float)(key % (1 << KEY_EFFECTS_SHIFT) >> KEY_SIZE_SHIFT) / SIZE_STEPS;
}

// The width of an outline or a blur, as it is rasterised.
static float effect_width(float pixels, bool *is_capped) {
  *is_capped = pixels > LUN_WIDEST_TEXT_EFFECT;
  return lun_round(lun_min(pixels, LUN_WIDEST_TEXT_EFFECT) * SIZE_STEPS) / SIZE_STEPS;
}

bool lun_pen_start(lun_pen *pen, lun_painter *painter, const lun_text_style *style, float scale,
                   lun_coat coat) {
  const lun_text_paint *ink = &style->ink;
  float em = style->font.size * scale * painter->scale;
  float raster = lun_min(em * painter->zoom, LARGEST_RASTER);
  if (raster < 1) return false;
  uint64_t steps = (uint64_t)(raster * SIZE_STEPS + 0.5F);
  *pen = (lun_pen){.painter = painter,
                   .shape = LUN_QUAD_GLYPH | (ink->is_crisp ? LUN_QUAD_NEAREST : 0),
                   .color = ink->color,
                   .em = em,
                   .raster_size = (float)steps / SIZE_STEPS,
                   .stretch = em / raster,
                   .steps_a_pixel = LUN_PHASES * raster / em,
                   .half_step = ink->is_crisp || raster >= PHASED_BELOW ? LUN_PHASES / 2 : 0,
                   .coat = coat,
                   .key = steps << KEY_SIZE_SHIFT | (uint64_t)ink->is_crisp << LUN_KEY_BITS | LUN_KEY_GLYPH};
  if (coat == LUN_COAT_FILL) return true;
  float pixels = raster / style->font.size;
  pen->color = coat == LUN_COAT_SHADOW ? ink->shadow.color : ink->outline.color;
  if (coat == LUN_COAT_OUTLINE && !ink->outline.is_hollow) {
    pen->shape |= LUN_QUAD_OUTLINE;
    pen->letter = lun_alpha(ink->color) == UINT8_MAX ? LUN_WHITE : 0;
  }
  pen->outline = ink->outline;
  pen->outline.width = effect_width(ink->outline.width * pixels, &pen->has_capped_outline);
  pen->outline.color = pen->outline.has_color = 0;
  if (coat == LUN_COAT_SHADOW) pen->blur = effect_width(ink->shadow.blur * pixels, &pen->has_capped_blur);
  uint64_t look =
      lun_hash(lun_mix(coat, (uint64_t)(pen->blur * SIZE_STEPS)), &pen->outline, sizeof pen->outline);
  pen->key |= (look | 1) << KEY_EFFECTS_SHIFT;
  return true;
}

bool lun_pen_lacks(const lun_pen *pen, uint32_t glyph, lun_glyph_order *order) {
  lun_atlas_key key = {pen->key, glyph};
  if (lun_atlas_find(&pen->painter->list.atlas, key)) return false;
  lun_glyph look = lun_glyph_with_look(glyph / LUN_PHASES);
  lun_face *face = pen->painter->tree->fonts->faces.items[look.face];
  lun_glyph_request request = {.glyph = look.id,
                               .size = pen->raster_size,
                               .shift = (float)(glyph % LUN_PHASES) / LUN_PHASES,
                               .synthetic_bold = look.flags & LUN_GLYPH_SYNTHETIC_BOLD,
                               .synthetic_italic = look.flags & LUN_GLYPH_SYNTHETIC_ITALIC,
                               .is_crisp = pen->shape & LUN_QUAD_NEAREST,
                               .outline = pen->outline};
  if (face->has_color && pen->coat == LUN_COAT_SHADOW) request.outline.width = 0;
  *order = (lun_glyph_order){.key = key,
                             .recipe = {.face = face,
                                        .request = request,
                                        .blur = pen->blur,
                                        .keeps_color = pen->coat == LUN_COAT_FILL,
                                        .is_under_letter = pen->shape & LUN_QUAD_OUTLINE}};
  return true;
}

static bool make_quad(const lun_pen *pen, const lun_atlas_entry *entry, float stretch, lun_quad *quad) {
  if (!entry->width) return false;
  stretch *= entry->magnified;
  float left = (float)entry->left * stretch;
  float top = (float)-entry->top * stretch;
  *quad = (lun_quad){
      .rect = {left, top, left + (float)entry->width * stretch, top + (float)entry->height * stretch},
      .shape = pen->shape,
      .color = entry->whitener,
      .border_color = pen->letter,
      .params = {0, 0, 1, 1}};
  lun_quad_sample(quad, entry);
  return true;
}

bool lun_pen_quad(const lun_pen *pen, const lun_atlas_entry *entry, lun_quad *quad) {
  return make_quad(pen, entry, pen->stretch, quad);
}

// Pens of one coat stand in for each other if their sizes are in the same octave or the next.
static uint64_t stand_in_key(const lun_pen *pen, uint32_t glyph, int octaves_larger) {
  int octave = ilogbf(pen->raster_size) + 2 + octaves_larger;
  uint64_t kind = ((uint64_t)octave * LUN_COAT_COUNT + pen->coat) * 2 + pen->outline.is_hollow;
  return kind << 32 | glyph / LUN_PHASES;
}

void lun_pen_offer_stand_in(const lun_pen *pen, uint32_t glyph, lun_memo *stand_ins) {
  lun_memo_put(pen->painter->list.atlas.heap, stand_ins, stand_in_key(pen, glyph, 0), pen->key);
}

bool lun_pen_stand_in_quad(const lun_pen *pen, uint32_t glyph, const lun_memo *stand_ins, lun_quad *quad) {
  static const int OCTAVES[] = {0, -1, 1};
  for (size_t i = 0; i < LUN_COUNT(OCTAVES); i++) {
    uint64_t other = lun_memo_get(stand_ins, stand_in_key(pen, glyph, OCTAVES[i]));
    for (uint32_t phase = 0; other && phase < LUN_PHASES; phase++) {
      lun_atlas_key key = {other, glyph - glyph % LUN_PHASES + phase};
      const lun_atlas_entry *entry = lun_atlas_find(&pen->painter->list.atlas, key);
      if (entry) return make_quad(pen, entry, pen->em / raster_size_in(other), quad);
    }
  }
  return false;
}
