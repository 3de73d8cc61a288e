// Glyphs as pixels, through FreeType. Nothing here touches an instance, so it may run on another thread.
#pragma once

#include "text/style.h"

typedef struct lun_glyph_request {
  uint32_t glyph;
  float size;  // pixels an em
  float shift; // of the origin, to the right, in pixels
  bool synthetic_bold, synthetic_italic, is_crisp;
  lun_outline outline; // unless its width is 0, a stroke that reaches so many pixels to each side of the edge
} lun_glyph_request;

typedef enum lun_pixel_format { LUN_ONE_BIT, LUN_GREY, LUN_BGRA } lun_pixel_format;

// Valid until the next glyph is drawn.
typedef struct lun_glyph_bitmap {
  const unsigned char *pixels;
  lun_pixel_format format;
  int width, height, stride, left, top;
  float scale; // what a font of ready-made pictures must still be enlarged by
} lun_glyph_bitmap;

enum { LUN_LARGEST_GLYPH = 2048 };

// A face as FreeType has it. It takes its memory from the C library, and belongs to one thread at a time.
typedef struct lun_outlines lun_outlines;

typedef struct lun_rasteriser {
  const lun_face *face;
  lun_outlines **outlines; // one of the face's, which is opened if it is NULL
  bool lacks_memory;       // this is why a glyph failed
} lun_rasteriser;

// False if it has no pixels, or a side beyond LUN_LARGEST_GLYPH.
bool lun_raster_glyph(lun_rasteriser *job, lun_glyph_request request, lun_glyph_bitmap *bitmap);
// `outlines` may be NULL.
void lun_outlines_close(lun_outlines *outlines);
