// What the parts that plan a frame share. <lunette/render.h> describes the frame that they end with.
#pragma once

#include "paint/atlas.h"

#include <lunette/render.h>
#include <lunette/shaders/constants.h>

// The first buffers each mirror a stream of the display list.
enum { LUN_STREAM_COUNT = LUN_BUFFER_INDICES };
enum { LUN_INDICES_A_QUAD = 6, LUN_VERTICES_A_QUAD = 4 };

// The textures that layers may have. Paint allows fewer layers than this (layer_limit.h).
enum { LUN_MAX_LAYERS = 3072 };

// The pages of 4 MB that the atlas's copies may take, besides those of the first.
enum { LUN_MAX_COPIED_PAGES = 12 };

// The ids of a frame's textures. Picture 0 is one clear pixel, which stands in where a draw needs no picture.
enum {
  LUN_FIRST_ATLAS_TEXTURE = 1,
  LUN_FIRST_PICTURE_TEXTURE = LUN_FIRST_ATLAS_TEXTURE + 1 + LUN_MAX_COPIED_PAGES,
  LUN_FIRST_LAYER_TEXTURE = LUN_FIRST_PICTURE_TEXTURE + LUN_MAX_PICTURES + 1,
};

_Static_assert(LUN_FIRST_LAYER_TEXTURE + LUN_MAX_LAYERS <= LUN_MAX_FRAME_TEXTURES, "the ids have a limit");

typedef struct lun_byte_range {
  uint32_t offset, size;
} lun_byte_range;

typedef LUN_ARRAY(lun_byte_range) lun_byte_ranges;

// Of all its passes.
static inline uint32_t lun_count_frame_draws(const lun_frame *frame) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < frame->texture_pass_count; i++) count += frame->texture_passes[i]->draw_count;
  for (uint32_t i = 0; i < frame->screen_pass_count; i++) count += frame->screen_passes[i]->draw_count;
  return count;
}

static inline bool lun_is_same_texture(lun_draw_texture first, lun_draw_texture second) {
  return first.texture == second.texture && first.host_handle == second.host_handle;
}
