// Gradients, each of which is a ramp of colours in the atlas and three numbers that lay it over a box.
#pragma once

#include "paint/brush.h"

// Makes the quad sample the gradient over its rect. Returns the LUN_EXTRA_* that it then needs, mostly none.
uint32_t lun_add_gradient(lun_painter *painter, lun_quad *quad, const lun_string *gradient);
// Makes the extension that multiplies a quad by a gradient over the box. False if that cannot be drawn.
bool lun_gradient_extension(lun_painter *painter, lun_box box, const lun_string *gradient,
                            lun_quad *extension);
// Multiplies the painter's quads from `first` on by a gradient that lies over the box. They keep their
// texels.
void lun_cover_with_gradient(lun_painter *painter, uint32_t first, lun_box box, const lun_string *gradient);
