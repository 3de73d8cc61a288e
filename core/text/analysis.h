// What Unicode's algorithms find in a paragraph. Most text is too simple to need ICU, and ICU's answers for
// short paragraphs are remembered. One digit is like another here, so a number that changes costs nothing.
//
// Each array has an element for each byte, and lasts until the next paragraph is analysed.
#pragma once

#include "text/glyph.h"

typedef struct lun_graphemes {
  // One more than the bidi level where a grapheme starts, and 0 elsewhere. NULL if each character is a
  // grapheme, and all run from left to right.
  const uint8_t *starts;
  bool is_rtl;     // the paragraph
  bool has_levels; // it is not all from left to right
} lun_graphemes;

// `direction` is the style's. False when out of memory.
bool lun_find_graphemes(lun_fonts *fonts, const char *text, uint32_t size, uint8_t direction,
                        lun_graphemes *found);
// Not 0 where a line may start. NULL when out of memory.
const uint8_t *lun_find_line_breaks(lun_fonts *fonts, const char *text, uint32_t size);
