// The second half of a frame: the passes that draw the layers and the screen, and their draws.
#pragma once

#include "paint/batches.h"
#include "paint/frame_layers.h"
#include "paint/frame_variants.h"

// How a composite or a filter reads its texture. common.glsl has these as uniforms.
typedef struct lun_sampling {
  lun_point step, origin; // a position times the first, plus the second, is a texel
  lun_point size;         // of the part that is in use
  uint32_t edge;          // LUN_EDGE_*
  lun_point direction;    // of a filter's blur
  float sigma;
  bool has_tone;
  float tone[4];
  bool is_warped; // then `warp` takes the place of the step and the origin
  lun_homography warp;
} lun_sampling;

// What a surface or glass shows.
typedef struct lun_effect_texture {
  uint32_t layer; // 0 if there is nothing to show
  lun_sampling sampling;
} lun_effect_texture;

// One draw call, of consecutive entries of the order list.
typedef struct lun_planned_draw {
  lun_run run;
  uint32_t variant;       // of Lunette's shaders: LUN_DRAWS_*, and LUN_BLENDS_* if it has effects
  uint32_t host_pipeline; // the id of the game's, or 0. A renderer that lacks it uses `variant`
  lun_picture_set pictures;
  uint32_t layer;    // the layer texture that it shows, from 1. A filter with none shows the scene
  uint32_t sampling; // from 1; 0 for none
} lun_planned_draw;

typedef struct lun_planned_pass {
  uint32_t layer;      // the layer texture that it draws into, from 1; 0 for the screen
  lun_pixel_rect area; // the part of the screen or the surface that is drawn
  uint32_t first_draw, draw_count;
  lun_point scale, offset; // from the node of that surface to its pixels
  bool is_smooth;          // see LUN_OPTION_SMOOTH
} lun_planned_pass;

// The pixels that quads are placed in: those of the screen, or of a surface.
typedef struct lun_pixel_space {
  uint32_t root;           // the surface's node, or 0
  lun_point scale, offset; // from that node
  lun_box bounds;
  uint32_t backdrop_start;         // where the quads that glass can see start in the order list
  bool sees_scene;                 // no layer or surface lies between it and the screen
  bool is_opaque;                  // the target is, before anything is drawn
  bool is_smooth;                  // see LUN_OPTION_SMOOTH
  const lun_effect_texture *glass; // of the surface's own view, if that has any
} lun_pixel_space;

// What lies behind the UI.
typedef struct lun_scene {
  uint32_t width, height; // of the game's texture; 0 if it has given none
  uint64_t version;       // goes up when the game gives it again
  bool is_still;          // and it changes only then
  bool is_black;          // with no texture: the screen is cleared to opaque black
  bool is_clear;          // the screen is cleared to nothing, and the game shows it over its scene later
} lun_scene;

static inline bool lun_scene_is_live(const lun_scene *scene) { return scene->width && !scene->is_still; }

typedef struct lun_pass_plan {
  lun_upload_plan *uploads;
  lun_layer_cache layers;
  LUN_ARRAY(lun_planned_pass) layer_passes;
  lun_planned_pass screen_passes[LUN_DAMAGE_RECTS];
  lun_damage regions[LUN_DAMAGE_RECTS]; // that the screen passes were planned for
  // Those of each region. They stay right while only the layers among them change.
  LUN_ARRAY(lun_batch) screen_batches[LUN_DAMAGE_RECTS];
  uint32_t screen_pass_count;
  LUN_ARRAY(lun_planned_draw) draws;
  LUN_ARRAY(lun_sampling) samplings;
  lun_scene scene;
  uint64_t planned_scene; // its version in the last frame
  bool had_live_scene;
  // Working memory.
  lun_batches batches;
  lun_variant_choice variants;
} lun_pass_plan;

// Plans a screen pass for each region. `list_changed` says that the last plan's draws may no longer suit
// their quads. False when out of memory.
bool lun_plan_passes(lun_pass_plan *plan, const lun_display_list *list, const lun_damage *regions,
                     uint32_t region_count, bool list_changed);
void lun_pass_plan_free(lun_pass_plan *plan);

// For the planning of surfaces and glass, which have passes inside passes.

// Plans a pass over an area from the batches that start at `first_batch`, and takes those off their stack.
// The passes of the layers among them are added first. `base` is drawn under them, and may be NULL.
bool lun_plan_pass(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                   uint32_t first_batch, lun_box area, const lun_planned_draw *base, lun_planned_pass *pass);
// Adds a pass that draws what lies between the two marks of a layer or a surface into that texture.
bool lun_draw_contents(lun_pass_plan *plan, const lun_display_list *list, lun_pixel_space space, lun_run run,
                       lun_box area, uint32_t layer);
bool lun_add_layer_pass(lun_pass_plan *plan, lun_planned_pass pass);
// Adds the quads of a run to a digest, at the cost of the payer of `owner`, whose node they are under.
uint64_t lun_digest_contents(lun_pass_plan *plan, const lun_display_list *list, const lun_quad *owner,
                             lun_run run, uint64_t digest);
// Adds what a texture shows. `layer` may be 0.
uint64_t lun_digest_texture(const lun_pass_plan *plan, uint64_t digest, uint32_t layer);
// A box in a node's space, as the part of the pixel space that it may touch. It is not rounded.
lun_box lun_box_in_space(const lun_display_list *list, const lun_pixel_space *space, uint32_t node,
                         lun_box box);

static inline lun_heap *lun_plan_heap(const lun_pass_plan *plan) { return &plan->uploads->env->heap; }

static inline lun_pixel_rect lun_to_pixels(lun_box box) {
  assert(box.x0 >= 0 && box.y0 >= 0 && !lun_box_is_empty(box));
  return (lun_pixel_rect){.x = (uint32_t)box.x0,
                          .y = (uint32_t)box.y0,
                          .width = (uint32_t)(box.x1 - box.x0),
                          .height = (uint32_t)(box.y1 - box.y0)};
}

static inline lun_box lun_whole_pixels(lun_box box) {
  return (lun_box){lun_floor(box.x0), lun_floor(box.y0), lun_ceil(box.x1), lun_ceil(box.y1)};
}
