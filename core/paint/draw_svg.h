// Puts an SVG into the atlas at the size that it has on screen.
#pragma once

#include "asset/sprite.h"
#include "paint/brush.h"

// `scale` is how many pixels of the view's space one of the frame's takes, along each axis. An icon of one
// colour is stored in white, and `tint` is multiplied by that colour. NULL if there is nothing to draw.
const lun_atlas_entry *lun_svg_entry(lun_painter *painter, lun_view *view, const lun_sprite_frame *frame,
                                     lun_point scale, lun_color *tint);
