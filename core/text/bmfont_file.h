// Turns a BMFont into an OpenType file, which is then loaded, shared and shaped as any other is. Its glyphs
// have no outlines. Their pixels are in the table that bitmap_glyph.h describes.
#pragma once

#include "image/bitmap.h"
#include "text/bmfont.h"

typedef struct lun_page_reader {
  // The caller releases the bitmap. NULL on failure.
  lun_bitmap *(*read)(void *user, const char *name, lun_error *error);
  void *user;
} lun_page_reader;

// The caller frees `file`, also after a failure. Only one page is held at a time.
bool lun_bmfont_to_file(lun_heap *heap, const lun_bmfont *font, lun_page_reader pages, lun_bytes *file,
                        lun_error *error);
