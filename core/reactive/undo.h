// Takes back a run of the host's writes if one of them fails. A backup would copy whole tables.
#pragma once
#include "reactive/backup.h"

typedef struct lun_undo_step {
  lun_value table, key, old;
} lun_undo_step;

// It starts as zero.
typedef struct lun_undo {
  LUN_ARRAY(lun_undo_step) steps;
  lun_backup models; // in which one write may change several members
} lun_undo;

// Before that key is written. Reads must not be tracked. False when out of memory.
bool lun_undo_note(lun_graph *graph, lun_undo *undo, lun_table *table, lun_value key);
void lun_undo_end(lun_graph *graph, lun_undo *undo, bool takes_back);
