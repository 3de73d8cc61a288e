// What tables held, so that a load or a reload that fails can put it back.
#pragma once
#include "reactive/table.h"

// Pairs of a table and a copy of it.
struct lun_backup {
  LUN_ARRAY(lun_table *) tables;
  uint8_t mark; // a bit that tells its tables, different for each backup that can exist at one time
};

enum { LUN_BACKUP_OF_MENUS = 1, LUN_BACKUP_OF_STORE = 2, LUN_BACKUP_OF_UNDO = 4 };

// These skip a table that is in it already. False when out of memory.
bool lun_backup_table(lun_graph *graph, lun_backup *backup, lun_table *table);
// Adds the table and all those inside it.
bool lun_backup_add(lun_graph *graph, lun_backup *backup, lun_table *root);
void lun_backup_end(lun_graph *graph, lun_backup *backup, bool restore);
