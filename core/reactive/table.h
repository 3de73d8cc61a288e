// Observable tables. Each key has its own readers, so a write wakes only those who read that key.
#pragma once

#include "reactive/graph.h"

enum { LUN_MAX_TABLE_DEPTH = 100 };

typedef struct lun_slot {
  lun_value value;
  lun_signal *pulse;
} lun_slot;

typedef struct lun_field {
  lun_value key;
  lun_slot slot; // nil while the key is absent
} lun_field;

struct lun_table {
  uint32_t refs;
  uint32_t length;             // of the list; the slots after it are nil, and may have readers
  LUN_ARRAY(lun_slot) list;    // keys from 1
  LUN_ARRAY(lun_field) fields; // the other keys, oldest first
  uint32_t *index;             // positions in `fields` by hash, once there are many
  uint32_t index_size, integer_fields;
  lun_signal *keys; // pulses when a key comes or goes
  bool read_only;   // for scripts
  uint32_t proxies; // how many of its references are scripts'
  int64_t depth;
  uint64_t visit;
  lun_table *next; // in a traversal, or among the dying
};

// The caller owns a reference. NULL means out of memory.
lun_table *lun_table_create(lun_graph *graph);
// Nested tables are shared with the original.
lun_table *lun_table_copy(lun_graph *graph, lun_table *table);
void lun_table_destroy(lun_graph *graph, lun_table *table);

// Reads are tracked, and their results borrowed.
lun_value lun_table_get(lun_graph *graph, lun_table *table, lun_value key);
lun_value lun_table_field(lun_graph *graph, lun_table *table, const char *name);
uint32_t lun_table_length(lun_graph *graph, lun_table *table);
// Start `cursor` at 0. Gives the list, then the fields.
bool lun_table_next(lun_graph *graph, lun_table *table, uint64_t *cursor, lun_value *key, lun_value *value);

// The table and each one inside it, once, linked by `next` until the next write or release.
lun_table *lun_tables_below(lun_graph *graph, lun_table *root);

// Refuses a table that contains this one. The caller must hold a reference to `table`.
bool lun_table_set(lun_graph *graph, lun_table *table, lun_value key, lun_value value, lun_error *error);
// Takes over the caller's reference to `value`.
bool lun_table_put(lun_graph *graph, lun_table *table, const char *name, lun_value value);
