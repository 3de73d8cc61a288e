#include "host/values.h"

#include "reactive/history.h"
#include "reactive/path.h"
#include "json/json.h"

// A table that is shared many times over is exported each time.
enum { MOST_EXPORTED_ITEMS = 1 << 20 };

typedef struct lun_export_block {
  struct lun_export_block *next;
  size_t size;
  lun_data items[];
} block;

static bool import(lun_graph *graph, lun_data data, int depth, lun_value *value, lun_error *error);

static bool import_items(lun_graph *graph, lun_data data, int depth, lun_table *table, lun_error *error) {
  if (depth == LUN_MAX_TABLE_DEPTH)
    return LUN_FAIL(error, "tables are nested more than %d deep", LUN_MAX_TABLE_DEPTH);
  if (data.count && !data.items) return LUN_FAIL(error, "a list or a record has a count but no items");
  for (size_t i = 0; i < data.count; i++) {
    const char *name = data.items[i].key;
    if (data.type == LUN_DATA_RECORD && !name)
      return LUN_FAIL(error, "field %zu of a record has no key", i + 1);
    lun_value member;
    lun_value key = data.type == LUN_DATA_LIST ? lun_integer((int64_t)i + 1)
                                               : lun_wrap(LUN_STRING, lun_intern_text(graph->env, name));
    bool ok = import(graph, data.items[i], depth + 1, &member, error) &&
              (key.type != LUN_NIL || lun_out_of_memory(error)) &&
              lun_table_set(graph, table, key, member, error);
    lun_release(graph, key);
    lun_release(graph, member);
    if (!ok) return false;
  }
  return true;
}

static bool import(lun_graph *graph, lun_data data, int depth, lun_value *value, lun_error *error) {
  *value = LUN_NIL_VALUE;
  switch (data.type) {
  case LUN_DATA_NIL: return true;
  case LUN_DATA_BOOLEAN: *value = lun_boolean(data.integer != 0); return true;
  case LUN_DATA_INTEGER: *value = lun_integer(data.integer); return true;
  case LUN_DATA_NUMBER: *value = lun_number(data.number); return true;
  case LUN_DATA_JSON:
    return !data.text || lun_json_parse_strictly(graph, "JSON", data.text, strlen(data.text), value, error);
  case LUN_DATA_TEXT:
    if (!data.text) return true;
    if (strlen(data.text) > LUN_MAX_STRING_SIZE)
      return LUN_FAIL(error, "the text is longer than %d MB", LUN_MAX_STRING_SIZE >> 20);
    *value = lun_wrap(LUN_STRING, lun_intern_text(graph->env, data.text));
    return value->type == LUN_STRING || lun_out_of_memory(error);
  case LUN_DATA_LIST:
  case LUN_DATA_RECORD:
    *value = lun_wrap(LUN_TABLE, lun_table_create(graph));
    return value->type == LUN_TABLE ? import_items(graph, data, depth, value->table, error)
                                    : lun_out_of_memory(error);
  }
  return LUN_FAIL(error, "%d is no lun_data_type", (int)data.type);
}

bool lun_data_import(lun_graph *graph, lun_data data, lun_value *value, lun_error *error) {
  if (import(graph, data, 0, value, error)) return true;
  lun_assign(graph, value, LUN_NIL_VALUE);
  return false;
}

static lun_data *allocate_items(lun_graph *graph, lun_export_memory *memory, size_t count, lun_error *error) {
  memory->item_count += count + 1;
  if (memory->item_count > MOST_EXPORTED_ITEMS) {
    lun_error_set(error, "the data holds more than %d values", MOST_EXPORTED_ITEMS);
    return NULL;
  }
  size_t size = sizeof(block) + count * sizeof(lun_data);
  block *added = lun_allocate(&graph->env->heap, size);
  if (!added) {
    lun_out_of_memory(error);
    return NULL;
  }
  *added = (block){.next = memory->blocks, .size = size};
  memory->blocks = added;
  return added->items;
}

static bool hold_text(lun_graph *graph, lun_export_memory *memory, lun_value value, const char **text,
                      lun_error *error) {
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *bytes = lun_value_text(value, buffer, &size);
  if (!LUN_RESERVE(&graph->env->heap, memory->texts, memory->texts.count + 1))
    return lun_out_of_memory(error);
  lun_string *string =
      value.type == LUN_STRING ? lun_string_retain(value.string) : lun_intern(graph->env, bytes, size);
  if (!string) return lun_out_of_memory(error);
  memory->texts.items[memory->texts.count++] = string;
  *text = string->text;
  return true;
}

static bool export(lun_graph *graph, lun_export_memory *memory, lun_value value, int depth, lun_data *data,
                   lun_error *error);

static bool export_table(lun_graph *graph, lun_export_memory *memory, lun_table *table, int depth,
                         lun_data *data, lun_error *error) {
  if (depth == LUN_MAX_TABLE_DEPTH)
    return LUN_FAIL(error, "tables are nested more than %d deep", LUN_MAX_TABLE_DEPTH);
  size_t room = (size_t)table->length + table->fields.count;
  lun_data *items = allocate_items(graph, memory, room, error);
  if (!items) return false;
  *data = lun_data_list(items, 0);
  lun_value key, member;
  // A computed value in the table may change it under this loop.
  bool is_record = lun_table_has_names(table);
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &member) && data->count < room;) {
    const char *name = NULL;
    if (is_record && !hold_text(graph, memory, key, &name, error)) return false;
    // A hole in a list is a nil.
    if (!is_record && key.type == LUN_INTEGER && key.integer >= 1 && (uint64_t)key.integer <= room)
      data->count = (size_t)key.integer - 1;
    if (!export(graph, memory, member, depth + 1, &items[data->count], error)) return false;
    items[data->count++].key = name;
  }
  if (is_record && data->count) data->type = LUN_DATA_RECORD;
  return true;
}

static bool export(lun_graph *graph, lun_export_memory *memory, lun_value value, int depth, lun_data *data,
                   lun_error *error) {
  lun_retain(value);
  bool ok = lun_unwrap(graph, &value, error);
  if (ok && value.type == LUN_OBJECT && value.object->is_plain_table && !value.object->is_gone) {
    lun_value object = value;
    ok = object.object->class->snapshot(object.object, &value, error);
    lun_release(graph, object);
  }
  switch (value.type) {
  case LUN_BOOLEAN: *data = lun_data_boolean(value.integer); break;
  case LUN_INTEGER: *data = lun_data_integer(value.integer); break;
  case LUN_NUMBER: *data = lun_data_number(value.number); break;
  case LUN_STRING: *data = lun_data_text(""); break;
  default: *data = lun_data_nil(); break;
  }
  if (ok && value.type == LUN_STRING) ok = hold_text(graph, memory, value, &data->text, error);
  if (ok && value.type == LUN_TABLE) ok = lun_table_refresh(graph, value.table, error);
  if (ok && value.type == LUN_TABLE) ok = export_table(graph, memory, value.table, depth, data, error);
  lun_release(graph, value);
  return ok;
}

bool lun_data_export(lun_graph *graph, lun_export_memory *memory, lun_value value, lun_data *data,
                     lun_error *error) {
  return export(graph, memory, value, 0, data, error);
}

bool lun_data_export_all(lun_graph *graph, lun_export_memory *memory, const lun_value *values, int count,
                         lun_data *list, lun_error *error) {
  lun_data *items = allocate_items(graph, memory, (size_t)count, error);
  *list = lun_data_list(items, (size_t)count);
  for (int i = 0; items && i < count; i++)
    if (!export(graph, memory, values[i], 0, &items[i], error)) return false;
  return items != NULL;
}

void lun_export_memory_free(lun_graph *graph, lun_export_memory *memory) {
  while (memory->blocks) {
    block *first = memory->blocks;
    memory->blocks = first->next;
    lun_free(&graph->env->heap, first, first->size);
  }
  while (memory->texts.count) lun_string_release(graph->env, memory->texts.items[--memory->texts.count]);
  LUN_ARRAY_FREE(&graph->env->heap, memory->texts);
  memory->item_count = 0;
}
