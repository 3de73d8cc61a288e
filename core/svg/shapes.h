// The elements that have an outline, and what they are painted with.
#pragma once

#include "svg/style.h"

// Adds the element's outline to the drawing's steps. False if it is not a shape.
bool lun_svg_add_outline(lun_svg_document *document, uint32_t element, float em);
// `bounds` are the shape's. False if nothing would be painted.
bool lun_svg_shading_of(lun_svg_document *document, const lun_svg_style *style, lun_svg_paint paint,
                        lun_box bounds, lun_shading *shading);
