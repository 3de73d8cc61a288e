// The ways to combine two premultiplied colours, as W3C's "Compositing and Blending" defines them.
#pragma once

#include "base/color.h"
#include "base/compiler.h"
#include "base/geometry.h"

// Up to LUN_COMPOSITE_LUMINOSITY, these have the numbers that a font's COLR table gives them.
typedef enum lun_composite_mode {
  LUN_COMPOSITE_CLEAR,
  LUN_COMPOSITE_SOURCE,
  LUN_COMPOSITE_DESTINATION,
  LUN_COMPOSITE_SOURCE_OVER,
  LUN_COMPOSITE_DESTINATION_OVER,
  LUN_COMPOSITE_SOURCE_IN,
  LUN_COMPOSITE_DESTINATION_IN,
  LUN_COMPOSITE_SOURCE_OUT,
  LUN_COMPOSITE_DESTINATION_OUT,
  LUN_COMPOSITE_SOURCE_ATOP,
  LUN_COMPOSITE_DESTINATION_ATOP,
  LUN_COMPOSITE_XOR,
  LUN_COMPOSITE_PLUS,
  LUN_COMPOSITE_SCREEN,
  LUN_COMPOSITE_OVERLAY,
  LUN_COMPOSITE_DARKEN,
  LUN_COMPOSITE_LIGHTEN,
  LUN_COMPOSITE_COLOR_DODGE,
  LUN_COMPOSITE_COLOR_BURN,
  LUN_COMPOSITE_HARD_LIGHT,
  LUN_COMPOSITE_SOFT_LIGHT,
  LUN_COMPOSITE_DIFFERENCE,
  LUN_COMPOSITE_EXCLUSION,
  LUN_COMPOSITE_MULTIPLY,
  LUN_COMPOSITE_HUE,
  LUN_COMPOSITE_SATURATION,
  LUN_COMPOSITE_COLOR,
  LUN_COMPOSITE_LUMINOSITY,
  LUN_COMPOSITE_LUMINANCE_MASK // keeps as much of the destination as the source is bright
} lun_composite_mode;

typedef struct lun_rgba {
  float rgb[3], alpha;
} lun_rgba;

static inline lun_rgba lun_rgba_of(lun_color color) {
  const float UNIT = 1.0F / 255;
  return (lun_rgba){
      {(float)(color & 255) * UNIT, (float)(color >> 8 & 255) * UNIT, (float)(color >> 16 & 255) * UNIT},
      (float)lun_alpha(color) * UNIT};
}

static inline lun_color lun_channel_byte(float share) {
  return (lun_color)(lun_clamp(share, 0, 1) * 255 + 0.5F);
}

// For a premultiplied colour. No channel of the result exceeds its alpha, so sums cannot overflow.
static inline lun_color lun_rgba_pack(lun_rgba color) {
  lun_color packed = lun_channel_byte(color.alpha) << 24;
  for (int i = 0; i < 3; i++) packed |= lun_channel_byte(lun_min(color.rgb[i], color.alpha)) << 8 * i;
  return packed;
}

// Multiplies each channel by `share` / 255, two at a time, and rounds.
static inline lun_color lun_scale_color(lun_color color, unsigned share) {
  uint32_t even = (color & 0xff00ff) * share + 0x800080;
  uint32_t odd = (color >> 8 & 0xff00ff) * share + 0x800080;
  return ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) | ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00U);
}

static inline lun_color lun_color_over(lun_color source, lun_color destination) {
  return source + lun_scale_color(destination, 255 - lun_alpha(source));
}

// Fades the source to `opacity` / 255 first.
void lun_composite_row(lun_composite_mode mode, const lun_color *source, unsigned opacity,
                       lun_color *destination, int count);
// For each pixel, in the units of a lun_work_budget.
int lun_composite_work(lun_composite_mode mode);
