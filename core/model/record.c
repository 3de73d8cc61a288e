#include "model/record.h"

#include "model/scalar.h"

#include <jansson.h>
#include <math.h>

enum { LONGEST_PATH = 24, QUICK_TO_SEARCH = 64 };

static lun_record *record_of(const lun_guard *guard) { return LUN_CONTAINER(guard, lun_record, guard); }

static void release(lun_record *record) {
  if (!record) return;
  assert(record->refs > 0);
  record->refs--;
  if (record->refs) return;
  assert(!record->table && !record->holder);
  lun_graph *graph = record->shape->graph;
  lun_release(graph, lun_wrap(LUN_OBJECT, record->shape));
  lun_free(&graph->env->heap, record, sizeof *record);
}

static void destroy(lun_graph *graph, lun_guard *guard) {
  (void)graph;
  lun_record *record = record_of(guard);
  record->table = NULL;
  release(record->holder);
  record->holder = NULL;
  json_decref(record->unknown);
  release(record);
}

// Its key in its holder; nil if it has left.
static lun_value key_of(const lun_record *record) {
  const lun_table *holder = record->holder ? record->holder->table : NULL;
  for (uint32_t i = 0; holder && i < holder->length; i++)
    if (holder->list.items[i].value.type == LUN_TABLE && holder->list.items[i].value.table == record->table)
      return lun_integer((int64_t)i + 1);
  for (uint32_t i = 0; holder && i < holder->fields.count; i++)
    if (lun_equal(holder->fields.items[i].slot.value, lun_wrap(LUN_TABLE, record->table)))
      return holder->fields.items[i].key;
  return LUN_NIL_VALUE;
}

static void prefix_key(lun_value key, lun_error *error) {
  if (key.type == LUN_STRING) lun_error_prefix(error, ".%s", key.string->text);
  if (lun_is_number(key)) lun_error_prefix(error, "[%.0f]", lun_to_number(key));
}

static void blame(const lun_guard *guard, lun_error *error) {
  const lun_record *record = record_of(guard);
  for (int steps = 0; steps < LONGEST_PATH; steps++) {
    lun_value key = key_of(record);
    if (key.type == LUN_NIL) break;
    prefix_key(key, error);
    record = record->holder;
  }
  if (record->rule) prefix_key(record->rule->name, error);
  lun_error_prefix(error, "%s", record->shape->name->text);
}

void lun_record_hold(lun_record *holder, lun_value value) {
  lun_record *record = lun_record_of(value);
  lun_record *old = record ? record->holder : NULL;
  if (!record || old == holder) return;
  // A long list is not searched. To take the record for shared costs only that a fill replaces it.
  record->is_shared |=
      old && old->table && (old->table->length > QUICK_TO_SEARCH || key_of(record).type != LUN_NIL);
  record->holder = holder;
  holder->refs++;
  release(old);
}

void lun_record_take_unknown(lun_record *record, const lun_record *from) {
  json_t *unknown = json_incref(from->unknown);
  json_decref(record->unknown);
  record->unknown = unknown;
}

// An error starts with ": ", or with the rest of the path.
static bool admit_field(lun_graph *graph, lun_record *record, const lun_rule *rule, lun_value key,
                        lun_value value, bool is_typing, lun_value *admitted, lun_error *error) {
  *admitted = LUN_NIL_VALUE;
  if (rule->is_optional &&
      (value.type == LUN_NIL || (is_typing && rule->type != LUN_RULE_STRING && lun_is_word(value, ""))))
    return true;
  if (rule->type < LUN_RULE_MODEL) {
    if (!lun_scalar_admit(graph, rule, value, is_typing, &value, error)) return LUN_FAIL_IN(error, ": ");
    *admitted = lun_retain(value);
    return true;
  }
  if (value.type == LUN_NIL) return LUN_FAIL(error, ": it cannot be nil, since it is not optional");
  // A number is a new base for the stat that is there, whose bonus stays.
  lun_value old = lun_table_get(graph, record->table, key);
  lun_record *stat = lun_record_of(old);
  if (!stat || !stat->shape->is_stat || value.type == LUN_TABLE)
    return lun_rule_admit(graph, record->shape, rule, value, admitted, error);
  const lun_rule *base = &stat->shape->rules.items[0];
  if (!lun_scalar_admit(graph, base, value, is_typing, &value, error) ||
      !lun_table_set(graph, old.table, base->name, value, error))
    return LUN_FAIL_IN(error, ": ");
  lun_record_complete(graph, stat);
  *admitted = lun_retain(old);
  return true;
}

static bool admit(lun_graph *graph, lun_guard *guard, lun_value key, lun_value value, bool is_typing,
                  lun_value *admitted, lun_error *error) {
  lun_record *record = record_of(guard);
  const lun_rule *rule = record->rule ? record->rule->element : lun_shape_rule(record->shape, key, error);
  lun_context outer = lun_enter(graph, graph->context.scope);
  // A control writes its script's own table, such as a window's place.
  lun_value given = LUN_NIL_VALUE;
  bool ok = rule && lun_copy_if_plain(value, &given, error)
                ? admit_field(graph, record, rule, key, given, is_typing, admitted, error)
                : LUN_FAIL_IN(error, ": ");
  lun_release(graph, given);
  lun_leave(graph, outer);
  if (ok) {
    lun_record_hold(record, *admitted);
    return true;
  }
  if (rule) prefix_key(key, error);
  blame(guard, error);
  return false;
}

static lun_value sum_of(lun_value a, lun_value b) {
  if (a.type != LUN_INTEGER || b.type != LUN_INTEGER) return lun_number(lun_to_number(a) + lun_to_number(b));
  if (b.integer > 0 && a.integer > INT64_MAX - b.integer) return lun_integer(INT64_MAX);
  if (b.integer < 0 && a.integer < INT64_MIN - b.integer) return lun_integer(INT64_MIN);
  return lun_integer(a.integer + b.integer);
}

void lun_record_complete(lun_graph *graph, lun_record *record) {
  if (!record->shape->is_stat) return;
  assert(record->shape->rules.count == 2);
  const lun_rule *rules = record->shape->rules.items;
  lun_context outer = lun_enter(graph, NULL);
  lun_value base = lun_table_get(graph, record->table, rules[0].name);
  lun_value bonus = lun_table_get(graph, record->table, rules[1].name);
  lun_leave(graph, outer);
  if (lun_is_number(base) && lun_is_number(bonus))
    lun_table_put(graph, record->table, "value", lun_scalar_clamp(&rules[0], sum_of(base, bonus)));
}

static void written(lun_graph *graph, lun_guard *guard) { lun_record_complete(graph, record_of(guard)); }

static bool is_alike(const lun_guard *guard, const lun_guard *other) {
  const lun_record *a = record_of(guard);
  const lun_record *b = record_of(other);
  return a->shape == b->shape && a->rule == b->rule && !a->unknown && !b->unknown;
}

static bool assign(lun_graph *graph, lun_guard *guard, lun_table *contents, lun_error *error) {
  lun_record *record = record_of(guard);
  lun_record *loaded = lun_record_of(lun_wrap(LUN_TABLE, contents));
  if (loaded && loaded->is_loaded) return lun_record_fill(graph, record, loaded, error);
  lun_value fresh;
  if (!lun_record_make(graph, record->shape, contents, &fresh, error)) {
    blame(guard, error);
    return false;
  }
  bool ok = lun_table_may_hold(graph, record->table, fresh, error) &&
            lun_record_fill(graph, record, lun_record_of(fresh), error);
  lun_release(graph, fresh);
  return ok;
}

static lun_guard *copy(lun_graph *graph, const lun_guard *guard);

// A reload that fails gives a model back the shape that it had.
static void restore(lun_graph *graph, lun_guard *guard, const lun_guard *from) {
  lun_record *record = record_of(guard);
  lun_record *old = record_of(from);
  lun_record_reshape(graph, record, old->shape, old->rule);
  lun_record_take_unknown(record, old);
}

static const lun_guard_class record_class = {.admit = admit,
                                             .written = written,
                                             .is_alike = is_alike,
                                             .assign = assign,
                                             .blame = blame,
                                             .copy = copy,
                                             .restore = restore,
                                             .destroy = destroy};

static lun_guard *copy(lun_graph *graph, const lun_guard *guard) {
  lun_record *made = lun_allocate(&graph->env->heap, sizeof *made);
  if (!made) return NULL;
  *made = (lun_record){.guard.class = &record_class, .refs = 1};
  restore(graph, &made->guard, guard);
  return &made->guard;
}

lun_record *lun_record_of(lun_value value) {
  return value.type == LUN_TABLE && value.table->guard && value.table->guard->class == &record_class
             ? record_of(value.table->guard)
             : NULL;
}

void lun_record_reshape(lun_graph *graph, lun_record *record, lun_shape *shape, const lun_rule *rule) {
  assert(!rule || (rule->type == LUN_RULE_LIST && rule->element));
  lun_value old = lun_wrap(LUN_OBJECT, record->shape);
  shape->object.refs++;
  record->shape = shape;
  record->rule = rule;
  record->guard.is_list = rule != NULL;
  record->guard.most_items = rule && rule->max.type != LUN_NIL
                                 ? (uint32_t)fmax(fmin(lun_to_number(rule->max), UINT32_MAX), 0)
                                 : UINT32_MAX;
  lun_release(graph, old);
}

lun_value lun_record_create(lun_graph *graph, lun_shape *shape, const lun_rule *rule) {
  lun_table *table = lun_table_create(graph);
  lun_record *record = table ? lun_allocate(&graph->env->heap, sizeof *record) : NULL;
  if (!record) {
    lun_release(graph, lun_wrap(LUN_TABLE, table));
    return LUN_NIL_VALUE;
  }
  *record = (lun_record){.guard.class = &record_class, .refs = 1, .table = table};
  lun_record_reshape(graph, record, shape, rule);
  table->guard = &record->guard;
  return lun_wrap(LUN_TABLE, table);
}
