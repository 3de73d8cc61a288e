#include "template/bind.h"

#include "base/suggest.h"

#include <stdio.h>

enum { TARGET, SOURCE, STORE_PATH, CONVERT, FORMAT, MESSAGE, KEY_COUNT };
static const char *const key_names[] = {"target", "source", "bind", "convert", "format", "tr", NULL};

bool lun_is_inline_bind(lun_value value) {
  if (value.type != LUN_TABLE || !value.table->is_literal || value.table->length ||
      !value.table->fields.count)
    return false;
  for (uint32_t i = 0; i < value.table->fields.count; i++) {
    lun_value key = value.table->fields.items[i].key;
    if (key.type != LUN_STRING || lun_choose(key.string->text, key_names + SOURCE, "key", NULL) < 0)
      return false;
  }
  return true;
}

static bool parse_format(lun_graph *graph, const char *text, lun_bind *bind, lun_error *error) {
  for (;;) {
    const char *open = strstr(text, "{{");
    const char *close = open ? strstr(open, "}}") : NULL;
    if (open && !close) return LUN_FAIL(error, "format: a {{ is not closed");
    lun_format_part part = {lun_intern(graph->env, text, open ? (size_t)(open - text) : strlen(text)), NULL};
    if (!part.text || !LUN_PUSH(&graph->env->heap, bind->format, part)) {
      lun_string_release(graph->env, part.text);
      return lun_out_of_memory(error);
    }
    if (!open) return true;
    for (open += 2; *open == ' ';) open++;
    size_t length = strcspn(open, " }");
    if (open + length + strspn(open + length, " ") != close)
      return LUN_FAIL(error, "format: expected only a path between {{ and }}");
    lun_string *name = lun_intern(graph->env, open, length);
    if (!name) lun_out_of_memory(error);
    lun_path *path = name ? lun_path_parse(graph, name->text, error) : NULL;
    lun_string_release(graph->env, name);
    if (!path) return LUN_FAIL_IN(error, "format: ");
    bind->format.items[bind->format.count - 1].path = path;
    text = close + 2;
  }
}

static bool parse_target(lun_graph *graph, lun_value target, lun_bind *bind, lun_error *error) {
  if (target.type != LUN_STRING) return lun_expected("a target such as \"label.text\"", target, error);
  const char *text = target.string->text;
  const char *dot = strrchr(text, '.');
  if (dot) bind->view_name = lun_intern(graph->env, text, (size_t)(dot - text));
  bind->key = lun_intern_text(graph->env, dot ? dot + 1 : text);
  return (bind->key && (!dot || bind->view_name)) || lun_out_of_memory(error);
}

// The start of the step that ends at `end`, in a dotted name.
static size_t step_start(const char *text, size_t end) {
  while (end && text[end - 1] != '.') end--;
  return end;
}

// The compound property that the view's name ends with, but for a position; or LUN_PROPERTY_COUNT.
static lun_property find_compound(const lun_bind *bind, size_t *start) {
  if (!bind->view_name) return LUN_PROPERTY_COUNT;
  const char *text = bind->view_name->text;
  size_t end = bind->view_name->size;
  *start = step_start(text, end);
  if (*start && text[*start] >= '0' && text[*start] <= '9') {
    end = *start - 1;
    *start = step_start(text, end);
  }
  lun_property property = lun_property_named(text + *start, end - *start);
  return property != LUN_PROPERTY_COUNT && lun_is_compound(property) ? property : LUN_PROPERTY_COUNT;
}

bool lun_bind_names_compound(const lun_bind *bind) {
  size_t start;
  return find_compound(bind, &start) != LUN_PROPERTY_COUNT;
}

bool lun_bind_aim_at_component(lun_graph *graph, lun_bind *bind, lun_error *error) {
  size_t start = 0;
  lun_property property = find_compound(bind, &start);
  assert(property != LUN_PROPERTY_COUNT);
  char path[128];
  snprintf(path, sizeof path, "%.60s.%.60s", bind->view_name->text + start, bind->key->text);
  const char *part = path + strlen(lun_properties[property].name) + 1;
  if (!lun_component_parse(property, part, &bind->component, error)) return false;
  lun_string *whole_name = bind->view_name;
  bind->view_name = start ? lun_intern(graph->env, whole_name->text, start - 1) : NULL;
  lun_string_release(graph->env, whole_name);
  lun_string_release(graph->env, bind->key);
  bind->key = lun_intern_text(graph->env, path);
  bind->aim = LUN_AT_COMPONENT;
  bind->property = property;
  return (bind->key && (!start || bind->view_name)) || lun_out_of_memory(error);
}

static bool read_keys(lun_graph *graph, lun_value description, lun_value *values, lun_error *error) {
  if (description.type != LUN_TABLE) return lun_expected("{ source =, target = }", description, error);
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, description.table, &cursor, &key, &value);) {
    if (key.type != LUN_STRING)
      return LUN_FAIL(error, "expected { source =, target = }, got values by position");
    int index = lun_choose(key.string->text, key_names, "key", error);
    if (index < 0) return false;
    bool fits =
        index == CONVERT ? lun_is_callable(value) || value.type == LUN_TABLE : value.type == LUN_STRING;
    if (!fits)
      return lun_expected(index == CONVERT ? "a function or a table" : "a string", value, error) ||
             LUN_FAIL_IN(error, "%s: ", key_names[index]);
    values[index] = value;
  }
  if (values[CONVERT].type != LUN_NIL && values[MESSAGE].type != LUN_NIL)
    return LUN_FAIL(error, "give `convert` or `tr`, not both");
  return values[SOURCE].type == LUN_NIL || values[STORE_PATH].type == LUN_NIL ||
         LUN_FAIL(error, "give `source` (in the item) or `bind` (in ui.data), not both");
}

bool lun_bind_parse(lun_graph *graph, lun_table *store, lun_value description, bool has_target,
                    lun_bind *bind, lun_error *error) {
  lun_value values[KEY_COUNT] = {0};
  *bind = (lun_bind){.property = LUN_PROPERTY_COUNT};
  bind->hook = lun_is_callable(description) && !has_target ? lun_retain(description) : LUN_NIL_VALUE;
  if (bind->hook.type == LUN_NIL && !read_keys(graph, description, values, error)) return false;
  bind->root = values[STORE_PATH].type == LUN_STRING ? store : NULL;
  lun_value source = values[bind->root ? STORE_PATH : SOURCE];
  bind->is_index = !bind->root && lun_is_word(source, "#");
  bind->is_message = values[MESSAGE].type != LUN_NIL;
  bind->convert = lun_retain(values[bind->is_message ? MESSAGE : CONVERT]);
  bind->source =
      lun_path_parse(graph, source.type == LUN_STRING && !bind->is_index ? source.string->text : "", error);
  if (!bind->source) return false;
  if (values[FORMAT].type != LUN_NIL && !parse_format(graph, values[FORMAT].string->text, bind, error))
    return false;
  return !has_target || parse_target(graph, values[TARGET], bind, error);
}

void lun_bind_clear(lun_graph *graph, lun_bind *bind) {
  lun_path_release(graph, bind->source);
  lun_release(graph, bind->convert);
  lun_release(graph, bind->hook);
  for (uint32_t i = 0; i < bind->format.count; i++) {
    lun_string_release(graph->env, bind->format.items[i].text);
    lun_path_release(graph, bind->format.items[i].path);
  }
  LUN_ARRAY_FREE(&graph->env->heap, bind->format);
  lun_string_release(graph->env, bind->view_name);
  lun_string_release(graph->env, bind->key);
}

static bool follow(lun_graph *graph, lun_value root, const lun_path *path, const lun_subject *subject,
                   lun_table *defaults, lun_value *value, lun_error *error) {
  return lun_follow(graph, root, path->keys, path->count, subject->mod, value, error) &&
         (value->type != LUN_NIL || !defaults || !path->count ||
          lun_follow(graph, lun_wrap(LUN_TABLE, defaults), path->keys, path->count, subject->mod, value,
                     error));
}

// On the stack while it is short.
typedef struct text {
  char first[256];
  size_t size;
  lun_bytes spilled;
} text;

static bool append(lun_heap *heap, text *whole, lun_value piece) {
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *bytes = lun_value_text(piece, buffer, &size);
  if (!size) return true;
  size_t end = whole->size + size;
  if (end > sizeof whole->first) {
    if (end > LUN_MAX_STRING_SIZE || !LUN_RESERVE(heap, whole->spilled, end)) return false;
    if (whole->size <= sizeof whole->first) memcpy(whole->spilled.items, whole->first, whole->size);
  }
  memcpy((whole->spilled.items ? whole->spilled.items : whole->first) + whole->size, bytes, size);
  whole->size = end;
  return true;
}

static bool format(lun_graph *graph, const lun_bind *bind, lun_value root, const lun_subject *subject,
                   lun_table *defaults, lun_value *result, lun_error *error) {
  lun_heap *heap = &graph->env->heap;
  text whole;
  whole.size = 0;
  whole.spilled = (lun_bytes){0};
  bool ok = true;
  bool fits = true;
  for (uint32_t i = 0; ok && fits && i < bind->format.count; i++) {
    lun_format_part part = bind->format.items[i];
    lun_value value = LUN_NIL_VALUE;
    ok = !part.path || follow(graph, root, part.path, subject, defaults, &value, error);
    fits = append(heap, &whole, lun_wrap(LUN_STRING, part.text)) && append(heap, &whole, value);
    lun_release(graph, value);
  }
  if (ok && fits)
    *result =
        lun_wrap(LUN_STRING,
                 lun_intern(graph->env, whole.spilled.items ? whole.spilled.items : whole.first, whole.size));
  LUN_ARRAY_FREE(heap, whole.spilled);
  return ok && (result->type == LUN_STRING || LUN_FAIL(error, "the formatted text is too long"));
}

// Not inline, so that reading a field does not pay for its large frame.
static LUN_NOINLINE bool read_fully(lun_graph *graph, const lun_bind *bind, const lun_subject *subject,
                                    lun_table *defaults, lun_value *value, lun_error *error) {
  lun_value root = bind->is_index ? subject->index : subject->item;
  if (bind->root) root = lun_wrap(LUN_TABLE, bind->root);
  lun_value given;
  if (bind->root || bind->is_index) defaults = NULL;
  bool ok = follow(graph, root, bind->source, subject, defaults, value, error);
  bool has_path = bind->source->count;
  if (ok && bind->convert.type != LUN_NIL && !(bind->is_message && has_path && value->type == LUN_NIL)) {
    given = *value;
    lun_value second = bind->is_message ? lun_wrap(LUN_TABLE, has_path ? NULL : defaults) : subject->item;
    ok = lun_is_callable(bind->convert)
             ? lun_try_call(graph, bind->convert, (lun_value[]){given, second}, 2, value, error)
             : lun_member(graph, bind->convert, given, NULL, value, error);
    ok = ok && lun_unwrap(graph, value, error);
    lun_release(graph, given);
  }
  if (!ok || !bind->format.count || value->type == LUN_NIL) return ok;
  given = *value;
  *value = LUN_NIL_VALUE;
  ok = format(graph, bind, given, subject, has_path ? NULL : defaults, value, error);
  lun_release(graph, given);
  return ok;
}

bool lun_bind_read(lun_graph *graph, const lun_bind *bind, const lun_subject *subject, lun_table *defaults,
                   lun_value *value, lun_error *error) {
  bool names_field = !bind->root && bind->source->count == 1 && lun_bind_is_direct(bind);
  if (!names_field || defaults) return read_fully(graph, bind, subject, defaults, value, error);
  // Most binds name one field of a record, which a row holds in a state.
  lun_value record = subject->item;
  if (lun_is_item(record)) {
    lun_track(graph, &record.cell->signal);
    record = record.cell->value;
  }
  if (record.type == LUN_CELL) return read_fully(graph, bind, subject, NULL, value, error);
  lun_value key = bind->source->keys[0];
  lun_retain(record);
  bool ok = lun_member(graph, record, key, subject->mod, value, error);
  lun_release(graph, record);
  // A number may stand for a key that is its digits.
  if (ok && value->type == LUN_NIL && key.type == LUN_INTEGER)
    return read_fully(graph, bind, subject, NULL, value, error);
  return ok && (value->type != LUN_CELL || lun_unwrap(graph, value, error));
}
