// Divides a run of the order list into draw calls. One pipeline can draw any quad, so a call ends
// only at a layer, at a second picture, or around a pipeline of the game's.
#pragma once

#include "paint/display_list.h"

typedef struct lun_batch {
  lun_run run;
  uint16_t picture;  // 0 if it needs none
  uint8_t features;  // LUN_DRAWS_*
  bool is_layer;     // the run is a layer's quads and its two marks, of which only the first is drawn
  uint32_t layer;    // for the renderer: where it drew that layer
  uint32_t pipeline; // the id of the game's; 0 for Lunette's own
} lun_batch;

typedef struct lun_batches {
  LUN_ARRAY(lun_batch) list;
  LUN_ARRAY(uint8_t) choices;
} lun_batches;

// Appends to the list. A software device pays for every branch of a shader, so with `specialise`
// large plain areas get calls of their own, with simpler pipelines.
// False if it runs out of memory.
bool lun_batch_run(const lun_display_list *list, lun_run run, bool specialise, lun_batches *batches);
void lun_batches_free(lun_heap *heap, lun_batches *batches);
