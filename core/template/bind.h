// One connection of a template: where a value comes from, and how it is converted on the way.
#pragma once
#include "reactive/path.h"
#include "style/component.h"

// What one use of a template shows.
typedef struct lun_subject {
  lun_value item;  // a row's, or the parameters
  lun_value index; // a state; nil outside a list
  lun_string *mod; // as in lun_writer
} lun_subject;

// Literal text, then (unless it is the last) the value at a path.
typedef struct lun_format_part {
  lun_string *text;
  lun_path *path;
} lun_format_part;

typedef enum lun_bind_aim {
  LUN_AT_PROPERTY, // or at a parameter
  LUN_AT_COMPONENT,
  LUN_AT_HOOK // on_create
} lun_bind_aim;

typedef struct lun_bind {
  lun_path *source;
  lun_table *root;   // the store, borrowed; NULL for the item
  bool is_index;     // instead of either
  bool is_message;   // `convert` is a translation's key, until the template has it turned into a function
  lun_value convert; // a function, or a table to look the value up in
  LUN_ARRAY(lun_format_part) format;
  lun_string *view_name; // NULL for the root
  lun_string *key;       // the property, or the parameter of a type that is not a plain view
  lun_property property; // LUN_PROPERTY_COUNT if it is no property
  uint32_t node, order;  // the second as it was written
  uint32_t origin;       // of its description, if that stands apart from its node's
  lun_bind_aim aim;
  lun_component component;
  lun_value hook; // a function that stands in for the source
  // "shadow.blur" may mean a view that is named "shadow". Where that is not known until a function has made
  // the views, the bind that means so has a fallback, which is the next one.
  bool has_fallback;
} lun_bind;

// Whether a property's value is a bind: a table of `source` or `bind`, `convert` or `tr`, and `format`.
bool lun_is_inline_bind(lun_value value);
// Without `target`, the caller sets `key`, and the description may be a hook. The bind must be cleared, even
// after a failure.
bool lun_bind_parse(lun_graph *graph, lun_table *store, lun_value description, bool has_target,
                    lun_bind *bind, lun_error *error);
// Whether its target can be read as "name.property.part" too.
bool lun_bind_names_compound(const lun_bind *bind);
// Reads it so. If the property has no such part, the bind stays as it was.
bool lun_bind_aim_at_component(lun_graph *graph, lun_bind *bind, lun_error *error);
void lun_bind_clear(lun_graph *graph, lun_bind *bind);

// Whether a write to its target can go back to its source.
static inline bool lun_bind_is_direct(const lun_bind *bind) {
  return bind->source->count && bind->convert.type == LUN_NIL && !bind->format.count;
}
// A tracked read; the caller releases `value`. `defaults` stand in for what the item lacks, and may be NULL.
bool lun_bind_read(lun_graph *graph, const lun_bind *bind, const lun_subject *subject, lun_table *defaults,
                   lun_value *value, lun_error *error);
