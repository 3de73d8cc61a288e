// A template, compiled: a function, the name of another, or nodes whose constants are already parsed.
#pragma once
#include "template/bind.h"
#include "template/factory.h"

typedef struct lun_setting {
  lun_property property;
  lun_value value;
} lun_setting;

// In document order.
typedef struct lun_template_node {
  lun_style *style;                // of a plain view
  LUN_ARRAY(lun_setting) settings; // what is not in that style
  lun_string *type;                // of any other, which the factory makes from `props`
  lun_table *props;
  lun_string *name;
  uint32_t origin; // of its description
  uint32_t end;    // the node after all those inside it
} lun_template_node;

struct lun_template {
  lun_object object;
  lun_factory *factory;
  lun_template *next, **link; // in the factory's `compiled`
  lun_package *package;
  lun_string *place;
  lun_string *file; // the text of the view file that it is from, which `place` names; or NULL
  lun_value inner;  // the function or the name; nil if it has nodes
  LUN_ARRAY(lun_template_node) nodes;
  LUN_ARRAY(lun_bind) binds; // by node
  lun_table *params;         // with their defaults; may be NULL
  lun_table *param_names;    // those and what its binds read, once it has been used as a type
  uint32_t slot;             // the node that takes the children
  bool uses_index;
  bool has_late_binds; // to components or hooks, which wait until the others have been filled
};

typedef struct lun_authorship {
  lun_package *package;
  lun_string *place;    // may be NULL
  lun_string *own_name; // by which it may refer to itself; may be NULL
  lun_string *file;     // as in lun_template
} lun_authorship;

// `binds` are added to those of the definition, and may be nil. The caller owns a reference.
lun_template *lun_template_compile(lun_factory *factory, lun_value definition, lun_value binds,
                                   lun_authorship author, lun_error *error);
void lun_template_release(lun_template *template);
// The options whose values build views, or pick keys, and so are neither bound nor given the item.
bool lun_is_builder(const lun_string *option);

// The template that this one is only a name for just now, or else this one. It is borrowed.
lun_template *lun_template_behind(lun_template *template);

// What a template made.
typedef struct lun_built {
  lun_view *root, *slot;
} lun_built;

// What the template makes along the way ends with its root. With `is_strict` a bind that fails at first fails
// the call; otherwise it is reported. `scope` may be NULL.
bool lun_template_build(lun_template *template, const lun_subject *subject, lun_scope *scope, bool is_strict,
                        lun_built *built, lun_error *error);
