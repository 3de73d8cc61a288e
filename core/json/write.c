#include "json/json.h"

#include "reactive/path.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static json_t *convert(lun_graph *graph, lun_value value, int depth, size_t *count, lun_error *error);

static json_t *convert_table(lun_graph *graph, lun_table *table, int depth, size_t *count, lun_error *error) {
  bool is_record = lun_table_has_names(table);
  bool ok = true;
  json_t *json = is_record ? json_object() : json_array();
  lun_value key, member;
  if (!json) {
    lun_error_set(error, ": out of memory");
    return NULL;
  }
  for (uint32_t i = 1; ok && !is_record && i <= table->length; i++)
    ok = json_array_append_new(json, convert(graph, lun_table_get(graph, table, lun_integer(i)), depth + 1,
                                             count, error)) == 0 ||
         LUN_FAIL_IN(error, "[%u]", i);
  for (uint64_t cursor = 0; ok && is_record && lun_table_next(graph, table, &cursor, &key, &member);) {
    char buffer[LUN_NUMBER_TEXT_SIZE];
    size_t size;
    const char *name = lun_value_text(key, buffer, &size);
    lun_error_set(error, ": the key is not UTF-8");
    ok = json_object_set_new(json, name, convert(graph, member, depth + 1, count, error)) == 0 ||
         LUN_FAIL_IN(error, ".%.60s", name);
  }
  if (!ok) json_decref(json);
  return ok ? json : NULL;
}

static json_t *convert(lun_graph *graph, lun_value value, int depth, size_t *count, lun_error *error) {
  json_t *json = NULL;
  if (depth > LUN_MAX_TABLE_DEPTH) {
    lun_error_set(error, ": nested more than %d deep", LUN_MAX_TABLE_DEPTH);
    return NULL;
  }
  // A table that is shared many times over is written each time, so the count is needed beside the depth.
  if (++*count > LUN_MAX_JSON_VALUES) {
    lun_error_set(error, ": there are more than %d values", LUN_MAX_JSON_VALUES);
    return NULL;
  }
  switch (value.type) {
  case LUN_NIL: return json_null();
  case LUN_BOOLEAN: return json_boolean(value.integer);
  case LUN_INTEGER: json = json_integer(value.integer); break;
  case LUN_NUMBER: json = json_real(value.number); break;
  case LUN_STRING:
    json = json_stringn(value.string->text, value.string->size);
    if (!json) lun_error_set(error, ": the text is not UTF-8");
    return json;
  case LUN_TABLE: return convert_table(graph, value.table, depth, count, error);
  default: break;
  }
  if (!json) {
    lun_error_expected("a value that JSON can hold", value, error);
    lun_error_prefix(error, ": ");
  }
  return json;
}

json_t *lun_json_from_value(lun_graph *graph, lun_value value, lun_error *error) {
  return convert(graph, value, 0, &(size_t){0}, error);
}

// The fewest digits that give every number back. The whole document shares them.
static int digits_needed(json_t *json, int digits) {
  for (char text[LUN_NUMBER_TEXT_SIZE]; json_is_real(json) && digits < 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, json_real_value(json));
    if (strtod(text, NULL) == json_real_value(json)) break;
  }
  for (size_t i = 0; i < json_array_size(json); i++) digits = digits_needed(json_array_get(json, i), digits);
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
    digits = digits_needed(json_object_iter_value(at), digits);
  return digits;
}

typedef struct output {
  lun_heap *heap;
  lun_bytes bytes;
  size_t wanted; // as many as `bytes` holds, unless they are too many
  bool has_gap;  // jansson goes on after a key that could not be written
} output;

static int append(const char *data, size_t size, void *user) {
  output *out = user;
  if (out->bytes.count + size > LUN_MAX_STRING_SIZE) {
    out->wanted += size;
    out->has_gap = true;
    return -1;
  }
  if (!lun_append(out->heap, &out->bytes, data, size)) {
    out->has_gap = true;
    return -1;
  }
  out->wanted = out->bytes.count;
  return 0;
}

lun_string *lun_json_write(lun_env *env, json_t *json, lun_error *error) {
  output out = {.heap = &env->heap};
  size_t flags = JSON_INDENT(2) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits_needed(json, 15));
  lun_string *text = NULL;
  bool is_whole = json_dump_callback(json, append, &out, flags) == 0 && !out.has_gap;
  if (lun_json_fits(out.bytes.items, out.wanted, error)) {
    if (is_whole) text = lun_intern(env, out.bytes.items, out.bytes.count);
    if (!text) lun_out_of_memory(error);
  }
  LUN_ARRAY_FREE(&env->heap, out.bytes);
  return text;
}

bool lun_json_print(lun_graph *graph, lun_value value, lun_string **text, lun_error *error) {
  json_t *json = lun_json_from_value(graph, value, error);
  *text = NULL;
  if (!json) return LUN_FAIL_IN(error, "the value");
  *text = lun_json_write(graph->env, json, error);
  json_decref(json);
  return *text != NULL;
}
