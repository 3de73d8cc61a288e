// The box around all that each view paints, which culling, damage and hit testing go by.
#pragma once

#include "view/tree.h"

// Mends the bounds of everything that was touched. Layout must be current.
void lun_bounds_update(lun_tree *tree);
