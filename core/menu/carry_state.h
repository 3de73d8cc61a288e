// What a reloaded menu keeps of the state of the one that it replaces.
#pragma once
#include "reactive/table.h"

// Gives a state the new script's defaults for the keys that are new, at any depth. It stays the same table,
// since other menus may hold parts of it. `old_defaults` tells a new key from one that was set to nil.
bool lun_state_adopt_defaults(lun_graph *graph, lun_table *state, lun_table *defaults,
                              lun_value old_defaults);
// Whether it is, or holds, something that ends with its script.
bool lun_holds_script_values(lun_graph *graph, lun_value value);
// For a state that the new script made itself, and so must keep: takes the old one's values.
bool lun_state_take_values(lun_graph *graph, lun_table *state, lun_table *old);
