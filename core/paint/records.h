// A view's nodes and its block of quads in the display list. Only bytes that differ are written.
#pragma once

#include "layout/geometry.h"
#include "paint/painter.h"

#define LUN_UNORDERED UINT32_MAX

static inline uint32_t lun_content_node(const lun_view *view) {
  return lun_paint_of(view)->content_node ? lun_paint_of(view)->content_node : lun_paint_of(view)->node;
}
// A view that asks for a layer may have been refused one.
static inline bool lun_has_layer(const lun_painter *painter, const lun_view *view) {
  return lun_node_at(&painter->list, lun_paint_of(view)->node)->bits & LUN_NODE_LAYER;
}
static inline uint32_t lun_quads_in_class(unsigned quad_class) {
  return quad_class ? 1U << (quad_class - 1) : 0;
}
static inline uint16_t lun_subpixels(float pixels) {
  return (uint16_t)lun_clamp(pixels * LUN_SUBPIXELS + 0.5F, 0, UINT16_MAX);
}

static inline uint32_t lun_opacity_bits(float opacity) {
  return (uint32_t)(int)(opacity * UINT16_MAX + 0.5F) << 16;
}

// How much a scale enlarges, to the nearest half octave. That is coarse, so that an animated scale seldom
// repaints.
static inline int lun_zoom_steps_of(const float scale[2]) {
  enum { FRACTION_BITS = 23, EXPONENT_BIAS = 127 };
  const float ROOT_TWO = 1.41421356F;
  // Twice the logarithm, rounded, is the exponent of this.
  float largest = lun_largest_scale(scale);
  float square = largest * largest * ROOT_TWO;
  uint32_t bits;
  memcpy(&bits, &square, sizeof bits);
  return (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS;
}

// A border is a whole number of pixels, and at least one.
static inline float lun_border_pixels(const lun_view *view, float scale) {
  return view->props->border_width > 0 ? lun_max(lun_round(view->props->border_width * scale), 1) : 0;
}

bool lun_records_start(lun_painter *painter, lun_view *view);
void lun_records_release(lun_painter *painter, lun_view *view);
// These three return whether anything changed.
bool lun_records_place(lun_painter *painter, lun_view *view, uint32_t parent_node, lun_transform local);
bool lun_records_clip(lun_painter *painter, lun_view *view);
// Stores the painter's quads. Sets `reorder` if they are not as many, or not where they were.
bool lun_records_store(lun_painter *painter, lun_view *view, uint8_t overlay_count, bool *reorder);
