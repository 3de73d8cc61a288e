#include "paint/frame_passes.h"

#include "paint/frame_digests.h"
#include "paint/frame_effects.h"

lun_box lun_box_in_space(const lun_display_list *list, const lun_pixel_space *space, uint32_t node,
                         lun_box box) {
  for (; node != space->root; node = lun_node_at(list, node)->parent) {
    assert(node);
    const lun_node *at = lun_node_at(list, node);
    box = lun_transform_box(lun_node_transform(at), box);
    if (at->bits & LUN_NODE_CLIP) box = lun_box_intersection(box, (lun_box){0, 0, at->clip.x1, at->clip.y1});
  }
  lun_transform from_root = {
      .a = space->scale.x, .d = space->scale.y, .x0 = space->offset.x, .y0 = space->offset.y};
  return lun_box_intersection(lun_transform_box(from_root, box), space->bounds);
}

bool lun_add_layer_pass(lun_pass_plan *plan, lun_planned_pass pass) {
  lun_layer_cache_note_drawn(&plan->layers, pass.layer);
  return LUN_PUSH(lun_plan_heap(plan), plan->layer_passes, pass);
}

uint64_t lun_digest_contents(lun_pass_plan *plan, const lun_display_list *list, const lun_quad *owner,
                             lun_run run, uint64_t digest) {
  uint64_t looks = 0;
  digest = lun_digest_run(digest, list, run, owner->node, &looks);
  lun_budget_charge(&plan->layers.budget, owner->payer, looks * LUN_WORK_A_LOOK);
  return digest;
}

uint64_t lun_digest_texture(const lun_pass_plan *plan, uint64_t digest, uint32_t layer) {
  if (!layer) return digest;
  uint64_t shown = lun_layer_at(&plan->layers, layer)->digest;
  return shown ? lun_digest_bytes(digest, &shown, sizeof shown) : 0;
}

// Finds a texture for a layer. Unless that shows the layer already, this adds its pass, after those of the
// layers inside it. `visible` is the box that its parent draws.
static bool plan_layer(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                       lun_run run, lun_box visible, uint32_t *layer) {
  const lun_quad *start = lun_ordered_quad(list, run.first);
  lun_box shown = lun_box_in_space(list, space, start->node, start->rect);
  // Snapping and antialiasing each reach a pixel further.
  shown = lun_box_intersection(lun_box_grown(lun_whole_pixels(shown), 1), visible);
  if (lun_box_is_empty(shown)) return true;
  lun_layer_key key = {.node = start->node, .payer = start->payer, .area = lun_to_pixels(shown)};
  if (space->root)
    key.layout = lun_digest_bytes(2 * (uint64_t)space->root + space->is_smooth,
                                  (lun_point[]){space->scale, space->offset}, 2 * sizeof(lun_point));
  *layer = lun_layer_cache_find(&plan->layers, key);
  if (!lun_layer_is_current(&plan->layers, *layer)) {
    if (lun_layer_cache_postpones(&plan->layers, key.payer, *layer)) return true;
    // Its contents are drawn at full strength, so its own opacity and those above it are left out.
    uint64_t digest = lun_digest_placement(lun_new_digest(list), list, start->node);
    digest = lun_digest_contents(plan, list, start, lun_layer_contents(run), digest);
    if (!lun_layer_has_digest(&plan->layers, *layer, digest)) {
      if (!lun_layer_cache_take(&plan->layers, key, digest, layer)) return false;
      return !*layer || lun_draw_contents(plan, list, *space, run, shown, *layer);
    }
  }
  lun_layer_cache_keep(&plan->layers, *layer);
  return true;
}

bool lun_draw_contents(lun_pass_plan *plan, const lun_display_list *list, lun_pixel_space space, lun_run run,
                       lun_box area, uint32_t layer) {
  space.backdrop_start = run.first + 1;
  space.sees_scene = false;
  space.is_opaque = false;
  uint32_t first = plan->batches.list.count;
  lun_planned_pass pass;
  if (!lun_batch_run(list, lun_layer_contents(run), &plan->batches)) return false;
  if (!lun_plan_pass(plan, list, &space, first, area, NULL, &pass)) return false;
  pass.layer = layer;
  return lun_add_layer_pass(plan, pass);
}

static bool plan_texture(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                         uint32_t batch, lun_box visible) {
  lun_run run = plan->batches.list.items[batch].run;
  const lun_quad *start = lun_ordered_quad(list, run.first);
  lun_effect_texture texture = {0};
  if (lun_quad_kind(start) == LUN_QUAD_LAYER) {
    if (!plan_layer(plan, list, space, run, visible, &texture.layer)) return false;
  } else if (lun_box_overlaps(lun_composite_area(list, space, start), visible)) {
    bool is_glass = lun_quad_kind(start) == LUN_QUAD_GLASS;
    if (!(is_glass ? lun_plan_glass : lun_plan_surface)(plan, list, space, run, &texture)) return false;
    if (!LUN_PUSH(lun_plan_heap(plan), plan->samplings, texture.sampling)) return false;
    plan->batches.list.items[batch].sampling = plan->samplings.count;
  }
  plan->batches.list.items[batch].layer = texture.layer;
  return true;
}

// The draw's variant has no blend yet.
static bool add_blended(lun_pass_plan *plan, const lun_pixel_space *space, lun_planned_draw draw,
                        uint32_t blend) {
  if (!(draw.variant & LUN_DRAWS_JOB)) return LUN_PUSH(lun_plan_heap(plan), plan->draws, draw);
  uint32_t job = draw.variant & LUN_DRAWS_JOB;
  draw.variant = job | blend;
  if (!LUN_PUSH(lun_plan_heap(plan), plan->draws, draw)) return false;
  if (blend != LUN_BLENDS_MULTIPLY || space->is_opaque) return true;
  draw.variant = job | LUN_BLENDS_UNDER;
  return LUN_PUSH(lun_plan_heap(plan), plan->draws, draw);
}

// A layer's first quad shows its texture.
static bool add_layer_draw(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                           const lun_batch *batch) {
  if (!batch->layer) return true;
  lun_planned_draw draw = {.run = {batch->run.first, batch->run.first + 1},
                           .variant = batch->sampling ? LUN_DRAWS_COMPOSITE : LUN_DRAWS_ALL,
                           .pictures = batch->pictures,
                           .layer = batch->layer,
                           .sampling = batch->sampling};
  return add_blended(plan, space, draw, lun_quad_blend(lun_ordered_quad(list, batch->run.first)));
}

static bool add_draw(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                     const lun_batch *batch, lun_variant_run part) {
  lun_planned_draw draw = {.run = part.run, .variant = part.variant, .host_pipeline = batch->host_pipeline};
  // Only the general variant samples pictures.
  if (part.variant >= LUN_DRAWS_ALL) draw.pictures = batch->pictures;
  if (part.variant == LUN_DRAWS_ALL && list->oval_clip_count && !batch->host_pipeline)
    draw.variant |= LUN_DRAWS_EFFECTS;
  return add_blended(plan, space, draw, batch->blend);
}

static bool add_draws(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                      const lun_batch *batch) {
  if (batch->is_layer) return add_layer_draw(plan, list, space, batch);
  if (batch->has_variant)
    return add_draw(plan, list, space, batch, (lun_variant_run){batch->run, batch->variant});
  lun_variant_run whole = {.run = batch->run, .variant = LUN_DRAWS_ALL};
  if (batch->host_pipeline) return add_draw(plan, list, space, batch, whole);
  // No node says that a surface is scaled, so the choice of variants would miss it.
  whole.variant |= LUN_DRAWS_EFFECTS;
  if (space->scale.x != 1 || space->scale.y != 1) return add_draw(plan, list, space, batch, whole);
  if (!lun_choose_variants(&plan->variants, list, batch->run)) return false;
  for (uint32_t i = 0; i < plan->variants.run_count; i++)
    if (!add_draw(plan, list, space, batch, plan->variants.runs[i])) return false;
  return true;
}

// The batches are a stack: a layer's go on top of its parent's, and are gone again when its pass is planned.
bool lun_plan_pass(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                   uint32_t first_batch, lun_box area, const lun_planned_draw *base, lun_planned_pass *pass) {
  lun_batches *batches = &plan->batches;
  uint32_t end = batches->list.count;
  // The layers come first, so that this pass's own draws are next to each other.
  for (uint32_t i = first_batch; i < end; i++)
    if (batches->list.items[i].is_layer && !plan_texture(plan, list, space, i, area)) return false;
  assert(batches->list.count == end);

  *pass = (lun_planned_pass){.area = lun_to_pixels(area),
                             .first_draw = plan->draws.count,
                             .scale = space->scale,
                             .offset = space->offset,
                             .is_smooth = space->is_smooth};
  if (base && !LUN_PUSH(lun_plan_heap(plan), plan->draws, *base)) return false;
  for (uint32_t i = first_batch; i < end; i++)
    if (!add_draws(plan, list, space, &batches->list.items[i])) return false;
  pass->draw_count = plan->draws.count - pass->first_draw;
  batches->list.count = first_batch;
  return true;
}

// Keeps a batch for a region of the screen, divided into its draws.
static bool keep_batch(lun_pass_plan *plan, const lun_display_list *list, uint32_t region, lun_batch batch) {
  lun_heap *heap = lun_plan_heap(plan);
  if (batch.is_layer || batch.host_pipeline) return LUN_PUSH(heap, plan->screen_batches[region], batch);
  if (!lun_choose_variants(&plan->variants, list, batch.run)) return false;
  batch.has_variant = true;
  for (uint32_t i = 0; i < plan->variants.run_count; i++) {
    batch.run = plan->variants.runs[i].run;
    batch.variant = plan->variants.runs[i].variant;
    if (!LUN_PUSH(heap, plan->screen_batches[region], batch)) return false;
  }
  return true;
}

// These two leave the region's batches on the stack.
static bool batch_region(lun_pass_plan *plan, const lun_display_list *list, uint32_t region) {
  lun_batches *batches = &plan->batches;
  for (uint32_t i = 0; i < plan->regions[region].run_count; i++)
    if (!lun_batch_run(list, plan->regions[region].runs[i], batches)) return false;
  plan->screen_batches[region].count = 0;
  for (uint32_t i = 0; i < batches->list.count; i++)
    if (!keep_batch(plan, list, region, batches->list.items[i])) return false;
  batches->list.count = 0;
  for (uint32_t i = 0; i < plan->screen_batches[region].count; i++)
    if (!LUN_PUSH(lun_plan_heap(plan), batches->list, plan->screen_batches[region].items[i])) return false;
  return true;
}

static bool repeat_batches(lun_pass_plan *plan, const lun_display_list *list, uint32_t region) {
  for (uint32_t i = 0; i < plan->screen_batches[region].count; i++)
    if (!lun_push_batch(list, plan->screen_batches[region].items[i], &plan->batches)) return false;
  return true;
}

static bool plan_screen_pass(lun_pass_plan *plan, const lun_display_list *list, uint32_t region,
                             bool keeps_batches) {
  lun_pixel_space screen = {.scale = {1, 1},
                            .bounds = {0, 0, (float)list->width, (float)list->height},
                            .sees_scene = true,
                            .is_opaque = !plan->scene.is_clear};
  if (!(keeps_batches ? repeat_batches : batch_region)(plan, list, region)) return false;
  return lun_plan_pass(plan, list, &screen, 0, plan->regions[region].rect, NULL,
                       &plan->screen_passes[region]);
}

static bool has_same_runs(const lun_pass_plan *plan, const lun_damage *regions, uint32_t region_count) {
  if (region_count != plan->screen_pass_count) return false;
  for (uint32_t i = 0; i < region_count; i++) {
    const lun_damage *old = &plan->regions[i];
    if (regions[i].run_count != old->run_count) return false;
    if (memcmp(regions[i].runs, old->runs, old->run_count * sizeof *old->runs) != 0) return false;
  }
  return true;
}

// Whether this frame would show just what the last one did. The regions have the same runs.
static bool repeats_last_frame(const lun_pass_plan *plan, const lun_damage *regions, uint32_t region_count) {
  for (uint32_t i = 0; i < region_count; i++) {
    lun_box old = plan->regions[i].rect;
    if (!lun_box_covers(old, regions[i].rect) || !lun_box_covers(regions[i].rect, old)) return false;
  }
  return plan->planned_scene == plan->scene.version && lun_layer_cache_is_still(&plan->layers);
}

#ifdef LUN_VALIDATOR
// Every quad is in a draw that has its pipeline, its picture and a variant that can draw it.
static void validate_draw(const lun_display_list *list, const lun_planned_draw *draw) {
  if ((draw->variant & LUN_DRAWS_JOB) == LUN_DRAWS_FILTER) return;
  assert(draw->run.end <= list->order.count);
  for (uint32_t at = draw->run.first; at < draw->run.end; at++) {
    const lun_quad *quad = lun_ordered_quad(list, at);
    if (!quad->shape) continue;
    assert(lun_quad_host_pipeline(quad) == draw->host_pipeline);
    assert(draw->variant & LUN_DRAWS_JOB || lun_variant_can_draw(draw->variant, list, quad));
    assert((lun_starts_layer(quad) || lun_quad_kind(quad) == LUN_QUAD_GLASS) == (draw->layer != 0));
    assert(!lun_quad_picture(quad) || lun_picture_set_has(&draw->pictures, lun_quad_picture(quad)));
  }
}
#endif

// A frame with more regions than any before it should not have to allocate.
static bool reserve_regions(lun_pass_plan *plan) {
  for (int i = 0; i < LUN_DAMAGE_RECTS; i++)
    if (!LUN_RESERVE(lun_plan_heap(plan), plan->screen_batches[i], 1)) return false;
  return true;
}

// A surface that has glass shows the scene, so another scene may change it as another quad would. What shows
// a live scene is drawn in every frame anyway.
static void note_scene(lun_pass_plan *plan) {
  bool is_live = lun_scene_is_live(&plan->scene);
  if (plan->scene.version != plan->planned_scene && !(is_live && plan->had_live_scene))
    plan->layers.version++;
  plan->had_live_scene = is_live;
}

bool lun_plan_passes(lun_pass_plan *plan, const lun_display_list *list, const lun_damage *regions,
                     uint32_t region_count, bool list_changed) {
  assert(region_count <= LUN_DAMAGE_RECTS);
  bool keeps_batches = !list_changed && has_same_runs(plan, regions, region_count);
  // A layer's pass depends on where the layer is, which any node above it can change.
  bool keeps_draws = keeps_batches && (!list->layer_count || repeats_last_frame(plan, regions, region_count));
  if (!reserve_regions(plan) || !lun_layer_cache_begin_frame(&plan->layers, keeps_draws)) return false;
  lun_budget_begin_frame(&plan->layers.budget, (uint32_t)list->width, (uint32_t)list->height);
  note_scene(plan);
  plan->layer_passes.count = 0;
  if (!keeps_draws) {
    plan->batches.list.count = 0;
    plan->draws.count = 0;
    plan->samplings.count = 0;
  }
  for (uint32_t i = 0; i < region_count; i++) {
    plan->regions[i] = regions[i];
    if (keeps_draws)
      plan->screen_passes[i].area = lun_to_pixels(regions[i].rect);
    else if (!plan_screen_pass(plan, list, i, keeps_batches))
      return false;
  }
  plan->screen_pass_count = region_count;
  plan->planned_scene = plan->scene.version;
#ifdef LUN_VALIDATOR
  for (uint32_t i = 0; i < plan->draws.count; i++) validate_draw(list, &plan->draws.items[i]);
#endif
  return true;
}

void lun_pass_plan_free(lun_pass_plan *plan) {
  lun_heap *heap = lun_plan_heap(plan);
  LUN_ARRAY_FREE(heap, plan->layers.textures);
  lun_budget_free(&plan->layers.budget);
  LUN_ARRAY_FREE(heap, plan->layer_passes);
  for (int i = 0; i < LUN_DAMAGE_RECTS; i++) LUN_ARRAY_FREE(heap, plan->screen_batches[i]);
  LUN_ARRAY_FREE(heap, plan->draws);
  LUN_ARRAY_FREE(heap, plan->samplings);
  lun_batches_free(heap, &plan->batches);
  lun_variant_choice_free(heap, &plan->variants);
}
