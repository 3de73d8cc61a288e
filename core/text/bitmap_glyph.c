#include "text/bitmap_glyph.h"

#include "base/geometry.h"

#include <stdlib.h>

// As for outlines, synthetic bold widens a glyph by this fraction of an em, and italic shears it.
enum { BOLD_DIVISOR = 24 };
static const float ITALIC_SHEAR = 0.21F;

// A glyph's pixels, and how they are to be drawn. Lengths are the font's own pixels.
typedef struct source {
  lun_bitmap_glyph glyph;
  const char *pixels;
  bool is_pixel_art;
  float scale;     // drawn pixels for each of them
  float footprint; // the side of the square that a drawn pixel averages
  float shear;
  int extra_width;
} source;

static lun_bitmap_font header_of(const lun_face *face) {
  lun_bitmap_font header = {0};
  if (face->bitmaps_size >= sizeof header) memcpy(&header, face->bitmaps, sizeof header);
  return header;
}

float lun_bitmap_font_size(const lun_face *face) {
  return lun_clamp(header_of(face).size, 1, LUN_LARGEST_GLYPH);
}

// False if the glyph has no pixels.
static bool find_source(const lun_face *face, lun_glyph_request request, source *found) {
  lun_bitmap_font header = header_of(face);
  lun_bitmap_glyph glyph;
  size_t record = sizeof header + request.glyph * sizeof glyph;
  if (!header.size || record + sizeof glyph > face->bitmaps_size) return false;
  memcpy(&glyph, face->bitmaps + record, sizeof glyph);
  uint64_t bytes = (uint64_t)glyph.width * glyph.height * sizeof(lun_color);
  if (!bytes || glyph.offset + bytes > face->bitmaps_size) return false;
  if (glyph.width > LUN_LARGEST_GLYPH || glyph.height > LUN_LARGEST_GLYPH) return false;
  *found = (source){.glyph = glyph,
                    .pixels = face->bitmaps + glyph.offset,
                    .is_pixel_art = header.is_pixel_art,
                    .scale = request.size / (float)header.size,
                    .shear = request.synthetic_italic ? ITALIC_SHEAR : 0};
  if (request.synthetic_bold)
    found->extra_width = (int)lun_clamp(lun_round((float)header.size / BOLD_DIVISOR), 1, BOLD_DIVISOR);
  // Averaging just what a drawn pixel covers keeps enlarged pixels square. A whole pixel's width blends them.
  found->footprint = header.is_pixel_art ? 1 / found->scale : lun_max(1 / found->scale, 1);
  return true;
}

// Synthetic bold repeats each pixel to its right, and the most opaque one shows.
static lun_color pixel_at(const source *from, int x, int y) {
  lun_color best = 0;
  int first = x > from->extra_width ? x - from->extra_width : 0;
  for (ptrdiff_t column = first; column <= x && column < from->glyph.width; column++) {
    lun_color pixel;
    memcpy(&pixel, from->pixels + ((ptrdiff_t)y * from->glyph.width + column) * 4, sizeof pixel);
    if (pixel > best) best = pixel;
  }
  return best;
}

static float slant_of_row(const source *from, int y) {
  float slant = -((float)(from->glyph.top + y) + 0.5F) * from->shear;
  return from->is_pixel_art ? lun_round(slant) : slant;
}

// How much of the footprint that starts there lies on the pixel.
static float share_of(const source *from, float start, int pixel) {
  float inside = lun_min(start + from->footprint, (float)pixel + 1) - lun_max(start, (float)pixel);
  return inside / from->footprint;
}

// In these two, `centre` is from the top left of the glyph's pixels.

static lun_color nearest_to(const source *from, lun_point centre) {
  if (centre.y < 0 || centre.y >= (float)from->glyph.height) return 0;
  int y = (int)centre.y;
  return pixel_at(from, (int)lun_floor(centre.x - slant_of_row(from, y)), y);
}

static lun_color average_at(const source *from, lun_point centre) {
  lun_point corner = {centre.x - from->footprint / 2, centre.y - from->footprint / 2};
  float sums[4] = {0};
  float bottom = lun_min(corner.y + from->footprint, from->glyph.height);
  for (int y = (int)lun_max(corner.y, 0); (float)y < bottom; y++) {
    float left = corner.x - slant_of_row(from, y);
    float right = lun_min(left + from->footprint, (float)(from->glyph.width + from->extra_width));
    for (int x = (int)lun_max(left, 0); (float)x < right; x++) {
      float share = share_of(from, corner.y, y) * share_of(from, left, x);
      lun_color pixel = pixel_at(from, x, y);
      for (int i = 0; i < 4; i++) sums[i] += (float)(pixel >> 8 * i & 255) * share;
    }
  }
  lun_color average = 0;
  for (int i = 0; i < 4; i++) average |= (lun_color)lun_clamp(sums[i] + 0.5F, 0, 255) << 8 * i;
  return average;
}

// The drawn pixels that it touches, from the pen.
static lun_box box_of(const source *from, float shift) {
  const lun_bitmap_glyph *glyph = &from->glyph;
  lun_box box = {(float)glyph->left + slant_of_row(from, glyph->height - 1), glyph->top,
                 (float)(glyph->left + glyph->width + from->extra_width) + slant_of_row(from, 0),
                 (float)(glyph->top + glyph->height)};
  float spread = lun_max(from->footprint * from->scale - 1, 0) / 2;
  box = lun_box_grown(lun_box_moved(lun_box_scaled(box, from->scale), shift, 0), spread);
  return (lun_box){lun_floor(box.x0), lun_floor(box.y0), lun_ceil(box.x1), lun_ceil(box.y1)};
}

// For each pixel, how far above or below it the nearest ink is. Faint ink counts as further away. An edge
// that was blurred over `softness` pixels is first made sharp again.
static void measure_columns(const lun_bitmap *bitmap, float softness, float *distances) {
  const float FAR = 1e6F;
  ptrdiff_t width = bitmap->width;
  ptrdiff_t count = width * bitmap->height;
  for (ptrdiff_t i = 0; i < count; i++) {
    float alpha = lun_min(((float)lun_alpha(bitmap->pixels[i]) / 255 - 0.5F) * softness + 0.5F, 1);
    distances[i] = lun_min(alpha > 0 ? 1 - alpha : FAR, i >= width ? distances[i - width] + 1 : FAR);
  }
  for (ptrdiff_t i = count - width - 1; i >= 0; i--)
    distances[i] = lun_min(distances[i], distances[i + width] + 1);
}

// Pixel art keeps its square corners.
static float distance_to_ink(const lun_bitmap *bitmap, const float *row, int x, int reach, bool is_square) {
  float nearest = (float)reach + 1;
  int last = x + reach < bitmap->width ? x + reach : bitmap->width - 1;
  for (int column = x > reach ? x - reach : 0; column <= last; column++) {
    float across = (float)abs(column - x);
    float down = row[column];
    if (across >= nearest || down >= nearest) continue;
    // Ink in the same row is as faint sideways as it is downwards.
    float round = down < 1 ? across + down : sqrtf(across * across + down * down);
    nearest = lun_min(nearest, is_square ? lun_max(across, down) : round);
  }
  return nearest;
}

// False when out of memory.
static bool grow(lun_bitmap *bitmap, lun_outline outline, const source *from) {
  float *distances = calloc((size_t)bitmap->width * (size_t)bitmap->height, sizeof *distances);
  if (!distances) return false;
  measure_columns(bitmap, from->footprint * from->scale, distances);
  int reach = (int)lun_ceil(outline.width);
  for (ptrdiff_t y = 0; y < bitmap->height; y++)
    for (int x = 0; x < bitmap->width; x++) {
      lun_color *pixel = &bitmap->pixels[y * bitmap->width + x];
      float distance = distance_to_ink(bitmap, distances + y * bitmap->width, x, reach, from->is_pixel_art);
      float alpha = lun_clamp(outline.width + 1 - distance, 0, 1) * 255;
      if (outline.is_hollow) alpha = lun_max(alpha - (float)lun_alpha(*pixel), 0);
      *pixel = (lun_color)(alpha + 0.5F) * 0x01010101U;
    }
  free(distances);
  return true;
}

lun_drawn_glyph lun_bitmap_glyph_draw(const lun_face *face, lun_glyph_request request) {
  source from;
  if (!find_source(face, request, &from)) return (lun_drawn_glyph){0};
  // At its own size or a multiple of it, a glyph stays sharp only on whole pixels.
  float shift = from.scale == lun_floor(from.scale) ? lun_round(request.shift) : request.shift;
  lun_box box = lun_box_grown(box_of(&from, shift), lun_ceil(request.outline.width));
  if (box.x1 - box.x0 > LUN_LARGEST_GLYPH || box.y1 - box.y0 > LUN_LARGEST_GLYPH) return (lun_drawn_glyph){0};
  int width = (int)(box.x1 - box.x0);
  int height = (int)(box.y1 - box.y0);
  lun_bitmap *bitmap = malloc(lun_bitmap_size(width, height));
  if (!bitmap) return (lun_drawn_glyph){.lacks_memory = true};
  *bitmap = (lun_bitmap){.width = width, .height = height};
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      lun_point centre = {(box.x0 + (float)x + 0.5F - shift) / from.scale - (float)from.glyph.left,
                          (box.y0 + (float)y + 0.5F) / from.scale - (float)from.glyph.top};
      bitmap->pixels[y * width + x] =
          request.is_crisp ? nearest_to(&from, centre) : average_at(&from, centre);
    }
  if (request.outline.width > 0 && !grow(bitmap, request.outline, &from)) {
    free(bitmap);
    return (lun_drawn_glyph){.lacks_memory = true};
  }
  return (lun_drawn_glyph){.bitmap = bitmap, .left = (int)box.x0, .top = -(int)box.y0};
}
