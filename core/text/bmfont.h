// Reads the file that describes a BMFont, in its text form or as XML.
#pragma once

#include "xml/xml.h"

enum { LUN_MAX_BMFONT_PAGES = 256, LUN_MAX_BMFONT_CHARACTERS = 65000, LUN_MAX_BMFONT_LENGTH = 1024 };
enum { LUN_BMFONT_MISSING = -1 }; // the code of the picture for characters that the font lacks

// Lengths are pixels of the pages.
typedef struct lun_bmfont_character {
  int code;
  int page, x, y, width, height;
  int left, top; // from the pen, and down from the top of the line
  int advance;
  uint32_t line; // of the file
} lun_bmfont_character;

typedef struct lun_bmfont_kerning {
  int first, second; // indices of `characters`
  int amount;
  uint32_t line;
} lun_bmfont_kerning;

typedef struct lun_bmfont {
  int size, line_height, base;
  bool is_bold, is_italic;
  const char *pages[LUN_MAX_BMFONT_PAGES];    // the names of their files, or NULL
  LUN_ARRAY(lun_bmfont_character) characters; // in the order of their codes, from LUN_BMFONT_MISSING on
  LUN_ARRAY(lun_bmfont_kerning) kernings;     // in order, and each pair once
  lun_xml xml;                                // holds the names
} lun_bmfont;

// Whether it starts as one of the two forms does.
bool lun_is_bmfont(const char *file, size_t size);
// The caller frees `font`, also after a failure.
bool lun_bmfont_read(lun_heap *heap, const char *file, size_t size, lun_bmfont *font, lun_error *error);
void lun_bmfont_free(lun_heap *heap, lun_bmfont *font);
