#include "model/plain.h"

#include "model/model.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

#define FORMAT_KEY "$format"

typedef struct writing {
  lun_graph *graph;
  size_t count; // of the values so far
  lun_error *error;
} writing;

// Errors of writing start with the path to the value, such as ".bag[2]: ".
static json_t *write_value(writing *job, lun_value value, int depth);

static bool is_list(lun_graph *graph, lun_table *table) {
  lun_value key, member;
  int64_t expected = 1;
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &member); expected++)
    if (key.type != LUN_INTEGER || key.integer != expected) return false;
  return true;
}

// Takes over the reference to `member`.
static bool put_member(writing *job, json_t *object, lun_value key, json_t *member) {
  lun_heap *heap = &job->graph->env->heap;
  char digits[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(key, digits, &size);
  lun_bytes name = {0};
  bool is_marked = key.type == LUN_INTEGER || *text == '$';
  bool is_named = (!is_marked || lun_append(heap, &name, "$", 1)) && lun_append(heap, &name, text, size + 1);
  bool ok = is_named && strlen(text) == size && json_object_set(object, name.items, member) == 0;
  json_decref(member);
  LUN_ARRAY_FREE(heap, name);
  return ok || LUN_FAIL(job->error, is_named ? ": a key is not UTF-8 text" : ": out of memory");
}

static bool write_member(writing *job, json_t *parent, lun_value key, lun_value value, int depth) {
  if (key.type != LUN_STRING && key.type != LUN_INTEGER) {
    lun_error_expected("a string or an integer as a key", key, job->error);
    return LUN_FAIL_IN(job->error, ": ");
  }
  json_t *member = write_value(job, value, depth + 1);
  if (!member && key.type == LUN_STRING) return LUN_FAIL_IN(job->error, ".%.60s", key.string->text);
  if (!member) return LUN_FAIL_IN(job->error, "[%.0f]", (double)key.integer);
  if (json_is_object(parent)) return put_member(job, parent, key, member);
  return json_array_append_new(parent, member) == 0 || LUN_FAIL(job->error, ": out of memory");
}

static json_t *write_table(writing *job, lun_table *table, int depth) {
  json_t *json = is_list(job->graph, table) ? json_array() : json_object();
  bool ok = json != NULL;
  if (depth == 0 && json_is_object(json))
    ok = json_object_set_new(json, FORMAT_KEY, json_integer(LUN_SAVE_FORMAT)) == 0;
  if (!ok) lun_error_set(job->error, ": out of memory");
  lun_value key, member;
  for (uint64_t cursor = 0; ok && lun_table_next(job->graph, table, &cursor, &key, &member);)
    ok = write_member(job, json, key, member, depth);
  if (ok) return json;
  json_decref(json);
  return NULL;
}

static json_t *write_value(writing *job, lun_value value, int depth) {
  job->count++;
  if (job->count > LUN_MAX_JSON_VALUES)
    lun_error_set(job->error, ": there are more than %d values", LUN_MAX_JSON_VALUES);
  else if (depth > LUN_MAX_TABLE_DEPTH - 1)
    lun_error_set(job->error, ": nested more than %d deep", LUN_MAX_TABLE_DEPTH - 1);
  else if (lun_shape_of(value))
    lun_error_set(job->error, ": a model would come back as a plain table; give it a save of its own");
  else if (value.type == LUN_TABLE)
    return write_table(job, value.table, depth);
  else
    return lun_json_from_value(job->graph, value, job->error);
  return NULL;
}

lun_string *lun_plain_to_save(lun_graph *graph, lun_table *table, lun_error *error) {
  writing job = {.graph = graph, .error = error};
  json_t *json = write_table(&job, table, 0);
  if (!json) lun_error_prefix(error, "data");
  lun_string *text = json ? lun_json_write(graph->env, json, error) : NULL;
  json_decref(json);
  return text;
}

// The caller releases it. It is nil when out of memory.
static lun_value read_key(lun_env *env, const char *name) {
  if (name[0] == '$' && (name[1] == '-' || (name[1] >= '0' && name[1] <= '9'))) {
    char *end;
    errno = 0;
    int64_t number = strtoll(name + 1, &end, 10);
    if (!*end && errno == 0) return lun_integer(number);
  }
  bool is_doubled = name[0] == '$' && name[1] == '$';
  return lun_wrap(LUN_STRING, lun_intern_text(env, name + is_doubled));
}

static bool read_value(lun_graph *graph, json_t *json, int depth, lun_value *value, lun_error *error);

// Takes over the reference to `key`.
static bool read_member(lun_graph *graph, lun_table *table, lun_value key, json_t *json, int depth,
                        lun_error *error) {
  lun_value member = LUN_NIL_VALUE;
  bool ok = key.type != LUN_NIL || lun_out_of_memory(error);
  if (ok)
    ok =
        read_value(graph, json, depth + 1, &member, error) && lun_table_set(graph, table, key, member, error);
  lun_release(graph, key);
  lun_release(graph, member);
  return ok;
}

// On failure `value` may hold a part of the result.
static bool read_value(lun_graph *graph, json_t *json, int depth, lun_value *value, lun_error *error) {
  if (depth > LUN_MAX_TABLE_DEPTH - 1)
    return LUN_FAIL(error, "nested more than %d deep", LUN_MAX_TABLE_DEPTH - 1);
  if (!json_is_array(json) && !json_is_object(json)) return lun_json_to_value(graph, json, value, error);
  *value = lun_wrap(LUN_TABLE, lun_table_create(graph));
  bool ok = value->type != LUN_NIL || lun_out_of_memory(error);
  for (size_t i = 0; ok && i < json_array_size(json); i++)
    ok = read_member(graph, value->table, lun_integer((int64_t)i + 1), json_array_get(json, i), depth, error);
  for (void *at = json_object_iter(json); ok && at; at = json_object_iter_next(json, at)) {
    lun_value key = read_key(graph->env, json_object_iter_key(at));
    ok = read_member(graph, value->table, key, json_object_iter_value(at), depth, error);
  }
  return ok;
}

// Leaves only the data.
static bool take_header(json_t *json, lun_error *error) {
  const json_t *format = json_object_get(json, FORMAT_KEY);
  if (json_object_get(json, "$type"))
    return LUN_FAIL(error, "it is the save of a model, which must restore it");
  if (format && json_integer_value(format) != LUN_SAVE_FORMAT)
    return LUN_FAIL(error, "its format is not %d, which is all that this version reads", LUN_SAVE_FORMAT);
  json_object_del(json, FORMAT_KEY);
  return true;
}

bool lun_plain_from_save(lun_graph *graph, const char *name, const lun_string *text, lun_value *table,
                         lun_error *error) {
  *table = LUN_NIL_VALUE;
  json_t *json = lun_json_read(name, text->text, text->size, true, error);
  if (!json) return false;
  bool ok = take_header(json, error) && read_value(graph, json, 0, table, error);
  json_decref(json);
  if (ok) return true;
  lun_assign(graph, table, LUN_NIL_VALUE);
  return LUN_FAIL_IN(error, "%s: ", name);
}
