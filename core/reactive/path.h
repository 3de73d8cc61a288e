// Reading and writing through nested tables: observable ones, a script's own, and states that hold either.
#pragma once
#include "reactive/write.h"

typedef struct lun_path {
  uint32_t refs, count;
  lun_value keys[];
} lun_path;

// `text` is dotted, such as "bag.1.label"; "" has no keys. The caller owns a reference.
lun_path *lun_path_parse(lun_graph *graph, const char *text, lun_error *error);
void lun_path_release(lun_graph *graph, lun_path *path);

static inline bool lun_is_container(lun_value value) {
  return value.type == LUN_TABLE || (value.type == LUN_OBJECT && value.object->is_table);
}

// `accessor` is a name, as in lun_writer. It may look into another script's table only if that is plain,
// since a metatable would run that script's code.
// These reads are tracked. The caller releases the result, which is nil on failure.

// Replaces a state, which the caller owns, with its value.
bool lun_unwrap(lun_graph *graph, lun_value *value, lun_error *error);
// Reads an option that is a constant, a state or a function.
bool lun_evaluate(lun_graph *graph, lun_value option, lun_value *value, lun_error *error);
// Anything but a table has only nil members.
bool lun_member(lun_graph *graph, lun_value container, lun_value key, const lun_string *accessor,
                lun_value *member, lun_error *error);
// For a reader that depends on every item. Nil and false leave `length` as it is, and what is no list fails.
bool lun_measure_list(lun_graph *graph, lun_value source, const lun_string *accessor, uint32_t *length,
                      lun_error *error);
// Unwraps the root, and what it finds at each key.
bool lun_follow(lun_graph *graph, lun_value root, const lun_value *keys, uint32_t count,
                const lun_string *accessor, lun_value *result, lun_error *error);

// `count` is at least 1.
bool lun_write_at(lun_graph *graph, lun_value root, const lun_value *keys, uint32_t count, lun_value value,
                  lun_writer writer, lun_error *error);
