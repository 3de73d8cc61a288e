// Gives the quads of the view that is being painted what 64 bytes cannot say. display_list.h describes it.
#pragma once

#include "paint/brush.h"

// Gives a quad that has no extension one like `model`. There must be room for that after it.
static inline void lun_extend_quad(lun_quad *quad, const lun_quad *model) {
  quad[1] = *model;
  quad[1].flags |= lun_quad_kind(quad);
  memcpy(quad[1].radii, quad->radii, sizeof quad->radii);
  quad->shape = (quad->shape & ~LUN_QUAD_KIND) | LUN_QUAD_EXTENDED;
}

// Gives each of the painter's quads from `first` on an extension, unless it has one. They then come in pairs.
// False when out of memory, with nothing changed.
bool lun_extend_quads(lun_painter *painter, uint32_t first);
// Emits the quad and an extension, and gives that. NULL when out of memory. It lasts until the next quad.
lun_quad *lun_emit_extended(lun_painter *painter, lun_quad quad);
