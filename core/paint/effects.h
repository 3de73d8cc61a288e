// Colour filters, blends, blurs, masks and tilts.
//
// A view that is one box or image has its filters and its blend in its own quads. Any other is drawn on a
// surface, in its own space, and one quad shows that with the effects. Glass is a quad before the
// view's own, and is on the surface with them.
#pragma once

#include "paint/brush.h"

// The LUN_LAYER_BITS that the view's properties ask for.
uint32_t lun_wanted_layer_bits(const lun_view *view);
// About the memory of the textures that those take.
size_t lun_layer_bytes(lun_painter *painter, lun_view *view, uint32_t bits);

// Emits what comes before the view's own quads: the start of its layer or its surface, and its glass.
void lun_begin_effects(lun_painter *painter, lun_view *view);
// Follows the view's own quads, which start at `first`.
void lun_end_effects(lun_painter *painter, const lun_view *view, uint32_t first);
