// Making the views of a compiled template.
#include "access/access.h"
#include "template/closure.h"
#include "template/filler.h"
#include "template/lending.h"
#include "template/locate.h"
#include "template/registry.h"
#include "view/stored.h"

enum { FEW_BINDS = 32 };

typedef struct builder {
  lun_template *template;
  lun_tree *tree;
  const lun_subject *subject;
  lun_scope made;      // until there is a root to take it
  lun_handle *targets; // for the filler
  uint32_t next_bind;
  bool needs_filler;
  lun_handle slot;
} builder;

// The caller releases the result.
static lun_value value_for_subject(const builder *job, lun_value value, bool is_data) {
  lun_graph *graph = job->tree->graph;
  if (lun_is_callable(value) && job->subject->item.type != LUN_NIL)
    return lun_closure_create(graph, value, job->subject);
  if (is_data && value.type == LUN_TABLE && value.table->is_literal)
    return lun_wrap(LUN_TABLE, lun_table_copy(graph, value.table));
  return lun_retain(value);
}

// Takes over the reference to `value`, in which nil means that memory ran out.
static bool set(const builder *job, lun_view *view, lun_property property, lun_value value,
                lun_error *error) {
  bool ok = value.type == LUN_NIL
                ? lun_out_of_memory(error)
                : lun_view_set(job->tree, view, property, value, error) && lun_survived_making(view, error);
  lun_release(job->tree->graph, value);
  return ok;
}

static bool apply_setting(const builder *job, lun_view *view, lun_setting setting, lun_error *error) {
  lun_property property = setting.property;
  // A mistake in it is the template's, whichever script is running now.
  if ((property == LUN_P_enter || property == LUN_P_exit) && setting.value.type == LUN_TABLE)
    return lun_store_animation(job->tree, view, property, setting.value, job->template->place, error);
  return set(job, view, property, value_for_subject(job, setting.value, property == LUN_P_data), error);
}

static bool connect(builder *job, uint32_t index, lun_view *view, lun_error *error) {
  const lun_bind *bind = &job->template->binds.items[index];
  if (bind->aim != LUN_AT_PROPERTY) {
    job->targets[index] = lun_handle_of(view);
    return true;
  }
  bool is_input =
      bind->property == LUN_P_value || (view->kind == LUN_KIND_EDIT && bind->property == LUN_P_text);
  if (is_input && lun_bind_is_direct(bind))
    return set(job, view, bind->property, lun_bind_cell(job->template, bind, job->subject, &job->made),
               error);
  job->targets[index] = lun_handle_of(view);
  job->needs_filler = true;
  return true;
}

static bool has_bind_for(const builder *job, uint32_t node) {
  return job->next_bind < job->template->binds.count &&
         job->template->binds.items[job->next_bind].node == node;
}

static lun_view *build_node(builder *job, uint32_t index, lun_error *error);

static lun_view *build_plain(builder *job, uint32_t index, lun_error *error) {
  const lun_template_node *nodes = job->template->nodes.items;
  const lun_template_node *node = &nodes[index];
  lun_view *view = lun_view_with_style(job->tree, node->style, job->template->package, &job->made, error);
  if (!view) return NULL;
  for (uint32_t i = 0; i < node->settings.count; i++)
    if (!apply_setting(job, view, node->settings.items[i], error)) return NULL;
  while (has_bind_for(job, index))
    if (!connect(job, job->next_bind++, view, error)) return NULL;
  for (uint32_t at = index + 1; at < node->end; at = nodes[at].end) {
    lun_view *child = build_node(job, at, error);
    if (!child || !lun_survived_making(view, error) ||
        !lun_view_insert(job->tree, view, child, view->kind == LUN_KIND_BUTTON ? view->caption : NULL, error))
      return NULL;
  }
  return view;
}

// Takes over the reference to `value`, as `set` does.
static bool put(const builder *job, lun_table *props, lun_value key, lun_value value, lun_error *error) {
  bool ok = value.type == LUN_NIL ? lun_out_of_memory(error)
                                  : lun_table_set(job->tree->graph, props, key, value, error);
  lun_release(job->tree->graph, value);
  return ok;
}

static bool fill_props(builder *job, uint32_t index, lun_table *props, lun_error *error) {
  const lun_template_node *nodes = job->template->nodes.items;
  const lun_template_node *node = &nodes[index];
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(job->tree->graph, node->props, &cursor, &key, &value);)
    if (!put(job, props, key,
             lun_is_builder(key.string) ? lun_retain(value)
                                        : value_for_subject(job, value, lun_is_word(key, "data")),
             error))
      return false;
  while (has_bind_for(job, index)) {
    const lun_bind *bind = &job->template->binds.items[job->next_bind++];
    if (bind->aim != LUN_AT_PROPERTY) continue;
    bool is_handler = strncmp(bind->key->text, "on_", 3) == 0;
    if (is_handler &&
        !lun_bind_read(job->tree->graph, bind, job->subject, job->template->params, &value, error))
      return false;
    if (!is_handler) value = lun_bind_cell(job->template, bind, job->subject, &job->made);
    if ((!is_handler || value.type != LUN_NIL) &&
        !put(job, props, lun_wrap(LUN_STRING, bind->key), value, error))
      return false;
  }
  for (uint32_t at = index + 1; at < node->end; at = nodes[at].end) {
    const lun_view *child = build_node(job, at, error);
    if (!child || !put(job, props, lun_integer(props->length + 1),
                       (lun_value){LUN_VIEW, {.handle = lun_handle_of(child)}}, error))
      return false;
  }
  return true;
}

// The binds that are not among the props of a node that the factory has made.
static void connect_late_binds(const builder *job, uint32_t node, uint32_t first_bind, const lun_view *view) {
  const lun_bind *binds = job->template->binds.items;
  for (uint32_t i = first_bind; i < job->template->binds.count && binds[i].node == node; i++)
    if (binds[i].aim != LUN_AT_PROPERTY) job->targets[i] = lun_handle_of(view);
}

static lun_view *build_node(builder *job, uint32_t index, lun_error *error) {
  lun_template *template = job->template;
  lun_string *type = template->nodes.items[index].type;
  lun_view *view = NULL;
  if (type) {
    uint32_t first_bind = job->next_bind;
    lun_view_request order = {.props = lun_table_create(job->tree->graph),
                              .package = template->package,
                              .place = template->place,
                              .scope = &job->made,
                              .item = job->subject->item};
    if (order.props ? fill_props(job, index, order.props, error) : lun_out_of_memory(error))
      view = lun_factory_create(template->factory, type, &order, error);
    lun_release(job->tree->graph, lun_wrap(LUN_TABLE, order.props));
    connect_late_binds(job, index, first_bind, view);
  } else {
    view = build_plain(job, index, error);
  }
  if (!view) lun_template_locate(template, template->nodes.items[index].origin, error);
  if (index == template->slot) job->slot = lun_handle_of(view);
  return view;
}

static lun_view *call_function(builder *job, lun_error *error) {
  lun_value function = job->template->inner;
  lun_value result;
  if (!lun_try_call(job->tree->graph, function, (lun_value[]){job->subject->item, job->subject->index}, 2,
                    &result, error))
    return NULL;
  lun_view *view = result.type == LUN_VIEW ? lun_resolve(job->tree, result.handle) : NULL;
  if (view) return view;
  char place[256];
  if (result.type == LUN_VIEW)
    lun_explain_dead(job->tree, result.handle, error);
  else
    lun_expected("the function to return a view", result, error);
  lun_release(job->tree->graph, result);
  function.object->class->describe(function.object, place, sizeof place);
  lun_error_prefix(error, "%s: ", place);
  return NULL;
}

static lun_view *build_named(builder *job, bool is_strict, lun_error *error) {
  lun_template *inner =
      lun_registry_find(job->template->factory, job->template->package, job->template->inner.string, error);
  lun_built built;
  if (!inner || !lun_template_build(inner, job->subject, &job->made, is_strict, &built, error)) return NULL;
  job->slot = lun_handle_of(built.slot);
  return built.root;
}

// The first view of each name.
static bool list_names(lun_graph *graph, lun_view *root, lun_table *views, lun_error *error) {
  LUN_EACH_PUBLIC(view, root) {
    lun_value name = lun_wrap(LUN_STRING, (void *)lun_view_name(view));
    if (name.type != LUN_NIL && lun_table_get(graph, views, name).type == LUN_NIL &&
        !lun_table_set(graph, views, name, (lun_value){LUN_VIEW, {.handle = lun_handle_of(view)}}, error))
      return false;
  }
  return true;
}

// `views` is NULL if there are so few binds that each may search.
static lun_view *find_named(const builder *job, lun_view *root, lun_table *views, lun_string *name) {
  if (!views) return lun_view_find(root, name);
  return lun_resolve(job->tree, lun_table_get(job->tree->graph, views, lun_wrap(LUN_STRING, name)).handle);
}

static bool connect_one(builder *job, uint32_t index, lun_view *root, lun_table *views, lun_error *error) {
  const lun_bind *bind = &job->template->binds.items[index];
  if (index && bind[-1].has_fallback && job->targets[index - 1]) return true;
  lun_view *view = bind->view_name ? find_named(job, root, views, bind->view_name) : root;
  if (!view && bind->has_fallback) return true;
  if (!view) return LUN_FAIL(error, "binds: the template made no view named '%s'", bind->view_name->text);
  if (bind->aim == LUN_AT_PROPERTY && !lun_property_applies(view->kind, bind->property, error))
    return LUN_FAIL_IN(error, "binds: %s: ", bind->key->text);
  return connect(job, index, view, error);
}

// The views of a function or another template are not known until they are there.
static bool connect_by_name(builder *job, lun_view *root, lun_error *error) {
  lun_graph *graph = job->tree->graph;
  lun_table *views = NULL;
  bool ok = true;
  if (job->template->binds.count > FEW_BINDS) {
    views = lun_table_create(graph);
    ok = views ? list_names(graph, root, views, error) : lun_out_of_memory(error);
  }
  for (uint32_t i = 0; ok && i < job->template->binds.count; i++)
    ok = connect_one(job, i, root, views, error);
  lun_release(graph, lun_wrap(LUN_TABLE, views));
  return ok;
}

// Either would undo what the other had done.
static bool is_whole_bound(const builder *job, uint32_t index, const lun_view *view) {
  const lun_bind *binds = job->template->binds.items;
  lun_property property = binds[index].property;
  if (lun_view_source(view, property).type != LUN_NIL) return true;
  uint32_t first = index;
  while (first && binds[first - 1].node == binds[index].node) first--;
  for (uint32_t i = first; i < job->template->binds.count && binds[i].node == binds[index].node; i++)
    if (binds[i].aim == LUN_AT_PROPERTY && binds[i].property == property &&
        job->targets[i] == job->targets[index])
      return true;
  return false;
}

static bool start_component(builder *job, uint32_t index, lun_view *view, bool is_strict, lun_error *error) {
  const lun_bind *bind = &job->template->binds.items[index];
  if (!lun_property_applies(view->kind, bind->property, error))
    return LUN_FAIL_IN(error, "binds: %s: ", bind->key->text);
  if (is_whole_bound(job, index, view))
    return LUN_FAIL(error, "binds: %s: the whole of `%s` is bound too", bind->key->text,
                    lun_properties[bind->property].name);
  if (lun_filler_start_one(job->template, bind, job->subject, view, &job->made, is_strict ? error : NULL))
    return true;
  return !is_strict && lun_out_of_memory(error);
}

static bool call_hook(const builder *job, const lun_bind *bind, lun_handle view, lun_error *error) {
  lun_graph *graph = job->tree->graph;
  lun_value hook = lun_retain(bind->hook);
  bool ok =
      hook.type != LUN_NIL || lun_bind_read(graph, bind, job->subject, job->template->params, &hook, error);
  if (ok && lun_is_truthy(hook) && !lun_is_callable(hook))
    ok = lun_expected("a function", hook, error) || LUN_FAIL_IN(error, "on_create: ");
  lun_value arguments[] = {{LUN_VIEW, {.handle = view}}, job->subject->item, job->subject->index};
  if (ok && lun_is_truthy(hook)) ok = lun_try_call(graph, hook, arguments, LUN_COUNT(arguments), NULL, error);
  lun_release(graph, hook);
  return ok;
}

// Components start from the values that the views have by now, and the hooks see the views as they will show.
static bool run_late_binds(builder *job, bool is_strict, lun_error *error) {
  const lun_bind *binds = job->template->binds.items;
  for (uint32_t i = 0; i < job->template->binds.count; i++) {
    lun_view *view = binds[i].aim == LUN_AT_COMPONENT ? lun_resolve(job->tree, job->targets[i]) : NULL;
    if (view && !start_component(job, i, view, is_strict, error)) return false;
  }
  for (uint32_t i = 0; i < job->template->binds.count; i++) {
    bool is_due = binds[i].aim == LUN_AT_HOOK && lun_resolve(job->tree, job->targets[i]);
    if (is_due && !call_hook(job, &binds[i], job->targets[i], error)) return false;
  }
  return true;
}

static lun_view *build(builder *job, bool is_strict, lun_error *error) {
  lun_template *template = job->template;
  lun_view *root;
  if (template->nodes.count)
    root = build_node(job, 0, error);
  else if (template->inner.type == LUN_STRING)
    root = build_named(job, is_strict, error);
  else
    root = call_function(job, error);
  if (!root || (!template->nodes.count && !connect_by_name(job, root, error))) return NULL;
  if (job->needs_filler &&
      !lun_filler_start(template, job->subject, job->targets, &job->made, is_strict ? error : NULL)) {
    if (!is_strict) lun_out_of_memory(error);
    return NULL;
  }
  if (template->has_late_binds && !run_late_binds(job, is_strict, error)) return NULL;
  return lun_survived_making(root, error) ? root : NULL;
}

static bool is_alias(const lun_template *template) {
  return template->inner.type == LUN_STRING && !template->binds.count;
}

lun_template *lun_template_behind(lun_template *template) {
  if (!is_alias(template) || template->package->closed) return template;
  lun_template *named = lun_registry_find(template->factory, template->package, template->inner.string, NULL);
  return named ? named : template;
}

static bool build_alias(const lun_template *alias, const lun_subject *subject, lun_scope *scope,
                        bool is_strict, lun_built *built, lun_error *error) {
  lun_factory *factory = alias->factory;
  lun_template *inner = lun_registry_find(factory, alias->package, alias->inner.string, error);
  factory->depth++;
  bool ok = inner && lun_template_build(inner, subject, scope, is_strict, built, error);
  factory->depth--;
  return ok;
}

// Lists and ui.show report an error and go on, so a template that holds itself twice would try 2^100 ways
// down. After one refusal nothing more is built, until the outermost template is done.
static bool has_depth_left(const lun_factory *factory, lun_error *error) {
  uint32_t *refusals = &factory->tree->env->depth_refusals;
  if (!factory->depth) *refusals = 0;
  if (!*refusals && factory->depth < LUN_MAX_TEMPLATE_DEPTH) return true;
  ++*refusals;
  return LUN_FAIL(error, "templates are nested more than %d deep", LUN_MAX_TEMPLATE_DEPTH);
}

bool lun_template_build(lun_template *template, const lun_subject *subject, lun_scope *scope, bool is_strict,
                        lun_built *built, lun_error *error) {
  lun_factory *factory = template->factory;
  lun_tree *tree = factory->tree;
  if (template->package->closed) return LUN_FAIL(error, "the template's mod has been unloaded");
  if (!has_depth_left(factory, error) || !lun_may_lend_views(factory, template->package, error)) return false;
  if (is_alias(template)) return build_alias(template, subject, scope, is_strict, built, error);
  lun_handle few[FEW_BINDS];
  size_t size = template->binds.count * sizeof *few;
  builder job = {.template = template,
                 .tree = tree,
                 .subject = subject,
                 .targets = size > sizeof few ? lun_allocate(&tree->env->heap, size) : memset(few, 0, size)};
  if (!job.targets) return lun_out_of_memory(error);
  template->object.refs++;
  factory->depth++;
  lun_context outer = lun_enter(tree->graph, &job.made);
  lun_view *root = build(&job, is_strict, error);
  lun_leave(tree->graph, outer);
  bool ok = root && (lun_view_take_scope(tree, root, &job.made, scope) || lun_out_of_memory(error));
  if (root && !ok) lun_view_destroy(tree, root);
  lun_scope_clear(tree->graph, &job.made);
  factory->depth--;
  lun_template_release(template);
  if (job.targets != few) lun_free(&tree->env->heap, job.targets, size);
  lun_view *slot = lun_resolve(tree, job.slot);
  *built = (lun_built){root, slot ? slot : root};
  return ok;
}
