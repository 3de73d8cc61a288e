// What one mod did to another's tables, so that it can be taken back after others have changed them too.
#pragma once

#include "reactive/table.h"

typedef struct lun_table_change {
  lun_table *table, *before, *after;
  bool only_adds; // to the list
} lun_table_change;

typedef LUN_ARRAY(lun_table_change) lun_data_journal;

// Call it before the edit, for each root. It covers the tables inside that too. False when out of memory.
bool lun_data_journal_watch(lun_graph *graph, lun_data_journal *journal, lun_value root);
// After the edit: keeps the tables that changed.
void lun_data_journal_close(lun_graph *graph, lun_data_journal *journal);
// Whether `later` may have built on `earlier`, and so cannot stay without it.
bool lun_data_journals_clash(const lun_data_journal *earlier, const lun_data_journal *later);
// With a `mark`, only in the tables that are in that backup.
void lun_data_journal_undo(lun_graph *graph, const lun_data_journal *journal, uint8_t mark);
void lun_data_journal_free(lun_graph *graph, lun_data_journal *journal);
