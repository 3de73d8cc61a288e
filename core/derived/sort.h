// Putting items in order by their keys. Equal items keep the order of their ranks, in either direction.
#pragma once

#include "derived/criterion.h"

typedef LUN_ARRAY(lun_keyed *) lun_keyed_list;

// It starts as zero, but for the first four members, and is for one piece of work in one language.
typedef struct lun_sorter {
  lun_locale *locale;
  const lun_criterion *order;
  bool is_bytewise; // text is compared as Lua does it, and not by the language
  void (*before_call)(lun_graph *graph, const lun_keyed *keyed); // of a comparison; may be NULL
  lun_series *series;                                            // must be set if the order is a comparison
  struct lun_collator *collator;
  // It is kept here, since a comparison that fails jumps out of the sort.
  LUN_ARRAY(struct lun_sort_slot) slots;
  LUN_ARRAY(uint32_t) key_starts;
  lun_bytes rough_keys;
} lun_sorter;

// False when out of memory. The items change only once it has succeeded.
bool lun_sort(lun_sorter *sorter, lun_keyed **items, uint32_t count);
// How many of the items, which are in order, come before this one.
uint32_t lun_sorted_position(lun_sorter *sorter, lun_keyed *const *items, uint32_t count,
                             const lun_keyed *keyed);
void lun_sorter_free(lun_sorter *sorter);

// Sorts a list in place, once. With `is_as_lua`, text is compared by its bytes, and it fails unless the keys
// are all numbers or all strings.
bool lun_sort_list(lun_locale *locale, lun_table *list, lun_value order, bool is_as_lua, lun_writer writer,
                   lun_error *error);
