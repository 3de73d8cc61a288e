// What scripts read and write: states, computed values, paths into tables; and effects.
#pragma once

#include "reactive/path.h"

// The caller owns a reference to the cell that each of these returns. NULL means out of memory.
lun_cell *lun_state_create(lun_graph *graph, lun_value value);
lun_cell *lun_computed_create(lun_graph *graph, lun_scope *scope, lun_value function);
// It follows whatever tables are there when it is read, and writes with the rights of the `accessor` that
// made it.
lun_cell *lun_path_cell_create(lun_graph *graph, lun_value root, lun_path *path, lun_string *accessor);
// Releases what a path holds, and returns the size of a state or a path.
size_t lun_cell_clear(lun_graph *graph, lun_cell *cell);

// What a path last gave, which it keeps alive; nil for any other cell.
lun_value lun_cell_last_result(const lun_cell *cell);
// The table that a path ends in now, which the caller releases, and its last key, which is borrowed. Both are
// nil for any other cell, and the table is nil if the path leads nowhere. The read is not tracked.
lun_value lun_cell_container(lun_graph *graph, const lun_cell *cell, lun_value *key);
// Lets go of every value that the cell holds.
void lun_cell_empty(lun_graph *graph, lun_cell *cell);

// A tracked read. The value is borrowed.
bool lun_cell_get(lun_graph *graph, lun_cell *cell, lun_value *value, lun_error *error);
// `is_typing` is as in lun_writer.
bool lun_cell_write(lun_graph *graph, lun_cell *cell, lun_value value, bool is_typing, lun_error *error);
static inline bool lun_cell_set(lun_graph *graph, lun_cell *cell, lun_value value, lun_error *error) {
  return lun_cell_write(graph, cell, value, false, error);
}
// Sets a state, or the result of a computed value.
void lun_cell_store(lun_graph *graph, lun_cell *cell, lun_value value);
static inline bool lun_cell_is_writable(const lun_cell *cell) { return cell->signal.kind != LUN_COMPUTED; }

// Runs `function` now, and again when what it read changes.
bool lun_effect_start(lun_graph *graph, lun_scope *scope, lun_value function);
