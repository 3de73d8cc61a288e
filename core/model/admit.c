// Turning what a script gives into what a field stores.
#include "model/record.h"
#include "model/scalar.h"

typedef struct admission {
  lun_graph *graph;
  int depth;
  bool copies; // the value is a default, which no two models may share
} admission;

static bool admit(admission job, lun_shape *shape, const lun_rule *rule, lun_value value, lun_value *made,
                  lun_error *error);

bool lun_record_store(lun_graph *graph, lun_value owner, lun_value key, lun_value value, lun_error *error) {
  assert(lun_record_of(owner));
  lun_record_hold(lun_record_of(owner), value);
  bool ok = lun_table_set(graph, owner.table, key, value, error) || lun_fail_here(error);
  lun_release(graph, value);
  return ok;
}

static bool finish(lun_graph *graph, bool ok, lun_value *made) {
  if (!ok) lun_assign(graph, made, LUN_NIL_VALUE);
  return ok;
}

static bool make_model(admission job, lun_shape *shape, lun_table *given, lun_value *made, lun_error *error) {
  lun_graph *graph = job.graph;
  lun_value key, value;
  *made = LUN_NIL_VALUE;
  for (uint64_t cursor = 0; given && lun_table_next(graph, given, &cursor, &key, &value);)
    if (!(shape->is_stat && lun_is_word(key, "value")) && !lun_shape_rule(shape, key, error))
      return lun_fail_here(error);
  *made = lun_record_create(graph, shape, NULL);
  if (made->type == LUN_NIL) return LUN_FAIL(error, ": out of memory");
  bool ok = true;
  for (const lun_rule *rule = shape->rules.items; ok && rule < shape->rules.items + shape->rules.count;
       rule++) {
    value = given ? lun_table_get(graph, given, rule->name) : LUN_NIL_VALUE;
    // An optional field that is nil in another model stays nil, and does not take its default.
    if (value.type == LUN_NIL && rule->is_optional && given && given->guard) continue;
    ok = admit(job, shape, rule, value, &value, error);
    if (ok) ok = lun_record_store(graph, *made, rule->name, value, error);
    if (!ok) lun_error_prefix(error, ".%s", rule->name.string->text);
  }
  if (ok) lun_record_complete(graph, lun_record_of(*made));
  // A copy of a model has the keys that the original's save had.
  const lun_record *original = lun_record_of(lun_wrap(LUN_TABLE, given));
  if (ok && original && original->shape->name == shape->name)
    lun_record_take_unknown(lun_record_of(*made), original);
  return finish(graph, ok, made);
}

static bool make_stat(admission job, lun_shape *stat, lun_value base, lun_value *made, lun_error *error) {
  lun_value given = lun_wrap(LUN_TABLE, lun_table_create(job.graph));
  bool ok = (given.type == LUN_TABLE &&
             lun_table_set(job.graph, given.table, stat->rules.items[0].name, base, error))
                ? make_model(job, stat, given.table, made, error)
                : lun_out_of_memory(error) || lun_fail_here(error);
  lun_release(job.graph, given);
  return ok;
}

// The shape that a copy of the record gets, or that a plain table (NULL) gets. NULL if the rule refuses it.
static lun_shape *shape_for(const lun_rule *rule, const lun_record *record, lun_error *error) {
  lun_shape *shape = lun_rule_shape(rule, record ? record->shape->name : NULL, error);
  // A model that has outlived its script does not know the subtypes that the new script defines.
  for (uint32_t i = 0; !shape && record && i < rule->shapes.count; i++)
    if (lun_shape_is_a(record->shape, rule->shapes.items[i]->name)) shape = record->shape;
  return shape;
}

static bool admit_model(admission job, const lun_rule *rule, lun_value value, lun_value *made,
                        lun_error *error) {
  lun_shape *shape = rule->shapes.items[0];
  if (value.type == LUN_NIL) return make_model(job, shape, NULL, made, error);
  if (shape->is_stat && value.type != LUN_TABLE) return make_stat(job, shape, value, made, error);
  const lun_record *record = lun_record_of(value);
  if (value.type != LUN_TABLE || (record && record->rule)) {
    char words[LUN_DESCRIPTION_SIZE];
    return lun_rule_expected(rule, record ? "a list" : lun_describe(value, words), error) ||
           lun_fail_here(error);
  }
  shape = shape_for(rule, record, error);
  if (!shape) return lun_fail_here(error);
  // Each stat has limits of its own.
  if (!record || job.copies || (shape->is_stat && shape != record->shape))
    return make_model(job, shape, value.table, made, error);
  *made = lun_retain(value);
  return true;
}

static bool admit_list(admission job, lun_shape *shape, const lun_rule *rule, lun_value value,
                       lun_value *made, lun_error *error) {
  const lun_record *record = lun_record_of(value);
  if (record && record->rule == rule && !job.copies) {
    *made = lun_retain(value);
    return true;
  }
  if (value.type != LUN_NIL && value.type != LUN_TABLE)
    return lun_expected("a list", value, error) || lun_fail_here(error);
  if (value.type == LUN_TABLE && lun_table_has_names(value.table))
    return LUN_FAIL(error, ": expected a list, got a table with named keys");
  *made = lun_record_create(job.graph, shape, rule);
  if (made->type == LUN_NIL) return LUN_FAIL(error, ": out of memory");
  uint32_t length = value.type == LUN_TABLE ? value.table->length : 0;
  uint32_t most = made->table->guard->most_items;
  bool ok = length <= most || LUN_FAIL(error, ": the list holds at most %u items, got %u", most, length);
  for (uint32_t i = 0; ok && i < length; i++) {
    lun_value item = value.table->list.items[i].value;
    ok = item.type != LUN_NIL || LUN_FAIL(error, ": the list cannot have a hole");
    if (ok) ok = admit(job, shape, rule->element, item, &item, error);
    if (ok) ok = lun_record_store(job.graph, *made, lun_integer((int64_t)i + 1), item, error);
    if (!ok) lun_error_prefix(error, "[%u]", i + 1);
  }
  return finish(job.graph, ok, made);
}

static bool admit(admission job, lun_shape *shape, const lun_rule *rule, lun_value value, lun_value *made,
                  lun_error *error) {
  *made = LUN_NIL_VALUE;
  if (++job.depth > LUN_MAX_TABLE_DEPTH)
    return LUN_FAIL(error, ": nested more than %d deep", LUN_MAX_TABLE_DEPTH);
  if (value.type == LUN_NIL) {
    value = rule->fallback;
    job.copies = true;
  }
  if (value.type == LUN_NIL && rule->is_optional) return true;
  if (rule->type == LUN_RULE_MODEL) return admit_model(job, rule, value, made, error);
  if (rule->type == LUN_RULE_LIST) return admit_list(job, shape, rule, value, made, error);
  if (!lun_scalar_admit(job.graph, rule, value, false, &value, error)) return lun_fail_here(error);
  *made = lun_retain(value);
  return true;
}

bool lun_rule_admit(lun_graph *graph, lun_shape *shape, const lun_rule *rule, lun_value value,
                    lun_value *made, lun_error *error) {
  return admit((admission){.graph = graph}, shape, rule, value, made, error);
}

bool lun_record_make(lun_graph *graph, lun_shape *shape, lun_table *given, lun_value *made,
                     lun_error *error) {
  return make_model((admission){.graph = graph}, shape, given, made, error);
}
