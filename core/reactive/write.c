#include "reactive/write.h"

#include "reactive/journal.h"

typedef LUN_ARRAY(lun_value) values;

// A nil key stands for all of them.
static bool begin_write(lun_graph *graph, lun_table *table, lun_value key, lun_writer writer,
                        lun_error *error) {
  if (table->read_only && table->policy_data.type == LUN_STRING && !table->policy_tag)
    return LUN_FAIL(error, "%s", table->policy_data.string->text);
  if (table->read_only) return LUN_FAIL(error, "the table is read-only");
  if (table->policy_tag && writer.name && !graph->write_policy->allows(graph, table, key, writer.name, error))
    return false;
  if (graph->open_journals && !lun_journals_record(graph, table, key)) return lun_out_of_memory(error);
  return true;
}

static bool blame(const lun_guard *guard, lun_error *error) {
  lun_error_prefix(error, ": ");
  guard->class->blame(guard, error);
  return false;
}

static bool has_room(const lun_guard *guard, uint64_t length, lun_error *error) {
  if (length <= guard->most_items) return true;
  lun_error_set(error, "the list holds at most %u items", guard->most_items);
  return blame(guard, error);
}

static bool stays_a_list(const lun_table *table, lun_value key, lun_value value, lun_error *error) {
  double position = lun_is_number(key) ? lun_to_number(key) : 0;
  if (position < 1 || position > table->length + 1.0 || position != (uint32_t)position)
    lun_error_expected("a position in the list, or the one after its end", key, error);
  else if (value.type == LUN_NIL && position < table->length)
    lun_error_set(error, "the list cannot have a hole; use ui.remove");
  else
    return value.type == LUN_NIL || has_room(table->guard, (uint64_t)position, error);
  return blame(table->guard, error);
}

// Whether it is a table that only its holder knows of, as the copy of a script's or the host's data is.
static bool is_fresh(lun_value value) {
  return value.type == LUN_TABLE && value.table->refs == 1 && !value.table->proxies;
}

static uint32_t count_fields(const lun_table *table) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < table->fields.count; i++)
    count += table->fields.items[i].slot.value.type != LUN_NIL;
  return count;
}

static bool have_like_guards(const lun_guard *a, const lun_guard *b) {
  if (!a || !b) return a == b;
  return a->class == b->class && a->class->is_alike(a, b);
}

// Whether nobody could tell if `old` stayed in the place of the fresh table.
static bool may_stand_for(lun_graph *graph, lun_value old, const lun_table *fresh, int depth) {
  if (old.type != LUN_TABLE || old.table->is_shared || old.table->read_only || depth == LUN_MAX_TABLE_DEPTH)
    return false;
  if (old.table->length != fresh->length || count_fields(old.table) != count_fields(fresh)) return false;
  if (!have_like_guards(old.table->guard, fresh->guard)) return false;
  for (size_t i = 0; i < (size_t)fresh->length + fresh->fields.count; i++) {
    const lun_field *field = i < fresh->length ? NULL : &fresh->fields.items[i - fresh->length];
    lun_value given = field ? field->slot.value : fresh->list.items[i].value;
    lun_value kept = field ? lun_table_peek(graph, old.table, field->key) : old.table->list.items[i].value;
    bool is_same =
        is_fresh(given) ? may_stand_for(graph, kept, given.table, depth + 1) : lun_equal(kept, given);
    if (!is_same) return false;
  }
  return true;
}

// What to store where `old` is. `value` has no reference but its holder's.
static lun_value old_if_equal(lun_graph *graph, lun_value old, lun_value value) {
  return is_fresh(value) && may_stand_for(graph, old, value.table, 0) ? old : value;
}

static bool store(lun_graph *graph, lun_table *table, lun_value key, lun_value value, lun_writer writer,
                  lun_error *error) {
  if (value.type != LUN_TABLE) return lun_table_set(graph, table, key, value, error);
  lun_value old = lun_table_peek(graph, table, key);
  value = old_if_equal(graph, old, value);
  if (!lun_equal(old, value) && !lun_table_set(graph, table, key, value, error)) return false;
  if (table->policy_tag) graph->write_policy->adopt(graph, table, key, value.table, !writer.name);
  return true;
}

bool lun_table_write(lun_graph *graph, lun_table *table, lun_value key, lun_value value, lun_writer writer,
                     lun_error *error) {
  lun_guard *guard = table->guard;
  if (!begin_write(graph, table, key, writer, error)) return false;
  if (!guard) return store(graph, table, key, value, writer, error);
  if (guard->is_list && !stays_a_list(table, key, value, error)) return false;
  bool is_removal = guard->is_list && value.type == LUN_NIL;
  if (!is_removal && !guard->class->admit(graph, guard, key, value, writer.is_typing, &value, error))
    return writer.is_typing; // while the player types, a refused value is ignored, not an error
  bool ok = store(graph, table, key, value, writer, error);
  if (ok) guard->class->written(graph, guard);
  lun_release(graph, value);
  return ok;
}

static void release_all(lun_graph *graph, values *list) {
  for (uint32_t i = 0; i < list->count; i++) lun_release(graph, list->items[i]);
  LUN_ARRAY_FREE(&graph->env->heap, *list);
}

static bool admit_all(lun_graph *graph, lun_guard *guard, uint32_t at, const lun_value *given, uint32_t count,
                      values *admitted, lun_error *error) {
  if (!LUN_RESERVE(&graph->env->heap, *admitted, count)) return lun_out_of_memory(error);
  for (; admitted->count < count; admitted->count++)
    if (!guard->class->admit(graph, guard, lun_integer((int64_t)at + admitted->count + 1),
                             given[admitted->count], false, &admitted->items[admitted->count], error))
      return false;
  return true;
}

static bool replace_range(lun_graph *graph, lun_table *table, uint32_t at, uint32_t removed,
                          const lun_value *given, uint32_t count, lun_writer writer, lun_error *error) {
  if (!lun_table_replace_range(graph, table, at, removed, given, count, error)) return false;
  for (uint32_t i = 0; !removed && i < count; i++) lun_note_shared(given[i]);
  for (uint32_t i = 0; table->policy_tag && i < count; i++)
    if (given[i].type == LUN_TABLE)
      graph->write_policy->adopt(graph, table, lun_integer((int64_t)at + i + 1), given[i].table,
                                 !writer.name);
  return true;
}

bool lun_table_splice(lun_graph *graph, lun_table *table, uint32_t at, uint32_t removed,
                      const lun_value *given, uint32_t count, lun_writer writer, lun_error *error) {
  lun_guard *guard = table->guard;
  if (!begin_write(graph, table, LUN_NIL_VALUE, writer, error)) return false;
  if (!guard) return replace_range(graph, table, at, removed, given, count, writer, error);
  if (!guard->is_list) {
    lun_error_set(error, "it is a model, not a list");
    return blame(guard, error);
  }
  if (!has_room(guard, (uint64_t)table->length - removed + count, error)) return false;
  values admitted = {0};
  bool ok = admit_all(graph, guard, at, given, count, &admitted, error);
  for (uint32_t i = 0; ok && i < count && i < removed; i++)
    lun_assign(graph, &admitted.items[i],
               old_if_equal(graph, table->list.items[at + i].value, admitted.items[i]));
  if (ok) ok = replace_range(graph, table, at, removed, admitted.items, count, writer, error);
  release_all(graph, &admitted);
  return ok;
}

static bool may_take_fields(lun_graph *graph, lun_table *table, const lun_table *contents, lun_error *error) {
  for (uint32_t i = 0; i < contents->fields.count; i++) {
    const lun_field *field = &contents->fields.items[i];
    if (table->guard && field->slot.value.type != LUN_NIL) {
      lun_error_set(error, "expected a list, got a table with named keys");
      return blame(table->guard, error);
    }
    if (!lun_table_may_hold(graph, table, field->slot.value, error)) return false;
  }
  return true;
}

// The members of an observable are shared, and those of a copy need only be equal.
static lun_value member_to_assign(lun_graph *graph, lun_table *contents, lun_value old, lun_value member) {
  return is_fresh(lun_wrap(LUN_TABLE, contents)) ? old_if_equal(graph, old, member) : member;
}

static bool take_fields(lun_graph *graph, lun_table *table, lun_table *contents, lun_error *error) {
  bool ok = true;
  for (uint32_t i = 0; i < table->fields.count; i++) {
    lun_value key = table->fields.items[i].key;
    if (lun_table_get(graph, contents, key).type == LUN_NIL)
      lun_table_set(graph, table, key, LUN_NIL_VALUE, NULL);
  }
  for (uint32_t i = 0; ok && i < contents->fields.count; i++) {
    lun_field field = contents->fields.items[i];
    lun_value old = lun_table_peek(graph, table, field.key);
    lun_value value = member_to_assign(graph, contents, old, field.slot.value);
    if (value.type != LUN_NIL && !lun_equal(old, value))
      ok = lun_table_set(graph, table, field.key, value, error);
  }
  return ok;
}

static bool assign_plainly(lun_graph *graph, lun_table *table, lun_table *contents, lun_writer writer,
                           lun_error *error) {
  values items = {0};
  if (!LUN_RESERVE(&graph->env->heap, items, contents->length)) return lun_out_of_memory(error);
  for (uint32_t i = 0; i < contents->length; i++) {
    lun_value item = contents->list.items[i].value;
    if (is_fresh(item) && i < table->length)
      item = member_to_assign(graph, contents, table->list.items[i].value, item);
    items.items[i] = lun_retain(item);
  }
  items.count = contents->length;
  bool ok = may_take_fields(graph, table, contents, error);
  if (ok) ok = lun_table_splice(graph, table, 0, table->length, items.items, items.count, writer, error);
  if (ok) ok = take_fields(graph, table, contents, error);
  release_all(graph, &items);
  return ok;
}

static bool assign(lun_graph *graph, lun_table *table, lun_table *contents, lun_writer writer,
                   lun_error *error) {
  lun_guard *guard = table->guard;
  if (!begin_write(graph, table, LUN_NIL_VALUE, writer, error)) return false;
  // A guard fills the tables inside this one in place too.
  if (guard && !lun_journals_record_tree(graph, table)) return lun_out_of_memory(error);
  if (guard && !guard->is_list) return guard->class->assign(graph, guard, contents, error);
  return assign_plainly(graph, table, contents, writer, error);
}

bool lun_table_assign(lun_graph *graph, lun_table *table, lun_table *contents, lun_writer writer,
                      lun_error *error) {
  lun_context outer = lun_enter(graph, graph->context.scope);
  bool ok = assign(graph, table, contents, writer, error);
  if (ok && table->policy_tag) graph->write_policy->adopt_all(graph, table, !writer.name);
  lun_leave(graph, outer);
  return ok;
}
