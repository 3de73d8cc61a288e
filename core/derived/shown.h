// The entries that are in a sorted or filtered list, in its order, and the table that shows their items.
#pragma once

#include "derived/entries.h"

// It starts as zero, but for `table`.
typedef struct lun_shown {
  lun_table *table;
  lun_keyed_list entries;
  bool is_unsorted;  // any of them may be out of place, and not only those that have moved
  bool is_table_off; // a write to the table has failed, so it may hold anything
} lun_shown;

// Puts the entries that have moved where they belong now. If the order fails, they are shown all the same.
bool lun_shown_update(lun_shown *shown, lun_entries *entries, lun_locale *locale,
                      const lun_criterion *criterion, lun_error *error);
