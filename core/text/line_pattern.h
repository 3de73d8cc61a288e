// Short lines are remembered whole, by their font and their *pattern*: their text with a zero for each digit.
// So a counter is shaped once, in any script. When it changes, only the glyphs at its digits are looked up
// again, in the table of pairs.
#pragma once

#include "base/geometry.h"
#include "text/cache.h"
#include "text/pairs.h"

enum { LUN_LONGEST_PATTERN = 120 }; // bytes
enum { LUN_OVERHANG_STEPS = 16 };   // in an em

typedef struct lun_pattern_glyph {
  uint32_t look;
  float advance;
  int16_t dx, dy;
  bool is_blank;
  bool is_spaced;       // its pair's advance gets letter spacing
  uint8_t at, next;     // the bytes of its pair's characters
  uint32_t pair_key[2]; // with zeros for digits; all 0 if no digit can change this glyph
} lun_pattern_glyph;

typedef struct lun_line_pattern {
  uint8_t count;
  uint8_t overhang; // steps that raised marks and tall fallback faces add to its reach
  bool is_rtl, has_levels;
  lun_pattern_glyph glyphs[]; // from left to right
} lun_line_pattern;

typedef struct lun_pattern_key {
  lun_font_style font;
  char pattern[LUN_LONGEST_PATTERN];
  uint32_t size;                           // of the pattern
  uint8_t digits[LUN_LONGEST_PATTERN + 1]; // what each byte of the text is more than the pattern's
} lun_pattern_key;

static inline void lun_pattern_key_set(lun_pattern_key *key, const lun_font_style *font, const char *text,
                                       uint32_t size) {
  assert(size <= LUN_LONGEST_PATTERN);
  key->font = *font;
  key->size = size;
  for (uint32_t at = 0; at < size; at++) {
    uint8_t digit = (uint8_t)(text[at] - '0');
    if (digit > 9) digit = 0;
    key->digits[at] = digit;
    key->pattern[at] = (char)(text[at] - digit);
  }
  key->digits[size] = 0;
}

static inline lun_text_key lun_pattern_memo_key(const lun_pattern_key *key) {
  return (lun_text_key){.text = (const char *)key, .size = offsetof(lun_pattern_key, pattern) + key->size};
}

// Changes the glyph's look and advance to those that it has with these digits. False if a digit is not known
// to be only kerned with its neighbours.
static LUN_ALWAYS_INLINE bool lun_fill_in_digits(const lun_memo *pairs, const lun_pattern_glyph *model,
                                                 const lun_font_style *font, const uint8_t *digits,
                                                 uint32_t *look, float *advance) {
  uint64_t key;
  memcpy(&key, model->pair_key, sizeof key);
  if (!key) return true;
  key += lun_pair_characters(digits[model->at], digits[model->next]);
  lun_pair pair = lun_pair_from(lun_memo_get(pairs, key));
  if (pair.bond != LUN_KERNED) return false;
  *look = lun_look_with_id(*look, pair.glyph);
  *advance = pair.advance * font->size;
  if (model->is_spaced) *advance += lun_max(font->letter_spacing, -*advance);
  return true;
}

// A pattern lasts until more text is shaped.

// NULL if it is not known.
static inline const lun_line_pattern *lun_line_pattern_find(const lun_fonts *fonts,
                                                            const lun_pattern_key *key) {
  uint32_t size;
  return lun_text_memo_get(&fonts->cache->lines, lun_pattern_memo_key(key), &size);
}

// Has the glyphs of just this text. It is remembered under `key`, unless that is NULL or the font's rules tie
// the digits to their neighbours. NULL if the text is not one valid line, and when out of memory.
const lun_line_pattern *lun_line_pattern_make(lun_fonts *fonts, const lun_text_style *style, const char *text,
                                              uint32_t size, const lun_pattern_key *key);
