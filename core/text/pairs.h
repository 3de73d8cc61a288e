// What happens between two neighbouring characters when they are shaped. Each pair is learnt once.
//
// A character is *plain* if, shaped alone, it gives one ordinary glyph that is not moved.
#pragma once

#include "text/cache.h"

enum { LUN_CODE_BITS = 21, LUN_NO_CHARACTER = (1 << LUN_CODE_BITS) - 1 }; // the second, at the end of an item

typedef enum lun_bond {
  LUN_KERNED = 1, // both are plain, and at most the first one's advance changes
  LUN_APART,      // they are not both plain, but no rule reaches from one to the other
  LUN_BOUND       // they must be shaped together
} lun_bond;

typedef struct lun_pair {
  // Of the first character, if they are kerned.
  float advance; // ems
  uint16_t glyph;
  uint8_t flags;
  uint8_t bond;
} lun_pair;

_Static_assert(sizeof(lun_pair) == sizeof(uint64_t), "a pair is a value of a memo");

// HarfBuzz turns such text around before it shapes it, unless it is a number. It can be cut only between
// the characters of a number.
bool lun_runs_against_script(const lun_item *item);

// Where an item's pairs are looked up. It is a value, so that a loop can keep it in registers.
typedef struct lun_pair_table {
  lun_fonts *fonts;
  const lun_item *item;
  const lun_memo *memo;
  int plan; // negative when out of memory
} lun_pair_table;

static inline lun_pair_table lun_pair_table_for(lun_fonts *fonts, const lun_item *item) {
  return (lun_pair_table){
      .fonts = fonts, .item = item, .memo = &fonts->cache->pairs, .plan = lun_plan_index(fonts, item)};
}

// The part of a key that the characters make.
static inline uint64_t lun_pair_characters(uint32_t first, uint32_t second) {
  return (uint64_t)first << LUN_CODE_BITS | second;
}

static inline uint64_t lun_pair_key(int plan, uint32_t first, uint32_t second) {
  return (uint64_t)(plan + 1) << 2 * LUN_CODE_BITS | lun_pair_characters(first, second);
}

static inline lun_pair lun_pair_from(uint64_t value) {
  lun_pair pair;
  memcpy(&pair, &value, sizeof pair);
  return pair;
}

// Gives the pair as the memo's value.
uint64_t lun_pair_learn(lun_fonts *fonts, const lun_item *item, uint32_t first, uint32_t second);

static inline lun_pair lun_pair_of(lun_pair_table table, uint32_t first, uint32_t second) {
  uint64_t value = lun_memo_get(table.memo, lun_pair_key(table.plan, first, second));
  return lun_pair_from(value ? value : lun_pair_learn(table.fonts, table.item, first, second));
}

// Whether the glyph is the one that the pair's first character gives, and is not moved.
static inline bool lun_is_glyph_of(const lun_glyph *glyph, lun_pair pair) {
  return glyph->id == pair.glyph && !glyph->dx && !glyph->dy && glyph->flags & LUN_GLYPH_STARTS_CLUSTER;
}
