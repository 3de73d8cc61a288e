// The pixels of one coat of one glyph: its fill, its outline or its shadow. Nothing here touches an instance,
// so it may run on another thread.
#pragma once

#include "image/bitmap.h"
#include "text/raster.h"

typedef struct lun_glyph_recipe {
  lun_face *face;
  lun_glyph_request request;
  float blur;           // pixels
  bool keeps_color;     // if it has colours of its own
  bool is_under_letter; // see LUN_QUAD_OUTLINE
} lun_glyph_recipe;

typedef struct lun_glyph_image {
  lun_bitmap *bitmap; // from the C library, and not counted; NULL if it has no pixels
  int left, top;
  float scale; // what it must still be enlarged by
  bool in_color, lacks_memory;
} lun_glyph_image;

// `outlines` are those of the recipe's face that belong to this thread.
lun_glyph_image lun_glyph_image_draw(const lun_glyph_recipe *recipe, lun_outlines **outlines);
void lun_glyph_image_free(lun_glyph_image *image);
// About how long it takes to draw on a desktop computer. Going by this rather than by a clock, each run of a
// game draws the same glyphs at once.
float lun_glyph_microseconds(const lun_glyph_recipe *recipe);
