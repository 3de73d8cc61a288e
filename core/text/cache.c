#include "text/cache.h"

enum { MOST_FONTS = 256, MOST_PLANS = 256 };

static void forget_fonts(lun_heap *heap, lun_text_cache *cache) {
  LUN_ARRAY_FREE(heap, cache->fonts);
  lun_memo_free(heap, &cache->faces);
}

static void forget_plans(lun_heap *heap, lun_text_cache *cache) {
  for (uint32_t i = 0; i < cache->plans.count; i++) lun_font_rules_free(heap, cache->plans.items[i].rules);
  LUN_ARRAY_FREE(heap, cache->plans);
  lun_memo_free(heap, &cache->pairs);
  lun_text_memo_free(heap, &cache->words);
  lun_text_memo_free(heap, &cache->lines);
}

void lun_text_cache_clear(lun_fonts *fonts) {
  lun_heap *heap = &fonts->env->heap;
  lun_text_cache *cache = fonts->cache;
  forget_fonts(heap, cache);
  forget_plans(heap, cache);
  lun_memo_free(heap, &cache->characters);
  lun_text_memo_free(heap, &cache->analyses);
  cache->language_version = fonts->language_version;
}

void lun_text_cache_free(lun_fonts *fonts) {
  lun_heap *heap = &fonts->env->heap;
  lun_text_cache *cache = fonts->cache;
  if (!cache) return;
  lun_text_cache_clear(fonts);
  LUN_ARRAY_FREE(heap, cache->word);
  LUN_ARRAY_FREE(heap, cache->line);
  LUN_ARRAY_FREE(heap, cache->items);
  LUN_ARRAY_FREE(heap, cache->pattern);
  LUN_ARRAY_FREE(heap, cache->analysis);
  lun_free(heap, cache, sizeof *cache);
}

int lun_text_cache_add_font(lun_fonts *fonts, const lun_font_style *font) {
  lun_heap *heap = &fonts->env->heap;
  lun_text_cache *cache = fonts->cache;
  if (cache->fonts.count == MOST_FONTS) forget_fonts(heap, cache);
  lun_known_font known = {
      .family = font->family, .face = font->face, .weight = font->weight, .italic = font->italic};
  return LUN_PUSH(heap, cache->fonts, known) ? (int)cache->fonts.count - 1 : -1;
}

int lun_text_cache_add_plan(lun_fonts *fonts, uint64_t key, const lun_item *item) {
  lun_heap *heap = &fonts->env->heap;
  lun_text_cache *cache = fonts->cache;
  if (cache->plans.count == MOST_PLANS) forget_plans(heap, cache);
  if (!LUN_RESERVE(heap, cache->plans, (size_t)cache->plans.count + 1)) return -1;
  lun_font_rules *rules = lun_font_rules_read(fonts, item);
  if (!rules) return -1;
  cache->plans.items[cache->plans.count] = (lun_known_plan){.key = key, .rules = rules};
  return (int)cache->plans.count++;
}
