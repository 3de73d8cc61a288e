#include "paint/frame_blur.h"

// A blur of half this many texels, or more, hides that its picture was shrunk.
static const float SHRUNK_SIGMA = 4;
// Stretching a picture to whole texels widens its blur, but only one that is a few texels across reaches
// this.
static const float WIDEST_SIGMA = 5;
// One pass can shrink by a little more than half.
static const float LEAST_STEP = 0.45F;
static const float LEAST_SCALE = 1.0F / 16384;
static const float SLACK = 1e-3F;

// A picture shrinks about its middle, which then lies between two texels.
static float shrunk_side(float side, float scale) {
  return 2 * lun_max(lun_ceil(side * scale / 2 - SLACK), 1);
}

// Where the texels of the smaller picture fall shifts a blur by a level or two. These are where Chromium's
// fall.
static lun_point scale_for(lun_point size, float sigma, uint32_t edge) {
  if (!(sigma >= SHRUNK_SIGMA)) return (lun_point){1, 1};
  // To shrink it by less than half would cost more than it saved.
  float scale = lun_clamp(SHRUNK_SIGMA / sigma, LEAST_SCALE, 0.5F);
  if (edge == LUN_EDGE_CLEAR) return (lun_point){scale, scale};
  // A mirror must stand between two texels, so the halved picture is stretched to whole ones.
  scale = exp2f(lun_floor(log2f(scale) + SLACK));
  return (lun_point){shrunk_side(size.x, scale) / size.x, shrunk_side(size.y, scale) / size.y};
}

// Halving an odd side about its middle skips every other texel. That would show in a narrow blur, and as a
// flicker of what moves behind glass, so there the side takes in one texel more.
static lun_point size_to_shrink(const lun_blur *blur) {
  uint32_t odd = blur->pads_odd_sides;
  return (lun_point){(float)(blur->width + (blur->width & odd)),
                     (float)(blur->height + (blur->height & odd))};
}

lun_blur lun_blur_of(uint32_t width, uint32_t height, float sigma, uint32_t edge) {
  lun_blur blur = {.width = width, .height = height, .edge = edge};
  bool is_narrow = sigma < 2 * SHRUNK_SIGMA;
  blur.pads_odd_sides = is_narrow || edge == LUN_EDGE_MIRROR;
  blur.scale = scale_for(size_to_shrink(&blur), sigma, edge);
  blur.steps = blur.scale.x != 1 || blur.scale.y != 1;
  while (ldexpf(lun_min(blur.scale.x, blur.scale.y), (int)blur.steps) < 2 * LEAST_STEP) blur.steps++;
  blur.sigma =
      (lun_point){lun_min(sigma * blur.scale.x, WIDEST_SIGMA), lun_min(sigma * blur.scale.y, WIDEST_SIGMA)};
  if (edge == LUN_EDGE_MIRROR) return blur;

  // The halving is a box filter and the enlarging a tent filter, and their variances are a part of the blur.
  const float RESAMPLING_VARIANCE = 1.0F / 16 + 1.0F / 6;
  if (is_narrow && blur.steps)
    blur.sigma.x = blur.sigma.y = sqrtf(blur.sigma.x * blur.sigma.x - RESAMPLING_VARIANCE);
  blur.margin = lun_ceil(3 * blur.sigma.x - SLACK);
  return blur;
}

// Each step but the last halves the picture.
static lun_point scale_after(const lun_blur *blur, uint32_t step) {
  if (step == blur->steps) return blur->scale;
  if (!step) return (lun_point){1, 1};
  float halved = ldexpf(1, -(int)step);
  return (lun_point){lun_max(halved, blur->scale.x), lun_max(halved, blur->scale.y)};
}

static lun_point size_after(const lun_blur *blur, uint32_t step) {
  if (!blur->steps) return (lun_point){(float)blur->width, (float)blur->height};
  lun_point size = size_to_shrink(blur);
  if (!step) return size;
  lun_point scale = scale_after(blur, step);
  return (lun_point){shrunk_side(size.x, scale.x), shrunk_side(size.y, scale.y)};
}

static lun_pixel_rect area_of(lun_point size) {
  return (lun_pixel_rect){.width = (uint32_t)size.x, .height = (uint32_t)size.y};
}

static lun_point blurred_size(const lun_blur *blur) {
  lun_point size = size_after(blur, blur->steps);
  return (lun_point){size.x + 2 * blur->margin, size.y + 2 * blur->margin};
}

lun_pixel_rect lun_blurred_area(const lun_blur *blur) { return area_of(blurred_size(blur)); }

// Takes the middle of the one size to that of the other.
static lun_sampling about_middles(lun_point from, lun_point step, lun_point to) {
  return (lun_sampling){
      .step = step, .origin = {(to.x - from.x * step.x) / 2, (to.y - from.y * step.y) / 2}, .size = to};
}

lun_sampling lun_blurred_sampling(const lun_blur *blur, lun_point scale, lun_point offset) {
  lun_sampling sampling = about_middles(size_after(blur, 0), blur->scale, blurred_size(blur));
  sampling.origin.x += offset.x * blur->scale.x;
  sampling.origin.y += offset.y * blur->scale.y;
  sampling.step = (lun_point){scale.x * blur->scale.x, scale.y * blur->scale.y};
  sampling.edge = blur->edge;
  return sampling;
}

typedef struct chain {
  lun_pass_plan *plan;
  uint32_t payer, edge;
  uint32_t source; // borrowed; 0 if no texture was left
  lun_point size;  // of the part of it that is in use
} chain;

// Adds a pass that reads the source, and gives that back. A `target` of 0 is borrowed, as the next source.
static bool add_filter(chain *job, lun_sampling sampling, lun_point size, uint32_t target) {
  lun_pass_plan *plan = job->plan;
  lun_heap *heap = lun_plan_heap(plan);
  lun_pixel_rect area = area_of(size);
  if (!target && job->source &&
      !lun_layer_cache_borrow(&plan->layers, job->payer, area.width, area.height, &target))
    return false;
  sampling.size = job->size;
  sampling.edge = job->edge;
  if (!LUN_PUSH(heap, plan->samplings, sampling)) return false;
  lun_planned_draw draw = {
      .run = {0, 1}, .variant = LUN_DRAWS_FILTER, .layer = job->source, .sampling = plan->samplings.count};
  // With no source the pass has no draw, and leaves its target clear.
  lun_planned_pass pass = {
      .layer = target, .area = area, .first_draw = plan->draws.count, .draw_count = job->source != 0};
  if (job->source) lun_layer_cache_give_back(&plan->layers, job->source);
  job->source = target;
  job->size = size;
  if (!target) return true;
  return (!pass.draw_count || LUN_PUSH(heap, plan->draws, draw)) && lun_add_layer_pass(plan, pass);
}

bool lun_plan_blur(lun_pass_plan *plan, const lun_blur *blur, const lun_sampling *first, uint32_t source,
                   uint32_t result) {
  lun_point whole = {(float)blur->width, (float)blur->height};
  chain job = {.plan = plan,
               .payer = lun_layer_at(&plan->layers, result)->key.payer,
               .edge = blur->edge,
               .source = source,
               .size = first ? first->size : whole};
  if (first && !add_filter(&job, *first, whole, 0)) return false;
  for (uint32_t i = 1; i <= blur->steps; i++) {
    lun_point before = scale_after(blur, i - 1);
    lun_point after = scale_after(blur, i);
    lun_point size = size_after(blur, i);
    lun_sampling shrinking =
        about_middles(size, (lun_point){before.x / after.x, before.y / after.y}, size_after(blur, i - 1));
    if (!add_filter(&job, shrinking, size, 0)) return false;
  }
  float margin = blur->margin;
  lun_sampling across = {.step = {1, 1}, .origin = {-margin, 0}, .direction = {1, 0}, .sigma = blur->sigma.x};
  lun_sampling down = {.step = {1, 1}, .origin = {0, -margin}, .direction = {0, 1}, .sigma = blur->sigma.y};
  lun_point size = blurred_size(blur);
  return add_filter(&job, across, (lun_point){size.x, job.size.y}, 0) && add_filter(&job, down, size, result);
}
