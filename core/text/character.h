// What Unicode says of one character, as far as shaping and line breaking ask.
#pragma once

#include "text/cache.h"

enum {
  LUN_CHARACTER_STANDS_ALONE = 1, // between two such characters, a grapheme always ends
  LUN_CHARACTER_CLINGS = 2,       // it may belong to the grapheme before it
  LUN_CHARACTER_IS_SIMPLE = 4,    // it stands alone, and only a font's own rules can change its glyph
  LUN_CHARACTER_AFFECTS_DIRECTION = 8,
  LUN_CHARACTER_IS_CONTROL = 16,
  LUN_CHARACTER_IS_ALPHABETIC = 32, // lines break around it as they do around a Latin letter
  LUN_CHARACTER_MAY_JOIN = 64       // it joins its neighbours, or lets them join across it
};

typedef struct lun_character {
  uint32_t script; // an hb_script_t; HB_SCRIPT_COMMON if it takes that of its neighbours
  uint32_t flags;
} lun_character;

lun_character lun_character_learn(lun_fonts *fonts, uint32_t code);

static inline lun_character lun_character_of(lun_fonts *fonts, uint32_t code) {
  uint64_t known = lun_memo_get(&fonts->cache->characters, (uint64_t)code + 1);
  if (!known) return lun_character_learn(fonts, code);
  return (lun_character){.script = (uint32_t)(known >> 32), .flags = (uint32_t)known};
}

unsigned lun_character_note_flags(lun_fonts *fonts, uint32_t code);

// They are never 0, since each character either stands alone or clings. `early` is the cache's `early_flags`,
// which a loop keeps at hand.
static inline unsigned lun_character_flags(lun_fonts *fonts, const uint8_t *early, uint32_t code) {
  if (code < sizeof fonts->cache->early_flags && early[code]) return early[code];
  return code < sizeof fonts->cache->early_flags ? lun_character_note_flags(fonts, code)
                                                 : lun_character_of(fonts, code).flags;
}
