// Chooses the variants of the shaders that draw a batch. The general variant can draw any quad, but a weak or
// software device pays for each of its branches in every pixel. So large plain areas get draws of their own.
#pragma once

#include "paint/display_list.h"

enum { LUN_VARIANT_COUNT = 5, LUN_MOST_VARIANT_RUNS = 7 };

// A quad of fewer pixels than this is never worth a draw of its own.
#define LUN_LARGE_QUAD_AREA 8192.0F

// Each is a set of LUN_DRAWS_* bits. The last is the general one.
extern const uint8_t lun_variants[LUN_VARIANT_COUNT];

typedef struct lun_variant_run {
  lun_run run;
  uint32_t variant;
} lun_variant_run;

typedef struct lun_variant_choice {
  lun_variant_run runs[LUN_MOST_VARIANT_RUNS]; // in order, and together the whole batch
  uint32_t run_count;
  LUN_ARRAY(struct lun_quad_group) groups; // working memory
} lun_variant_choice;

// The simplest variant that can draw the quad, if nothing above it is rotated, scaled or clipped round.
// An extended quad also has LUN_DRAWS_EFFECTS.
static inline uint32_t lun_quad_variant(const lun_quad *quad) {
  const uint32_t general_flags = LUN_QUAD_FLAGS & ~LUN_QUAD_NEAREST;
  uint32_t kind = quad->shape & LUN_QUAD_KIND;
  if (kind > LUN_QUAD_IMAGE || quad->shape & general_flags || lun_quad_picture(quad))
    return kind >= LUN_QUAD_EXTENDED ? LUN_DRAWS_ALL | LUN_DRAWS_EFFECTS : LUN_DRAWS_ALL;
  uint64_t radii;
  memcpy(&radii, quad->radii, sizeof radii);
  if (kind == LUN_QUAD_BOX) {
    bool has_border = quad->params[0] > 0;
    return radii || has_border ? LUN_DRAWS_ROUNDED : 0;
  }
  return LUN_DRAWS_TEXTURES | (radii ? LUN_DRAWS_ROUNDED : 0);
}

// A node with one of these bits makes all the quads under it need the general variant.
enum { LUN_GENERAL_NODE_BITS = LUN_NODE_MATRIX | LUN_NODE_ROUNDED };

// The run must start with a quad that is not a gap. False when out of memory.
bool lun_choose_variants(lun_variant_choice *choice, const lun_display_list *list, lun_run run);
// Whether the variant can draw the quad where it is.
bool lun_variant_can_draw(uint32_t variant, const lun_display_list *list, const lun_quad *quad);
void lun_variant_choice_free(lun_heap *heap, lun_variant_choice *choice);
