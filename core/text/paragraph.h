// Shaped text and its lines. Lengths are in ems, so a change of size needs no reshaping.
#pragma once

#include "text/font.h"

enum {
  LUN_GLYPH_SPACE = 1,
  LUN_GLYPH_NEWLINE = 2,
  LUN_GLYPH_STARTS_CLUSTER = 4,
  LUN_GLYPH_MAY_START_LINE = 8,
};

enum { LUN_OFFSET_UNITS = 2048 }; // in an em

typedef struct lun_glyph {
  uint16_t id;
  uint8_t flags, level; // the bidi level: odd runs right to left
  unsigned cluster : 24, face : 8;
  float advance;
  int16_t dx, dy;
} lun_glyph;

typedef struct lun_paragraph {
  LUN_ARRAY(lun_glyph) glyphs; // in reading order
  float width;                 // of the longest line, unwrapped
  bool has_newline, has_rtl, starts_rtl, knows_breaks;
} lun_paragraph;

typedef struct lun_line {
  uint32_t start, end; // glyphs, without the spaces at a wrap
  uint32_t next;       // where the following line starts
  float width;
  bool is_last;
} lun_line;

typedef LUN_ARRAY(uint32_t) lun_glyph_order;

// Shapes through the face's ASCII table where that is exact, and otherwise with HarfBuzz.
void lun_paragraph_shape(lun_fonts *fonts, lun_paragraph *paragraph, lun_face *face, const char *text,
                         size_t size);
// Must come before lines are asked for at less than the paragraph's width.
void lun_paragraph_find_breaks(lun_fonts *fonts, lun_paragraph *paragraph, const char *text, size_t size);
// A word that does not fit alone breaks between clusters.
lun_line lun_paragraph_line(const lun_paragraph *paragraph, uint32_t start, float max_width);
// The line's glyphs from left to right; NULL if that is their reading order.
const uint32_t *lun_line_order(lun_heap *heap, const lun_paragraph *paragraph, lun_line line,
                               lun_glyph_order *scratch);
