// Puts the tiles of a fill or a stroke into the atlas, each as a white image. The atlas knows a tile by its
// pixels, so a shape that changes uploads only the tiles that have not been seen before. Which tiles a shape
// has is remembered too, so one that is repeated, or only changes colour, is rasterised once.
#pragma once

#include "paint/atlas.h"
#include "text/memo.h"
#include "vector/tiles.h"

typedef struct lun_placed_tile {
  uint64_t hash; // of its pixels, or 0 if it is solid
  uint16_t column, row;
} lun_placed_tile;

// Working memory, which starts as zeros.
typedef struct lun_tile_cutter {
  lun_scan_converter converter;
  lun_tile_row row;
  lun_bitmap *pixels;               // of one tile
  LUN_ARRAY(lun_placed_tile) tiles; // of recent shapes
  lun_memo runs;                    // of `tiles`, by the hash of a shape
} lun_tile_cutter;

typedef struct lun_tile_run {
  uint32_t first, count; // in the cutter's `tiles`
} lun_tile_run;

// The run lasts until the next call. If the atlas is full, it may lack some of the tiles.
lun_tile_run lun_tiles_of_shape(lun_tile_cutter *cutter, lun_atlas *atlas, lun_work_budget *budget,
                                lun_vector_shape shape, int width, int height);
// NULL if the atlas lacks it.
const lun_atlas_entry *lun_tile_entry(const lun_atlas *atlas, lun_placed_tile tile);
void lun_tile_cutter_free(lun_heap *heap, lun_tile_cutter *cutter);
