// Glyphs, and the making of them by HarfBuzz from text of one face, script and direction.
#pragma once

#include "text/family.h"

enum {
  LUN_GLYPH_SPACE = 1,
  LUN_GLYPH_STARTS_CLUSTER = 2,
  LUN_GLYPH_MAY_START_LINE = 4,
  LUN_GLYPH_THICKENS = 8,
  LUN_GLYPH_SLANTS = 16,
  LUN_GLYPH_BOX = 32,   // the room for an inline view
  LUN_GLYPH_BLANK = 64, // nothing is drawn for it
  LUN_GLYPH_SOFT_HYPHEN = 128
};

enum { LUN_OFFSET_UNITS = 2048 }; // in an em

typedef struct lun_glyph {
  unsigned id : 16, face : 10;
  unsigned level : 6;               // the bidi level: odd runs right to left
  unsigned cluster : 24, flags : 8; // cluster: where its first grapheme starts in the paragraph
  float advance;                    // units
  int16_t dx, dy;
} lun_glyph;

typedef LUN_ARRAY(lun_glyph) lun_glyphs;

typedef struct lun_item {
  const char *text; // the paragraph, which is valid UTF-8
  uint32_t text_size, start, end;
  lun_choice choice;
  float size, letter_spacing;
  uint32_t script; // an hb_script_t
  uint8_t level;
  const char *language;        // may be NULL
  const bool *grapheme_starts; // by byte of the paragraph; NULL if each character is a grapheme
} lun_item;

static inline unsigned lun_choice_flags(lun_choice choice) {
  return (choice.thickens ? LUN_GLYPH_THICKENS : 0) | (choice.slants ? LUN_GLYPH_SLANTS : 0);
}

// Appends in reading order. False when out of memory.
bool lun_shape_item(lun_fonts *fonts, lun_glyphs *glyphs, const lun_item *item);
