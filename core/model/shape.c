#include "model/shape.h"

#include "base/suggest.h"

#include <stdio.h>

enum { DEEPEST_LIST = 16, MOST_BASES = 16 };

static lun_hash_set *family_of(lun_shape *shape) {
  while (shape->base) shape = shape->base;
  return &shape->subtypes;
}

static void clear_rule(lun_shape *shape, lun_rule *rule) {
  lun_graph *graph = shape->graph;
  lun_value held[] = {rule->name, rule->fallback, rule->min, rule->max, rule->choices};
  for (size_t i = 0; i < LUN_COUNT(held); i++) lun_release(graph, held[i]);
  for (uint32_t i = 0; i < rule->shapes.count; i++)
    if (rule->shapes.items[i] != shape) lun_release(graph, lun_wrap(LUN_OBJECT, rule->shapes.items[i]));
  LUN_ARRAY_FREE(&graph->env->heap, rule->shapes);
  if (rule->element) clear_rule(shape, rule->element);
  lun_free(&graph->env->heap, rule->element, sizeof *rule);
}

static void destroy(lun_object *object) {
  lun_shape *shape = (lun_shape *)object;
  lun_graph *graph = shape->graph;
  for (uint32_t i = 0; i < shape->rules.count; i++) clear_rule(shape, &shape->rules.items[i]);
  LUN_ARRAY_FREE(&graph->env->heap, shape->rules);
  assert(!shape->subtypes.count);
  lun_hash_set_free(&graph->env->heap, &shape->subtypes);
  if (shape->base) lun_hash_set_remove(family_of(shape), &shape->link);
  lun_release(graph, lun_wrap(LUN_OBJECT, shape->base));
  lun_string_release(graph->env, shape->name);
  lun_release(graph, shape->migrate);
  lun_release(graph, shape->definition);
  lun_free(&graph->env->heap, shape, sizeof *shape);
}

static const lun_object_class shape_class = {.destroy = destroy};

lun_shape *lun_shape_in(lun_value value) {
  return value.type == LUN_OBJECT && value.object->class == &shape_class ? value.pointer : NULL;
}

static bool malformed(lun_error *error) {
  return LUN_FAIL(error, "the model was changed after it was defined");
}

static lun_value number_in(lun_graph *graph, lun_table *table, const char *name) {
  lun_value value = lun_table_field(graph, table, name);
  return lun_is_number(value) ? value : LUN_NIL_VALUE;
}

static bool read_shapes(lun_shape *shape, lun_value list, lun_rule *rule, lun_error *error) {
  if (list.type != LUN_TABLE || !list.table->length) return malformed(error);
  for (uint32_t i = 0; i < list.table->length; i++) {
    lun_value given = list.table->list.items[i].value;
    lun_shape *other = lun_is_word(given, "self") ? shape : lun_shape_in(given);
    // A field that must hold its own type would make a model without end.
    if (!other || (other == shape && rule->name.type != LUN_NIL && !rule->is_optional))
      return malformed(error);
    if (!LUN_PUSH(&shape->graph->env->heap, rule->shapes, other)) return lun_out_of_memory(error);
    other->object.refs += other != shape;
  }
  return true;
}

static bool read_rule(lun_shape *shape, lun_value description, lun_rule *rule, int depth, lun_error *error) {
  static const char *const type_names[] = {"integer", "number", "boolean", "string",
                                           "enum",    "model",  "list",    NULL};
  lun_graph *graph = shape->graph;
  lun_table *table = description.type == LUN_TABLE ? description.table : NULL;
  lun_value type = table ? lun_table_field(graph, table, "type") : LUN_NIL_VALUE;
  int index = type.type == LUN_STRING ? lun_choose(type.string->text, type_names, "type", NULL) : -1;
  if (index < 0 || depth > DEEPEST_LIST) return malformed(error);
  *rule = (lun_rule){.type = (lun_rule_type)index,
                     .is_optional = !depth && lun_is_truthy(lun_table_field(graph, table, "optional")),
                     .clamps = lun_is_truthy(lun_table_field(graph, table, "clamp")),
                     .is_unsaved = !depth && lun_is_truthy(lun_table_field(graph, table, "is_unsaved")),
                     .name = depth ? LUN_NIL_VALUE : lun_retain(lun_table_field(graph, table, "name")),
                     .fallback = lun_retain(lun_table_field(graph, table, "default")),
                     .min = number_in(graph, table, "min"),
                     .max = number_in(graph, table, "max"),
                     .choices = lun_retain(lun_table_field(graph, table, "numbers"))};
  if (!depth && rule->name.type != LUN_STRING) return malformed(error);
  shape->has_unsaved |= rule->is_unsaved;
  if (rule->type == LUN_RULE_ENUM) return rule->choices.type == LUN_TABLE || malformed(error);
  if (rule->type == LUN_RULE_MODEL)
    return read_shapes(shape, lun_table_field(graph, table, "shapes"), rule, error);
  if (rule->type != LUN_RULE_LIST) return true;
  rule->element = lun_allocate(&graph->env->heap, sizeof *rule);
  if (!rule->element) return lun_out_of_memory(error);
  return read_rule(shape, lun_table_field(graph, table, "element"), rule->element, depth + 1, error);
}

static bool read_shape(lun_shape *shape, lun_table *description, lun_error *error) {
  lun_graph *graph = shape->graph;
  lun_value name = lun_table_field(graph, description, "name");
  lun_value version = lun_table_field(graph, description, "version");
  lun_value migrate = lun_table_field(graph, description, "migrate");
  if (name.type != LUN_STRING) return malformed(error);
  shape->name = lun_string_retain(name.string);
  shape->version = version.type == LUN_INTEGER ? version.integer : 1;
  shape->is_stat = lun_is_truthy(lun_table_field(graph, description, "is_stat"));
  shape->migrate = lun_is_callable(migrate) ? lun_retain(migrate) : LUN_NIL_VALUE;
  shape->definition = lun_retain(lun_table_field(graph, description, "definition"));
  if (!LUN_RESERVE(&graph->env->heap, shape->rules, description->length)) return lun_out_of_memory(error);
  while (shape->rules.count < description->length) {
    // It is counted before it is read, so that what a failure leaves in it is freed.
    uint32_t at = shape->rules.count++;
    shape->rules.items[at] = (lun_rule){0};
    if (!read_rule(shape, description->list.items[at].value, &shape->rules.items[at], 0, error)) return false;
  }
  const lun_rule *rules = shape->rules.items;
  return !shape->is_stat ||
         (shape->rules.count == 2 && rules[0].type <= LUN_RULE_NUMBER && rules[1].type <= LUN_RULE_NUMBER) ||
         malformed(error);
}

static bool extend(lun_shape *shape, lun_value given, lun_error *error) {
  if (given.type == LUN_NIL) return true;
  lun_shape *base = lun_shape_in(given);
  if (!base || base->is_stat || shape->is_stat) return malformed(error);
  if (lun_shape_is_a(base, shape->name))
    return LUN_FAIL(error, "%s: it extends a model of the same name", shape->name->text);
  int count = 0;
  for (const lun_shape *each = base; each; each = each->base) count++;
  if (count > MOST_BASES)
    return LUN_FAIL(error, "%s: models extend each other more than %d deep", shape->name->text, MOST_BASES);
  if (!lun_hash_set_add(&shape->graph->env->heap, family_of(base), &shape->link, shape->name->link.hash))
    return lun_out_of_memory(error);
  base->object.refs++;
  shape->base = base;
  return true;
}

lun_shape *lun_shape_create(lun_graph *graph, lun_table *description, lun_error *error) {
  lun_shape *shape = lun_allocate(&graph->env->heap, sizeof *shape);
  if (!shape) {
    lun_out_of_memory(error);
    return NULL;
  }
  *shape = (lun_shape){.object = {.refs = 1, .identity = shape, .class = &shape_class},
                       .graph = graph,
                       .created_at = ++graph->clock};
  lun_context outer = lun_enter(graph, NULL);
  bool ok = read_shape(shape, description, error) &&
            extend(shape, lun_table_field(graph, description, "base"), error);
  lun_leave(graph, outer);
  if (!ok) destroy(&shape->object);
  return ok ? shape : NULL;
}

const lun_rule *lun_shape_rule(const lun_shape *shape, lun_value key, lun_error *error) {
  if (key.type != LUN_STRING) {
    lun_expected("the name of a field", key, error);
    return NULL;
  }
  for (uint32_t i = 0; i < shape->rules.count; i++)
    if (shape->rules.items[i].name.string == key.string) return &shape->rules.items[i];
  if (shape->is_stat && lun_is_word(key, "value")) {
    lun_error_set(error, "`value` is the base plus the bonus; write one of those");
    return NULL;
  }
  lun_suggestion suggestion = lun_suggest(key.string->text);
  for (uint32_t i = 0; error && i < shape->rules.count; i++)
    lun_suggest_consider(&suggestion, shape->rules.items[i].name.string->text);
  lun_suggest_fail(&suggestion, "field", error);
  return NULL;
}

bool lun_rule_expected(const lun_rule *rule, const char *what, lun_error *error) {
  lun_error_set(error, ", got %s", what);
  for (uint32_t i = rule->shapes.count; i--;)
    lun_error_prefix(error, "%s %s", i ? " or" : "expected", rule->shapes.items[i]->name->text);
  return false;
}

bool lun_shape_is_a(const lun_shape *shape, const lun_string *name) {
  while (shape && shape->name != name) shape = shape->base;
  return shape != NULL;
}

// The newest, if a script has defined two of that name. NULL if there is none.
static lun_shape *find_subtype(lun_shape *base, const lun_string *name) {
  const lun_hash_set *family = family_of(base);
  lun_shape *found = NULL;
  LUN_EACH_MATCH (link, family, name->link.hash) {
    lun_shape *each = LUN_CONTAINER(link, lun_shape, link);
    if (each->name != name || !lun_shape_is_a(each, base->name)) continue;
    if (!found || each->created_at > found->created_at) found = each;
  }
  return found;
}

lun_shape *lun_rule_shape(const lun_rule *rule, const lun_string *name, lun_error *error) {
  for (uint32_t i = 0; i < rule->shapes.count; i++)
    if (name ? rule->shapes.items[i]->name == name : rule->shapes.count == 1) return rule->shapes.items[i];
  for (uint32_t i = 0; name && i < rule->shapes.count; i++) {
    lun_shape *subtype = find_subtype(rule->shapes.items[i], name);
    if (subtype) return subtype;
  }
  lun_rule_expected(rule, name ? name->text : "a table that does not say which", error);
  return NULL;
}
