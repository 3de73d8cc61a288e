// What scripts read and write: states, computed values, paths into tables; and effects.
#pragma once

#include "reactive/graph.h"

// The caller owns a reference to the cell that each of these returns. NULL means out of memory.
lun_cell *lun_state_create(lun_graph *graph, lun_value value);
lun_cell *lun_computed_create(lun_graph *graph, lun_scope *scope, lun_value function);
// `path` is dotted, such as "bag.1.label". It follows whatever tables are there when it is read.
lun_cell *lun_path_create(lun_graph *graph, lun_table *root, const char *path, lun_error *error);
// Releases a path's keys, and returns the size of a state or a path.
size_t lun_cell_clear(lun_graph *graph, lun_cell *cell);

// A tracked read. The value is borrowed.
bool lun_cell_get(lun_graph *graph, lun_cell *cell, lun_value *value, lun_error *error);
bool lun_cell_set(lun_graph *graph, lun_cell *cell, lun_value value, lun_error *error);
static inline bool lun_cell_is_writable(const lun_cell *cell) { return cell->signal.kind != LUN_COMPUTED; }

// Runs `function` now, and again when what it read changes.
bool lun_effect_start(lun_graph *graph, lun_scope *scope, lun_value function);
