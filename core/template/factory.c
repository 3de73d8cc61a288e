#include "template/factory.h"

#include "access/access.h"
#include "base/suggest.h"
#include "reactive/cell.h"
#include "style/foreign_names.h"
#include "style/theme.h"
#include "style/tokens.h"
#include "template/lending.h"
#include "template/list.h"
#include "template/registry.h"
#include "template/show.h"
#include "template/virtual_list.h"

typedef lun_view *(*constructor)(lun_factory *factory, const lun_view_request *order, lun_error *error);

static constructor constructor_of(const char *name) {
  static const char *const names[] = {"list", "virtual_list", "show", NULL};
  static const constructor constructors[] = {lun_list_create, lun_virtual_list_create, lun_show_create};
  int index = lun_choose(name, names, "type", NULL);
  return index < 0 ? NULL : constructors[index];
}

bool lun_is_core_type(const char *name, lun_kind *kind) {
  for (*kind = 0; *kind < LUN_KIND_HOST_VIEW; ++*kind)
    if (lun_kind_names[*kind][0] == name[0] && strcmp(lun_kind_names[*kind], name) == 0) return true;
  *kind = LUN_KIND_COUNT;
  return constructor_of(name) != NULL;
}

const lun_host_view_type *lun_host_view_type_named(const lun_factory *factory, const char *name) {
  static const char prefix[] = LUN_HOST_ID ":";
  if (strncmp(name, prefix, strlen(prefix)) == 0) name += strlen(prefix);
  const lun_host_view_type *type = factory->host_view_types;
  while (type && !lun_string_is(type->name, name)) type = type->next;
  return type;
}

void lun_factory_report(lun_factory *factory, const lun_package *package, const lun_string *place,
                        const lun_error *error) {
  if (factory->depth && factory->tree->env->depth_refusals > 1) return; // the first refusal has been reported
  lun_error message = *error;
  if (!lun_starts_with_place(message.message))
    lun_error_prefix(&message, "%s: ", place ? place->text : package->id->text);
  lun_log_about(factory->tree->env, package->id->text, LUN_LOG_ERROR, message.message);
}

static bool next_prop(lun_graph *graph, const lun_view_request *order, uint64_t *cursor, lun_value *key,
                      lun_value *value) {
  while (order->props && lun_table_next(graph, order->props, cursor, key, value))
    if (key->type == LUN_STRING) return true;
  return false;
}

// False if no property has that name.
static bool give(lun_settings *settings, const lun_string *name, lun_value value) {
  lun_property property = lun_property_named(name->text, name->size);
  if (property == LUN_PROPERTY_COUNT) return false;
  settings->values[property] = value;
  lun_property_set_add(&settings->given, property);
  return true;
}

// The suggestion has considered whatever else the type takes.
static bool fail_unknown(lun_suggestion *suggestion, lun_error *error) {
  lun_suggest_properties(suggestion);
  return lun_suggest_fail(suggestion, "property", error);
}

static bool add_children(lun_tree *tree, lun_view *parent, const lun_view_request *order, lun_error *error) {
  for (uint32_t i = 0; order->props && i < order->props->length; i++) {
    lun_value value = order->props->list.items[i].value;
    if (value.type != LUN_VIEW) return lun_expected("a view as a child", value, error);
    lun_view *child = lun_resolve(tree, value.handle);
    if (!child) return lun_explain_dead(tree, value.handle, error);
    if (!lun_view_insert(tree, parent, child, parent->kind == LUN_KIND_BUTTON ? parent->caption : NULL,
                         error))
      return false;
  }
  return true;
}

lun_view *lun_factory_create_box(lun_factory *factory, lun_kind kind, const lun_view_request *order,
                                 const char *const *options, lun_value *values, lun_error *error) {
  lun_settings settings;
  settings.given = (lun_property_set){0};
  lun_value key, value;
  if (*options && order->props && order->props->length) {
    lun_error_set(error, "it makes its own children, and takes none by position");
    return NULL;
  }
  for (uint64_t cursor = 0; next_prop(factory->tree->graph, order, &cursor, &key, &value);) {
    int option = *options ? lun_choose(key.string->text, options, "option", NULL) : -1;
    if (option >= 0) values[option] = value;
    if (option >= 0 || give(&settings, key.string, value)) continue;
    lun_suggestion suggestion = lun_suggest(key.string->text);
    for (size_t i = 0; options[i]; i++) lun_suggest_consider(&suggestion, options[i]);
    fail_unknown(&suggestion, error);
    return NULL;
  }
  lun_view *view = lun_view_create(factory->tree, kind, &settings, order->package, order->scope, error);
  if (!view || add_children(factory->tree, view, order, error)) return view;
  lun_view_destroy(factory->tree, view);
  return NULL;
}

// A data template has those that its binds read, besides its `params`.
static bool list_params(lun_graph *graph, lun_template *template, lun_error *error) {
  lun_table *names = template->params ? lun_table_copy(graph, template->params) : lun_table_create(graph);
  bool ok = names || lun_out_of_memory(error);
  for (uint32_t i = 0; ok && i < template->binds.count; i++) {
    const lun_bind *bind = &template->binds.items[i];
    for (uint32_t k = 0; ok && !bind->root && k < (bind->source->count ? 1 : bind->format.count); k++) {
      const lun_path *path = bind->source->count ? bind->source : bind->format.items[k].path;
      ok = !path || !path->count || lun_table_set(graph, names, path->keys[0], lun_boolean(true), error);
    }
  }
  if (ok)
    template->param_names = names;
  else
    lun_release(graph, lun_wrap(LUN_TABLE, names));
  return ok;
}

static bool is_param(lun_graph *graph, const lun_template *template, lun_value key) {
  return lun_table_get(graph, template->param_names, key).type != LUN_NIL ||
         (!template->params && lun_is_callable(template->inner));
}

// One use of a registered template.
typedef struct use {
  lun_template *template;
  lun_table *params;
  lun_settings settings; // for its root
  lun_scope made;
} use;

static bool give_param(lun_graph *graph, use *job, lun_value key, lun_value value, lun_error *error) {
  // A data template reads its parameters, so a function has to become a value that can be read.
  bool computes = lun_is_callable(value) && !lun_is_callable(job->template->inner) &&
                  strncmp(key.string->text, "on_", 3) != 0;
  value = computes ? lun_wrap(LUN_CELL, lun_computed_create(graph, &job->made, value)) : lun_retain(value);
  bool ok =
      value.type == LUN_NIL ? lun_out_of_memory(error) : lun_table_set(graph, job->params, key, value, error);
  lun_release(graph, value);
  return ok;
}

static bool sort_props(lun_graph *graph, use *job, const lun_view_request *order, lun_error *error) {
  lun_template *template = job->template;
  lun_value key, value;
  if (!template->param_names && !list_params(graph, template, error)) return false;
  for (uint64_t cursor = 0; next_prop(graph, order, &cursor, &key, &value);) {
    if (is_param(graph, template, key)) {
      if (!give_param(graph, job, key, value, error)) return false;
    } else if (!give(&job->settings, key.string, value)) {
      lun_suggestion suggestion = lun_suggest(key.string->text);
      lun_table_suggest(graph, template->param_names, &suggestion);
      return fail_unknown(&suggestion, error);
    }
  }
  for (uint64_t cursor = 0;
       template->params && lun_table_next(graph, template->params, &cursor, &key, &value);)
    if (key.type == LUN_STRING && lun_table_get(graph, job->params, key).type == LUN_NIL &&
        !give_param(graph, job, key, value, error))
      return false;
  // A function places the children itself.
  job->params->is_literal = lun_is_callable(template->inner);
  for (uint32_t i = 0; job->params->is_literal && order->props && i < order->props->length; i++)
    if (!lun_table_set(graph, job->params, lun_integer(i + 1), order->props->list.items[i].value, error))
      return false;
  return true;
}

// The root follows the theme of the template's mod, so the private tokens of another mod are replaced here.
static bool set_on_root(lun_tree *tree, lun_view *root, const lun_package *user, lun_property property,
                        lun_value value, lun_error *error) {
  const lun_private_theme *theme = root->package == user ? NULL : lun_private_theme_of(&tree->styles, user);
  bool takes_tokens =
      lun_properties[property].type < LUN_TYPE_SHARED && lun_properties[property].type != LUN_TYPE_STRING;
  if (!theme || !takes_tokens) return lun_view_set(tree, root, property, value, error);
  lun_value given;
  lun_value replaced = LUN_NIL_VALUE;
  bool ok = lun_copy_if_plain(value, &given, error);
  if (ok && lun_mentions_private_tokens(tree->graph, theme, given)) {
    ok = lun_replace_tokens(&tree->styles, theme, given, &replaced, error);
    lun_assign(tree->graph, &given, replaced);
  }
  ok = ok && lun_view_set(tree, root, property, given, error);
  lun_release(tree->graph, replaced);
  lun_release(tree->graph, given);
  return ok;
}

static bool finish(lun_tree *tree, use *job, lun_built built, const lun_view_request *order,
                   lun_error *error) {
  LUN_TAKE_EACH_PROPERTY (property, &job->settings.given)
    if (!set_on_root(tree, built.root, order->package, property, job->settings.values[property], error) ||
        !lun_survived_making(built.root, error))
      return false;
  if (!job->params->is_literal &&
      !add_children(tree, lun_is_alive(built.slot) ? built.slot : built.root, order, error))
    return false;
  return lun_view_take_scope(tree, built.root, &job->made, order->scope) || lun_out_of_memory(error);
}

static lun_view *create_from_template(lun_tree *tree, lun_template *template, const lun_view_request *order,
                                      lun_error *error) {
  use job;
  job.template = template;
  job.settings.given = (lun_property_set){0};
  job.made = (lun_scope){NULL};
  job.params = lun_table_create(tree->graph);
  if (!job.params) {
    lun_out_of_memory(error);
    return NULL;
  }
  lun_subject subject = {lun_wrap(LUN_TABLE, job.params), LUN_NIL_VALUE, lun_confined_id(order->package)};
  lun_built built;
  lun_factory *factory = template->factory;
  lun_borrower borrower = {.package = order->package, .outer = factory->borrower};
  factory->borrower = &borrower;
  bool ok = sort_props(tree->graph, &job, order, error) &&
            lun_template_build(template, &subject, &job.made, true, &built, error) &&
            finish(tree, &job, built, order, error);
  factory->borrower = borrower.outer;
  lun_scope_clear(tree->graph, &job.made);
  lun_release(tree->graph, subject.item);
  return ok ? built.root : NULL;
}

static lun_view *create_stock(lun_factory *factory, lun_string *type, const lun_view_request *order,
                              lun_error *error) {
  lun_graph *graph = factory->tree->graph;
  lun_value maker = lun_registry_stock_maker(factory, order->package)->function;
  lun_value made = LUN_NIL_VALUE;
  order->props->is_literal = true;
  lun_context outer = lun_enter(graph, order->scope);
  lun_try_call(graph, maker, (lun_value[]){lun_wrap(LUN_STRING, type), lun_wrap(LUN_TABLE, order->props)}, 2,
               &made, error);
  lun_leave(graph, outer);
  lun_release(graph, made);
  return made.type == LUN_VIEW ? lun_resolve(factory->tree, made.handle) : NULL;
}

static lun_view *create(lun_factory *factory, lun_string *type, const lun_view_request *order,
                        lun_error *error) {
  constructor construct = constructor_of(type->text);
  if (construct) return construct(factory, order, error);
  lun_kind kind;
  if (lun_is_core_type(type->text, &kind))
    return lun_factory_create_box(factory, kind, order, (const char *[]){NULL}, NULL, error);
  const lun_host_view_type *host_view = lun_host_view_type_named(factory, type->text);
  bool is_stock = order->props && lun_registry_has_stock(factory, order->package, type);
  // A mod's own template goes before either.
  lun_template *template =
      lun_registry_find(factory, order->package, type, host_view || is_stock ? NULL : error);
  if (!template && host_view) return host_view->create(host_view, order, error);
  if (!template && is_stock) return create_stock(factory, type, order, error);
  // A name for another template is that template.
  for (int hops = 0; template && template->inner.type == LUN_STRING && !template->params &&
                     !template->binds.count && hops < LUN_MAX_TEMPLATE_DEPTH;
       hops++)
    template = lun_registry_find(factory, template->package, template->inner.string, error);
  return template ? create_from_template(factory->tree, template, order, error) : NULL;
}

lun_view *lun_factory_create(lun_factory *factory, lun_string *type, const lun_view_request *order,
                             lun_error *error) {
  lun_graph *graph = factory->tree->graph;
  lun_context outer = lun_enter(graph, graph->context.scope);
  lun_view *view = create(factory, type, order, error);
  lun_leave(graph, outer);
  return view;
}
