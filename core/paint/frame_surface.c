// A surface is drawn in its view's own space, so moving, turning, tilting or fading the view needs no pass.
#include "paint/frame_blur.h"
#include "paint/frame_digests.h"
#include "paint/frame_effects.h"

// Room in the largest texture for the steps that its size grows in, and for a blur's margin.
enum { SPARE_SIDE = 128 };

static bool is_flat(lun_tilt tilt) {
  return tilt.a == 1 && tilt.d == 1 && tilt.depth.x == 0 && tilt.depth.y == 0;
}

// Chooses how the node's space lies over the surface's pixels. Where it can, that is as it lies over the
// target's, and then no pixel is resampled.
static void choose_scale(lun_transform to_target, const lun_composite *composite, lun_pixel_space *inner) {
  bool is_upright = to_target.b == 0 && to_target.c == 0 && to_target.a > 0 && to_target.d > 0;
  if (is_upright && composite->sigma == 0 && is_flat(composite->untilt)) {
    inner->scale = (lun_point){to_target.a, to_target.d};
    inner->offset =
        (lun_point){to_target.x0 - lun_floor(to_target.x0), to_target.y0 - lun_floor(to_target.y0)};
    return;
  }
  // In half octaves, so that an animated scale is seldom drawn again.
  float stretch = lun_max(hypotf(to_target.a, to_target.b), hypotf(to_target.c, to_target.d));
  float scale = exp2f(lun_ceil(2 * log2f(stretch) - 0.01F) / 2);
  inner->scale = (lun_point){scale, scale};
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
  choose_scale(to_target, &composite, inner);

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
  return lun_plan_blur(plan, blur, is_toned ? tone : NULL, sharp, result);
}

bool lun_plan_surface(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                      lun_run run, lun_effect_texture *texture) {
  const lun_quad *quad = lun_ordered_quad(list, run.first);
  lun_pixel_space inner;
  if (!lay_out(plan, list, space, quad, &inner)) return true;
  float sigma = lun_composite_of(quad).sigma * inner.scale.x;
  lun_pixel_rect area = lun_to_pixels(inner.bounds);
  lun_blur blur = lun_blur_of(area.width, area.height, sigma, LUN_EDGE_CLEAR);
  lun_sampling blurred = lun_blurred_sampling(&blur);
  texture->sampling = blurred;
  texture->sampling.step = (lun_point){blurred.step.x * inner.scale.x, blurred.step.y * inner.scale.y};
  texture->sampling.origin.x += inner.offset.x * blurred.step.x;
  texture->sampling.origin.y += inner.offset.y * blurred.step.y;

  const lun_point layout[] = {inner.scale, inner.offset, {inner.bounds.x1, inner.bounds.y1}, {sigma, 0}};
  lun_layer_key key = {.node = quad->node,
                       .payer = quad->payer,
                       .layout = lun_digest_bytes(1, layout, sizeof layout),
                       .area = lun_blurred_area(&blur)};
  texture->layer = lun_layer_cache_find(&plan->layers, key);
  if (!lun_layer_is_current(&plan->layers, texture->layer)) {
    if (lun_layer_cache_postpones(&plan->layers, key.payer, texture->layer)) return true;
    lun_run contents = {run.first + LUN_COMPOSITE_QUADS, run.end - 1};
    uint64_t digest = lun_digest_contents(plan, list, quad, contents, lun_new_digest(list));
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
