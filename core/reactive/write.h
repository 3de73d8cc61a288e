// Changes that scripts and the host ask for. Each checks who may write and what the table may hold, and one
// that fails changes nothing. The caller must hold a reference to the table.
#pragma once
#include "reactive/table.h"

typedef struct lun_writer {
  lun_string *name; // NULL for one that may write anything
  bool is_typing;   // the value is the text of an edit, and may stand for a number
} lun_writer;

// Decides who may write the tables that have a tag, and tags the tables that are put in those.
typedef struct lun_write_policy {
  // It is asked only about a writer that has a name. A nil key stands for all of them.
  bool (*allows)(lun_graph *graph, lun_table *table, lun_value key, const lun_string *writer,
                 lun_error *error);
  // After `inner` has been put in `table`. A writer without a name is trusted.
  void (*adopt)(lun_graph *graph, lun_table *table, lun_value key, lun_table *inner, bool is_trusted);
  // After all of the table's members may have been replaced.
  void (*adopt_all)(lun_graph *graph, lun_table *table, bool is_trusted);
} lun_write_policy;

typedef struct lun_guard_class {
  // Gives what to store in place of `value`. The caller releases it.
  bool (*admit)(lun_graph *graph, lun_guard *guard, lun_value key, lun_value value, bool is_typing,
                lun_value *admitted, lun_error *error);
  void (*written)(lun_graph *graph, lun_guard *guard);
  // Whether two tables with these guards, which are of one class, are the same if their members are.
  bool (*is_alike)(const lun_guard *guard, const lun_guard *other);
  // Replaces all that a table with named keys holds.
  bool (*assign)(lun_graph *graph, lun_guard *guard, lun_table *contents, lun_error *error);
  // Puts the name of the table in front of the message.
  void (*blame)(const lun_guard *guard, lun_error *error);
  // For a journal. NULL means out of memory.
  lun_guard *(*copy)(lun_graph *graph, const lun_guard *guard);
  void (*restore)(lun_graph *graph, lun_guard *guard, const lun_guard *copy);
  void (*destroy)(lun_graph *graph, lun_guard *guard);
} lun_guard_class;

// Decides what one table may hold.
struct lun_guard {
  const lun_guard_class *class;
  bool is_list; // it has no holes and no other keys
  uint32_t most_items;
};

// A table that was made for the write, and equals the one that it would replace, changes nothing.
bool lun_table_write(lun_graph *graph, lun_table *table, lun_value key, lun_value value, lun_writer writer,
                     lun_error *error);
// Replaces `removed` items from the position `at`, which counts from 0. The range must be within the list.
bool lun_table_splice(lun_graph *graph, lun_table *table, uint32_t at, uint32_t removed,
                      const lun_value *values, uint32_t count, lun_writer writer, lun_error *error);
// Makes the table hold what `contents` holds.
bool lun_table_assign(lun_graph *graph, lun_table *table, lun_table *contents, lun_writer writer,
                      lun_error *error);
