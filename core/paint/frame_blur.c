#include "paint/frame_blur.h"

// A blur of at least half this many texels hides that its picture was halved.
static const float WIDEST_SIGMA = 4;
enum { MOST_HALVINGS = 14 };

lun_blur lun_blur_of(uint32_t width, uint32_t height, float sigma, uint32_t edge) {
  lun_blur blur = {.width = width, .height = height, .edge = edge, .sigma = sigma};
  for (; blur.sigma >= WIDEST_SIGMA && blur.halvings < MOST_HALVINGS; blur.halvings++) blur.sigma /= 2;
  blur.sigma = lun_min(blur.sigma, WIDEST_SIGMA);
  if (blur.halvings) {
    // The halving is a box filter and the enlarging a tent filter, and their variances are a part of the
    // blur.
    float pixel = 1 / (float)(1U << blur.halvings);
    blur.sigma = sqrtf(blur.sigma * blur.sigma - (1 - pixel * pixel) / 12 - 1.0F / 6);
  }
  if (edge == LUN_EDGE_CLEAR) blur.margin = (uint32_t)lun_ceil(3 * blur.sigma);
  return blur;
}

static lun_point halved(const lun_blur *blur, uint32_t halvings) {
  float pixel = 1 / (float)(1U << halvings);
  return (lun_point){(float)blur->width * pixel, (float)blur->height * pixel};
}

static lun_pixel_rect area_of(lun_point size) {
  return (lun_pixel_rect){.width = (uint32_t)lun_ceil(size.x), .height = (uint32_t)lun_ceil(size.y)};
}

static lun_point blurred_size(const lun_blur *blur) {
  lun_point size = halved(blur, blur->halvings);
  return (lun_point){size.x + 2 * (float)blur->margin, size.y + 2 * (float)blur->margin};
}

lun_pixel_rect lun_blurred_area(const lun_blur *blur) { return area_of(blurred_size(blur)); }

lun_sampling lun_blurred_sampling(const lun_blur *blur) {
  float pixel = 1 / (float)(1U << blur->halvings);
  float margin = (float)blur->margin;
  return (lun_sampling){
      .step = {pixel, pixel}, .origin = {margin, margin}, .size = blurred_size(blur), .edge = blur->edge};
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

bool lun_plan_blur(lun_pass_plan *plan, const lun_blur *blur, const float *tone, uint32_t source,
                   uint32_t result) {
  chain job = {.plan = plan,
               .payer = lun_layer_at(&plan->layers, result)->key.payer,
               .edge = blur->edge,
               .source = source,
               .size = halved(blur, 0)};
  if (tone) {
    lun_sampling toning = {.step = {1, 1}, .has_tone = true};
    memcpy(toning.tone, tone, sizeof toning.tone);
    if (!add_filter(&job, toning, job.size, 0)) return false;
  }
  // A sample at the corner between four texels is their mean.
  for (uint32_t i = 1; i <= blur->halvings; i++)
    if (!add_filter(&job, (lun_sampling){.step = {2, 2}}, halved(blur, i), 0)) return false;
  float margin = (float)blur->margin;
  lun_sampling across = {.step = {1, 1}, .origin = {-margin, 0}, .direction = {1, 0}, .sigma = blur->sigma};
  lun_sampling down = {.step = {1, 1}, .origin = {0, -margin}, .direction = {0, 1}, .sigma = blur->sigma};
  lun_point size = blurred_size(blur);
  return add_filter(&job, across, (lun_point){size.x, job.size.y}, 0) && add_filter(&job, down, size, result);
}
