// The passes of surfaces and glass. Each keeps its texture for as long as what it is made from stays the
// same.
#pragma once

#include "paint/frame_passes.h"

// The run starts with the quad of the surface or the glass. The second also takes a surface that has glass,
// and plans that glass. Both are false when out of memory.
bool lun_plan_surface(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                      lun_run run, lun_effect_texture *texture);
bool lun_plan_glass(lun_pass_plan *plan, const lun_display_list *list, const lun_pixel_space *space,
                    lun_run run, lun_effect_texture *texture);

// Whether the quad is glass, or starts a surface whose view has glass.
static inline bool lun_has_glass(const lun_display_list *list, const lun_quad *quad) {
  return lun_quad_kind(quad) >= LUN_QUAD_SURFACE && lun_node_at(list, quad->node)->bits & LUN_NODE_GLASS;
}

// The most by which the transform lengthens either axis.
static inline float lun_stretch_of(lun_transform transform) {
  return lun_max(hypotf(transform.a, transform.b), hypotf(transform.c, transform.d));
}

// The pixels that such a quad may touch.
static inline lun_box lun_composite_area(const lun_display_list *list, const lun_pixel_space *space,
                                         const lun_quad *quad) {
  bool has_faded = lun_node_at(list, quad->node)->bits >> 16 == 0;
  if (has_faded || lun_box_is_empty(quad[1].rect)) return LUN_EMPTY_BOX;
  return lun_box_grown(lun_box_in_space(list, space, quad->node, quad[1].rect), 1);
}

// From a node's space to the pixel space.
static inline lun_transform lun_transform_to_space(const lun_display_list *list, const lun_pixel_space *space,
                                                   uint32_t node) {
  lun_transform transform = LUN_IDENTITY;
  for (; node != space->root; node = lun_node_at(list, node)->parent)
    transform = lun_compose(lun_node_transform(lun_node_at(list, node)), transform);
  lun_transform from_root = {
      .a = space->scale.x, .d = space->scale.y, .x0 = space->offset.x, .y0 = space->offset.y};
  return lun_compose(from_root, transform);
}
