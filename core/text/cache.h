// What shaping remembers of the answers of HarfBuzz, ICU and the search for faces. It takes at most a few
// megabytes, and any of it may be forgotten at any time.
#pragma once

#include "text/memo.h"
#include "text/rules.h"
#include "text/style.h"

// All that decides which face shows a character. Its index stands for it in keys.
typedef struct lun_known_font {
  const lun_family *family;
  const lun_face *face;
  float weight;
  bool italic;
} lun_known_font;

// A face, a script, a direction and a choice of ligatures: with the language, all that HarfBuzz is told
// besides the text. Its index stands for it in keys.
typedef struct lun_known_plan {
  uint64_t key;
  lun_font_rules *rules;
} lun_known_plan;

typedef struct lun_text_cache {
  uint32_t language_version; // that all this was learnt in
  LUN_ARRAY(lun_known_font) fonts;
  LUN_ARRAY(lun_known_plan) plans;
  lun_memo characters; // their properties
  uint8_t
      early_flags[0x800];  // those of the characters of one or two bytes again, for scanning; 0 until known
  lun_memo faces;          // by font and character
  lun_memo pairs;          // by plan and two characters
  lun_text_memo words;     // their glyphs, by plan
  lun_text_memo lines;     // see line_pattern.h
  lun_text_memo analyses;  // of short paragraphs
  uint32_t new_characters; // that were shaped for the first time since the painter last cleared this
  // Scratch space.
  lun_glyphs word, line;
  lun_items items;
  LUN_ARRAY(uint32_t) pattern;
  LUN_ARRAY(uint8_t) analysis;
} lun_text_cache;

// Without this, every answer is asked for again.
static inline bool lun_caches_shaping(const lun_fonts *fonts) {
  return lun_shortcut_is_on(&fonts->shortcuts, LUN_SHORTCUT_CACHED_SHAPING);
}

void lun_text_cache_clear(lun_fonts *fonts);
void lun_text_cache_free(lun_fonts *fonts);

// Before any text is shaped.
static inline void lun_text_cache_refresh(lun_fonts *fonts) {
  if (fonts->cache->language_version != fonts->language_version) lun_text_cache_clear(fonts);
}

// These give the index that the font or the plan has from now on, or -1 when out of memory. Those that were
// given before may then stand for others.
int lun_text_cache_add_font(lun_fonts *fonts, const lun_font_style *font);
int lun_text_cache_add_plan(lun_fonts *fonts, uint64_t key, const lun_item *item);

static inline int lun_font_index(lun_fonts *fonts, const lun_font_style *font) {
  const lun_text_cache *cache = fonts->cache;
  for (uint32_t i = 0; i < cache->fonts.count; i++) {
    const lun_known_font *known = &cache->fonts.items[i];
    if (known->face == font->face && known->family == font->family && known->weight == font->weight &&
        known->italic == font->italic)
      return (int)i;
  }
  return lun_text_cache_add_font(fonts, font);
}

static inline int lun_plan_index(lun_fonts *fonts, const lun_item *item) {
  const lun_text_cache *cache = fonts->cache;
  uint64_t key = (uint64_t)lun_script_of(item) << 32 | (unsigned)item->choice.face->index << 2 |
                 (unsigned)lun_is_rtl_level(item->level) << 1 | lun_is_spaced(item);
  for (uint32_t i = 0; i < cache->plans.count; i++)
    if (cache->plans.items[i].key == key) return (int)i;
  return lun_text_cache_add_plan(fonts, key, item);
}
