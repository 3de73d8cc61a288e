#include "vector/tiles.h"

#include <string.h>

enum { SOLID_WORK = 256, EDGE_WORK = 2 * LUN_TILE_PIXELS };

// The first of the one or two columns or rows of tiles that hold a pixel.
static unsigned first_tile_of(unsigned pixel) {
  return pixel < LUN_TILE_SIDE ? 0 : (pixel - LUN_TILE_SIDE) / LUN_TILE_STEP + 1;
}

static inline void add_span(lun_tile *tiles, lun_coverage_span span, unsigned top) {
  unsigned end = span.x + span.length;
  unsigned column = first_tile_of(span.x);
  for (unsigned left = column * LUN_TILE_STEP; left < end; left += LUN_TILE_STEP, column++) {
    lun_tile *tile = &tiles[column];
    if (!tile->is_touched) *tile = (lun_tile){.is_touched = true};
    unsigned from = span.x > left ? span.x - left : 0;
    unsigned count = (end - left < LUN_TILE_SIDE ? end - left : LUN_TILE_SIDE) - from;
    uint8_t *pixels = &tile->coverage[(span.y - top) * LUN_TILE_SIDE + from];
    if (count == 1)
      *pixels = (uint8_t)span.coverage;
    else
      memset(pixels, span.coverage, count);
    if (span.coverage == UINT8_MAX) tile->covered += count;
  }
}

void lun_cut_tiles(const lun_scan_converter *converter, lun_work_budget *budget, int width,
                   lun_tile_row *tiles, lun_tile_visitor *visit, void *user) {
  const lun_coverage_span *spans = converter->spans.items;
  uint32_t count = converter->spans.count;
  uint32_t columns = (uint32_t)width / LUN_TILE_STEP + 1;
  if (!count || !lun_work_allocated(budget, LUN_RESERVE(budget->heap, *tiles, columns))) return;
  for (uint32_t column = 0; column < columns; column++) tiles->items[column].is_touched = false;
  uint32_t first = 0; // of the spans that are not above the row
  for (unsigned row = first_tile_of(spans[0].y); first < count && lun_work_spend(budget, columns); row++) {
    unsigned top = row * LUN_TILE_STEP;
    for (uint32_t i = first; i < count && spans[i].y < top + LUN_TILE_SIDE; i++) {
      add_span(tiles->items, spans[i], top);
      if (spans[i].y < top + LUN_TILE_STEP) first = i + 1;
    }
    for (uint32_t column = 0; column < columns; column++) {
      lun_tile *tile = &tiles->items[column];
      if (tile->is_touched && lun_work_spend(budget, lun_tile_is_solid(tile) ? SOLID_WORK : EDGE_WORK))
        visit(user, (int)column, (int)row, tile);
      tile->is_touched = false;
    }
  }
}
