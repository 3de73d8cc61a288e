// A view's nodes and its block of quads in the display list. Only bytes that differ are written.
#pragma once

#include "layout/geometry.h"
#include "paint/painter.h"

#define LUN_UNORDERED UINT32_MAX

static inline uint32_t lun_content_node(const lun_view *view) {
  return lun_paint_of(view)->content_node ? lun_paint_of(view)->content_node : lun_paint_of(view)->node;
}

enum { LUN_LAYER_BITS = LUN_NODE_LAYER | LUN_NODE_SURFACE | LUN_NODE_GLASS | LUN_NODE_BLURS };

// A view that asks for a layer or an effect may have been refused it.
static inline uint32_t lun_layer_bits(const lun_painter *painter, const lun_view *view) {
  return lun_node_at(&painter->list, lun_paint_of(view)->node)->bits & LUN_LAYER_BITS;
}
// How many layers those bits count as.
static inline uint32_t lun_layers_of(uint32_t bits) {
  return bits & LUN_NODE_BLURS ? LUN_LAYERS_A_BLUR : (bits & LUN_LAYER_BITS) != 0;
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
static inline float lun_border_pixels(const lun_view *view, int side, float scale) {
  float width = view->props->border_width[lun_side_shown_at(view, side)];
  return width > 0 ? lun_max(lun_round(width * scale), 1) : 0;
}

// The padding box as it is drawn, in pixels, and the corners that it has.
typedef struct lun_inner_edge {
  lun_box box;
  uint16_t widths[4], heights[4];
} lun_inner_edge;

lun_inner_edge lun_inner_edge_of(const lun_view *view, float scale);

bool lun_records_start(lun_painter *painter, lun_view *view);
void lun_records_release(lun_painter *painter, lun_view *view);
// These three return whether anything changed. The first gives the view those LUN_LAYER_BITS, or none if its
// mod may have no more layers.
bool lun_records_set_layer(lun_painter *painter, lun_view *view, uint32_t bits);
bool lun_records_clip(lun_painter *painter, lun_view *view);
// Another node for the quads of the view that is being painted, which lasts until it is next painted. Unless
// it `is_smooth`, one that only shifts keeps to whole pixels. Without memory, this gives the content's node.
uint32_t lun_records_add_node(lun_painter *painter, lun_view *view, lun_transform to_content, bool is_smooth);
// Stores the painter's quads. Sets `reorder` if they are not as many, or not where they were.
bool lun_records_store(lun_painter *painter, lun_view *view, uint8_t overlay_count, bool *reorder);

// Returns true.
static inline bool lun_node_written(lun_painter *painter, uint32_t index) {
  lun_stream_mark(&painter->list.nodes, index);
  painter->bytes += sizeof(lun_node);
  return true;
}

// Returns whether the node has changed, which the caller must note.
static LUN_ALWAYS_INLINE bool lun_node_place(lun_node *node, uint32_t parent_node, lun_transform local,
                                             float opacity, float scale) {
  float x = local.x0 * scale;
  float y = local.y0 * scale;
  const float *matrix = node->matrix;
  uint32_t bits = lun_opacity_bits(opacity) | (lun_is_translation(local) ? 0 : LUN_NODE_MATRIX) |
                  (node->bits & LUN_LAYER_BITS);
  if (node->parent == parent_node && node->x == x && node->y == y && node->bits == bits &&
      matrix[0] == local.a && matrix[1] == local.b && matrix[2] == local.c && matrix[3] == local.d)
    return false;
  *node = (lun_node){x, y, parent_node, bits, {{local.a, local.b, local.c, local.d}}};
  return true;
}

// Returns whether its node changed. It compares field by field, since reading back a node that was just put
// together would stall.
static LUN_ALWAYS_INLINE bool lun_records_place(lun_painter *painter, lun_view *view, uint32_t parent_node,
                                                lun_transform local) {
  uint32_t index = lun_paint_of(view)->node;
  return lun_node_place(lun_node_at(&painter->list, index), parent_node, local, view->props->opacity,
                        painter->scale) &&
         lun_node_written(painter, index);
}
