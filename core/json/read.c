#include "json/json.h"

#include "base/package.h"
#include "json/mistakes.h"
#include "json/place.h"

#include <jansson.h>
#include <stdio.h>

static bool convert(lun_graph *graph, json_t *json, int depth, lun_value *value, lun_error *error);

static bool add_member(lun_graph *graph, lun_table *table, lun_value key, json_t *json, int depth,
                       lun_error *error) {
  lun_value member = LUN_NIL_VALUE;
  bool ok = key.type == LUN_NIL ? lun_out_of_memory(error)
                                : convert(graph, json, depth + 1, &member, error) &&
                                      lun_table_set(graph, table, key, member, error);
  lun_release(graph, key);
  lun_release(graph, member);
  return ok;
}

// On failure `value` may hold part of the result.
static bool convert(lun_graph *graph, json_t *json, int depth, lun_value *value, lun_error *error) {
  if (depth > LUN_MAX_TABLE_DEPTH) return LUN_FAIL(error, "nested more than %d deep", LUN_MAX_TABLE_DEPTH);
  switch (json_typeof(json)) {
  case JSON_NULL: *value = LUN_NIL_VALUE; return true;
  case JSON_TRUE:
  case JSON_FALSE: *value = lun_boolean(json_is_true(json)); return true;
  case JSON_INTEGER: *value = lun_integer(json_integer_value(json)); return true;
  case JSON_REAL: *value = lun_number(json_real_value(json)); return true;
  case JSON_STRING:
    *value = lun_wrap(LUN_STRING, lun_intern(graph->env, json_string_value(json), json_string_length(json)));
    break;
  default: *value = lun_wrap(LUN_TABLE, lun_table_create(graph)); break;
  }
  if (value->type == LUN_NIL) return lun_out_of_memory(error);
  for (size_t i = 0; i < json_array_size(json); i++)
    if (!add_member(graph, value->table, lun_integer((int64_t)i + 1), json_array_get(json, i), depth, error))
      return false;
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
    lun_value key = lun_wrap(LUN_STRING, lun_intern_text(graph->env, json_object_iter_key(at)));
    if (!add_member(graph, value->table, key, json_object_iter_value(at), depth, error)) return false;
  }
  return true;
}

bool lun_json_to_value(lun_graph *graph, json_t *json, lun_value *value, lun_error *error) {
  *value = LUN_NIL_VALUE;
  if (convert(graph, json, 0, value, error)) return true;
  lun_assign(graph, value, LUN_NIL_VALUE);
  return false;
}

bool lun_json_fits(const char *text, size_t size, lun_error *error) {
  if (size > LUN_MAX_STRING_SIZE)
    return LUN_FAIL(error, "the JSON is larger than %d MB", LUN_MAX_STRING_SIZE >> 20);
  if (size <= LUN_MAX_JSON_VALUES) return true;
  size_t count = 1;
  char last = 0;
  for (const char *at = text, *end = text + size; at < end; at++) {
    if ((unsigned char)*at <= ' ') continue;
    count += *at == ',' || (last == '[' && *at != ']') || (last == '{' && *at != '}');
    last = *at;
    if (last == '"') at = lun_json_string_end(at, end);
  }
  return count <= LUN_MAX_JSON_VALUES ||
         LUN_FAIL(error, "the JSON holds more than %d values", LUN_MAX_JSON_VALUES);
}

// Where jansson's own words do not name the cause.
static void reword(json_error_t *problem, const char *text, size_t size) {
  enum json_error_code code = json_error_code(problem);
  size_t used = strlen(problem->text);
  size_t position = (size_t)problem->position;
  bool is_misspelt = code == json_error_invalid_syntax || code == json_error_end_of_input_expected;
  const char *mistake =
      is_misspelt && position <= size ? lun_json_explain_mistake(text, size, position, problem->text) : NULL;
  if (code == json_error_invalid_utf8 || memchr(text, 0, size < 4 ? size : 4))
    snprintf(problem->text, sizeof problem->text, LUN_NOT_UTF8);
  else if (code == json_error_stack_overflow)
    snprintf(problem->text, sizeof problem->text, "nested more than %d deep", LUN_MAX_TABLE_DEPTH);
  else if (code == json_error_null_character)
    snprintf(problem->text, sizeof problem->text, "a string may not hold \\u0000");
  else if (!used)
    snprintf(problem->text, sizeof problem->text, "out of memory");
  else if (mistake)
    snprintf(problem->text + used, sizeof problem->text - used, "; %s", mistake);
}

json_t *lun_json_read(const char *name, const char *text, size_t size, bool is_strict, lun_error *error) {
  if (!lun_json_fits(text, size, error)) {
    lun_error_prefix(error, "%s: ", name);
    return NULL;
  }
  size_t mark = lun_bom_size(text, size);
  json_error_t problem = {0}; // jansson says nothing when it runs out of memory
  json_t *json =
      json_loadb(text + mark, size - mark, is_strict ? JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL : 0, &problem);
  if (json) return json;
  reword(&problem, text + mark, size - mark);
  lun_error_set(error, "%s:%d:%d: %s", name, problem.line, problem.column > 0 ? problem.column : 1,
                problem.text);
  return NULL;
}

static bool parse(lun_graph *graph, const char *name, json_t *json, lun_value *value, lun_error *error) {
  *value = LUN_NIL_VALUE;
  bool ok = json && (lun_json_to_value(graph, json, value, error) || LUN_FAIL_IN(error, "%s: ", name));
  json_decref(json);
  return ok;
}

// TexturePacker has written files that repeat a key.
bool lun_json_parse(lun_graph *graph, const char *name, const char *text, size_t size, lun_value *value,
                    lun_error *error) {
  return parse(graph, name, lun_json_read(name, text, size, false, error), value, error);
}

// With no key repeated, the tables are in the order of their brackets. Returns what follows the last of them.
static const char *note_origins(lun_graph *graph, lun_value parent, const char *text, const char *at,
                                const char *end) {
  if (parent.type != LUN_TABLE) return at;
  at = lun_json_next_opening(at, end);
  parent.table->origin = (uint32_t)(at - text);
  lun_value key, member;
  for (uint64_t cursor = 0; lun_table_next(graph, parent.table, &cursor, &key, &member);)
    at = note_origins(graph, member, text, at, end);
  return at;
}

bool lun_json_parse_strictly(lun_graph *graph, const char *name, const char *text, size_t size,
                             lun_value *value, lun_error *error) {
  if (!parse(graph, name, lun_json_read(name, text, size, true, error), value, error)) return false;
  lun_context outer = lun_enter(graph, graph->context.scope);
  note_origins(graph, *value, text, text, text + size);
  lun_leave(graph, outer);
  lun_json_clear_blame(graph);
  return true;
}

void lun_json_drop_comments(lun_graph *graph, lun_value document) {
  if (document.type != LUN_TABLE) return;
  lun_context outer = lun_enter(graph, graph->context.scope);
  lun_value key, member;
  lun_value comment = LUN_NIL_VALUE;
  for (uint64_t cursor = 0; lun_table_next(graph, document.table, &cursor, &key, &member);) {
    if (lun_is_word(key, "_comment")) comment = key;
    lun_json_drop_comments(graph, member);
  }
  if (comment.type != LUN_NIL) lun_table_drop_field(graph, document.table, comment);
  lun_leave(graph, outer);
}
