#include "text/line_pattern.h"

#include "text/placement.h"
#include "text/shaper.h"
#include "text/unicode.h"

static bool put_in_visual_order(lun_fonts *fonts, lun_glyphs *glyphs) {
  if (!LUN_RESERVE(&fonts->env->heap, fonts->placed, glyphs->count)) return false;
  for (uint32_t i = 0; i < glyphs->count; i++) fonts->placed.items[i].glyph = glyphs->items[i];
  lun_reorder_glyphs(fonts->placed.items, glyphs->count);
  for (uint32_t i = 0; i < glyphs->count; i++) glyphs->items[i] = fonts->placed.items[i].glyph;
  return true;
}

static bool is_digit(uint32_t code) { return code >= '0' && code <= '9'; }

static bool has_digit(const lun_item *item) {
  for (uint32_t at = item->start; at < item->end; at++)
    if (lun_is_digit(item->text[at])) return true;
  return false;
}

// Gives its pair to the glyph of the character at `at`.
static bool tie_to_pair(lun_line_pattern *pattern, const lun_glyphs *glyphs, uint32_t at, uint32_t next,
                        uint64_t key, bool is_spaced) {
  for (uint32_t i = 0; i < glyphs->count; i++) {
    if (glyphs->items[i].cluster != at) continue;
    lun_pattern_glyph *glyph = &pattern->glyphs[i];
    glyph->at = (uint8_t)at;
    glyph->next = (uint8_t)next;
    glyph->is_spaced = is_spaced;
    memcpy(glyph->pair_key, &key, sizeof key);
    return true;
  }
  return false;
}

// Other digits can be put in if each digit and each of its neighbours is a joint, as words.h calls it: each
// pair with a digit is only kerned, and the pairs next to those are not bound. Returns false if that is not
// so.
static bool tie_digits(lun_fonts *fonts, lun_line_pattern *pattern, const lun_glyphs *glyphs,
                       const lun_item *item) {
  lun_pair_table table = lun_pair_table_for(fonts, item);
  if (table.plan < 0) return false;
  bool was_bound = false;
  bool had_digit = false;
  for (uint32_t at = item->start, next = at; at < item->end; at = next) {
    uint32_t first = lun_next_character(item->text, &next);
    uint32_t read = next;
    uint32_t second = next < item->end ? lun_next_character(item->text, &read) : LUN_NO_CHARACTER;
    lun_bond bond = lun_pair_of(table, first, second).bond;
    bool with_digit = is_digit(first) || is_digit(second);
    if (with_digit ? bond != LUN_KERNED || was_bound : bond == LUN_BOUND && had_digit) return false;
    was_bound = bond == LUN_BOUND;
    had_digit = with_digit;
    if (!with_digit) continue;
    uint64_t key = lun_pair_key(table.plan, is_digit(first) ? '0' : first, is_digit(second) ? '0' : second);
    // What follows the item is no part of the pair, and the end of the text is no digit.
    if (!tie_to_pair(pattern, glyphs, at, next < item->end ? next : item->text_size, key,
                     lun_is_spaced(item)))
      return false;
  }
  return true;
}

static bool tie_all_digits(lun_fonts *fonts, lun_line_pattern *pattern, const lun_face *face) {
  const lun_text_cache *cache = fonts->cache;
  uint32_t plans = cache->plans.count;
  for (uint32_t i = 0; i < cache->items.count; i++) {
    const lun_item *item = &cache->items.items[i];
    if (!has_digit(item)) continue;
    // A digit from a fallback says nothing of where another would come from.
    if (item->choice.face != face || !tie_digits(fonts, pattern, &cache->line, item)) return false;
  }
  return cache->plans.count >= plans; // or the plans have been numbered anew
}

static void copy_glyphs(const lun_fonts *fonts, lun_line_pattern *pattern, const lun_face *face) {
  const lun_glyphs *glyphs = &fonts->cache->line;
  float overhang = 0;
  for (uint32_t i = 0; i < glyphs->count; i++) {
    const lun_glyph *glyph = &glyphs->items[i];
    if (glyph->dy || glyph->face != face->index) overhang = lun_max(overhang, lun_overhang_of(fonts, glyph));
    pattern->glyphs[i] = (lun_pattern_glyph){.look = lun_look_of(glyph),
                                             .advance = glyph->advance,
                                             .dx = glyph->dx,
                                             .dy = glyph->dy,
                                             .is_blank = glyph->flags & LUN_GLYPH_BLANK};
  }
  pattern->count = (uint8_t)glyphs->count;
  pattern->overhang = (uint8_t)lun_ceil(overhang * LUN_OVERHANG_STEPS);
}

const lun_line_pattern *lun_line_pattern_make(lun_fonts *fonts, const lun_text_style *style, const char *text,
                                              uint32_t size, const lun_pattern_key *key) {
  if (!lun_is_one_valid_line(text, size)) return NULL;
  lun_heap *heap = &fonts->env->heap;
  lun_text_cache *cache = fonts->cache;
  lun_text_run run = {.end = size, .style = style};
  lun_styled_text styled = {
      .bytes = {.items = (char *)text, .count = size}, .runs = {.items = &run, .count = 1}, .style = style};
  lun_paragraph paragraph = {.size = size, .glyphs = cache->line};
  paragraph.glyphs.count = 0;
  cache->items.count = 0;
  bool is_shaped = lun_shape(fonts, &styled, &paragraph, &cache->items);
  cache->line = paragraph.glyphs;
  if (!is_shaped || cache->line.count > UINT8_MAX) return NULL;
  if (paragraph.has_levels && !put_in_visual_order(fonts, &cache->line)) return NULL;

  uint32_t bytes = sizeof(lun_line_pattern) + cache->line.count * sizeof(lun_pattern_glyph);
  if (!LUN_RESERVE(heap, cache->pattern, bytes / sizeof *cache->pattern.items)) return NULL;
  lun_line_pattern *pattern = (void *)cache->pattern.items;
  pattern->is_rtl = paragraph.is_rtl;
  pattern->has_levels = paragraph.has_levels;
  copy_glyphs(fonts, pattern, style->font.face);
  if (key && tie_all_digits(fonts, pattern, style->font.face))
    lun_text_memo_put(heap, &cache->lines, lun_pattern_memo_key(key), pattern, bytes);
  return pattern;
}
