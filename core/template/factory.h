// Makes any type of view by its name: the core's own, lists, and the templates that mods register.
#pragma once
#include "layout/layout.h"
#include "layout/scroll.h"
#include "reactive/table.h"

enum { LUN_MAX_TEMPLATE_DEPTH = 100 };

typedef struct lun_template lun_template;

// Makes the types that are written in a script's language: (name, props) gives a view.
typedef struct lun_stock_maker {
  const lun_package *package;
  lun_value function;
  const char *const *types; // ends with NULL
} lun_stock_maker;

typedef struct lun_factory {
  lun_tree *tree;
  lun_layout *layout;
  struct lun_locale *locale;
  lun_table *store;
  lun_hash_set templates; // of registry.c
  lun_template *compiled; // all that exist, so that the validator can count their references
  LUN_ARRAY(lun_stock_maker) stock_makers;
  const struct lun_host_view_type *host_view_types;
  struct lun_snapshot *snapshot;       // of the row that is being built
  const struct lun_borrower *borrower; // of the template that is being built; or NULL
  lun_signal *next_frame;              // is tracked by the virtual lists that have work left for it
  int depth;
} lun_factory;

// A request for one view.
typedef struct lun_view_request {
  lun_table *props;     // named values, and children by position; may be NULL
  lun_package *package; // of whoever asks
  lun_string *place;    // their file and line; may be NULL
  lun_scope *scope;     // owns the view until it has a parent; may be NULL
  lun_value item;       // of the data template that the request is part of
} lun_view_request;

// A type that the host has written.
typedef struct lun_host_view_type {
  const struct lun_host_view_type *next;
  const lun_string *name;
  lun_view *(*create)(const struct lun_host_view_type *type, const lun_view_request *order, lun_error *error);
} lun_host_view_type;

// Each frame starts with this, which lets those lists go on.
static inline void lun_factory_step(lun_factory *factory) {
  lun_trigger_notify(factory->tree->graph, factory->next_frame);
}

static inline bool lun_factory_has_work(const lun_factory *factory) {
  return factory->next_frame && factory->next_frame->readers;
}

// By "host:name", or by the name alone. NULL if there is none.
const lun_host_view_type *lun_host_view_type_named(const lun_factory *factory, const char *name);
// Whether it is one of the core's own types. `kind` is LUN_KIND_COUNT for the lists and `show`.
bool lun_is_core_type(const char *name, lun_kind *kind);
// `type` may also be the path of a view file.
lun_view *lun_factory_create(lun_factory *factory, lun_string *type, const lun_view_request *order,
                             lun_error *error);

// For the types that have options besides properties. `options` ends with NULL, and `values`, which are
// borrowed, get theirs.
lun_view *lun_factory_create_box(lun_factory *factory, lun_kind kind, const lun_view_request *order,
                                 const char *const *options, lun_value *values, lun_error *error);
// The functions that run while a view is made may destroy it.
static inline bool lun_survived_making(const lun_view *view, lun_error *error) {
  return lun_is_alive(view) || LUN_FAIL(error, "the view was destroyed while it was being made");
}

// An error of something that the order made, for the log.
void lun_factory_report(lun_factory *factory, const lun_package *package, const lun_string *place,
                        const lun_error *error);
