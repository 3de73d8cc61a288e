// What a reloaded menu keeps of the one that it replaces.
#pragma once

#include "view/tree.h"

// A change to a state that the old menu still uses, kept until the reload is certain.
typedef struct lun_state_edit {
  lun_value table, key, before;
} lun_state_edit;

typedef LUN_ARRAY(lun_state_edit) lun_state_journal;

// Gives a state the new script's defaults for the keys that are new, at any depth. It stays the same table,
// since other menus may hold parts of it. `old_defaults` tells a new key from one that was set to nil.
bool lun_state_adopt_defaults(lun_graph *graph, lun_table *state, lun_table *defaults, lun_value old_defaults,
                              lun_state_journal *journal);
void lun_state_journal_end(lun_graph *graph, lun_state_journal *journal, bool undo);
// For a state that the new script made itself, and so must keep: takes the old one's values.
bool lun_state_take_values(lun_graph *graph, lun_table *state, lun_table *old);

// Matches views by name, else by position, and copies scrolling, typed text and selection.
// Returns the match of the view `focus`, or 0.
lun_handle lun_carry_views(lun_tree *tree, lun_view *old_root, lun_view *new_root, lun_handle focus);
