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

bool lun_layer_cache_begin_frame(lun_layer_cache *cache) {
  bool has_changes = false;
  for (int buffer = 0; buffer < LUN_STREAM_COUNT; buffer++)
    has_changes |= cache->uploads->changed[buffer].count > 0;
  cache->version += has_changes;
  for (uint32_t i = 0; i < cache->textures.count; i++) {
    lun_layer_texture *texture = &cache->textures.items[i];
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

// The ways to come by a texture, from the best to the worst.
typedef enum choice { OWN, SPARE, OWN_TOO_SMALL, DROPPED, NEW, ANOTHER_LAYERS, NONE } choice;

static bool is_for(const lun_layer_texture *texture, lun_layer_key key) {
  return texture->key.node == key.node && texture->key.is_glass == key.is_glass;
}

static choice choice_of(const lun_layer_texture *texture, lun_layer_key key) {
  lun_pixel_rect area = key.area;
  if (!texture->idle_frames || texture->is_scratch) return NONE;
  if (!texture->width) return DROPPED;
  if (is_for(texture, key)) return fits(texture, area) ? OWN : OWN_TOO_SMALL;
  // The layer that used it in the last frame may yet come in this one.
  bool is_spare = texture->idle_frames > 1 && fits(texture, area);
  return is_spare ? SPARE : ANOTHER_LAYERS;
}

// A pass clears all of its target, so a scratch texture is shared only by areas of about its size.
static choice choice_of_scratch(const lun_layer_texture *texture, lun_layer_key key) {
  enum { MOST_WASTE = 3 };
  if (!texture->width) return texture->idle_frames ? DROPPED : NONE;
  if (!texture->is_scratch || texture->is_borrowed) return NONE;
  uint64_t has = (uint64_t)texture->width * texture->height;
  uint64_t needs = (uint64_t)(key.area.width + SIZE_STEP) * (key.area.height + SIZE_STEP);
  if (has > MOST_WASTE * needs) return NONE;
  if (fits(texture, key.area)) return OWN;
  // Textures change before the first pass, so one that this frame has used cannot grow.
  return texture->idle_frames && needs <= MOST_WASTE * has ? OWN_TOO_SMALL : NONE;
}

// Sets `chosen` to NULL if this frame has used them all. A key with no node is for a scratch texture.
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
  if (!LUN_PUSH(&cache->uploads->env->heap, cache->textures, (lun_layer_texture){0})) return false;
  *chosen = &cache->textures.items[cache->textures.count - 1];
  return true;
}

// A side never shrinks and grows in steps, so that a layer that changes its shape soon needs no new texture.
static uint32_t grown_side(uint32_t side, uint32_t needed) {
  return side >= needed ? side : (needed + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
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
  uint32_t width = grown_side(texture->width, key.area.width);
  uint32_t height = grown_side(texture->height, key.area.height);
  if (!fits(texture, key.area) && !resize(cache, texture, width, height)) return false;
  texture->key = key;
  texture->digest = digest;
  *layer = (uint32_t)(texture - cache->textures.items) + 1;
  lun_layer_cache_keep(cache, *layer);
  return true;
}

bool lun_layer_cache_borrow(lun_layer_cache *cache, uint32_t width, uint32_t height, uint32_t *layer) {
  if (!lun_layer_cache_take(cache, (lun_layer_key){.area = {.width = width, .height = height}}, 0, layer))
    return false;
  if (*layer) lun_layer_at(cache, *layer)->is_scratch = lun_layer_at(cache, *layer)->is_borrowed = true;
  return true;
}

void lun_layer_cache_give_back(lun_layer_cache *cache, uint32_t layer) {
  assert(lun_layer_at(cache, layer)->is_borrowed);
  lun_layer_at(cache, layer)->is_borrowed = false;
}
