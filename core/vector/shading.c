#include "vector/shading.h"

#include "vector/composite.h"

// Its channels are from 0 to 1.
static lun_rgba resolve(lun_vector_color color, lun_color current, float opacity) {
  lun_rgba resolved = lun_rgba_of(color.is_current ? current : color.color);
  if (color.is_current) resolved.alpha *= (float)lun_alpha(color.color) / 255;
  resolved.alpha *= opacity;
  return resolved;
}

static lun_rgba premultiplied(lun_rgba color) {
  for (int i = 0; i < 3; i++) color.rgb[i] *= color.alpha;
  return color;
}

static lun_rgba mix(lun_rgba from, lun_rgba to, float share) {
  for (int i = 0; i < 3; i++) from.rgb[i] += (to.rgb[i] - from.rgb[i]) * share;
  from.alpha += (to.alpha - from.alpha) * share;
  return from;
}

static void fill_ramp(lun_shading_sampler *sampler, const lun_color_stop *stops, lun_color current) {
  const lun_shading *shading = sampler->shading;
  const lun_color_stop *last = stops + shading->stop_count - 1;
  const lun_color_stop *before = stops;
  for (int i = 0; i < LUN_RAMP_SIZE; i++) {
    float offset = (float)i / (LUN_RAMP_SIZE - 1);
    while (before < last && i > 0 && before[1].offset <= offset) before++;
    const lun_color_stop *after = before < last ? before + 1 : last;
    float share = lun_clamp((offset - before->offset) / lun_max(after->offset - before->offset, 1e-6F), 0, 1);
    lun_rgba from = resolve(before->color, current, shading->opacity);
    lun_rgba to = resolve(after->color, current, shading->opacity);
    sampler->ramp[i] =
        lun_rgba_pack(shading->mixes_straight ? premultiplied(mix(from, to, share))
                                              : mix(premultiplied(from), premultiplied(to), share));
  }
}

bool lun_sampler_start(lun_shading_sampler *sampler, const lun_shading *shading, const lun_color_stop *stops,
                       lun_transform shape_to_pixels, lun_color current) {
  sampler->shading = shading;
  if (shading->kind == LUN_SHADING_SOLID) {
    sampler->ramp[0] = lun_rgba_pack(premultiplied(resolve(shading->color, current, shading->opacity)));
    return true;
  }
  assert(shading->stop_count > 0);
  fill_ramp(sampler, stops + shading->first_stop, current);
  return lun_invert(lun_compose(shape_to_pixels, shading->to_shape), &sampler->from_pixels);
}

// The last of the circles between and beyond the two that passes through the point. NAN if none does.
static float radial_position(const lun_circle circles[2], lun_point point) {
  lun_point drift = {circles[1].centre.x - circles[0].centre.x, circles[1].centre.y - circles[0].centre.y};
  lun_point offset = {point.x - circles[0].centre.x, point.y - circles[0].centre.y};
  float radius = circles[0].radius;
  float growth = circles[1].radius - radius;
  // It solves a t^2 - 2 b t + c = 0.
  float a = drift.x * drift.x + drift.y * drift.y - growth * growth;
  float b = offset.x * drift.x + offset.y * drift.y + radius * growth;
  float c = offset.x * offset.x + offset.y * offset.y - radius * radius;
  if (b * b < a * c) return NAN;
  float q = b + copysignf(sqrtf(b * b - a * c), b);
  float roots[] = {a != 0 ? q / a : NAN, q != 0 ? c / q : NAN};
  float position = NAN;
  for (int i = 0; i < 2; i++)
    if (radius + roots[i] * growth >= 0 && !(position > roots[i])) position = roots[i];
  return position;
}

static inline lun_color gradient_at(const lun_shading_sampler *sampler, lun_point point, float per_position) {
  const lun_shading *shading = sampler->shading;
  float position = point.x;
  if (shading->kind == LUN_SHADING_RADIAL) {
    position = radial_position(shading->circles, point);
    if (isnan(position)) return 0;
  } else if (shading->kind == LUN_SHADING_SWEEP) {
    position = atan2f(-point.y, -point.x) / (2 * LUN_PI) + 0.5F;
  }
  float offset = (position - shading->start) * per_position;
  if (shading->spread == LUN_SPREAD_REPEAT) offset -= lun_floor(offset);
  if (shading->spread == LUN_SPREAD_REFLECT) offset = 1 - fabsf(offset - 2 * lun_floor(offset / 2) - 1);
  return sampler->ramp[(int)(lun_clamp(offset, 0, 1) * (LUN_RAMP_SIZE - 1) + 0.5F)];
}

void lun_sampler_paint(const lun_shading_sampler *sampler, int x, int y, int count, unsigned coverage,
                       lun_color *pixels) {
  const lun_shading *shading = sampler->shading;
  if (shading->kind == LUN_SHADING_SOLID) {
    lun_color color = lun_scale_color(sampler->ramp[0], coverage);
    for (int i = 0; i < count; i++) pixels[i] = lun_color_over(color, pixels[i]);
    return;
  }
  lun_transform t = sampler->from_pixels;
  lun_point first = lun_transform_point(t, (lun_point){(float)x + 0.5F, (float)y + 0.5F});
  float per_position = shading->end != shading->start ? 1 / (shading->end - shading->start) : 1e9F;
  for (int i = 0; i < count; i++) {
    lun_color color =
        gradient_at(sampler, (lun_point){first.x + t.a * (float)i, first.y + t.b * (float)i}, per_position);
    if (coverage < 255) color = lun_scale_color(color, coverage);
    pixels[i] = pixels[i] ? lun_color_over(color, pixels[i]) : color;
  }
}
