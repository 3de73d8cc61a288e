// Keeps the atlas within its budget. What no quad samples goes first, and of that the oldest.
#pragma once

#include "paint/painter.h"

// The atlas may hold this much besides what is on screen, or as much again as that if it is more.
enum { LUN_SPARE_ATLAS_BYTES = 48 << 20 };

// Between paints. Returns true if it had to evict a page that is in use. The views that used it are then
// marked, and must be painted before the list is drawn.
bool lun_evict_from_atlas(lun_painter *painter);
