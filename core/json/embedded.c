// Reads the JSON that is built in. Every game does so as it starts, and jansson would take several times as
// long. spec/c/stock_theme_test.c holds the files to what this can read.
#include "json/json.h"

#include "base/number.h"
#include "reactive/table.h"

#include <string.h>

static bool read_value(lun_graph *graph, const char **at, int levels, lun_value *value, lun_error *error);

// Passes any layout, and then the word if that is what comes next.
static inline bool skip(const char **at, const char *word) {
  while (**at == ' ' || **at == '\n' || **at == '\r' || **at == '\t') (*at)++;
  size_t size = strlen(word);
  if (strncmp(*at, word, size) != 0) return false;
  *at += size;
  return true;
}

// The opening quote has been passed.
static bool read_string(lun_graph *graph, const char **at, lun_value *value, lun_error *error) {
  const char *end = strchr(*at, '"');
  *value = lun_wrap(LUN_STRING, lun_intern(graph->env, *at, (size_t)(end - *at)));
  *at = end + 1;
  return value->type != LUN_NIL || lun_out_of_memory(error);
}

static bool read_number(const char **at, lun_value *value, lun_error *error) {
  const char *start = *at;
  double number;
  if (!lun_scan_number(at, &number)) return LUN_FAIL(error, "expected a value at '%.20s'", start);
  bool has_fraction = memchr(start, '.', (size_t)(*at - start)) != NULL;
  *value = has_fraction ? lun_number(number) : lun_integer((int64_t)number);
  return true;
}

// A member that has no key goes at `position`.
static bool read_member(lun_graph *graph, const char **at, int levels, lun_table *table, int64_t position,
                        lun_error *error) {
  lun_value key = lun_integer(position);
  lun_value member = LUN_NIL_VALUE;
  bool ok = read_value(graph, at, levels, &member, error);
  if (ok && skip(at, ":")) {
    key = member;
    member = LUN_NIL_VALUE;
    ok = read_value(graph, at, levels, &member, error);
  }
  ok = ok && lun_table_set(graph, table, key, member, error);
  lun_release(graph, key);
  lun_release(graph, member);
  return ok;
}

// The opening bracket has been passed.
static bool read_table(lun_graph *graph, const char **at, int levels, lun_value *value, lun_error *error) {
  *value = lun_wrap(LUN_TABLE, lun_table_create(graph));
  if (value->type == LUN_NIL) return lun_out_of_memory(error);
  for (int64_t position = 1; !skip(at, "}") && !skip(at, "]"); position++) {
    if (!read_member(graph, at, levels - 1, value->table, position, error)) return false;
    skip(at, ",");
  }
  return true;
}

// The opening bracket has been passed.
static bool quote_table(lun_graph *graph, const char **at, lun_value *value, lun_error *error) {
  const char *start = *at - 1;
  const char *end = *at;
  for (int depth = 1; depth > 0; end++) {
    if (*end == '"')
      end = strchr(end + 1, '"');
    else if (*end == '{' || *end == '[')
      depth++;
    else if (*end == '}' || *end == ']')
      depth--;
  }
  *value = lun_wrap(LUN_STRING, lun_intern(graph->env, start, (size_t)(end - start)));
  *at = end;
  return value->type != LUN_NIL || lun_out_of_memory(error);
}

// On failure `value` may hold part of the result.
static bool read_value(lun_graph *graph, const char **at, int levels, lun_value *value, lun_error *error) {
  if (skip(at, "\"")) return read_string(graph, at, value, error);
  if (skip(at, "{") || skip(at, "["))
    return levels > 0 ? read_table(graph, at, levels, value, error) : quote_table(graph, at, value, error);
  bool is_true = skip(at, "true");
  if (!is_true && !skip(at, "false")) return read_number(at, value, error);
  *value = lun_boolean(is_true);
  return true;
}

bool lun_json_parse_embedded(lun_graph *graph, const char *text, int levels, lun_value *value,
                             lun_error *error) {
  *value = LUN_NIL_VALUE;
  if (read_value(graph, &text, levels, value, error)) return true;
  lun_assign(graph, value, LUN_NIL_VALUE);
  return false;
}
