#include "locale/message_values.h"

#include "reactive/cell.h"
#include "reactive/path.h"
#include "reactive/table.h"

enum { MOST_WRAPPERS = 8 };

static lun_graph *graph_of(const lun_local_message *message) { return message->locale->library->graph; }

bool lun_message_blame(const lun_local_message *message, lun_error *error) {
  if (!message->key) message = message->outer;
  if (!message) return false;
  lun_error_prefix(error, "the message '%.200s': ", message->key->text);
  if (message->place) lun_error_prefix(error, "%s: ", message->place->text);
  return false;
}

// Replaces a state, a function or a message with what it stands for now. It is nil after a failure.
static inline bool read_through(const lun_local_message *message, lun_value *value, lun_error *error) {
  lun_graph *graph = graph_of(message);
  bool ok = true;
  for (int i = 0; i < MOST_WRAPPERS; i++) {
    lun_value inner = LUN_NIL_VALUE;
    if (value->type == LUN_CELL) {
      ok = lun_cell_get(graph, value->cell, &inner, error);
      inner = ok ? lun_retain(inner) : LUN_NIL_VALUE;
    } else if (lun_is_callable(*value)) {
      message->locale->messages_reading++;
      ok = lun_try_call(graph, *value, NULL, 0, &inner, error);
      message->locale->messages_reading--;
    } else {
      break;
    }
    lun_release(graph, *value);
    *value = inner;
  }
  return ok;
}

// The caller releases `member`.
static bool member_of(const lun_local_message *message, lun_value container, lun_value key, lun_value *member,
                      lun_error *error) {
  *member = LUN_NIL_VALUE;
  // The mod's own userdata, such as the item of a row, has members too.
  if (container.type == LUN_OBJECT && container.object->mod == message->package->id &&
      container.object->class->get && !container.object->callable)
    return container.object->class->get(container.object, key, member, error);
  return lun_member(graph_of(message), container, key, lun_confined_id(message->package), member, error);
}

// The caller releases `member`, also after a failure.
static LUN_NOINLINE bool read_member(const lun_local_message *message, lun_value table, lun_value key,
                                     lun_value *member, lun_error *error) {
  return member_of(message, table, key, member, error) && read_through(message, member, error);
}

static bool own_value(const lun_local_message *message, lun_string *name, lun_value *value,
                      lun_error *error) {
  *value = LUN_NIL_VALUE;
  for (uint32_t i = 0; i < message->named_count; i++) {
    if (message->named[i].name != name) continue;
    *value = lun_retain(message->named[i].value);
    return read_through(message, value, error);
  }
  return message->table.type == LUN_NIL ||
         read_member(message, message->table, lun_wrap(LUN_STRING, name), value, error);
}

static bool is_dot(char byte) { return byte == '.'; }

static LUN_NOINLINE bool follow_dots(const lun_local_message *message, lun_slice rest, lun_value *value,
                                     lun_error *error) {
  lun_graph *graph = graph_of(message);
  bool ok = true;
  for (int depth = 0; ok && (depth == 0 || value->type != LUN_NIL); depth++) {
    lun_take_while(&rest, is_dot);
    lun_slice part = lun_take_until(&rest, ".");
    if (part.size == 0) break;
    lun_value container = *value;
    *value = LUN_NIL_VALUE;
    lun_string *name = lun_intern(graph->env, part.text, part.size);
    if (!name)
      ok = lun_out_of_memory(error);
    else if (depth == 0)
      ok = own_value(message, name, value, error);
    else if (depth < LUN_MAX_TABLE_DEPTH)
      ok = read_member(message, container, lun_wrap(LUN_STRING, name), value, error);
    lun_string_release(graph->env, name);
    lun_release(graph, container);
  }
  return ok;
}

bool lun_message_value(const lun_local_message *message, lun_string *path, lun_value *value,
                       lun_error *error) {
  for (; message; message = message->outer) {
    if (!own_value(message, path, value, error)) return false;
    if (value->type != LUN_NIL) return true;
    lun_slice whole = lun_slice_of_string(path);
    if (lun_slice_find(whole, '.') && !follow_dots(message, whole, value, error)) return false;
    if (value->type != LUN_NIL) return true;
  }
  return true;
}

// As Lua's `type` has it.
static const char *type_name(lun_value value) {
  if (lun_is_callable(value)) return "function";
  return value.type == LUN_OBJECT && value.object->is_table ? "table" : "userdata";
}

static bool append_plainly(lun_locale *locale, const lun_placeholder *placeholder, lun_value value,
                           lun_error *error) {
  if (!lun_is_number(value) && value.type != LUN_STRING && value.type != LUN_BOOLEAN)
    return LUN_FAIL(
        error, "the value '%.*s' must be a string or a number, and is a %s, where the text for %s has %.*s",
        LUN_SHOWN(placeholder->path), type_name(value), locale->language.tags[0],
        LUN_SHOWN(placeholder->whole));
  char digits[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(value, digits, &size);
  return lun_locale_append(locale, text, size, error);
}

// Leaves `field` as it is if the table has none.
static bool read_date_field(const lun_local_message *message, lun_value table, const char *name,
                            int32_t *field, bool *is_given, lun_error *error) {
  enum { LARGEST = 9999 };
  lun_graph *graph = graph_of(message);
  lun_value key = lun_wrap(LUN_STRING, lun_intern_text(graph->env, name));
  lun_value value = LUN_NIL_VALUE;
  bool ok = key.type == LUN_NIL ? lun_out_of_memory(error) : read_member(message, table, key, &value, error);
  bool is_good = lun_is_number(value) && lun_to_number(value) >= 0 && lun_to_number(value) <= LARGEST;
  if (is_good) *field = (int32_t)lun_to_number(value);
  if (is_good) *is_given = true;
  if (ok && !is_good && value.type != LUN_NIL)
    ok = lun_expected("a number from 0 to 9999", value, error) || LUN_FAIL_IN(error, "%s: ", name);
  lun_release(graph, key);
  lun_release(graph, value);
  return ok;
}

static bool append_date_of_table(const lun_local_message *message, const lun_placeholder *placeholder,
                                 lun_value table, lun_error *error) {
  int32_t fields[LUN_DATE_FIELD_COUNT] = {1970, 1, 1};
  bool has_any = false;
  for (int i = 0; i < LUN_DATE_FIELD_COUNT; i++)
    if (!read_date_field(message, table, lun_date_field_names[i], &fields[i], &has_any, error)) return false;
  if (has_any) return lun_append_date(message->locale, fields, &placeholder->format.date, error);
  return LUN_FAIL(error, "the value '%.*s' has none of year, month, day, hour, min and sec",
                  LUN_SHOWN(placeholder->path));
}

// Writes the items behind each other in the locale's text. Each slice gets only its size.
static bool append_items(const lun_local_message *message, const lun_placeholder *placeholder, lun_value list,
                         uint32_t length, lun_slice *items, uint32_t *count, lun_error *error) {
  lun_locale *locale = message->locale;
  bool ok = true;
  for (uint32_t i = 1; ok && i <= length; i++) {
    lun_value item;
    uint32_t start = locale->text.count;
    ok = read_member(message, list, lun_integer(i), &item, error);
    if (ok && item.type != LUN_NIL)
      ok = append_plainly(locale, placeholder, item, error) || LUN_FAIL_IN(error, "item %u of ", i);
    lun_release(graph_of(message), item);
    if (locale->text.count == start) continue;
    items[*count].size = locale->text.count - start;
    *count += 1;
  }
  return ok;
}

static bool append_list(const lun_local_message *message, const lun_placeholder *placeholder, lun_value list,
                        lun_error *error) {
  lun_locale *locale = message->locale;
  uint32_t length = 0;
  if (!lun_measure_list(graph_of(message), list, lun_confined_id(message->package), &length, error))
    return LUN_FAIL_IN(error, "the value '%.*s': ", LUN_SHOWN(placeholder->path));
  if (length > LUN_LONGEST_LIST)
    return LUN_FAIL(error, "the list '%.*s' has more than %d items", LUN_SHOWN(placeholder->path),
                    LUN_LONGEST_LIST);
  LUN_ARRAY(lun_slice) items = {0};
  if (!LUN_RESERVE(lun_locale_heap(locale), items, length + 1)) return lun_out_of_memory(error);
  uint32_t start = locale->text.count;
  bool ok = append_items(message, placeholder, list, length, items.items, &items.count, error);
  lun_string *all = ok ? lun_locale_take_text(locale, start, error) : NULL;
  for (uint32_t i = 0; all && i < items.count; i++)
    items.items[i].text = i ? lun_slice_end(items.items[i - 1]) : all->text;
  ok = all && lun_append_list(locale, items.items, items.count, placeholder->format.list, error);
  lun_string_release(lun_locale_env(locale), all);
  LUN_ARRAY_FREE(lun_locale_heap(locale), items);
  return ok;
}

// A value of another type is shown as it is, such as a date that the game has written out itself.
static bool takes(lun_format_kind kind, lun_value value) {
  if (lun_is_number(value)) return kind != LUN_FORMAT_NONE && kind != LUN_FORMAT_LIST;
  bool has_members = value.type == LUN_TABLE || value.type == LUN_OBJECT;
  return has_members && (kind == LUN_FORMAT_DATE || kind == LUN_FORMAT_LIST);
}

static LUN_NOINLINE bool append_date_or_list(const lun_local_message *message,
                                             const lun_placeholder *placeholder, lun_value value,
                                             lun_error *error) {
  const lun_format *format = &placeholder->format;
  if (format->kind == LUN_FORMAT_LIST) return append_list(message, placeholder, value, error);
  if (!lun_is_number(value)) return append_date_of_table(message, placeholder, value, error);
  if (format->kind == LUN_FORMAT_DATE)
    return lun_append_moment(message->locale, lun_to_number(value), &format->date, error);
  return lun_append_distance(message->locale, lun_to_number(value), format->distance, error);
}

static bool append_value(const lun_local_message *message, const lun_placeholder *placeholder,
                         lun_value value, lun_error *error) {
  lun_locale *locale = message->locale;
  const lun_format *format = &placeholder->format;
  if (!takes(format->kind, value)) return append_plainly(locale, placeholder, value, error);
  if (placeholder->has_wrong_format)
    return lun_format_parse(placeholder->format_text, &(lun_format){0}, error);
  if (format->kind != LUN_FORMAT_NUMBER) return append_date_or_list(message, placeholder, value, error);
  return lun_append_local_number(locale, &locale->text, lun_to_number(value), &format->number, error);
}

bool lun_message_append_value(const lun_local_message *message, const lun_placeholder *placeholder,
                              lun_value value, lun_error *error) {
  return append_value(message, placeholder, value, error) || lun_message_blame(message, error);
}
