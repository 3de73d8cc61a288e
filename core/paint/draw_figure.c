// A fill or a stroke is cut into tiles, each a white image that its quad colours.
#include "paint/draw_figure.h"

#include "layout/figure.h"
#include "paint/brush.h"
#include "paint/gradient.h"
#include "paint/shape_tiles.h"
#include "view/restyle.h"

enum { MOST_WORK = 48 << 20, LARGEST_SIDE = LUN_LARGEST_RASTER_SIDE - 2 * LUN_TILE_SIDE };
// After a figure that took more work than this, the working memory is given back.
enum { MOST_WORK_KEPT = 2 << 20 };

// Working memory.
typedef struct lun_figure_painter {
  lun_path_steps steps;
  lun_tile_cutter cutter;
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
  lun_tile_cutter_free(heap, &memory->cutter);
  lun_free(heap, memory, sizeof *memory);
  painter->figures = NULL;
}

static bool reserve_memory(lun_painter *painter) {
  lun_heap *heap = &painter->tree->env->heap;
  if (!painter->figures) painter->figures = lun_allocate(heap, sizeof *painter->figures);
  return painter->figures != NULL;
}

static void draw_tile(drawing *job, lun_placed_tile tile) {
  float left = job->origin.x + (float)(tile.column * LUN_TILE_STEP);
  float top = job->origin.y + (float)(tile.row * LUN_TILE_STEP);
  lun_box whole = {left, top, left + LUN_TILE_SIDE, top + LUN_TILE_SIDE};
  lun_quad quad = job->quad;
  quad.rect = lun_box_intersection(lun_box_scaled(lun_box_grown(whole, -1), 1 / job->zoom), job->ink);
  const lun_atlas_entry *entry = lun_tile_entry(&job->painter->list.atlas, tile);
  if (!entry || lun_box_is_empty(quad.rect)) return;
  lun_quad_sample(&quad, entry);
  lun_box shown = lun_box_moved(lun_box_scaled(quad.rect, job->zoom), -left, -top);
  shown = lun_box_scaled(shown, 1.0F / LUN_TILE_SIDE);
  memcpy(quad.params, &shown, sizeof quad.params);
  lun_emit(job->painter, quad);
  job->bytes += 2 * sizeof quad + (tile.hash ? LUN_TILE_PIXELS * sizeof(lun_color) : 0);
}

static void draw_shape(drawing *job, lun_vector_shape shape, lun_color color) {
  lun_tile_cutter *cutter = &job->painter->figures->cutter;
  if (!shape.path.count || !lun_alpha(color)) return;
  float scale = job->painter->scale * job->zoom;
  shape.to_pixels = (lun_transform){.a = scale, .d = scale, .x0 = -job->origin.x, .y0 = -job->origin.y};
  job->quad.color = color;
  lun_tile_run run =
      lun_tiles_of_shape(cutter, &job->painter->list.atlas, &job->budget, shape, job->width, job->height);
  for (uint32_t i = run.first; i < run.first + run.count; i++) draw_tile(job, cutter->tiles.items[i]);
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

lun_box lun_figure_gradient_box(const lun_painter *painter, const lun_view *view) {
  lun_box box = lun_border_box(view);
  return lun_box_scaled(lun_box_is_empty(box) ? lun_figure_ink(view) : box, painter->scale);
}

static void fill_shape(drawing *job, const lun_view *view, lun_vector_shape shape, lun_fill fill) {
  lun_painter *painter = job->painter;
  uint32_t first = painter->quads.count;
  draw_shape(job, shape, fill.color);
  if (fill.gradient)
    lun_cover_with_gradient(painter, first, lun_figure_gradient_box(painter, view), fill.gradient);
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
  fill_shape(&job, view, (lun_vector_shape){.path = figure.filled, .rule = figure.rule},
             view->props->background);
  if (with_stroke)
    fill_shape(&job, view, (lun_vector_shape){.path = figure.stroked, .stroke = &figure.stroke},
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
