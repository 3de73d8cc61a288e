// A type of model: the rule for each of its fields. It outlives the script that defined it, as models do.
#pragma once
#include "base/hash_set.h"
#include "reactive/table.h"

typedef struct lun_shape lun_shape;

typedef enum lun_rule_type {
  LUN_RULE_INTEGER,
  LUN_RULE_NUMBER,
  LUN_RULE_BOOLEAN,
  LUN_RULE_STRING,
  LUN_RULE_ENUM,
  LUN_RULE_MODEL,
  LUN_RULE_LIST
} lun_rule_type;

typedef struct lun_rule {
  lun_rule_type type;
  bool is_optional, clamps;
  bool is_unsaved; // it is left out of JSON
  lun_value name, fallback;
  lun_value min, max; // of a number; `max` also of the length of a string or a list
  lun_value choices;  // an enum's names, each with its number
  LUN_ARRAY(lun_shape *) shapes;
  struct lun_rule *element;
} lun_rule;

struct lun_shape {
  lun_object object;
  lun_graph *graph;
  lun_string *name;
  int64_t version;
  bool is_stat;     // its fields are `base` and `bonus`, and it keeps their sum in `value`
  bool has_unsaved; // any of its rules
  lun_value migrate, definition;
  LUN_ARRAY(lun_rule) rules; // those of its base too
  lun_shape *base;           // that it extends, and holds a reference to; or NULL
  lun_hash_set subtypes;     // of a shape with no base: all that descend from it, by name
  lun_link link;             // among those
  uint64_t created_at;       // by the graph's clock
};

// `description` is what lua/lunette/model/definition.lua makes. The caller releases the result.
lun_shape *lun_shape_create(lun_graph *graph, lun_table *description, lun_error *error);
// NULL if the value is no shape.
lun_shape *lun_shape_in(lun_value value);
// On failure the error names the nearest field.
const lun_rule *lun_shape_rule(const lun_shape *shape, lun_value key, lun_error *error);
// Whether it has this name, or extends a shape that has. A reload makes new shapes, so names are what count.
bool lun_shape_is_a(const lun_shape *shape, const lun_string *name);
// The one of the rule's shapes, or else of their subtypes, that has this name; without a name, its only one.
lun_shape *lun_rule_shape(const lun_rule *rule, const lun_string *name, lun_error *error);
// Fails with "expected a Weapon or a Potion, got <what>".
bool lun_rule_expected(const lun_rule *rule, const char *what, lun_error *error);
