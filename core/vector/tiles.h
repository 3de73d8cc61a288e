// Cuts a shape's coverage into square tiles, and leaves out those that it does not touch. Only the tiles on
// its outline differ from each other, so a large shape needs little memory, and a small change few new tiles.
#pragma once

#include "vector/scan_converter.h"

// Each tile has a rim of one pixel that repeats its neighbours, so that filtering shows no seam.
enum {
  LUN_TILE_SIDE = 32,
  LUN_TILE_STEP = LUN_TILE_SIDE - 2,
  LUN_TILE_PIXELS = LUN_TILE_SIDE * LUN_TILE_SIDE
};

typedef struct lun_tile {
  uint8_t coverage[LUN_TILE_PIXELS]; // row by row
  uint16_t covered;                  // how many pixels are covered wholly
  bool is_touched;                   // without this, the rest means nothing
} lun_tile;

// Working memory.
typedef LUN_ARRAY(lun_tile) lun_tile_row;

// The tile's top left pixel, which is in its rim, is LUN_TILE_STEP times `column` and `row`.
typedef void lun_tile_visitor(void *user, int column, int row, const lun_tile *tile);

// Visits the tiles of the converter's spans, which lie within `width`.
void lun_cut_tiles(const lun_scan_converter *converter, lun_work_budget *budget, int width,
                   lun_tile_row *tiles, lun_tile_visitor *visit, void *user);

static inline bool lun_tile_is_solid(const lun_tile *tile) { return tile->covered == LUN_TILE_PIXELS; }
