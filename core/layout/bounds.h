// The box around all that each view paints, which culling, damage and hit testing go by.
#pragma once

#include "layout/state.h"
#include "view/tree.h"

// Mends the bounds of everything that is marked dirty. Layout must be current.
void lun_bounds_update(lun_tree *tree);
// Widens the bounds of a view that is being animated to take in this sweep too, so that it can move within
// them without marking anything.
void lun_bounds_start_glide(lun_tree *tree, lun_view *view, lun_sweep sweep);
// After an override of the view has ended. The glide ends with the last of them.
void lun_bounds_override_ended(lun_tree *tree, lun_view *view);
// Of all that the view and its children paint, in its own space. The children's bounds must be current.
lun_box lun_bounds_before_effects(lun_tree *tree, lun_view *view);
