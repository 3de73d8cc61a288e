// The textures that a renderer has for layers. Each keeps what was last drawn into it, so a layer that has
// not changed needs no pass.
#pragma once

#include "paint/frame_budget.h"
#include "paint/frame_uploads.h"

// What a texture shows.
typedef struct lun_layer_key {
  uint32_t node;  // 0 for a scratch texture
  uint32_t payer; // see payer.h
  bool is_glass;
  uint64_t layout;     // a digest of how that is laid over the texels; 0 for a plain layer on the screen
  lun_pixel_rect area; // of the screen or a surface, at the texture's top left
} lun_layer_key;

typedef struct lun_layer_texture {
  uint32_t width, height; // 0 once it has been dropped
  uint32_t idle_frames;   // 0 if this frame uses it
  bool is_scratch;        // it holds a step of a blur, and only between two passes
  bool is_borrowed;
  lun_layer_key key;
  uint64_t digest;     // of all that its pixels depend on; 0 if they must be drawn again in the next frame
  uint64_t checked_at; // the version of the display list that the digest was taken from
  uint32_t refusals;   // the budget's, when this frame began to draw it
} lun_layer_texture;

typedef struct lun_layer_cache {
  lun_upload_plan *uploads; // takes the changes to the textures
  lun_frame_budget budget;
  LUN_ARRAY(lun_layer_texture) textures;
  uint64_t version; // goes up in each frame in which a quad, a node, the order or a still scene changed
  bool has_reported_limit;
} lun_layer_cache;

// A texture goes by its number, from 1. Functions that give a bool give false when out of memory.

static inline lun_layer_texture *lun_layer_at(const lun_layer_cache *cache, uint32_t layer) {
  return &cache->textures.items[layer - 1];
}

// These two come after the frame's uploads have been planned. The first says whether all that the last frame
// showed is still right. If this frame then `repeats` that one, it keeps the same textures in use.
bool lun_layer_cache_is_still(const lun_layer_cache *cache);
bool lun_layer_cache_begin_frame(lun_layer_cache *cache, bool repeats);
// The texture that was last drawn for the key, or 0. Its pixels may be out of date.
uint32_t lun_layer_cache_find(const lun_layer_cache *cache, lun_layer_key key);
// Whether its pixels are known to be right without a look at the quads. `layer` may be 0.
bool lun_layer_is_current(const lun_layer_cache *cache, uint32_t layer);
// The same, given a digest of the quads as they now are.
bool lun_layer_has_digest(const lun_layer_cache *cache, uint32_t layer, uint64_t digest);
// This frame shows the texture as it is.
void lun_layer_cache_keep(lun_layer_cache *cache, uint32_t layer);
// Whether the payer has used up its work for this frame. If so, this frame shows the texture as it is, right
// or not, and a later one tries again. `layer` may be 0.
bool lun_layer_cache_postpones(lun_layer_cache *cache, uint32_t payer, uint32_t layer);
// Gives a texture that this frame must draw, or 0 if none is left or the payer may have no more.
bool lun_layer_cache_take(lun_layer_cache *cache, lun_layer_key key, uint64_t digest, uint32_t *layer);
// The same for a texture that later passes may have again, once it is given back.
bool lun_layer_cache_borrow(lun_layer_cache *cache, uint32_t payer, uint32_t width, uint32_t height,
                            uint32_t *layer);
void lun_layer_cache_give_back(lun_layer_cache *cache, uint32_t layer);
// A pass into the texture has been planned, after those of all that it shows.
void lun_layer_cache_note_drawn(lun_layer_cache *cache, uint32_t layer);
