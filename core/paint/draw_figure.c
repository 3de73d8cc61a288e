// A fill or a stroke is cut into tiles, each a white image that its quad colours. The atlas knows a tile by
// its pixels, so a shape that changes uploads only the tiles that have not been seen before.
#include "paint/draw_figure.h"

#include "layout/figure.h"
#include "paint/brush.h"
#include "paint/gradient.h"
#include "vector/tiles.h"
#include "view/restyle.h"

enum { MOST_WORK = 48 << 20, LARGEST_SIDE = LUN_LARGEST_RASTER_SIDE - 2 * LUN_TILE_SIDE };
// After a figure that took more work than this, the working memory is given back.
enum { MOST_WORK_KEPT = 2 << 20 };

// Working memory.
typedef struct lun_figure_painter {
  lun_path_steps steps;
  lun_scan_converter converter;
  lun_tile_row tiles;
  lun_bitmap *pixels; // of one tile
} lun_figure_painter;

typedef struct drawing {
  lun_painter *painter;
  lun_work_budget budget;
  lun_box ink;      // whole pixels of the view's node
  float zoom;       // pixels of the raster for each of those
  lun_point origin; // of the raster, in its own pixels from the node's origin
  int width, height;
  lun_quad quad; // what the tiles of one shape share
  size_t bytes;  // of the quads and the pixels so far
} drawing;

void lun_figure_painter_free(lun_painter *painter) {
  lun_heap *heap = &painter->tree->env->heap;
  lun_figure_painter *memory = painter->figures;
  if (!memory) return;
  LUN_ARRAY_FREE(heap, memory->steps);
  lun_scan_converter_free(heap, &memory->converter);
  LUN_ARRAY_FREE(heap, memory->tiles);
  lun_bitmap_release(heap, memory->pixels);
  lun_free(heap, memory, sizeof *memory);
  painter->figures = NULL;
}

static bool reserve_memory(lun_painter *painter) {
  lun_heap *heap = &painter->tree->env->heap;
  if (!painter->figures) painter->figures = lun_allocate(heap, sizeof *painter->figures);
  if (!painter->figures) return false;
  if (!painter->figures->pixels)
    painter->figures->pixels = lun_bitmap_create(heap, LUN_TILE_SIDE, LUN_TILE_SIDE);
  return painter->figures->pixels != NULL;
}

static const lun_atlas_entry *entry_for(lun_painter *painter, const lun_tile *tile) {
  lun_atlas *atlas = &painter->list.atlas;
  lun_atlas_key key = {.high = LUN_KEY_TILE};
  // A mod cannot know the seed, and so cannot make a tile that passes for another's.
  if (!lun_tile_is_solid(tile)) key.low = lun_hash((uintptr_t)atlas, tile->coverage, sizeof tile->coverage);
  const lun_atlas_entry *entry = lun_atlas_find(atlas, key);
  if (entry || atlas->is_full) return entry;
  lun_bitmap *bitmap = painter->figures->pixels;
  lun_color *restrict pixels = bitmap->pixels;
  const uint8_t *restrict coverage = tile->coverage;
  for (int i = 0; i < LUN_TILE_PIXELS; i++) pixels[i] = coverage[i] * 0x01010101U;
  return lun_atlas_add_copy(atlas, key, bitmap);
}

static void draw_tile(void *user, int column, int row, const lun_tile *tile) {
  drawing *job = user;
  float left = job->origin.x + (float)(column * LUN_TILE_STEP);
  float top = job->origin.y + (float)(row * LUN_TILE_STEP);
  lun_box whole = {left, top, left + LUN_TILE_SIDE, top + LUN_TILE_SIDE};
  lun_quad quad = job->quad;
  quad.rect = lun_box_intersection(lun_box_scaled(lun_box_grown(whole, -1), 1 / job->zoom), job->ink);
  const lun_atlas_entry *entry = lun_box_is_empty(quad.rect) ? NULL : entry_for(job->painter, tile);
  if (!entry) return;
  lun_quad_sample(&quad, entry);
  lun_box shown = lun_box_moved(lun_box_scaled(quad.rect, job->zoom), -left, -top);
  shown = lun_box_scaled(shown, 1.0F / LUN_TILE_SIDE);
  memcpy(quad.params, &shown, sizeof quad.params);
  lun_emit(job->painter, quad);
  job->bytes += 2 * sizeof quad + (lun_tile_is_solid(tile) ? 0 : LUN_TILE_PIXELS * sizeof(lun_color));
}

static void draw_shape(drawing *job, lun_vector_shape shape, lun_color color) {
  lun_figure_painter *memory = job->painter->figures;
  if (!shape.path.count || !lun_alpha(color)) return;
  float scale = job->painter->scale * job->zoom;
  shape.to_pixels = (lun_transform){.a = scale, .d = scale, .x0 = -job->origin.x, .y0 = -job->origin.y};
  job->quad.color = color;
  lun_scan_convert(&memory->converter, &job->budget, shape, job->width, job->height);
  lun_cut_tiles(&memory->converter, &job->budget, job->width, &memory->tiles, draw_tile, job);
}

// The tiles lie on a grid through the node's origin, so they stay the same where the shape does.
static float grid_line_before(float pixel) { return lun_floor(pixel / LUN_TILE_STEP) * LUN_TILE_STEP - 1; }

// False if the figure paints nothing.
static bool place_raster(drawing *job, const lun_view *view) {
  lun_box ink = lun_figure_ink(view);
  if (lun_box_is_empty(ink)) return false;
  ink = lun_box_scaled(ink, job->painter->scale);
  job->ink = (lun_box){lun_floor(ink.x0), lun_floor(ink.y0), lun_ceil(ink.x1), lun_ceil(ink.y1)};
  float side = lun_max(job->ink.x1 - job->ink.x0, job->ink.y1 - job->ink.y0);
  job->zoom = lun_min(job->painter->zoom, LARGEST_SIDE / side);
  lun_box raster = lun_box_scaled(job->ink, job->zoom);
  job->origin = (lun_point){grid_line_before(raster.x0), grid_line_before(raster.y0)};
  job->width = (int)lun_clamp(raster.x1 - job->origin.x + 2, 1, LUN_LARGEST_RASTER_SIDE);
  job->height = (int)lun_clamp(raster.y1 - job->origin.y + 2, 1, LUN_LARGEST_RASTER_SIDE);
  return true;
}

static void report_complexity(lun_painter *painter, const lun_view *view) {
  if (view->package && view->package->has_overdrawn) return;
  const char *id = view->package ? view->package->id->text : LUN_HOST_ID;
  lun_report_about(painter->tree->env, id,
                   "a ui.%s of '%s' is too complex to draw; give it a shorter outline or fewer dashes",
                   lun_kind_names[view->kind], id);
  if (view->package) view->package->has_overdrawn = true;
}

static lun_box gradient_box(const drawing *job, const lun_view *view) {
  lun_box box = lun_box_scaled(lun_border_box(view), job->painter->scale);
  return lun_box_is_empty(box) ? job->ink : box;
}

// Returns the bytes that it takes.
static size_t draw_in_tiles(lun_painter *painter, lun_view *view, bool with_stroke) {
  drawing job = {.painter = painter,
                 .budget = {.heap = &painter->tree->env->heap, .left = MOST_WORK},
                 // Its edges are hard, as those of any piece of an image are.
                 .quad = {.node = lun_content_node(view),
                          .shape = LUN_QUAD_IMAGE,
                          .beyond = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}}};
  if (!lun_art_may_start(painter, view) || !place_raster(&job, view) || !reserve_memory(painter)) return 0;
  uint32_t first = painter->quads.count;
  lun_figure figure = lun_figure_of(view, &job.budget, &painter->figures->steps);
  lun_fill fill = view->props->background;
  draw_shape(&job, (lun_vector_shape){.path = figure.filled, .rule = figure.rule}, fill.color);
  if (fill.gradient) lun_cover_with_gradient(painter, first, gradient_box(&job, view), fill.gradient);
  if (with_stroke)
    draw_shape(&job, (lun_vector_shape){.path = figure.stroked, .stroke = &figure.stroke},
               lun_inherit(painter->tree, view, LUN_P_color)->color);
  int64_t work = MOST_WORK - job.budget.left;
  lun_art_count_work(painter, view, work);
  if (work > MOST_WORK_KEPT) lun_figure_painter_free(painter);
  if (!lun_work_has_failed(&job.budget)) return job.bytes;
  if (!job.budget.is_out_of_memory) report_complexity(painter, view);
  painter->quads.count = first;
  return 0;
}

void lun_draw_figure(lun_painter *painter, lun_view *view) {
  bool is_plain = lun_is_plain_line(view);
  uint32_t first = painter->quads.count;
  size_t bytes = !is_plain || lun_fills_figure(view) ? draw_in_tiles(painter, view, !is_plain) : 0;
  // The charge for an SVG that it may have as a skin has just been made, and is bounded by itself.
  if ((bytes || !view->sprite) && !lun_charge_art(painter->tree, view, bytes)) painter->quads.count = first;
  if (is_plain) lun_draw_line(painter, view);
}
