#include "locale/message_values.h"

#include "reactive/cell.h"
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
static bool read_through(const lun_local_message *message, lun_value *value, lun_error *error) {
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

static bool own_value(const lun_local_message *message, lun_string *name, lun_value *value,
                      lun_error *error) {
  *value = LUN_NIL_VALUE;
  for (uint32_t i = 0; i < message->named_count; i++) {
    if (message->named[i].name != name) continue;
    *value = lun_retain(message->named[i].value);
    return read_through(message, value, error);
  }
  if (message->table.type == LUN_NIL) return true;
  return member_of(message, message->table, lun_wrap(LUN_STRING, name), value, error) &&
         read_through(message, value, error);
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
      ok = member_of(message, container, lun_wrap(LUN_STRING, name), value, error) &&
           read_through(message, value, error);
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
    return LUN_FAIL(error, "the value '%.*s' must be a string or a number, and is a %s",
                    LUN_SHOWN(placeholder->path), type_name(value));
  char digits[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(value, digits, &size);
  return lun_locale_append(locale, text, size, error);
}

static bool append_value(const lun_local_message *message, const lun_placeholder *placeholder,
                         lun_value value, lun_error *error) {
  lun_locale *locale = message->locale;
  const lun_format *format = &placeholder->format;
  if (format->kind == LUN_FORMAT_NONE || !lun_is_number(value))
    return append_plainly(locale, placeholder, value, error);
  if (placeholder->has_wrong_format)
    return lun_format_parse(placeholder->format_text, &(lun_format){0}, error);
  return lun_append_local_number(locale, &locale->text, lun_to_number(value), &format->number, error);
}

bool lun_message_append_value(const lun_local_message *message, const lun_placeholder *placeholder,
                              lun_value value, lun_error *error) {
  return append_value(message, placeholder, value, error) || lun_message_blame(message, error);
}
