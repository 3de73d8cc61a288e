// The order list. Each painted view has a span of it, which holds its own quads and its children's spans.
// Spans have slack, so a change is written inside the nearest one that can take it.
#pragma once

#include "paint/painter.h"

// Called once the view's children are painted. True if its span changed size, which its parent must then
// absorb.
bool lun_order_reserve(lun_painter *painter, lun_view *view, bool fresh);
bool lun_order_write(lun_painter *painter);
// Fills in the runs of each damage rectangle. The tree must be as it was painted.
void lun_order_find_damage(lun_painter *painter);
