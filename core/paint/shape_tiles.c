#include "paint/shape_tiles.h"

#include "paint/brush.h"

// Past this many tiles, all shapes are forgotten.
enum { MOST_REMEMBERED = 8192, RECALLING_WORK = 64 };

typedef struct cutting {
  lun_tile_cutter *cutter;
  lun_atlas *atlas;
  lun_work_budget *budget;
} cutting;

static lun_atlas_key key_of(lun_placed_tile tile) {
  return (lun_atlas_key){.high = LUN_KEY_TILE, .low = tile.hash};
}

const lun_atlas_entry *lun_tile_entry(const lun_atlas *atlas, lun_placed_tile tile) {
  return lun_atlas_find(atlas, key_of(tile));
}

// A mod cannot know it, and so cannot make a tile or a shape that passes for another's.
static uint64_t seed_of(const lun_atlas *atlas) { return (uintptr_t)atlas; }

static void keep_tile(void *user, int column, int row, const lun_tile *tile) {
  const cutting *job = user;
  lun_placed_tile placed = {.column = (uint16_t)column, .row = (uint16_t)row};
  if (!lun_tile_is_solid(tile))
    placed.hash = lun_hash(seed_of(job->atlas), tile->coverage, sizeof tile->coverage);
  if (!LUN_WORK_PUSH(job->budget, job->cutter->tiles, placed)) return;
  if (lun_tile_entry(job->atlas, placed) || job->atlas->is_full) return;
  lun_color *restrict pixels = job->cutter->pixels->pixels;
  const uint8_t *restrict coverage = tile->coverage;
  for (int i = 0; i < LUN_TILE_PIXELS; i++) pixels[i] = coverage[i] * 0x01010101U;
  lun_atlas_add_copy(job->atlas, key_of(placed), job->cutter->pixels);
}

static lun_tile_run cut(cutting *job, lun_vector_shape shape, int width, int height) {
  lun_tile_cutter *cutter = job->cutter;
  lun_heap *heap = job->budget->heap;
  if (!cutter->pixels) cutter->pixels = lun_bitmap_create(heap, LUN_TILE_SIDE, LUN_TILE_SIDE);
  if (!lun_work_allocated(job->budget, cutter->pixels != NULL)) return (lun_tile_run){0};
  if (cutter->tiles.count > MOST_REMEMBERED) {
    cutter->tiles.count = 0;
    lun_memo_free(heap, &cutter->runs);
  }
  uint32_t first = cutter->tiles.count;
  lun_scan_convert(&cutter->converter, job->budget, shape, width, height);
  lun_cut_tiles(&cutter->converter, job->budget, width, &cutter->row, keep_tile, job);
  return (lun_tile_run){.first = first, .count = cutter->tiles.count - first};
}

// Never 0.
static uint64_t hash_of(const lun_atlas *atlas, lun_vector_shape shape, int width, int height) {
  int rest[] = {width, height, (int)shape.rule};
  uint64_t hash = lun_hash(seed_of(atlas), shape.path.steps, shape.path.count * sizeof(lun_path_step));
  hash = lun_hash(hash, &shape.to_pixels, sizeof shape.to_pixels);
  if (shape.stroke) hash = lun_hash(hash, shape.stroke, sizeof *shape.stroke);
  return lun_hash(hash, rest, sizeof rest) | 1;
}

// Some of its tiles may have been evicted since it was cut.
static bool is_in_atlas(const cutting *job, lun_tile_run run) {
  lun_work_spend(job->budget, (int64_t)run.count * RECALLING_WORK);
  for (uint32_t i = run.first; i < run.first + run.count; i++)
    if (!lun_tile_entry(job->atlas, job->cutter->tiles.items[i])) return false;
  return true;
}

lun_tile_run lun_tiles_of_shape(lun_tile_cutter *cutter, lun_atlas *atlas, lun_work_budget *budget,
                                lun_vector_shape shape, int width, int height) {
  cutting job = {.cutter = cutter, .atlas = atlas, .budget = budget};
  uint64_t hash = hash_of(atlas, shape, width, height);
  uint64_t known = lun_memo_get(&cutter->runs, hash);
  lun_tile_run run = {.first = (uint32_t)(known >> 32), .count = (uint32_t)known};
  if (known && is_in_atlas(&job, run)) return run;
  run = cut(&job, shape, width, height);
  if (run.count && !lun_work_has_failed(budget))
    lun_memo_put(budget->heap, &cutter->runs, hash, (uint64_t)run.first << 32 | run.count);
  return run;
}

void lun_tile_cutter_free(lun_heap *heap, lun_tile_cutter *cutter) {
  lun_scan_converter_free(heap, &cutter->converter);
  LUN_ARRAY_FREE(heap, cutter->row);
  lun_bitmap_release(heap, cutter->pixels);
  LUN_ARRAY_FREE(heap, cutter->tiles);
  lun_memo_free(heap, &cutter->runs);
}
