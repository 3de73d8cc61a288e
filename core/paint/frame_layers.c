#include "paint/frame_layers.h"

enum { SIZE_STEP = 64, MOST_IDLE_FRAMES = 120 };

// A size of 0 drops the texture.
static bool resize(lun_layer_cache *cache, lun_layer_texture *texture, uint32_t width, uint32_t height) {
  *texture = (lun_layer_texture){.width = width, .height = height, .idle_frames = texture->idle_frames};
  lun_texture_change change = {.texture =
                                   LUN_FIRST_LAYER_TEXTURE + (uint32_t)(texture - cache->textures.items),
                               .width = width,
                               .height = height,
                               .is_target = true};
  return LUN_PUSH(&cache->uploads->env->heap, cache->uploads->texture_changes, change);
}

static bool has_changes(const lun_layer_cache *cache) {
  for (int buffer = 0; buffer < LUN_STREAM_COUNT; buffer++)
    if (cache->uploads->changed[buffer].count) return true;
  return false;
}

static bool is_shown(const lun_layer_texture *texture) {
  return !texture->idle_frames && !texture->is_scratch;
}

bool lun_layer_cache_is_still(const lun_layer_cache *cache) {
  if (has_changes(cache) || cache->budget.refusals) return false;
  for (uint32_t i = 0; i < cache->textures.count; i++)
    if (is_shown(&cache->textures.items[i]) && !cache->textures.items[i].digest) return false;
  return true;
}

bool lun_layer_cache_begin_frame(lun_layer_cache *cache, bool repeats) {
  cache->version += has_changes(cache);
  for (uint32_t i = 0; i < cache->textures.count; i++) {
    lun_layer_texture *texture = &cache->textures.items[i];
    if (repeats && is_shown(texture)) continue;
    if (texture->idle_frames < MOST_IDLE_FRAMES)
      texture->idle_frames++;
    else if (texture->width && !resize(cache, texture, 0, 0))
      return false;
  }
  return true;
}

static bool covers(lun_pixel_rect outer, lun_pixel_rect inner) {
  if (inner.x < outer.x || inner.x + inner.width > outer.x + outer.width) return false;
  return inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

static bool fits(const lun_layer_texture *texture, lun_pixel_rect area) {
  return texture->width >= area.width && texture->height >= area.height;
}

static uint64_t pixels_of(const lun_layer_texture *texture) {
  return (uint64_t)texture->width * texture->height;
}

// The ways to come by a texture, from the best to the worst.
typedef enum choice { OWN, SPARE, OWN_TOO_SMALL, DROPPED, NEW, ANOTHER_LAYERS, NONE } choice;

static bool is_for(const lun_layer_texture *texture, lun_layer_key key) {
  return texture->key.node == key.node && texture->key.is_glass == key.is_glass &&
         texture->key.payer == key.payer;
}

static choice choice_of(const lun_layer_texture *texture, lun_layer_key key) {
  lun_pixel_rect area = key.area;
  if (!texture->idle_frames) return NONE;
  if (!texture->width) return DROPPED;
  if (texture->is_scratch || texture->key.payer != key.payer) return ANOTHER_LAYERS;
  if (is_for(texture, key)) return fits(texture, area) ? OWN : OWN_TOO_SMALL;
  // The layer that used it in the last frame may yet come in this one.
  bool is_spare = texture->idle_frames > 1 && fits(texture, area);
  return is_spare ? SPARE : ANOTHER_LAYERS;
}

// A pass clears all of its target, so a scratch texture is shared only by areas of about its size.
static choice choice_of_scratch(const lun_layer_texture *texture, lun_layer_key key) {
  enum { MOST_WASTE = 3 };
  // Textures change before the first pass, so one that this frame has used cannot be made anew.
  choice otherwise = texture->idle_frames ? ANOTHER_LAYERS : NONE;
  if (!texture->width) return DROPPED;
  if (!is_for(texture, key) || texture->is_borrowed) return otherwise;
  uint64_t has = pixels_of(texture);
  uint64_t needs = (uint64_t)(key.area.width + SIZE_STEP) * (key.area.height + SIZE_STEP);
  if (has > MOST_WASTE * needs) return otherwise;
  if (fits(texture, key.area)) return OWN;
  return texture->idle_frames && needs <= MOST_WASTE * has ? OWN_TOO_SMALL : otherwise;
}

// Sets `chosen` to NULL if this frame has used them all.
static bool choose(lun_layer_cache *cache, lun_layer_key key, lun_layer_texture **chosen) {
  choice best = cache->textures.count < LUN_MAX_LAYERS ? NEW : NONE;
  *chosen = NULL;
  for (uint32_t i = 0; i < cache->textures.count && best != OWN; i++) {
    choice each = (key.node ? choice_of : choice_of_scratch)(&cache->textures.items[i], key);
    if (each >= best) continue;
    best = each;
    *chosen = &cache->textures.items[i];
  }
  if (best != NEW) return true;
  lun_layer_texture unused = {.idle_frames = 1};
  if (!LUN_PUSH(&cache->uploads->env->heap, cache->textures, unused)) return false;
  *chosen = &cache->textures.items[cache->textures.count - 1];
  return true;
}

static uint32_t grown_side(uint32_t side, uint32_t needed) {
  return side >= needed ? side : (needed + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
}

// The sides grow in steps and do not shrink, so that a layer that changes its shape soon needs no new
// texture. But a long strip that turns upright must not leave a huge square.
static lun_pixel_rect size_for(const lun_layer_cache *cache, const lun_layer_texture *texture,
                               lun_layer_key key) {
  lun_pixel_rect least = {.width = grown_side(0, key.area.width), .height = grown_side(0, key.area.height)};
  lun_pixel_rect grown = {.width = grown_side(texture->width, key.area.width),
                          .height = grown_side(texture->height, key.area.height)};
  if (texture->key.payer != key.payer) return least;
  bool is_huge = (uint64_t)grown.width * grown.height > 2 * cache->budget.screen;
  return is_huge && !fits(texture, key.area) ? least : grown;
}

// Whether a stranger may hold a texture of that many pixels in place of `old`.
static bool has_room(const lun_layer_cache *cache, uint32_t payer, const lun_layer_texture *old,
                     uint64_t pixels) {
  uint64_t own = pixels;
  uint64_t of_all = pixels;
  for (uint32_t i = 0; i < cache->textures.count; i++) {
    const lun_layer_texture *texture = &cache->textures.items[i];
    if (texture == old || !texture->key.payer) continue;
    of_all += pixels_of(texture);
    if (texture->key.payer == payer) own += pixels_of(texture);
  }
  return lun_budget_allows_textures(&cache->budget, own, of_all);
}

// Another mod's textures are spared if the last frame showed them, since this frame may yet need them.
static bool drop_idle_textures_of_strangers(lun_layer_cache *cache, uint32_t payer) {
  for (uint32_t i = 0; i < cache->textures.count; i++) {
    lun_layer_texture *texture = &cache->textures.items[i];
    bool is_idle = texture->idle_frames > (texture->key.payer == payer ? 0 : 1);
    if (is_idle && texture->key.payer && !resize(cache, texture, 0, 0)) return false;
  }
  return true;
}

// Makes the texture large enough for the key, or sets it to NULL if the payer may have no more.
static bool make_fit(lun_layer_cache *cache, lun_layer_key key, lun_layer_texture **texture) {
  lun_pixel_rect size = size_for(cache, *texture, key);
  if (fits(*texture, key.area) && (*texture)->key.payer == key.payer) return true;
  uint64_t pixels = (uint64_t)size.width * size.height;
  lun_budget_charge(&cache->budget, key.payer, LUN_WORK_A_TEXTURE);
  if (key.payer && !has_room(cache, key.payer, *texture, pixels)) {
    if (!drop_idle_textures_of_strangers(cache, key.payer)) return false;
    if (!has_room(cache, key.payer, *texture, pixels)) {
      lun_budget_refuse_texture(&cache->budget, key.payer);
      *texture = NULL;
      return true;
    }
  }
  lun_budget_charge(&cache->budget, key.payer, pixels);
  return resize(cache, *texture, size.width, size.height);
}

uint32_t lun_layer_cache_find(const lun_layer_cache *cache, lun_layer_key key) {
  const lun_layer_texture *newest = NULL;
  for (uint32_t i = 0; i < cache->textures.count; i++) {
    const lun_layer_texture *texture = &cache->textures.items[i];
    if (!is_for(texture, key) || texture->key.layout != key.layout || !covers(texture->key.area, key.area))
      continue;
    if (!newest || texture->idle_frames < newest->idle_frames) newest = texture;
  }
  return newest ? (uint32_t)(newest - cache->textures.items) + 1 : 0;
}

bool lun_layer_is_current(const lun_layer_cache *cache, uint32_t layer) {
  if (!layer) return false;
  const lun_layer_texture *texture = lun_layer_at(cache, layer);
  return !texture->idle_frames || (texture->digest && texture->checked_at == cache->version);
}

bool lun_layer_has_digest(const lun_layer_cache *cache, uint32_t layer, uint64_t digest) {
  return layer && digest && lun_layer_at(cache, layer)->digest == digest;
}

void lun_layer_cache_keep(lun_layer_cache *cache, uint32_t layer) {
  lun_layer_at(cache, layer)->checked_at = cache->version;
  lun_layer_at(cache, layer)->idle_frames = 0;
}

bool lun_layer_cache_postpones(lun_layer_cache *cache, uint32_t payer, uint32_t layer) {
  if (lun_budget_allows_work(&cache->budget, payer)) return false;
  cache->budget.has_postponed = true;
  if (!layer) return true;
  lun_layer_at(cache, layer)->digest = 0;
  lun_layer_cache_keep(cache, layer);
  return true;
}

static void report_limit(lun_layer_cache *cache) {
  if (!cache->has_reported_limit)
    lun_report(cache->uploads->env, "more than %d views with `layer` are in sight, and the rest are left out",
               LUN_MAX_LAYERS);
  cache->has_reported_limit = true;
}

bool lun_layer_cache_take(lun_layer_cache *cache, lun_layer_key key, uint64_t digest, uint32_t *layer) {
  lun_layer_texture *texture;
  *layer = 0;
  if (!choose(cache, key, &texture)) return false;
  if (!texture) {
    report_limit(cache);
    return true;
  }
  if (!make_fit(cache, key, &texture)) return false;
  if (!texture) return true;
  lun_budget_charge(&cache->budget, key.payer, LUN_WORK_A_DRAW + pixels_of(texture));
  texture->key = key;
  texture->digest = digest;
  texture->refusals = cache->budget.refusals;
  texture->is_scratch = texture->is_borrowed = !key.node;
  *layer = (uint32_t)(texture - cache->textures.items) + 1;
  lun_layer_cache_keep(cache, *layer);
  return true;
}

bool lun_layer_cache_borrow(lun_layer_cache *cache, uint32_t payer, uint32_t width, uint32_t height,
                            uint32_t *layer) {
  lun_layer_key key = {.payer = payer, .area = {.width = width, .height = height}};
  return lun_layer_cache_take(cache, key, 0, layer);
}

void lun_layer_cache_give_back(lun_layer_cache *cache, uint32_t layer) {
  assert(lun_layer_at(cache, layer)->is_borrowed);
  lun_layer_at(cache, layer)->is_borrowed = false;
}

void lun_layer_cache_note_drawn(lun_layer_cache *cache, uint32_t layer) {
  // Something in it was left out, and may not be the next time.
  lun_layer_texture *texture = lun_layer_at(cache, layer);
  if (texture->refusals != cache->budget.refusals) texture->digest = 0;
}
