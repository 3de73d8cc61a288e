// Divides a run of the order list where a draw call has to end: at a layer, where it has no room for another
// picture, where the blend changes, and around a pipeline of the game's.
#pragma once

#include "paint/display_list.h"
#include "paint/frame_budget.h"

// The numbers of the pictures that one draw samples.
typedef struct lun_picture_set {
  uint16_t numbers[LUN_PICTURES_A_DRAW];
  uint32_t count;
} lun_picture_set;

static inline bool lun_picture_set_has(const lun_picture_set *set, uint32_t picture) {
  for (uint32_t i = 0; i < set->count; i++)
    if (set->numbers[i] == picture) return true;
  return false;
}

typedef struct lun_batch {
  lun_run run; // starts with a quad that is not a gap
  lun_picture_set pictures;
  uint32_t host_pipeline; // 0 for Lunette's own shaders
  uint32_t blend, payer;  // LUN_BLENDS_*, and who pays for that. A layer's quad has these instead
  bool is_layer;          // the run is a layer or a surface with its two marks, or glass
  bool has_variant;       // for the planner: it is one draw, with this variant of the shaders
  uint32_t variant;
  uint32_t sampling; // for the planner: how that is read, from 1; 0 for a plain layer
  uint32_t layer;    // for the planner: the texture that holds those contents, from 1; 0 for none
} lun_batch;

typedef struct lun_batches {
  LUN_ARRAY(lun_batch) list;
  lun_frame_budget *budget; // pays for the draws of blends; may be NULL
} lun_batches;

// A layer's run without its two marks.
static inline lun_run lun_layer_contents(lun_run layer) { return (lun_run){layer.first + 1, layer.end - 1}; }

// The run starts with a layer's first mark. Returns the position after its second, or after any other quad.
uint32_t lun_end_of_layer(const lun_display_list *list, lun_run run);
// Appends to the list. False when out of memory.
bool lun_batch_run(const lun_display_list *list, lun_run run, lun_batches *batches);
// Appends one batch, and charges for its blend.
bool lun_push_batch(const lun_display_list *list, lun_batch batch, lun_batches *batches);
void lun_batches_free(lun_heap *heap, lun_batches *batches);
