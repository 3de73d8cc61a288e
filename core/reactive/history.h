// The latest changes of a table's list, which let another list follow it without comparing every item.
#pragma once

#include "reactive/table.h"

enum { LUN_KEPT_CHANGES = 64 };

// From the position `at`, which counts from 0, `removed` items made way for `added` others.
typedef struct lun_list_change {
  uint32_t at, removed, added;
} lun_list_change;

struct lun_list_history {
  lun_reaction *maintainer; // the computed value that fills this list from another; or NULL
  uint64_t count;           // of all the changes so far
  lun_list_change changes[LUN_KEPT_CHANGES];
};

// Starts one if the table has none. NULL when out of memory.
lun_list_history *lun_list_history_of(lun_graph *graph, lun_table *table);

// `number` counts from 0, and must be among the last LUN_KEPT_CHANGES.
static inline lun_list_change lun_list_history_change(const lun_list_history *history, uint64_t number) {
  assert(number < history->count && history->count - number <= LUN_KEPT_CHANGES);
  return history->changes[number % LUN_KEPT_CHANGES];
}

// Notes a write to a list that was `old_length` long. Nils may have made it end elsewhere than the change
// says.
void lun_list_history_note(lun_table *table, uint32_t old_length, lun_list_change change);

bool lun_list_history_catch_up(lun_graph *graph, lun_reaction *maintainer, lun_error *error);

// Brings a list that follows another up to date, as a tracked read. That may run scripts, so the reads of
// table.h do not do it; without it they see the list as of the last round of effects.
static inline bool lun_table_refresh(lun_graph *graph, const lun_table *table, lun_error *error) {
  if (!table->history || !table->history->maintainer) return true;
  return lun_list_history_catch_up(graph, table->history->maintainer, error);
}
