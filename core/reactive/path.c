#include "reactive/path.h"

#include "reactive/cell.h"
#include "reactive/history.h"
#include "reactive/path_key.h"

enum { MAX_UNWRAP_DEPTH = 100 };

static size_t path_size(size_t count) { return sizeof(lun_path) + count * sizeof(lun_value); }

static lun_value key_of(lun_graph *graph, const char *text, size_t size) {
  int64_t index = 0;
  size_t digits = 0;
  for (; digits < size && digits < 18 && text[digits] >= '0' && text[digits] <= '9'; digits++)
    index = index * 10 + (text[digits] - '0');
  return digits == size && (size == 1 || text[0] != '0')
             ? lun_integer(index)
             : lun_wrap(LUN_STRING, lun_intern(graph->env, text, size));
}

lun_path *lun_path_parse(lun_graph *graph, const char *text, lun_error *error) {
  size_t count = *text != '\0';
  for (const char *at = text; *at; at++) count += *at == '.';
  if (count > LUN_MAX_TABLE_DEPTH) {
    lun_error_set(error, "the path has more than %d parts", LUN_MAX_TABLE_DEPTH);
    return NULL;
  }
  lun_path *path = lun_allocate(&graph->env->heap, path_size(count));
  if (!path) {
    lun_out_of_memory(error);
    return NULL;
  }
  *path = (lun_path){.refs = 1, .count = (uint32_t)count};
  const char *at = text;
  for (size_t i = 0; i < count; i++) {
    size_t size = 0;
    while (at[size] && at[size] != '.') size++;
    if (size) path->keys[i] = key_of(graph, at, size);
    if (path->keys[i].type == LUN_NIL) {
      if (size)
        lun_out_of_memory(error);
      else
        lun_error_set(error, "the path \"%.100s\" has an empty part", text);
      lun_path_release(graph, path);
      return NULL;
    }
    at += size + 1;
  }
  return path;
}

void lun_path_release(lun_graph *graph, lun_path *path) {
  if (!path || --path->refs) return;
  for (uint32_t i = 0; i < path->count; i++) lun_release(graph, path->keys[i]);
  lun_free(&graph->env->heap, path, path_size(path->count));
}

static bool enter_wrapper(lun_graph *graph, lun_error *error) {
  return ++graph->unwrap_depth <= MAX_UNWRAP_DEPTH ||
         LUN_FAIL(error, "cycle: states and bound paths hold each other more than %d deep", MAX_UNWRAP_DEPTH);
}

bool lun_unwrap(lun_graph *graph, lun_value *value, lun_error *error) {
  uint32_t outer = graph->unwrap_depth;
  bool ok = true;
  while (value->type == LUN_CELL) {
    lun_value inner;
    ok = enter_wrapper(graph, error) && lun_cell_get(graph, value->cell, &inner, error);
    lun_assign(graph, value, ok ? inner : LUN_NIL_VALUE);
  }
  graph->unwrap_depth = outer;
  return ok;
}

bool lun_evaluate(lun_graph *graph, lun_value option, lun_value *value, lun_error *error) {
  if (!lun_is_callable(option))
    *value = lun_retain(option);
  else if (!lun_try_call(graph, option, NULL, 0, value, error))
    return false;
  return lun_unwrap(graph, value, error);
}

static bool is_foreign(const lun_object *object, const lun_string *accessor) {
  return accessor && object->mod != accessor;
}

bool lun_member(lun_graph *graph, lun_value container, lun_value key, const lun_string *accessor,
                lun_value *member, lun_error *error) {
  *member = LUN_NIL_VALUE;
  if (container.type == LUN_TABLE) {
    if (!lun_table_refresh(graph, container.table, error)) return false;
    *member = lun_retain(lun_table_get(graph, container.table, key));
  }
  return container.type != LUN_OBJECT || !container.object->is_table ||
         (!container.object->is_plain_table && is_foreign(container.object, accessor)) ||
         container.object->class->get(container.object, key, member, error);
}

bool lun_measure_list(lun_graph *graph, lun_value source, const lun_string *accessor, uint32_t *length,
                      lun_error *error) {
  if (!lun_is_truthy(source)) return true;
  if (source.type == LUN_OBJECT && source.object->is_table &&
      (source.object->is_plain_table || !is_foreign(source.object, accessor)))
    return source.object->class->length(source.object, length, error);
  if (source.type != LUN_TABLE) return lun_expected("a list", source, error);
  if (!lun_table_refresh(graph, source.table, error)) return false;
  *length = lun_table_track_list(graph, source.table);
  return *length || !lun_table_has_names(source.table) ||
         LUN_FAIL(error, "expected a list, got a table with named keys");
}

// For a number that is no key of the container: the member whose key is its digits.
static bool member_by_id(lun_graph *graph, lun_value container, lun_value id, const lun_string *accessor,
                         lun_value *member, lun_error *error) {
  lun_value text = lun_key_as_text(graph, id);
  if (text.type == LUN_NIL) return lun_out_of_memory(error);
  bool ok = lun_member(graph, container, text, accessor, member, error);
  lun_release(graph, text);
  return ok;
}

bool lun_follow(lun_graph *graph, lun_value root, const lun_value *keys, uint32_t count,
                const lun_string *accessor, lun_value *result, lun_error *error) {
  *result = lun_retain(root);
  for (uint32_t i = 0;; i++) {
    if (result->type == LUN_CELL && !lun_unwrap(graph, result, error)) return false;
    if (i == count) return true;
    lun_value container = *result;
    bool ok = lun_member(graph, container, keys[i], accessor, result, error);
    if (result->type == LUN_NIL && keys[i].type == LUN_INTEGER && ok)
      ok = member_by_id(graph, container, keys[i], accessor, result, error);
    lun_release(graph, container);
    if (!ok) return false;
  }
}

static bool write_member(lun_graph *graph, lun_value container, lun_value key, lun_value value,
                         lun_writer writer, lun_error *error) {
  lun_value old;
  if (!lun_member(graph, container, key, writer.name, &old, error)) return false;
  bool ok;
  if (old.type == LUN_CELL && value.type != LUN_CELL)
    ok = lun_cell_write(graph, old.cell, value, writer.is_typing, error);
  else if (container.type == LUN_TABLE)
    ok = lun_table_write(graph, container.table, key, value, writer, error);
  else
    ok = container.object->class->set(container.object, key, value, error);
  lun_release(graph, old);
  return ok;
}

static bool write_part(lun_graph *graph, lun_value container, lun_value part, lun_value value,
                       lun_writer writer, lun_error *error) {
  if (!lun_is_container(container)) return lun_expected("a table on the bound path", container, error);
  if (container.type == LUN_OBJECT && is_foreign(container.object, writer.name))
    return LUN_FAIL(error, "another mod's plain table is read-only");
  lun_value key;
  bool ok = lun_key_to_write(graph, container, part, value, &key, error);
  if (ok) ok = write_member(graph, container, key, value, writer, error);
  lun_release(graph, key);
  return ok;
}

bool lun_write_at(lun_graph *graph, lun_value root, const lun_value *keys, uint32_t count, lun_value value,
                  lun_writer writer, lun_error *error) {
  lun_context outer = lun_enter(graph, graph->context.scope);
  lun_value container = LUN_NIL_VALUE;
  assert(count >= 1);
  bool ok = enter_wrapper(graph, error);
  if (ok) ok = lun_follow(graph, root, keys, count - 1, writer.name, &container, error);
  if (ok) ok = write_part(graph, container, keys[count - 1], value, writer, error);
  graph->unwrap_depth--;
  // A script's own table has no readers; the state that holds it has.
  if (ok && container.type == LUN_OBJECT && root.type == LUN_CELL) lun_notify(graph, &root.cell->signal);
  lun_release(graph, container);
  lun_leave(graph, outer);
  return ok;
}
