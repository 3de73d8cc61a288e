// Observable tables. Each key has its own readers, so a write wakes only those who read that key.
#pragma once

#include "base/suggest.h"
#include "reactive/graph.h"

enum { LUN_MAX_TABLE_DEPTH = 100 };

typedef struct lun_slot {
  lun_value value;
  lun_signal *trigger;
} lun_slot;

typedef struct lun_field {
  lun_value key;
  lun_slot slot; // nil while the key is absent
} lun_field;

typedef struct lun_guard lun_guard;
typedef struct lun_list_history lun_list_history;

struct lun_table {
  uint32_t refs;
  uint32_t length; // of the list; the slots after it are nil, and may have readers
  int64_t depth;   // greater than that of any table that holds it; near `refs`, since a write needs both
  LUN_ARRAY(lun_slot) list;    // keys from 1
  LUN_ARRAY(lun_field) fields; // the other keys, oldest first
  uint32_t *index;             // positions in `fields` by hash, once there are many
  uint32_t index_size, integer_fields;
  uint32_t skipped_items; // room in front of the list, left by removals
  uint32_t watched_items; // at least as many as have a trigger
  lun_signal *keys;       // is notified when a key comes or goes
  lun_signal *order;      // is notified when anything in the list changes
  bool read_only;         // for scripts
  bool is_literal; // a constant of a template or a file, which a script gets as a plain table of its own
  bool is_shared;  // a script has put it in a table by reference, and so may count on its being that very one
  // If it is not 0, writes go through the graph's write policy, which gives it its meaning.
  uint8_t policy_tag;
  uint32_t proxies;      // how many of its references are scripts'
  uint32_t origin;       // where it opens in the text that it was read from; or 0
  uint8_t garbage_mark;  // as a signal's
  lun_value policy_data; // the write policy's own
  lun_guard *guard;
  lun_list_history *history; // NULL unless it follows a list, or has been followed
  uint64_t visit;            // the last traversal that reached it
  lun_table *next;           // in a traversal, or among the dying
};

// The caller owns a reference. NULL means out of memory.
lun_table *lun_table_create(lun_graph *graph);
// Nested tables are shared with the original.
lun_table *lun_table_copy(lun_graph *graph, lun_table *table);
// Marks the table, and those inside it that nothing else holds, as literal.
void lun_table_make_literal(lun_table *table);
void lun_table_destroy(lun_graph *graph, lun_table *table);

// The table that the value is, or that it is a path into; or NULL.
lun_table *lun_table_in(lun_value value);

// The field with that name, until the next is added; or NULL, which need not mean that the table lacks it. It
// is quicker than interning the text.
lun_field *lun_table_find_name(const lun_graph *graph, const lun_table *table, const char *text, size_t size);

// An untracked read. The result is borrowed.
lun_value lun_table_peek(lun_graph *graph, lun_table *table, lun_value key);
// The other reads are tracked, and their results borrowed.
lun_value lun_table_get(lun_graph *graph, lun_table *table, lun_value key);
lun_value lun_table_read_field(lun_graph *graph, const lun_table *table, lun_field *field);
lun_value lun_table_field(lun_graph *graph, lun_table *table, const char *name);
uint32_t lun_table_length(lun_graph *graph, lun_table *table);
// The length, for a reader that depends on every item.
uint32_t lun_table_track_list(lun_graph *graph, lun_table *table);
bool lun_table_has_names(const lun_table *table);
// Start `cursor` at 0. Gives the list, then the fields.
bool lun_table_next(lun_graph *graph, lun_table *table, uint64_t *cursor, lun_value *key, lun_value *value);
// Considers each of its names.
void lun_table_suggest(lun_graph *graph, lun_table *table, lun_suggestion *suggestion);

// The table and each one inside it, once, linked by `next` until the next write or release.
lun_table *lun_tables_below(lun_graph *graph, lun_table *root);
// The same, but not past a table whose tag has no bit in `tags`.
lun_table *lun_tables_tagged(lun_graph *graph, lun_table *root, unsigned tags);

// These bypass the write policy, the guard and the open journals; see write.h.
// Refuses a table that contains this one. The caller must hold a reference to `table`.
bool lun_table_set(lun_graph *graph, lun_table *table, lun_value key, lun_value value, lun_error *error);
// Sets the key after the end of the list to a value that is not nil.
bool lun_table_append(lun_graph *graph, lun_table *table, lun_value value, lun_error *error);
// For filling a new table that nothing has read: the name is not in it yet, and the value is not nil.
bool lun_table_add_name(lun_graph *graph, lun_table *table, lun_string *name, lun_value value,
                        lun_error *error);
// Takes over the caller's reference to `value`.
bool lun_table_put(lun_graph *graph, lun_table *table, const char *name, lun_value value);
// `at` counts from 0. The caller holds the values.
bool lun_table_replace_range(lun_graph *graph, lun_table *table, uint32_t at, uint32_t removed,
                             const lun_value *values, uint32_t count, lun_error *error);

// The steps of a write.
bool lun_table_prepare_to_hold(lun_graph *graph, lun_table *table, lun_value value, lun_error *error);

// Only a cell, or a table that is no deeper than this one, needs any preparing.
static inline bool lun_table_may_hold(lun_graph *graph, lun_table *table, lun_value value, lun_error *error) {
  bool is_shallow = value.type == LUN_TABLE && value.table->depth <= table->depth;
  if (!is_shallow && value.type != LUN_CELL) return true;
  return lun_table_prepare_to_hold(graph, table, value, error);
}

static inline void lun_note_shared(lun_value value) {
  if (value.type == LUN_TABLE && value.table->proxies) value.table->is_shared = true;
}

bool lun_table_reserve(lun_graph *graph, lun_table *table, size_t length);
void lun_table_drop_field(lun_graph *graph, lun_table *table, lun_value key);
// Joins the keys that follow the list to it, and leaves out the nils at its end.
void lun_table_settle_length(lun_graph *graph, lun_table *table);
