// The value of a path's `d`: its steps, which are read once, and the text that they came from.
#pragma once

#include "reactive/table.h"
#include "vector/path.h"

// The bytes of an interned string. The text follows the steps, and is empty if an animation made them.
typedef struct lun_path_value {
  lun_box bounds;
  uint32_t count;
  lun_path_step steps[];
} lun_path_value;

static inline const lun_path_value *lun_path_value_in(const lun_string *interned) {
  return (const void *)interned->text;
}

bool lun_path_value_parse(lun_env *env, lun_value value, lun_string **interned, lun_error *error);
// Whether both are paths, and have the same kinds of step in the same order.
bool lun_path_values_match(const lun_string *first, const lun_string *second);
// These two return a new reference, or NULL when out of memory.
lun_string *lun_path_value_text(lun_env *env, const lun_string *interned);
// Moves each point by `share` of its way. Paths that do not match change over half way.
lun_string *lun_path_value_between(lun_env *env, lun_string *from, lun_string *to, float share);
