// Font faces, and their glyphs as coverage bitmaps.
#pragma once

#include "base/env.h"

enum { LUN_REGULAR_FACE, LUN_BOLD_FACE, LUN_MAX_FACES = 256 };

typedef struct lun_face {
  uint8_t index; // in its lun_fonts
  bool is_bold;
  float ascent, descent, line_gap, per_unit; // in ems
  struct hb_font_t *shaper;
  struct FT_FaceRec_ *outlines; // opened when a glyph is first drawn
  float outline_size;
  struct lun_ascii_table *ascii;
  const unsigned char *data;
  size_t size;
  lun_bytes owned_data;
} lun_face;

typedef struct lun_fonts {
  lun_env *env;
  struct FT_LibraryRec_ *freetype;
  struct hb_buffer_t *buffer;
  struct UBreakIterator *breakers[3]; // by lun_boundary
  LUN_ARRAY(lun_face *) faces;
} lun_fonts;

typedef struct lun_glyph_request {
  uint32_t glyph;
  float size;  // pixels an em
  float shift; // of the origin, to the right, in pixels
  bool bold, italic;
} lun_glyph_request;

// Valid until the face draws another.
typedef struct lun_glyph_bitmap {
  const unsigned char *coverage;
  int width, height, stride, left, top;
} lun_glyph_bitmap;

bool lun_fonts_init(lun_fonts *fonts, lun_env *env);
void lun_fonts_free(lun_fonts *fonts);
// Takes the bytes. A file that is loaded already gives the same face, so reloading a mod adds none.
lun_face *lun_fonts_add(lun_fonts *fonts, lun_bytes *file, lun_error *error);
bool lun_face_draw(lun_fonts *fonts, lun_face *face, lun_glyph_request request, lun_glyph_bitmap *bitmap);
