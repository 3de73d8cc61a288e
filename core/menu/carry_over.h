// What a reloaded menu keeps of the one that it replaces.
#pragma once

#include "view/tree.h"

// `state` comes with the new script's defaults, and takes the old values. `old_defaults` tells a key
// that was set to nil from one that is new. False when out of memory.
bool lun_carry_state(lun_graph *graph, lun_table *state, lun_table *old, lun_value old_defaults);
// Matches views by name, else by position, and copies scrolling, typed text and selection.
// Returns the match of the view `focus`, or 0.
lun_handle lun_carry_views(lun_tree *tree, lun_view *old_root, lun_view *new_root, lun_handle focus);
