#include "paint/glyph_image.h"

#include "base/geometry.h"
#include "text/bitmap_glyph.h"
#include "view/caps.h"

#include <stdlib.h>

static lun_bitmap *create_bitmap(int width, int height) {
  lun_bitmap *bitmap = malloc(lun_bitmap_size(width, height));
  if (bitmap) *bitmap = (lun_bitmap){.width = width, .height = height};
  return bitmap;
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
static lun_bitmap *copy_of(lun_glyph_bitmap *drawn, bool in_color) {
  lun_bitmap *whole = create_bitmap(drawn->width, drawn->height);
  for (ptrdiff_t y = 0; whole && y < drawn->height; y++)
    for (ptrdiff_t x = 0; x < drawn->width; x++)
      whole->pixels[y * drawn->width + x] = pixel_at(drawn, x, y, in_color);
  if (!whole || drawn->scale >= 1) return whole;
  lun_bitmap *small = create_bitmap((int)lun_max(lun_round((float)drawn->width * drawn->scale), 1),
                                    (int)lun_max(lun_round((float)drawn->height * drawn->scale), 1));
  if (small) lun_bitmap_resample(small, whole, lun_whole_region(whole->width, whole->height));
  free(whole);
  drawn->left = (int)lun_round((float)drawn->left * drawn->scale);
  drawn->top = (int)lun_round((float)drawn->top * drawn->scale);
  drawn->scale = 1;
  return small;
}

// A glyph and the stroke along its edge make the glyph grown. A hollow outline is that without the glyph, so
// it does not show where the parts of a variable font overlap. `hollow` is 1 in each channel that is to be
// so.
static void lay_over(lun_bitmap *stroke, lun_glyph_bitmap at, const lun_glyph_bitmap *fill,
                     lun_color hollow) {
  ptrdiff_t dx = fill->left - at.left;
  ptrdiff_t dy = at.top - fill->top;
  for (ptrdiff_t y = dy < 0 ? -dy : 0; y < fill->height && y + dy < stroke->height; y++)
    for (ptrdiff_t x = dx < 0 ? -dx : 0; x < fill->width && x + dx < stroke->width; x++) {
      lun_color *pixel = &stroke->pixels[(y + dy) * stroke->width + x + dx];
      lun_color over = pixel_at(fill, x, y, false);
      if (over > *pixel) *pixel = over;
      *pixel -= lun_alpha(over) * hollow;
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
static lun_bitmap *blurred(lun_bitmap *sharp, lun_glyph_bitmap *at, float blur) {
  float radius = sqrtf(blur * blur / 4 + 0.25F) - 0.5F;
  int margin = (int)lun_ceil(blur * 1.5F);
  uint8_t copy[LUN_LARGEST_GLYPH + 3 * LUN_WIDEST_TEXT_EFFECT] = {0};
  lun_bitmap *soft = create_bitmap(sharp->width + 2 * margin, sharp->height + 2 * margin);
  if (soft) {
    memset(soft->pixels, 0, (size_t)soft->width * (size_t)soft->height * sizeof(lun_color));
    for (ptrdiff_t y = 0; y < sharp->height; y++)
      memcpy(soft->pixels + (y + margin) * soft->width + margin, sharp->pixels + y * sharp->width,
             (size_t)sharp->width * sizeof(lun_color));
    for (int pass = 0; pass < 3; pass++) {
      for (ptrdiff_t y = 0; y < soft->height; y++)
        blur_line(soft->pixels + y * soft->width, 1, soft->width, radius, copy);
      for (int x = 0; x < soft->width; x++)
        blur_line(soft->pixels + x, soft->width, soft->height, radius, copy);
    }
  }
  at->left -= margin;
  at->top += margin;
  free(sharp);
  return soft;
}

// The colours of its pictures are kept, and multiplied by the text's.
static lun_glyph_image draw_from_bmfont(const lun_glyph_recipe *recipe) {
  lun_drawn_glyph drawn = lun_bitmap_glyph_draw(recipe->face, recipe->request);
  lun_bitmap *bitmap = drawn.bitmap;
  if (!bitmap) return (lun_glyph_image){.lacks_memory = drawn.lacks_memory};
  for (int i = 0; !recipe->keeps_color && i < bitmap->width * bitmap->height; i++)
    bitmap->pixels[i] = lun_alpha(bitmap->pixels[i]) * 0x01010101U;
  lun_glyph_bitmap at = {.left = drawn.left, .top = drawn.top};
  if (recipe->blur > 0) bitmap = blurred(bitmap, &at, recipe->blur);
  return (lun_glyph_image){
      .bitmap = bitmap, .left = at.left, .top = at.top, .scale = 1, .lacks_memory = !bitmap};
}

lun_glyph_image lun_glyph_image_draw(const lun_glyph_recipe *recipe, lun_outlines **outlines) {
  if (recipe->face->bitmaps) return draw_from_bmfont(recipe);
  lun_rasteriser rasteriser = {.face = recipe->face, .outlines = outlines};
  lun_glyph_request request = recipe->request;
  lun_glyph_bitmap drawn, fill;
  if (!lun_raster_glyph(&rasteriser, request, &drawn))
    return (lun_glyph_image){.lacks_memory = rasteriser.lacks_memory};
  bool in_color = drawn.format == LUN_BGRA && recipe->keeps_color;
  bool grows = request.outline.width > 0;
  lun_bitmap *bitmap = copy_of(&drawn, in_color);
  request.outline.width = 0;
  lun_color hollow = recipe->is_under_letter ? 0x00000100U : 0;
  if (request.outline.is_hollow) hollow = 0x01010101U;
  if (bitmap && grows && lun_raster_glyph(&rasteriser, request, &fill))
    lay_over(bitmap, drawn, &fill, hollow);
  if (bitmap && recipe->blur > 0) bitmap = blurred(bitmap, &drawn, recipe->blur / drawn.scale);
  return (lun_glyph_image){.bitmap = bitmap,
                           .left = drawn.left,
                           .top = drawn.top,
                           .scale = drawn.scale,
                           .in_color = in_color,
                           .lacks_memory = !bitmap || rasteriser.lacks_memory};
}

void lun_glyph_image_free(lun_glyph_image *image) {
  free(image->bitmap);
  image->bitmap = NULL;
}

float lun_glyph_microseconds(const lun_glyph_recipe *recipe) {
  const float LOADING = 15, STROKING = 50, DECODING_COLOR = 300;
  const float FILLING_A_PIXEL = 0.004F, BLURRING_A_PIXEL = 0.012F, RESAMPLING_A_PIXEL = 0.02F;
  const lun_glyph_request *request = &recipe->request;
  float side = request->size + 2 * request->outline.width + 3 * recipe->blur;
  float time = LOADING + side * side * (recipe->face->bitmaps ? RESAMPLING_A_PIXEL : FILLING_A_PIXEL);
  if (request->outline.width > 0) time = 2 * time + STROKING;
  if (recipe->blur > 0) time += side * side * BLURRING_A_PIXEL;
  return recipe->face->has_color ? time + DECODING_COLOR : time;
}
