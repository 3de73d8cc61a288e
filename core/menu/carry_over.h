// What a reloaded menu keeps of the one that it replaces.
#pragma once

#include "view/tree.h"

// Pairs of a table and a copy of it. The old and the new menu share one state, which neither
// a reload that fails nor the old menu's closing hooks may change.
typedef LUN_ARRAY(lun_table *) lun_backup;

// Adds the table and all those inside it. False when out of memory.
bool lun_backup_add(lun_graph *graph, lun_backup *backup, lun_table *root);
void lun_backup_end(lun_graph *graph, lun_backup *backup, bool restore);

// Gives a state the new script's defaults for the keys that are new, at any depth. It stays the same table,
// since other menus may hold parts of it. `old_defaults` tells a new key from one that was set to nil.
bool lun_state_adopt_defaults(lun_graph *graph, lun_table *state, lun_table *defaults,
                              lun_value old_defaults);
// Whether it is, or holds, something that ends with its script.
bool lun_holds_script_values(lun_graph *graph, lun_value value);
// For a state that the new script made itself, and so must keep: takes the old one's values.
bool lun_state_take_values(lun_graph *graph, lun_table *state, lun_table *old);

// Matches views by name, else by position, and copies scrolling, typed text and selection.
// Returns the match of the view `focus`, or 0.
lun_handle lun_carry_views(lun_tree *tree, lun_view *old_root, lun_view *new_root, lun_handle focus);
