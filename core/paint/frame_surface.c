// A surface is drawn in its view's own space, so moving, turning, tilting or fading the view needs no pass.
#include "paint/frame_blur.h"
#include "paint/frame_digests.h"
#include "paint/frame_effects.h"

// Room in the largest texture for the steps that its size grows in, and for a blur's margin.
enum { SPARE_SIDE = 128 };

static float fraction_of(float number) { return number - lun_floor(number); }

// Whether the rows and the columns of the node's space lie along those of the target.
static bool is_square(lun_transform to_target) {
  return (to_target.b == 0 && to_target.c == 0) || (to_target.a == 0 && to_target.d == 0);
}

// Lays the surface's pixels just over the target's, so that none is resampled.
static void match_pixels(lun_transform to_target, lun_pixel_space *inner) {
  lun_point scale = {fabsf(to_target.a + to_target.b), fabsf(to_target.c + to_target.d)};
  float along_x = to_target.a / scale.x * to_target.x0 + to_target.b / scale.x * to_target.y0;
  float along_y = to_target.c / scale.y * to_target.x0 + to_target.d / scale.y * to_target.y0;
  inner->scale = scale;
  inner->offset = (lun_point){fraction_of(along_x), fraction_of(along_y)};
}

// For a surface that is resampled. It goes in steps, so that an animated scale is seldom drawn again.
static float resampled_scale(lun_transform to_target, const lun_composite *composite) {
  const float STEPS_A_UNIT = 20;
  const float SLACK = 0.01F;
  float stretch = lun_stretch_of(to_target);
  float scale = lun_ceil(stretch * STEPS_A_UNIT - SLACK) / STEPS_A_UNIT;
  if (stretch < 0.5F) scale = exp2f(lun_ceil(2 * log2f(stretch) - SLACK) / 2);
  // With this many more pixels, one that is only rotated is as sharp as it would be without its effect.
  const float OVERSAMPLING = 1.8F;
  return composite->sigma == 0 && lun_is_untilted(composite->untilt) ? scale * OVERSAMPLING : scale;
}

// Chooses how the node's space lies over the surface's pixels.
static void choose_scale(const lun_pixel_space *space, lun_transform to_target,
                         const lun_composite *composite, lun_pixel_space *inner) {
  if (is_square(to_target) && lun_is_untilted(composite->untilt) && composite->sigma == 0) {
    match_pixels(to_target, inner);
    inner->is_smooth = space->is_smooth;
    return;
  }
  float scale = resampled_scale(to_target, composite);
  inner->scale = (lun_point){scale, scale};
  inner->is_smooth = true;
}

static lun_box scaled_by(lun_box box, lun_point scale, lun_point offset) {
  return (lun_box){box.x0 * scale.x + offset.x, box.y0 * scale.y + offset.y, box.x1 * scale.x + offset.x,
                   box.y1 * scale.y + offset.y};
}

// False if none of the surface can be seen.
static bool lay_out(const lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                    const lun_quad *quad, lun_pixel_space *inner) {
  lun_composite composite = lun_composite_of(quad);
  lun_transform to_target = lun_transform_to_space(list, space, quad->node);
  lun_transform from_target;
  if (!lun_invert(to_target, &from_target)) return false;
  *inner = (lun_pixel_space){.root = quad->node};
  choose_scale(space, to_target, &composite, inner);

  // One that is no larger than the screen is drawn whole, so that it stays the same as it slides into sight.
  float screen_area = (float)list->width * (float)list->height;
  lun_box content = composite.content;
  if (lun_box_area(content) * inner->scale.x * inner->scale.y > screen_area) {
    lun_box visible = lun_tilt_box(composite.untilt, lun_transform_box(from_target, space->bounds));
    content = lun_box_intersection(content, lun_box_grown(visible, 3 * composite.sigma + 1));
  }
  if (lun_box_is_empty(content)) return false;

  // What is too large even so loses detail.
  lun_box pixels = scaled_by(content, inner->scale, inner->offset);
  float longest = lun_max(pixels.x1 - pixels.x0, pixels.y1 - pixels.y0);
  float shrink = lun_min((float)(plan->uploads->largest_side - SPARE_SIDE) / longest,
                         sqrtf(2 * screen_area / lun_box_area(pixels)));
  if (shrink < 1) inner->scale = (lun_point){inner->scale.x * shrink, inner->scale.y * shrink};
  // Snapping and antialiasing reach a pixel further.
  pixels = lun_box_grown(lun_whole_pixels(scaled_by(content, inner->scale, inner->offset)), 1);
  inner->offset = (lun_point){inner->offset.x - pixels.x0, inner->offset.y - pixels.y0};
  inner->bounds = lun_box_moved(pixels, -pixels.x0, -pixels.y0);
  float largest = (float)plan->uploads->largest_side;
  return !lun_box_is_empty(inner->bounds) && lun_box_covers((lun_box){0, 0, largest, largest}, inner->bounds);
}

static bool draw_blurred(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *inner,
                         lun_run run, const lun_blur *blur, uint32_t result) {
  const lun_quad *quad = lun_ordered_quad(list, run.first);
  const float *tone = quad[1].params;
  bool is_toned = tone[0] != 1 || tone[1] != 1 || tone[2] != 1 || tone[3] != 0;
  uint32_t sharp;
  if (!lun_layer_cache_borrow(&plan->layers, quad->payer, blur->width, blur->height, &sharp)) return false;
  if (sharp && !lun_draw_contents(plan, list, *inner, run, inner->bounds, sharp)) return false;
  lun_sampling toning = {.step = {1, 1}, .size = {(float)blur->width, (float)blur->height}, .has_tone = true};
  memcpy(toning.tone, tone, sizeof toning.tone);
  return lun_plan_blur(plan, blur, is_toned ? &toning : NULL, sharp, result);
}

bool lun_plan_surface(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                      lun_run run, lun_effect_texture *texture) {
  const lun_quad *quad = lun_ordered_quad(list, run.first);
  lun_pixel_space inner;
  if (!lay_out(plan, list, space, quad, &inner)) return true;
  lun_effect_texture glass = {0};
  if (lun_has_glass(list, quad) && !lun_plan_glass(plan, list, space, run, &glass)) return false;
  inner.glass = &glass;
  float sigma = lun_composite_of(quad).sigma * inner.scale.x;
  lun_pixel_rect area = lun_to_pixels(inner.bounds);
  lun_blur blur = lun_blur_of(area.width, area.height, sigma, LUN_EDGE_CLEAR);
  texture->sampling = lun_blurred_sampling(&blur, inner.scale, inner.offset);

  const lun_point layout[] = {
      inner.scale, inner.offset, {inner.bounds.x1, inner.bounds.y1}, {sigma, (float)inner.is_smooth}};
  lun_layer_key key = {.node = quad->node,
                       .payer = quad->payer,
                       .layout = lun_digest_bytes(1, layout, sizeof layout),
                       .area = lun_blurred_area(&blur)};
  texture->layer = lun_layer_cache_find(&plan->layers, key);
  if (!lun_layer_is_current(&plan->layers, texture->layer)) {
    if (lun_layer_cache_postpones(&plan->layers, key.payer, texture->layer)) return true;
    lun_run contents = {run.first + LUN_COMPOSITE_QUADS, run.end - 1};
    uint64_t digest = lun_digest_contents(plan, list, quad, contents, lun_new_digest(list));
    digest = lun_digest_texture(plan, digest, glass.layer);
    if (sigma > 0) digest = lun_digest_bytes(digest, quad[1].params, sizeof quad[1].params);
    if (!lun_layer_has_digest(&plan->layers, texture->layer, digest)) {
      if (!lun_layer_cache_take(&plan->layers, key, digest, &texture->layer)) return false;
      if (!texture->layer) return true;
      if (sigma > 0) return draw_blurred(plan, list, &inner, run, &blur, texture->layer);
      return lun_draw_contents(plan, list, inner, run, inner.bounds, texture->layer);
    }
  }
  lun_layer_cache_keep(&plan->layers, texture->layer);
  return true;
}
