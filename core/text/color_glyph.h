// Rasterises the glyphs of COLR version 1, which FreeType reads but does not paint. As raster.h, it touches
// no instance.
#pragma once

#include "text/raster.h"

struct FT_FaceRec_;

typedef struct lun_color_glyph {
  bool is_found;         // if not, FreeType is to draw the glyph
  unsigned char *pixels; // from the C library, and for the caller to free; NULL if it shows nothing
  lun_glyph_bitmap bitmap;
} lun_color_glyph;

// `outlines` are those of the job's face.
lun_color_glyph lun_paint_color_glyph(lun_rasteriser *job, struct FT_FaceRec_ *outlines,
                                      lun_glyph_request request);
