#include "vector/composite.h"

// Porter and Duff's operators keep a share of each colour: a constant, plus a multiple of the other's alpha.
typedef struct share {
  float constant, per_alpha;
} share;

#define NONE                                                                                                 \
  { 0, 0 }
#define ALL                                                                                                  \
  { 1, 0 }
#define INSIDE                                                                                               \
  { 0, 1 }
#define OUTSIDE                                                                                              \
  { 1, -1 }

static const struct {
  share source, destination;
} operators[] = {
    [LUN_COMPOSITE_CLEAR] = {NONE, NONE},
    [LUN_COMPOSITE_SOURCE] = {ALL, NONE},
    [LUN_COMPOSITE_DESTINATION] = {NONE, ALL},
    [LUN_COMPOSITE_SOURCE_OVER] = {ALL, OUTSIDE},
    [LUN_COMPOSITE_DESTINATION_OVER] = {OUTSIDE, ALL},
    [LUN_COMPOSITE_SOURCE_IN] = {INSIDE, NONE},
    [LUN_COMPOSITE_DESTINATION_IN] = {NONE, INSIDE},
    [LUN_COMPOSITE_SOURCE_OUT] = {OUTSIDE, NONE},
    [LUN_COMPOSITE_DESTINATION_OUT] = {NONE, OUTSIDE},
    [LUN_COMPOSITE_SOURCE_ATOP] = {INSIDE, OUTSIDE},
    [LUN_COMPOSITE_DESTINATION_ATOP] = {OUTSIDE, INSIDE},
    [LUN_COMPOSITE_XOR] = {OUTSIDE, OUTSIDE},
    [LUN_COMPOSITE_PLUS] = {ALL, ALL},
};

static lun_rgba apply_operator(lun_composite_mode mode, lun_rgba source, lun_rgba below) {
  float of_source = operators[mode].source.constant + operators[mode].source.per_alpha * below.alpha;
  float of_below =
      operators[mode].destination.constant + operators[mode].destination.per_alpha * source.alpha;
  lun_rgba result = {.alpha = source.alpha * of_source + below.alpha * of_below};
  for (int i = 0; i < 3; i++) result.rgb[i] = source.rgb[i] * of_source + below.rgb[i] * of_below;
  return result;
}

static float hard_light(float light, float base) {
  return light <= 0.5F ? 2 * light * base : 1 - 2 * (1 - light) * (1 - base);
}

static float soft_light(float source, float below) {
  if (source <= 0.5F) return below - (1 - 2 * source) * below * (1 - below);
  float lifted = below <= 0.25F ? ((16 * below - 12) * below + 4) * below : sqrtf(below);
  return below + (2 * source - 1) * (lifted - below);
}

static float blend_channel(lun_composite_mode mode, float source, float below) {
  switch (mode) {
  case LUN_COMPOSITE_SCREEN: return source + below - source * below;
  case LUN_COMPOSITE_OVERLAY: return hard_light(below, source);
  case LUN_COMPOSITE_DARKEN: return lun_min(source, below);
  case LUN_COMPOSITE_LIGHTEN: return lun_max(source, below);
  case LUN_COMPOSITE_COLOR_DODGE: return lun_min(below / lun_max(1 - source, 1e-6F), 1);
  case LUN_COMPOSITE_COLOR_BURN: return 1 - lun_clamp((1 - below) / lun_max(source, 1e-6F), 0, 1);
  case LUN_COMPOSITE_HARD_LIGHT: return hard_light(source, below);
  case LUN_COMPOSITE_SOFT_LIGHT: return soft_light(source, below);
  case LUN_COMPOSITE_DIFFERENCE: return fabsf(source - below);
  case LUN_COMPOSITE_EXCLUSION: return source + below - 2 * source * below;
  default: return source * below;
  }
}

static float lowest(lun_rgba color) { return lun_min(color.rgb[0], lun_min(color.rgb[1], color.rgb[2])); }
static float highest(lun_rgba color) { return lun_max(color.rgb[0], lun_max(color.rgb[1], color.rgb[2])); }
static float luminosity(lun_rgba color) {
  return 0.3F * color.rgb[0] + 0.59F * color.rgb[1] + 0.11F * color.rgb[2];
}

// The colour with the hue of one, the saturation of another and the luminosity of a third.
static lun_rgba combine(lun_rgba hue, lun_rgba saturation, lun_rgba light) {
  float wanted = luminosity(light);
  float own = luminosity(hue);
  float gain = (highest(saturation) - lowest(saturation)) / lun_max(highest(hue) - lowest(hue), 1e-4F);
  // It gives up saturation where a channel would leave its range.
  gain = lun_min(gain, wanted / lun_max(own - lowest(hue), 1e-6F));
  gain = lun_min(gain, (1 - wanted) / lun_max(highest(hue) - own, 1e-6F));
  for (int i = 0; i < 3; i++) hue.rgb[i] = wanted + (hue.rgb[i] - own) * gain;
  return hue;
}

// These colours are not premultiplied.
static lun_rgba blend_colors(lun_composite_mode mode, lun_rgba source, lun_rgba below) {
  if (mode == LUN_COMPOSITE_HUE) return combine(source, below, below);
  if (mode == LUN_COMPOSITE_SATURATION) return combine(below, source, below);
  if (mode == LUN_COMPOSITE_COLOR) return combine(source, source, below);
  if (mode == LUN_COMPOSITE_LUMINOSITY) return combine(below, below, source);
  for (int i = 0; i < 3; i++) source.rgb[i] = blend_channel(mode, source.rgb[i], below.rgb[i]);
  return source;
}

static lun_rgba straight(lun_rgba color) {
  for (int i = 0; i < 3 && color.alpha > 0; i++) color.rgb[i] /= color.alpha;
  return color;
}

// Where only one of the two is, it stays as it is.
static lun_rgba apply_blend(lun_composite_mode mode, lun_rgba source, lun_rgba below) {
  lun_rgba result = apply_operator(LUN_COMPOSITE_XOR, source, below);
  lun_rgba blended = blend_colors(mode, straight(source), straight(below));
  float overlap = source.alpha * below.alpha;
  for (int i = 0; i < 3; i++) result.rgb[i] += blended.rgb[i] * overlap;
  result.alpha += overlap;
  return result;
}

static unsigned luminance(lun_color color) {
  return (54 * (color & 255) + 183 * (color >> 8 & 255) + 19 * (color >> 16 & 255) + 128) >> 8;
}

static lun_color composite(lun_composite_mode mode, lun_color source, lun_color below) {
  if (mode == LUN_COMPOSITE_SOURCE_OVER) return lun_color_over(source, below);
  if (mode == LUN_COMPOSITE_DESTINATION_IN) return lun_scale_color(below, lun_alpha(source));
  if (mode == LUN_COMPOSITE_LUMINANCE_MASK) return lun_scale_color(below, luminance(source));
  if (mode <= LUN_COMPOSITE_PLUS)
    return lun_rgba_pack(apply_operator(mode, lun_rgba_of(source), lun_rgba_of(below)));
  return lun_rgba_pack(apply_blend(mode, lun_rgba_of(source), lun_rgba_of(below)));
}

void lun_composite_row(lun_composite_mode mode, const lun_color *source, unsigned opacity,
                       lun_color *destination, int count) {
  for (int i = 0; i < count; i++) {
    if (!(source[i] | destination[i])) continue;
    lun_color faded = opacity < 255 ? lun_scale_color(source[i], opacity) : source[i];
    destination[i] = composite(mode, faded, destination[i]);
  }
}

int lun_composite_work(lun_composite_mode mode) {
  bool is_plain = mode == LUN_COMPOSITE_SOURCE_OVER || mode == LUN_COMPOSITE_DESTINATION_IN ||
                  mode == LUN_COMPOSITE_LUMINANCE_MASK;
  return is_plain ? 2 : 16;
}
