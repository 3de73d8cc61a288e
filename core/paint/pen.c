#include "paint/pen.h"

#include "text/raster.h"
#include "view/caps.h"

enum { PHASED_BELOW = 40, LARGEST_RASTER = 512, SIZE_STEPS = 16 };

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
                   .key = (steps << 1 | ink->is_crisp) << LUN_KEY_BITS | LUN_KEY_GLYPH};
  if (coat == LUN_COAT_FILL) return true;
  float pixels = raster / style->font.size;
  pen->color = coat == LUN_COAT_SHADOW ? ink->shadow.color : ink->outline.color;
  pen->outline = ink->outline;
  pen->outline.width = effect_width(ink->outline.width * pixels, &pen->has_capped_outline);
  pen->outline.color = pen->outline.has_color = 0;
  if (coat == LUN_COAT_SHADOW) pen->blur = effect_width(ink->shadow.blur * pixels, &pen->has_capped_blur);
  uint64_t look =
      lun_hash(lun_mix(coat, (uint64_t)(pen->blur * SIZE_STEPS)), &pen->outline, sizeof pen->outline);
  pen->key |= (look | 1) << 24;
  return true;
}

static lun_color pixel_at(const lun_glyph_bitmap *drawn, ptrdiff_t x, ptrdiff_t y, bool in_color) {
  const unsigned char *row = drawn->pixels + y * drawn->stride;
  if (drawn->format == LUN_ONE_BIT) return row[x / 8] & 0x80 >> x % 8 ? LUN_WHITE : 0;
  if (drawn->format == LUN_GREY) return row[x] * 0x01010101U;
  const unsigned char *bgra = row + 4 * x;
  return in_color ? (lun_color)bgra[3] << 24 | (lun_color)bgra[0] << 16 | (lun_color)bgra[1] << 8 | bgra[2]
                  : bgra[3] * 0x01010101U;
}

// A picture that is too large is averaged down here, and one that is too small is left for the quad to
// enlarge.
static lun_bitmap *copy_of(lun_heap *heap, lun_glyph_bitmap *drawn, bool in_color) {
  lun_bitmap *whole = lun_bitmap_create(heap, drawn->width, drawn->height);
  for (ptrdiff_t y = 0; whole && y < drawn->height; y++)
    for (ptrdiff_t x = 0; x < drawn->width; x++)
      whole->pixels[y * drawn->width + x] = pixel_at(drawn, x, y, in_color);
  if (!whole || drawn->scale >= 1) return whole;
  lun_bitmap *small = lun_bitmap_create(heap, (int)lun_max(lun_round((float)drawn->width * drawn->scale), 1),
                                        (int)lun_max(lun_round((float)drawn->height * drawn->scale), 1));
  if (small) lun_bitmap_resample(small, whole, lun_whole_region(whole->width, whole->height));
  lun_bitmap_release(heap, whole);
  drawn->left = (int)lun_round((float)drawn->left * drawn->scale);
  drawn->top = (int)lun_round((float)drawn->top * drawn->scale);
  drawn->scale = 1;
  return small;
}

// A glyph and the stroke along its edge make the glyph grown. A hollow outline is that without the glyph, so
// it does not show where the parts of a variable font overlap.
static void lay_over(lun_bitmap *stroke, lun_glyph_bitmap at, const lun_glyph_bitmap *fill, bool hollow) {
  ptrdiff_t dx = fill->left - at.left;
  ptrdiff_t dy = at.top - fill->top;
  for (ptrdiff_t y = dy < 0 ? -dy : 0; y < fill->height && y + dy < stroke->height; y++)
    for (ptrdiff_t x = dx < 0 ? -dx : 0; x < fill->width && x + dx < stroke->width; x++) {
      lun_color *pixel = &stroke->pixels[(y + dy) * stroke->width + x + dx];
      lun_color over = pixel_at(fill, x, y, false);
      if (over > *pixel) *pixel = over;
      if (hollow) *pixel -= over;
    }
}

// Averages each of the line's pixels with those within `radius`, and a share of the next two.
static void blur_line(lun_color *pixels, ptrdiff_t step, int count, float radius, uint8_t *copy) {
  int whole = (uint8_t)radius;
  int sum = 0;
  for (int i = 0; i < count; i++) copy[i] = (uint8_t)pixels[i * step];
  for (int i = 0; i < whole && i < count; i++) sum += copy[i];
  for (int i = 0; i < count; i++) {
    int before = i > whole ? copy[i - whole - 1] : 0;
    int after = i + whole + 1 < count ? copy[i + whole + 1] : 0;
    sum += (i + whole < count ? copy[i + whole] : 0) - before;
    float total = (float)sum + (radius - (float)whole) * (float)(before + after);
    pixels[i * step] = (lun_color)(total / (2 * radius + 1) + 0.5F) * 0x01010101U;
  }
}

// Three box blurs come close to a Gaussian whose deviation is half of `blur`, as in CSS.
static lun_bitmap *blurred(lun_heap *heap, lun_bitmap *sharp, lun_glyph_bitmap *at, float blur) {
  float radius = sqrtf(blur * blur / 4 + 0.25F) - 0.5F;
  int margin = (int)lun_ceil(blur * 1.5F);
  uint8_t copy[LUN_LARGEST_GLYPH + 3 * LUN_WIDEST_TEXT_EFFECT] = {0};
  lun_bitmap *soft = lun_bitmap_create(heap, sharp->width + 2 * margin, sharp->height + 2 * margin);
  if (soft) {
    lun_bitmap_resample(soft, sharp,
                        (lun_region){.width = sharp->width,
                                     .height = sharp->height,
                                     .left = margin,
                                     .top = margin,
                                     .full_width = soft->width,
                                     .full_height = soft->height});
    for (int pass = 0; pass < 3; pass++) {
      for (ptrdiff_t y = 0; y < soft->height; y++)
        blur_line(soft->pixels + y * soft->width, 1, soft->width, radius, copy);
      for (int x = 0; x < soft->width; x++)
        blur_line(soft->pixels + x, soft->width, soft->height, radius, copy);
    }
  }
  at->left -= margin;
  at->top += margin;
  lun_bitmap_release(heap, sharp);
  return soft;
}

static const lun_atlas_entry *rasterise(const lun_pen *pen, lun_atlas_key key) {
  lun_fonts *fonts = pen->painter->tree->fonts;
  lun_atlas *atlas = &pen->painter->list.atlas;
  if (atlas->is_full) return NULL;
  lun_cost_expect_much(&pen->painter->tree->cost);
  lun_glyph glyph = lun_glyph_with_look((uint32_t)(key.low / LUN_PHASES));
  lun_face *face = fonts->faces.items[glyph.face];
  lun_glyph_request request = {.glyph = glyph.id,
                               .size = pen->raster_size,
                               .shift = (float)(key.low % LUN_PHASES) / LUN_PHASES,
                               .synthetic_bold = glyph.flags & LUN_GLYPH_SYNTHETIC_BOLD,
                               .synthetic_italic = glyph.flags & LUN_GLYPH_SYNTHETIC_ITALIC,
                               .is_crisp = pen->shape & LUN_QUAD_NEAREST,
                               .outline = pen->outline};
  if (face->has_color && pen->coat == LUN_COAT_SHADOW) request.outline.width = 0;
  lun_glyph_bitmap drawn, fill;
  // A glyph that lacked only memory is not remembered as blank.
  if (!lun_raster_glyph(fonts, face, request, &drawn))
    return atlas->heap->exhausted ? NULL : lun_atlas_add(atlas, key, NULL);
  bool in_color = drawn.format == LUN_BGRA && pen->coat == LUN_COAT_FILL;
  bool grows = request.outline.width > 0;
  lun_bitmap *bitmap = copy_of(atlas->heap, &drawn, in_color);
  request.outline.width = 0;
  if (bitmap && grows && lun_raster_glyph(fonts, face, request, &fill))
    lay_over(bitmap, drawn, &fill, request.outline.is_hollow);
  if (bitmap && pen->blur > 0) bitmap = blurred(atlas->heap, bitmap, &drawn, pen->blur / drawn.scale);
  lun_atlas_entry *entry = bitmap ? lun_atlas_add(atlas, key, bitmap) : NULL;
  if (!entry) return NULL;
  entry->left = (int16_t)drawn.left;
  entry->top = (int16_t)drawn.top;
  entry->magnified = drawn.scale;
  entry->whitener = in_color ? 0xffffff : 0;
  return entry;
}

bool lun_pen_quad(const lun_pen *pen, uint32_t glyph, lun_quad *quad) {
  lun_atlas_key key = {pen->key, glyph};
  const lun_atlas_entry *entry = lun_atlas_find(&pen->painter->list.atlas, key);
  if (!entry) entry = rasterise(pen, key);
  if (!entry || !entry->width) return false;
  float stretch = pen->stretch * entry->magnified;
  float left = (float)entry->left * stretch;
  float top = (float)-entry->top * stretch;
  *quad = (lun_quad){
      .rect = {left, top, left + (float)entry->width * stretch, top + (float)entry->height * stretch},
      .shape = pen->shape,
      .color = entry->whitener,
      .params = {0, 0, 1, 1}};
  lun_quad_sample(quad, entry);
  return true;
}
