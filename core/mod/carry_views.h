// What a reloaded menu keeps of the views of the one that it replaces.
#pragma once

#include "view/tree.h"

// Matches views by name, else by position, and copies tabs, scrolling, typed text and selection.
// Returns the match of the view `focus`, or 0.
lun_handle lun_carry_views(lun_tree *tree, lun_view *old_root, lun_view *new_root, lun_handle focus);
