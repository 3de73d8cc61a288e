// The glyphs of a face that was made from a BMFont, at any size. Nothing here touches an instance, so it may
// run on another thread.
//
// They lie in a table of Lunette's own: a lun_bitmap_font, a lun_bitmap_glyph for each glyph, and then their
// premultiplied pixels. A mod's font file could have a table of that name too, so none of it is trusted.
#pragma once

#include "image/bitmap.h"
#include "text/raster.h"

#define LUN_BITMAP_TABLE HB_TAG('B', 'M', 'F', 'p')

typedef struct lun_bitmap_font {
  uint16_t size;         // pixels an em
  uint16_t is_pixel_art; // each pixel is opaque or clear
} lun_bitmap_font;

typedef struct lun_bitmap_glyph {
  uint32_t offset; // of its pixels, in the table
  uint16_t width, height;
  int16_t left, top; // from the pen on the baseline, to the right and down
} lun_bitmap_glyph;

// The size that its pictures were drawn for.
float lun_bitmap_font_size(const lun_face *face);

typedef struct lun_drawn_glyph {
  lun_bitmap *bitmap; // from the C library; NULL if it has no pixels, or too many
  int left, top;      // from the pen, to the right and up
  bool lacks_memory;
} lun_drawn_glyph;

// With an outline, this is the shape of the glyph grown by that, in white.
lun_drawn_glyph lun_bitmap_glyph_draw(const lun_face *face, lun_glyph_request request);
