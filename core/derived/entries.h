// An entry for each item of a source, which follows that item as it moves and remembers its keys.
#pragma once

#include "base/prefetch.h"
#include "derived/sort.h"

typedef struct lun_entry {
  lun_part part; // reads the keys
  lun_keyed keyed;
  lun_value only_key; // where `keyed.keys` points, unless there are several
  uint8_t key_count;
  bool passes;    // it belongs in the list
  bool is_shown;  // it is in the list
  bool is_gone;   // it is among the `gone`
  bool has_moved; // it is among the `moved`
} lun_entry;

typedef LUN_ARRAY(lun_entry *) lun_entry_list;

// It starts as zero, but for `graph`.
typedef struct lun_entries {
  lun_graph *graph;
  lun_entry_list all;   // in the source's order
  lun_entry_list moved; // whose place in the list may have changed; there is room for every entry
  lun_entry_list gone;  // whose items have left the source
  lun_part_queue stale; // whose keys are to be read
  lun_scope scope;      // owns them
  lun_table *followed;  // the source, while `all` is as it was after so many of its changes
  uint64_t changes_seen;
} lun_entries;

static inline lun_entry *lun_entry_of(const lun_keyed *keyed) {
  return LUN_CONTAINER(keyed, lun_entry, keyed);
}

// For a loop over a whole list. After a sort its entries lie all over memory, so this sends for a later one.
static LUN_ALWAYS_INLINE lun_entry *lun_entry_in_turn(const lun_entry_list *list, uint32_t position) {
  enum { AHEAD = 16 };
  const lun_entry *later = position + AHEAD < list->count ? list->items[position + AHEAD] : NULL;
  if (later) {
    LUN_PREFETCH(&later->keyed);
    LUN_PREFETCH(&later->has_moved);
  }
  return list->items[position];
}

static inline void lun_entry_note_moved(lun_entries *entries, lun_entry *entry) {
  if (entry->has_moved) return;
  assert(entries->moved.count < entries->moved.capacity);
  entry->has_moved = true;
  entries->moved.items[entries->moved.count++] = entry;
}

// Makes the entries those of a list of that length. On failure some may be missing, until the next call.
bool lun_entries_follow(lun_entries *entries, lun_value source, uint32_t length, lun_error *error);
// Gives it room for that many keys, which are nil if it had another number. False when out of memory.
bool lun_entry_fit_keys(lun_graph *graph, lun_entry *entry, uint32_t count);
// Empties `moved` and destroys those that are gone, which runs their cleanups.
void lun_entries_settle(lun_entries *entries);
void lun_entries_free(lun_entries *entries);
