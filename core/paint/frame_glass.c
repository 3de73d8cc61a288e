// The screen cannot be read while the game's pass draws it. So what lies behind glass is drawn a second time,
// into a texture, over the game's scene. As in CSS, the blur takes in only what is behind the box itself.
#include "paint/frame_blur.h"
#include "paint/frame_digests.h"
#include "paint/frame_effects.h"

// Drawing this many quads for nothing is cheaper than another draw.
enum { CHEAP_TO_OVERDRAW = 64 };

// The quads that lie behind one pane.
typedef struct backdrop {
  lun_pass_plan *plan;
  const lun_display_list *list;
  const lun_pixel_space *space;
  lun_box area;
  uint64_t digest;
  lun_run pending; // not yet made into batches
  uint32_t payer;
  uint64_t looks;  // at quads and nodes, which it has not yet been charged for
  uint64_t pixels; // that drawing the quads takes
  // Neighbouring quads mostly share their node, or its parent.
  uint32_t node, parent;
  lun_transform to_space, parent_to_space;
} backdrop;

static void pay_for_looks(backdrop *job) {
  lun_budget_charge(&job->plan->layers.budget, job->payer, job->looks * LUN_WORK_A_LOOK);
  job->looks = 0;
}

static bool flush(backdrop *job) {
  lun_run run = job->pending;
  job->pending = (lun_run){0, 0};
  return lun_batch_run(job->list, run, &job->plan->batches);
}

// Counts a walk from the node up to the root.
static void count_walk(backdrop *job, uint32_t node) {
  for (; node != job->space->root; node = lun_node_at(job->list, node)->parent) job->looks++;
}

static lun_transform transform_of(backdrop *job, uint32_t index) {
  if (index == job->space->root) return lun_transform_to_space(job->list, job->space, index);
  if (index == job->node) return job->to_space;
  const lun_node *node = lun_node_at(job->list, index);
  if (!job->node || node->parent != job->parent) {
    job->parent_to_space = lun_transform_to_space(job->list, job->space, node->parent);
    count_walk(job, node->parent);
  }
  job->node = index;
  job->parent = node->parent;
  job->to_space = lun_compose(job->parent_to_space, lun_node_transform(node));
  return job->to_space;
}

// The pixels that the quad may touch.
static lun_box reach_of(backdrop *job, const lun_quad *quad) {
  if (lun_quad_kind(quad) >= LUN_QUAD_SURFACE) {
    count_walk(job, quad->node);
    return lun_composite_area(job->list, job->space, quad);
  }
  return lun_box_grown(lun_transform_box(transform_of(job, quad->node), lun_quad_reach(quad)), 2);
}

// Glass behind glass also shows what lies outside this pane.
static bool digest_glass(backdrop *job, lun_run run) {
  lun_effect_texture behind = {0};
  pay_for_looks(job);
  if (!lun_plan_glass(job->plan, job->list, job->space, run, &behind)) return false;
  job->digest = lun_digest_texture(job->plan, job->digest, behind.layer);
  return true;
}

// Takes in one quad with its extensions, or one whole layer.
static bool add(backdrop *job, lun_run run) {
  const lun_quad *quad = lun_ordered_quad(job->list, run.first);
  if (job->pending.end && run.first - job->pending.end > CHEAP_TO_OVERDRAW && !flush(job)) return false;
  if (!job->pending.end) job->pending.first = run.first;
  job->pending.end = run.end;
  job->digest = lun_digest_run(job->digest, job->list, run, job->space->root, &job->looks);
  return !lun_has_glass(job->list, quad) || digest_glass(job, run);
}

// Pushes the batches of what touches the area before that place in the order list, and digests it.
static bool gather(backdrop *job, uint32_t end) {
  for (uint32_t at = job->space->backdrop_start; at < end;) {
    const lun_quad *quad = lun_ordered_quad(job->list, at);
    bool is_glass = lun_quad_kind(quad) == LUN_QUAD_GLASS;
    lun_run run = {at, at + (is_glass ? LUN_COMPOSITE_QUADS : 1 + lun_is_extended(quad))};
    if (lun_starts_layer(quad)) run.end = lun_end_of_layer(job->list, (lun_run){at, end});
    at = run.end;
    job->looks += run.end - run.first;
    if (!quad->shape) continue;
    lun_box reach = reach_of(job, quad);
    if (lun_box_overlaps(reach, job->area)) {
      job->pixels += (uint64_t)lun_box_area(lun_box_intersection(reach, job->area));
      if (!add(job, run)) return false;
    } else if ((is_glass || lun_starts_layer(quad) || lun_quad_picture(quad)) && !flush(job)) {
      return false; // it would cost a draw even where it shows nothing
    }
  }
  pay_for_looks(job);
  return flush(job);
}

// The pixels behind the pane. Those of an upright one are the very ones that it covers.
static lun_box area_behind(const lun_display_list *list, const lun_pixel_space *space, const lun_quad *quad,
                           lun_tilt tilt) {
  lun_box box = lun_box_in_space(list, space, quad->node, lun_tilt_box(tilt, quad->rect));
  if (lun_box_is_empty(box)) return box;
  const float SNAP = 0.504F; // as in common.glsl
  return (lun_box){lun_floor(box.x0 + SNAP), lun_floor(box.y0 + SNAP), lun_floor(box.x1 + SNAP),
                   lun_floor(box.y1 + SNAP)};
}

// The picture that is blurred. As in CSS, it lies along the sides of the pane.
typedef struct pane {
  lun_box area;            // of the target, behind the pane
  lun_point size;          // in whole pixels
  lun_point scale, offset; // from the node's space to the picture
  bool is_warped;          // the picture is not that area itself
  lun_homography warp;     // from the picture to the area
} pane;

// For a pane that is turned or tilted. False if none of it can be seen.
static bool lay_flat(const lun_pass_plan *plan, lun_box rect, lun_transform to_area, lun_tilt tilt,
                     lun_tilt untilt, pane *flat) {
  lun_transform from_area;
  if (!lun_invert(to_area, &from_area)) return false;
  lun_box area = {0, 0, flat->size.x, flat->size.y};
  lun_box seen = lun_box_intersection(rect, lun_tilt_box(untilt, lun_transform_box(from_area, area)));
  if (lun_box_is_empty(seen)) return false;
  // A pane that is seen at a slant needs no more pixels than it covers.
  lun_point sides = {seen.x1 - seen.x0, seen.y1 - seen.y0};
  float scale = lun_min(lun_stretch_of(to_area), sqrtf(2 * lun_box_area(area) / lun_box_area(seen)));
  scale = lun_min(scale, (float)plan->uploads->largest_side / lun_max(sides.x, sides.y));
  flat->size = (lun_point){lun_max(lun_round(sides.x * scale), 1), lun_max(lun_round(sides.y * scale), 1)};
  flat->scale = (lun_point){flat->size.x / sides.x, flat->size.y / sides.y};
  flat->offset = (lun_point){-seen.x0 * flat->scale.x, -seen.y0 * flat->scale.y};
  lun_transform to_node = {.a = 1 / flat->scale.x, .d = 1 / flat->scale.y, .x0 = seen.x0, .y0 = seen.y0};
  flat->is_warped = true;
  flat->warp = lun_homography_of(to_node, tilt, to_area);
  return true;
}

// The quad is the glass, or the surface that it is on. False if none of the pane can be seen.
static bool lay_out(const lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                    const lun_quad *quad, pane *laid) {
  lun_tilt untilt = lun_composite_of(quad).untilt;
  lun_tilt tilt;
  if (!lun_invert_tilt(untilt, &tilt)) return false;
  lun_box area = area_behind(list, space, quad, tilt);
  if (lun_box_is_empty(area)) return false;
  lun_transform to_area =
      lun_compose(lun_translation(-area.x0, -area.y0), lun_transform_to_space(list, space, quad->node));
  *laid = (pane){.area = area,
                 .size = {area.x1 - area.x0, area.y1 - area.y0},
                 .scale = {to_area.a, to_area.d},
                 .offset = {to_area.x0, to_area.y0}};
  if (lun_max(laid->size.x, laid->size.y) > (float)plan->uploads->largest_side) return false;
  bool is_upright = to_area.b == 0 && to_area.c == 0 && to_area.a > 0 && to_area.d > 0;
  return (is_upright && lun_is_untilted(tilt)) || lay_flat(plan, quad->rect, to_area, tilt, untilt, laid);
}

static bool has_scene(const lun_pass_plan *plan, const lun_pixel_space *space) {
  return space->sees_scene && (plan->scene.width || plan->scene.is_black);
}

// Whether the texture is right without a look at the quads.
static bool is_current(const lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                       uint32_t layer, lun_box area) {
  if (!layer || !space->sees_scene) return lun_layer_is_current(&plan->layers, layer);
  const lun_layer_texture *texture = lun_layer_at(&plan->layers, layer);
  if (!texture->idle_frames) return true;
  if (!texture->digest || plan->planned_scene != plan->scene.version) return false;
  for (uint32_t i = 0; i < list->damage_count; i++)
    if (lun_damage_is_behind(list, &list->damage[i], texture->key.node, area)) return false;
  return true;
}

// The batches are on the stack from `first_batch`.
static bool draw_blurred(const backdrop *job, uint32_t first_batch, const pane *laid, const lun_blur *blur,
                         uint32_t result) {
  lun_pass_plan *plan = job->plan;
  lun_pixel_space space = *job->space;
  uint64_t draws = plan->batches.list.count - first_batch;
  lun_budget_charge(&plan->layers.budget, job->payer, job->pixels + draws * LUN_WORK_A_DRAW);
  space.is_opaque = has_scene(plan, &space);
  // With no texture of the game's, this draws an opaque black pixel.
  lun_point size = {lun_max((float)plan->scene.width, 1), lun_max((float)plan->scene.height, 1)};
  lun_point step = {size.x / space.bounds.x1, size.y / space.bounds.y1};
  lun_sampling stretched = {.step = step,
                            .origin = {job->area.x0 * step.x, job->area.y0 * step.y},
                            .size = size,
                            .edge = LUN_EDGE_MIRROR};
  if (!LUN_PUSH(lun_plan_heap(plan), plan->samplings, stretched)) return false;
  lun_planned_draw scene = {.run = {0, 1}, .variant = LUN_DRAWS_FILTER, .sampling = plan->samplings.count};
  lun_planned_pass pass;
  if (!lun_plan_pass(plan, job->list, &space, first_batch, job->area, space.is_opaque ? &scene : NULL, &pass))
    return false;
  if (!lun_layer_cache_borrow(&plan->layers, job->payer, pass.area.width, pass.area.height, &pass.layer))
    return false;
  if (pass.layer && !lun_add_layer_pass(plan, pass)) return false;
  lun_sampling flattening = {
      .size = {(float)pass.area.width, (float)pass.area.height}, .is_warped = true, .warp = laid->warp};
  return lun_plan_blur(plan, blur, laid->is_warped ? &flattening : NULL, pass.layer, result);
}

static bool refresh(backdrop *job, uint32_t position, lun_layer_key key, const pane *laid,
                    const lun_blur *blur, uint32_t *layer) {
  lun_pass_plan *plan = job->plan;
  job->digest = lun_digest_bytes(lun_new_digest(job->list), &key.layout, sizeof key.layout);
  if (job->space->sees_scene) {
    bool is_live = lun_scene_is_live(&plan->scene);
    job->digest =
        is_live ? 0 : lun_digest_bytes(job->digest, &plan->scene.version, sizeof plan->scene.version);
  }
  uint32_t first_batch = plan->batches.list.count;
  if (!gather(job, position)) return false;
  // The panes behind it may have taken its texture.
  *layer = lun_layer_cache_find(&plan->layers, key);
  if (lun_layer_has_digest(&plan->layers, *layer, job->digest)) {
    lun_layer_cache_keep(&plan->layers, *layer);
  } else {
    if (!lun_layer_cache_take(&plan->layers, key, job->digest, layer)) return false;
    if (*layer) return draw_blurred(job, first_batch, laid, blur, *layer);
  }
  plan->batches.list.count = first_batch;
  return true;
}

bool lun_plan_glass(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                    lun_run run, lun_effect_texture *texture) {
  const lun_quad *quad = lun_ordered_quad(list, run.first);
  if (quad->node == space->root) {
    *texture = *space->glass; // it was planned in the space around its surface
    return true;
  }
  pane laid;
  if (!lay_out(plan, list, space, quad, &laid)) return true;
  lun_box area = laid.area;
  const lun_quad *glass = lun_quad_kind(quad) == LUN_QUAD_GLASS ? quad : quad + LUN_COMPOSITE_QUADS;
  float sigma = lun_composite_of(glass).sigma * sqrtf(laid.scale.x * laid.scale.y);
  lun_blur blur = lun_blur_of((uint32_t)laid.size.x, (uint32_t)laid.size.y, sigma, LUN_EDGE_MIRROR);
  texture->sampling = lun_blurred_sampling(&blur, laid.scale, laid.offset);
  if (space->sees_scene && !has_scene(plan, space)) texture->sampling.edge = LUN_EDGE_OPAQUE_ONLY;

  lun_homography warp = laid.warp;
  const lun_point layout[] = {{area.x0, area.y0},
                              {area.x1, area.y1},
                              space->scale,
                              space->offset,
                              {space->bounds.x1, space->bounds.y1},
                              {sigma, (float)space->sees_scene},
                              {warp.flat.a, warp.flat.b},
                              {warp.flat.c, warp.flat.d},
                              {warp.flat.x0, warp.flat.y0},
                              warp.depth,
                              {warp.depth_at_origin, (float)space->is_smooth}};
  lun_layer_key key = {.node = quad->node,
                       .payer = quad->payer,
                       .is_glass = true,
                       .layout = lun_digest_bytes(1, layout, sizeof layout),
                       .area = lun_blurred_area(&blur)};
  texture->layer = lun_layer_cache_find(&plan->layers, key);
  if (is_current(plan, list, space, texture->layer, area)) {
    lun_layer_cache_keep(&plan->layers, texture->layer);
    return true;
  }
  if (lun_layer_cache_postpones(&plan->layers, key.payer, texture->layer)) return true;
  backdrop job = {.plan = plan, .list = list, .space = space, .area = area, .payer = key.payer};
  return refresh(&job, run.first, key, &laid, &blur, &texture->layer);
}
