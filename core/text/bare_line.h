// One short line of text in one style, as the glyphs that are drawn and nothing else. It has no carets, and
// is never wrapped or cut, which makes it far lighter than a block.
#pragma once

#include "base/geometry.h"
#include "text/line_pattern.h"

enum { LUN_MOST_STALE_GLYPHS = 32 };

typedef struct lun_bare_glyph {
  uint32_t look;
  float x; // units from the left of the line
  int16_t dx, dy;
} lun_bare_glyph;

typedef struct lun_bare_line {
  lun_bare_glyph *glyphs; // from left to right, without the blank ones
  lun_point origin;       // the painter's: where it last drew the baseline, in pixels
  uint32_t stale; // a bit for each of the first glyphs that has changed since the painter cleared this
  uint8_t count, capacity;
  uint8_t overhang; // steps that raised marks and tall fallback faces add to its reach
  bool is_rtl : 1;
  bool has_levels : 1;
  bool has_all_quads : 1; // it was last drawn with as many glyphs, and each made a quad in each coat
} lun_bare_line;

// Returns its width. That is negative if the text is too long, has a line break or is not valid UTF-8, and
// when out of memory.
float lun_bare_line_set(lun_fonts *fonts, lun_bare_line *line, const lun_text_style *style, const char *text,
                        size_t size);
void lun_bare_line_free(lun_heap *heap, lun_bare_line *line);
