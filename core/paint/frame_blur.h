// A Gaussian blur as passes. The picture is shrunk until the blur is a few texels wide, and is then blurred
// across and down. So a wider blur only has smaller passes.
#pragma once

#include "paint/frame_passes.h"

typedef struct lun_blur {
  uint32_t width, height; // of the picture that it starts from
  uint32_t edge;          // LUN_EDGE_CLEAR or LUN_EDGE_MIRROR
  bool pads_odd_sides;
  uint32_t steps;  // the passes that shrink it
  lun_point scale; // of the result
  lun_point sigma; // in the texels of the result
  float margin;    // by which the result reaches beyond the picture, in those too
} lun_blur;

lun_blur lun_blur_of(uint32_t width, uint32_t height, float sigma, uint32_t edge);
lun_pixel_rect lun_blurred_area(const lun_blur *blur);
// To a texel of the result, from a space that lies over the picture with that scale and offset.
lun_sampling lun_blurred_sampling(const lun_blur *blur, lun_point scale, lun_point offset);

// Adds the passes from `source`, which is borrowed and is given back, to `result`. `first` is a filter that
// makes the picture from the source, and is NULL if that is the picture already. False when out of memory.
bool lun_plan_blur(lun_pass_plan *plan, const lun_blur *blur, const lun_sampling *first, uint32_t source,
                   uint32_t result);
