// The guard of a model, or of one of its lists, and what the files of this folder do with it.
#pragma once
#include "model/shape.h"
#include "reactive/write.h"

typedef struct lun_record {
  lun_guard guard;
  uint32_t refs;
  lun_table *table;          // NULL once that has been freed
  struct lun_record *holder; // the last that it was put in, for the paths in errors; it may have left
  lun_shape *shape;          // of a list, the one that has the rule
  const lun_rule *rule;      // of a list
  struct json_t *unknown;    // keys of its file that its shape does not have
  bool is_shared;            // by two holders, so filling one of them must leave it alone
  bool is_loaded;            // made from a file, to fill another with
  bool lacks_unsaved;        // and so has only the defaults of the fields that are left out of saves
  uint64_t visit;            // of the last fill that used it
} lun_record;

// NULL unless the value is a model or one of its lists.
lun_record *lun_record_of(lun_value value);
// An empty model, or (with a rule) list. Nil means out of memory.
lun_value lun_record_create(lun_graph *graph, lun_shape *shape, const lun_rule *rule);
void lun_record_reshape(lun_graph *graph, lun_record *record, lun_shape *shape, const lun_rule *rule);
// Replaces its unknown keys with those of the other.
void lun_record_take_unknown(lun_record *record, const lun_record *from);
// Notes that the value, which may be of any type, is being put in the holder.
void lun_record_hold(lun_record *holder, lun_value value);

// Parts the message from the path that will be put in front of it, and returns false.
static inline bool lun_fail_here(lun_error *error) { return LUN_FAIL_IN(error, ": "); }

// Errors of the next three start with the path to the value, such as ".bag[2]: ". The caller releases `made`.

// Takes over the reference to `value`, which has been admitted.
bool lun_record_store(lun_graph *graph, lun_value owner, lun_value key, lun_value value, lun_error *error);
// The value as the rule's field stores it; nil gives the default.
bool lun_rule_admit(lun_graph *graph, lun_shape *shape, const lun_rule *rule, lun_value value,
                    lun_value *made, lun_error *error);
// `given` may be NULL.
bool lun_record_make(lun_graph *graph, lun_shape *shape, lun_table *given, lun_value *made, lun_error *error);

// Gives a model all that `fresh` holds, and its shape. The tables inside it stay the same ones where they
// can.
bool lun_record_fill(lun_graph *graph, lun_record *record, lun_record *fresh, lun_error *error);
// Brings a stat's `value` up to date. It does nothing to any other record.
void lun_record_complete(lun_graph *graph, lun_record *record);
