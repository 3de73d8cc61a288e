// Compiling a template's definition.
#include "template/template.h"

#include "access/access.h"
#include "access/effective.h"
#include "locale/message.h"
#include "template/registry.h"
#include "json/place.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct compiler {
  lun_template *template;
  lun_graph *graph;
  lun_authorship author;
  bool has_slot;
  lun_table *positions; // of the first node with each name, once a bind has named one
} compiler;

static void destroy(lun_object *object) {
  lun_template *template = (lun_template *)object;
  lun_tree *tree = template->factory->tree;
  *template->link = template->next;
  if (template->next) template->next->link = template->link;
  for (uint32_t i = 0; i < template->nodes.count; i++) {
    lun_template_node *node = &template->nodes.items[i];
    lun_style_release(&tree->styles, node->style);
    for (uint32_t k = 0; k < node->settings.count; k++)
      lun_release(tree->graph, node->settings.items[k].value);
    LUN_ARRAY_FREE(&tree->env->heap, node->settings);
    lun_string_release(tree->env, node->type);
    lun_string_release(tree->env, node->name);
    lun_release(tree->graph, lun_wrap(LUN_TABLE, node->props));
  }
  for (uint32_t i = 0; i < template->binds.count; i++) lun_bind_clear(tree->graph, &template->binds.items[i]);
  LUN_ARRAY_FREE(&tree->env->heap, template->nodes);
  LUN_ARRAY_FREE(&tree->env->heap, template->binds);
  lun_release(tree->graph, template->inner);
  lun_release(tree->graph, lun_wrap(LUN_TABLE, template->params));
  lun_release(tree->graph, lun_wrap(LUN_TABLE, template->param_names));
  lun_string_release(tree->env, template->place);
  lun_string_release(tree->env, template->file);
  lun_package_release(template->package);
  lun_free(&tree->env->heap, template, sizeof *template);
}

static void describe(lun_object *object, char *place, size_t size) {
  const lun_template *template = (lun_template *)object;
  snprintf(place, size, "%s", (template->place ? template->place : template->package->id)->text);
}

static const lun_object_class template_class = {.describe = describe, .destroy = destroy};

void lun_template_release(lun_template *template) {
  if (template && --template->object.refs == 0) destroy(&template->object);
}

bool lun_is_builder(const lun_string *option) {
  return lun_string_is(option, "template") || lun_string_is(option, "view") ||
         lun_string_is(option, "otherwise") || lun_string_is(option, "key");
}

static lun_template_node *node_at(const compiler *job, uint32_t index) {
  return &job->template->nodes.items[index];
}

static bool blame(const compiler *job, const lun_template_node *node, const char *name) {
  return lun_json_blame_name(job->graph, node->origin, name);
}

static bool make_translator(const compiler *job, lun_bind *bind, lun_error *error) {
  lun_value converter = lun_message_converter(job->template->factory->locale, job->author.package,
                                              bind->convert.string, job->author.place);
  lun_release(job->graph, bind->convert);
  bind->convert = converter;
  return converter.type != LUN_NIL || lun_out_of_memory(error);
}

// The result lasts until the next one is added.
static lun_bind *add_bind(compiler *job, lun_value description, bool has_target, lun_error *error) {
  lun_template *template = job->template;
  if (!LUN_RESERVE(&job->graph->env->heap, template->binds, template->binds.count + 1)) {
    lun_out_of_memory(error);
    return NULL;
  }
  lun_bind *bind = &template->binds.items[template->binds.count++];
  if (!lun_bind_parse(job->graph, template->factory->store, description, has_target, bind, error) ||
      (bind->is_message && !make_translator(job, bind, error)))
    return NULL;
  template->uses_index |= bind->is_index;
  bind->order = template->binds.count;
  bind->origin = has_target ? description.table->origin : 0;
  return bind;
}

static bool is_hook(const lun_string *key) { return lun_string_is(key, "on_create"); }

// Points the bind at a node, and finds its property unless that node is of a type that takes parameters.
static bool resolve_target(const compiler *job, lun_bind *bind, uint32_t index, lun_error *error) {
  const lun_template_node *node = job->template->nodes.count ? node_at(job, index) : NULL;
  bind->node = index;
  if (is_hook(bind->key)) {
    bind->aim = LUN_AT_HOOK;
    job->template->uses_index = true;
  }
  job->template->has_late_binds |= bind->aim != LUN_AT_PROPERTY;
  if (bind->aim == LUN_AT_HOOK || (node && node->type)) return true;
  if (bind->aim == LUN_AT_PROPERTY && !lun_property_find(bind->key->text, &bind->property, error))
    return false;
  return !node || lun_property_applies(node->style->kind, bind->property, error);
}

static bool find_named(compiler *job, lun_string *name, uint32_t *index, lun_error *error) {
  if (!job->positions) {
    job->positions = lun_table_create(job->graph);
    if (!job->positions) return lun_out_of_memory(error);
    for (uint32_t i = job->template->nodes.count; i--;)
      if (node_at(job, i)->name &&
          !lun_table_set(job->graph, job->positions, lun_wrap(LUN_STRING, node_at(job, i)->name),
                         lun_integer(i), error))
        return false;
  }
  lun_value found = lun_table_get(job->graph, job->positions, lun_wrap(LUN_STRING, name));
  if (found.type == LUN_NIL) return LUN_FAIL(error, "the template has no view named '%s'", name->text);
  *index = (uint32_t)found.integer;
  return true;
}

// For a template whose views a function or another template makes.
static bool aim_at_unknown_views(compiler *job, lun_bind *bind, lun_value description, lun_error *error) {
  if (!lun_bind_names_compound(bind)) return resolve_target(job, bind, 0, error);
  if (!resolve_target(job, bind, 0, NULL))
    return lun_bind_aim_at_component(job->graph, bind, error) && resolve_target(job, bind, 0, error);
  lun_bind *fallback = add_bind(job, description, true, error);
  if (!fallback) return false;
  if (lun_bind_aim_at_component(job->graph, fallback, error)) {
    fallback[-1].has_fallback = true;
    return resolve_target(job, fallback, 0, error);
  }
  bool is_no_part = fallback->aim == LUN_AT_PROPERTY; // else memory has run out
  lun_bind_clear(job->graph, fallback);
  job->template->binds.count--;
  return is_no_part;
}

static bool add_listed_bind(compiler *job, lun_value description, lun_error *error) {
  lun_bind *bind = add_bind(job, description, true, error);
  if (!bind) return false;
  if (!job->template->nodes.count) return aim_at_unknown_views(job, bind, description, error);
  uint32_t index = 0;
  bool is_found = !bind->view_name || find_named(job, bind->view_name, &index, error);
  if (!is_found && lun_bind_names_compound(bind))
    is_found = lun_bind_aim_at_component(job->graph, bind, error) &&
               (!bind->view_name || find_named(job, bind->view_name, &index, error));
  return is_found && resolve_target(job, bind, index, error);
}

static bool add_binds(compiler *job, lun_value binds, lun_error *error) {
  if (binds.type == LUN_NIL) return true;
  if (binds.type != LUN_TABLE || lun_table_has_names(binds.table))
    return LUN_FAIL(error, "binds: expected a list of { source =, target = }");
  for (uint32_t i = 0; i < binds.table->length; i++)
    if (!add_listed_bind(job, binds.table->list.items[i].value, error))
      return LUN_FAIL_IN(error, "binds[%u]: ", i + 1) ||
             lun_json_blame(job->graph, binds.table, lun_integer(i + 1));
  return true;
}

// The keys that say how the template is put together.
static bool is_structure(const lun_string *key, uint32_t index, bool is_list) {
  return lun_string_is(key, "type") || lun_string_is(key, "children") || lun_string_is(key, "slot") ||
         lun_string_is(key, "$schema") ||
         (index == 0 && (lun_string_is(key, "params") || (!is_list && lun_string_is(key, "binds"))));
}

static bool takes_any_table(const lun_string *key) {
  return lun_string_is(key, "data") || lun_string_is(key, "style") || lun_string_is(key, "base_style") ||
         lun_is_builder(key);
}

static bool is_list_type(lun_value type) {
  return lun_is_word(type, "list") || lun_is_word(type, "virtual_list");
}

// Its inline binds go to the template, and its other values to `props`.
static bool sort_keys(compiler *job, lun_table *description, uint32_t index, lun_table *props,
                      lun_error *error) {
  bool is_list = is_list_type(lun_table_field(job->graph, description, "type"));
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(job->graph, description, &cursor, &key, &value);) {
    if (key.type == LUN_INTEGER && key.integer > 0) continue;
    if (key.type != LUN_STRING) return lun_expected("the name of a property", key, error);
    if (is_structure(key.string, index, is_list)) continue;
    job->template->uses_index |= lun_is_callable(value);
    if (is_hook(key.string) && !lun_is_truthy(value)) continue;
    if (is_hook(key.string) && !lun_is_callable(value) && !lun_is_inline_bind(value))
      return lun_expected("a function", value, error) || LUN_FAIL_IN(error, "on_create: ") ||
             lun_json_blame(job->graph, description, key);
    if (!is_hook(key.string) && (!lun_is_inline_bind(value) || takes_any_table(key.string))) {
      if (!lun_table_set(job->graph, props, key, value, error)) return false;
      continue;
    }
    lun_bind *bind = add_bind(job, value, false, error);
    if (!bind)
      return LUN_FAIL_IN(error, "%s: ", key.string->text) || lun_json_blame(job->graph, description, key);
    bind->key = lun_string_retain(key.string);
    bind->node = index;
  }
  return true;
}

static bool compile_plain(compiler *job, lun_template_node *node, lun_kind kind, lun_error *error) {
  lun_settings settings;
  settings.given = (lun_property_set){0};
  settings.refused = NULL;
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(job->graph, node->props, &cursor, &key, &value);) {
    lun_property property;
    if (!lun_property_find(key.string->text, &property, error) ||
        !(lun_property_applies(kind, property, error) || LUN_FAIL_IN(error, "%s: ", key.string->text)))
      return blame(job, node, key.string->text);
    settings.values[property] = value;
    lun_property_set_add(&settings.given, property);
  }
  lun_property_set rest = {0};
  node->style =
      lun_share_constants(job->template->factory->tree, kind, &settings, job->author.package, &rest, error);
  if (!node->style) return blame(job, node, settings.refused);
  LUN_TAKE_EACH_PROPERTY (property, &rest) {
    if (!LUN_PUSH(&job->graph->env->heap, node->settings,
                  ((lun_setting){property, settings.values[property]})))
      return lun_out_of_memory(error);
    lun_retain(settings.values[property]);
  }
  return true;
}

// So that the templates inside this one are not compiled for each row.
static bool compile_option(compiler *job, const lun_template_node *node, const char *option, bool takes_binds,
                           lun_error *error) {
  lun_table *props = node->props;
  lun_value definition = lun_table_field(job->graph, props, option);
  lun_value binds = takes_binds ? lun_table_field(job->graph, props, "binds") : LUN_NIL_VALUE;
  if (definition.type == LUN_NIL) return true;
  lun_template *inner = lun_template_compile(job->template->factory, definition, binds, job->author, error);
  if (!inner) return LUN_FAIL_IN(error, "%s: ", option) || blame(job, node, option);
  return (lun_table_put(job->graph, props, option, lun_wrap(LUN_OBJECT, inner)) &&
          (!takes_binds || lun_table_put(job->graph, props, "binds", LUN_NIL_VALUE))) ||
         lun_out_of_memory(error);
}

// A file is read when it is first used, so that two may refer to each other.
static bool check_name(const compiler *job, lun_string *name, lun_error *error) {
  return name == job->author.own_name || lun_is_view_file(name) ||
         lun_host_view_type_named(job->template->factory, name->text) ||
         lun_registry_has_stock(job->template->factory, job->author.package, name) ||
         lun_registry_find(job->template->factory, job->author.package, name, error);
}

static bool compile_type(compiler *job, lun_template_node *node, lun_string *type, lun_error *error) {
  lun_kind kind;
  bool is_core = lun_is_core_type(type->text, &kind);
  if (is_core && kind != LUN_KIND_COUNT) return compile_plain(job, node, kind, error);
  node->type = lun_string_retain(type);
  if (!is_core) return check_name(job, type, error) || blame(job, node, "type");
  return compile_option(job, node, "template", true, error) &&
         compile_option(job, node, "view", false, error) &&
         compile_option(job, node, "otherwise", false, error);
}

static bool compile_node(compiler *job, lun_value description, int depth, lun_error *error);

static bool compile_children(compiler *job, lun_table *list, int depth, lun_error *error) {
  lun_value key, child;
  for (uint64_t cursor = 0; lun_table_next(job->graph, list, &cursor, &key, &child);)
    if (key.type == LUN_INTEGER && lun_is_truthy(child) && !compile_node(job, child, depth + 1, error))
      return LUN_FAIL_IN(error, "child %lld: ", (long long)key.integer) ||
             lun_json_blame(job->graph, list, key);
  return true;
}

static bool compile_node(compiler *job, lun_value description, int depth, lun_error *error) {
  lun_graph *graph = job->graph;
  if (description.type != LUN_TABLE)
    return lun_expected("a table with a type, such as { type = \"text\" }", description, error);
  if (depth > LUN_MAX_TEMPLATE_DEPTH)
    return LUN_FAIL(error, "nested more than %d deep", LUN_MAX_TEMPLATE_DEPTH);
  lun_table *table = description.table;
  lun_value type = lun_table_field(graph, table, "type");
  lun_value name = lun_table_field(graph, table, "name");
  lun_value children = lun_table_field(graph, table, "children");
  if (type.type != LUN_STRING)
    return lun_expected("a type such as \"row\"", type, error) || LUN_FAIL_IN(error, "type: ") ||
           lun_json_blame_name(graph, table->origin, "type");
  if (children.type != LUN_NIL && (children.type != LUN_TABLE || lun_table_has_names(children.table)))
    return LUN_FAIL(error, "children: expected a list") ||
           lun_json_blame_name(graph, table->origin, "children");
  uint32_t index = job->template->nodes.count;
  uint32_t first_bind = job->template->binds.count;
  if (!LUN_PUSH(&graph->env->heap, job->template->nodes, (lun_template_node){.origin = table->origin}))
    return lun_out_of_memory(error);
  lun_template_node *node = node_at(job, index);
  if (name.type == LUN_STRING) node->name = lun_string_retain(name.string);
  node->props = lun_table_create(graph);
  if (!node->props) return lun_out_of_memory(error);
  if (lun_is_truthy(lun_table_field(graph, table, "slot"))) {
    if (job->has_slot) return LUN_FAIL(error, "only one view can be the slot");
    job->has_slot = true;
    job->template->slot = index;
  }
  if (!sort_keys(job, table, index, node->props, error) || !compile_type(job, node, type.string, error))
    return false;
  for (uint32_t i = first_bind; i < job->template->binds.count; i++)
    if (!resolve_target(job, &job->template->binds.items[i], index, error))
      return blame(job, node, job->template->binds.items[i].key->text);
  bool ok = compile_children(job, table, depth, error) &&
            (children.type == LUN_NIL || compile_children(job, children.table, depth, error));
  node_at(job, index)->end = job->template->nodes.count;
  return ok;
}

// The index is a function's second argument.
static bool may_take_index(lun_object *function) {
  int count = function->class->count_parameters ? function->class->count_parameters(function) : -1;
  return count < 0 || count >= 2;
}

static bool compile_body(compiler *job, lun_value body, lun_error *error) {
  if (body.type == LUN_TABLE) return compile_node(job, body, 0, error);
  if (body.type != LUN_STRING && !lun_is_callable(body))
    return lun_expected("a function, a table with a type, or the name of a template", body, error);
  job->template->inner = lun_retain(body);
  job->template->uses_index |= body.type == LUN_STRING || may_take_index(body.object);
  return body.type != LUN_STRING || check_name(job, body.string, error);
}

// { params =, binds =, template = } wraps a body. A node takes the first two itself.
static bool compile_definition(compiler *job, lun_value definition, lun_error *error) {
  if (definition.type != LUN_TABLE) return compile_body(job, definition, error);
  lun_table *table = definition.table;
  lun_value type = lun_table_field(job->graph, table, "type");
  lun_value body = lun_table_field(job->graph, table, "template");
  lun_value params = lun_table_field(job->graph, table, "params");
  lun_value binds = lun_table_field(job->graph, table, "binds");
  bool wraps = type.type == LUN_NIL && body.type != LUN_NIL;
  if (params.type != LUN_NIL && (params.type != LUN_TABLE || params.table->length))
    return LUN_FAIL(error, "params: expected names with their defaults, such as { label = \"\" }") ||
           lun_json_blame_name(job->graph, table->origin, "params");
  if (wraps && table->length + table->fields.count > 1U + (params.type != LUN_NIL) + (binds.type != LUN_NIL))
    return LUN_FAIL(error, "beside `template`, a definition takes only `params` and `binds`");
  if (params.type == LUN_TABLE) job->template->params = lun_retain(params).table;
  return compile_body(job, wraps ? body : definition, error) &&
         (is_list_type(type) || add_binds(job, binds, error) ||
          lun_json_blame_name(job->graph, table->origin, "binds"));
}

static int by_node(const void *first, const void *second) {
  const lun_bind *a = first;
  const lun_bind *b = second;
  if (a->node != b->node) return a->node < b->node ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

// The binds are in the order of their nodes. Whoever uses the template may give its root an image or a style.
static bool check_effective(const compiler *job, lun_error *error) {
  const lun_template *template = job->template;
  uint32_t next_bind = 0;
  for (uint32_t i = 0; i < template->nodes.count; i++) {
    const lun_template_node *node = node_at(job, i);
    lun_property_set given = {0};
    for (; next_bind < template->binds.count && template->binds.items[next_bind].node == i; next_bind++)
      if (node->style && template->binds.items[next_bind].aim != LUN_AT_HOOK)
        lun_property_set_add(&given, template->binds.items[next_bind].property);
    if (!node->style) continue;
    for (uint32_t k = 0; k < node->style->declarations.count; k++)
      lun_property_set_add(&given, node->style->declarations.items[k].property);
    for (uint32_t k = 0; k < node->settings.count; k++)
      lun_property_set_add(&given, node->settings.items[k].property);
    if (i == 0 && job->author.own_name && node->style->kind != LUN_KIND_SPAN)
      lun_property_set_add(&given, LUN_P_style);
    if (!lun_check_effective(node->style->kind, &given, error)) return blame(job, node, "type");
  }
  return true;
}

// The caller releases `value` in any case.
static bool literal_if_plain(lun_value *value, lun_error *error) {
  bool is_plain = lun_is_plain(*value);
  if (!lun_copy_if_plain(*value, value, error)) return false;
  if (is_plain) lun_table_make_literal(value->table);
  return true;
}

lun_template *lun_template_compile(lun_factory *factory, lun_value definition, lun_value binds,
                                   lun_authorship author, lun_error *error) {
  if (definition.type == LUN_OBJECT && definition.object->class == &template_class)
    return (lun_template *)lun_retain(definition).object;
  lun_graph *graph = factory->tree->graph;
  if (factory->depth >= LUN_MAX_TEMPLATE_DEPTH) {
    graph->env->depth_refusals++;
    lun_error_set(error, "templates are nested more than %d deep", LUN_MAX_TEMPLATE_DEPTH);
    return NULL;
  }
  lun_template *template = lun_allocate(&graph->env->heap, sizeof *template);
  if (!template) {
    lun_out_of_memory(error);
    return NULL;
  }
  *template = (lun_template){.object = {.refs = 1, .identity = template, .class = &template_class},
                             .factory = factory,
                             .next = factory->compiled,
                             .link = &factory->compiled,
                             .package = lun_package_retain(author.package),
                             .place = lun_string_retain(author.place),
                             .file = lun_string_retain(author.file)};
  if (template->next) template->next->link = &template->next;
  factory->compiled = template;
  compiler job = {.template = template, .graph = graph, .author = author};
  lun_context outer = lun_enter(graph, graph->context.scope);
  factory->depth++;
  bool ok = literal_if_plain(&definition, error);
  ok = literal_if_plain(&binds, error) && ok && compile_definition(&job, definition, error) &&
       add_binds(&job, binds, error);
  if (ok && template->binds.count)
    qsort(template->binds.items, template->binds.count, sizeof(lun_bind), by_node);
  ok = ok && check_effective(&job, error);
  if (!ok && definition.type == LUN_TABLE) lun_json_blame(graph, definition.table, LUN_NIL_VALUE);
  lun_release(graph, lun_wrap(LUN_TABLE, job.positions));
  factory->depth--;
  lun_leave(graph, outer);
  lun_release(graph, definition);
  lun_release(graph, binds);
  if (!ok) {
    lun_template_release(template);
    return NULL;
  }
  return template;
}
