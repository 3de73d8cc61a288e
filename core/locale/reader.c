#include "locale/reader.h"

#include "base/text_file.h"
#include "reactive/table.h"
#include "json/json.h"

#include <stdarg.h>

enum { MOST_REMARKS = 20 };

static void release_item(lun_env *env, const lun_catalog_item *item) {
  lun_string_release(env, item->key);
  lun_string_release(env, item->text);
  lun_string_release(env, item->rule);
  lun_string_release(env, item->language);
}

bool lun_locale_reader_add(lun_locale_reader *reader, lun_catalog_item item, lun_slice key, lun_slice text,
                           lun_error *error) {
  lun_env *env = reader->graph->env;
  if (text.size == 0) return true;
  if (reader->items.count == LUN_MOST_MESSAGES)
    return LUN_FAIL(error, "the file holds more than %d messages", LUN_MOST_MESSAGES);
  item.key = lun_intern(env, key.text, key.size);
  item.text = lun_intern(env, text.text, text.size);
  lun_string_retain(item.rule);
  lun_string_retain(item.language);
  if (item.key && item.text && LUN_PUSH(&env->heap, reader->items, item)) return true;
  release_item(env, &item);
  return lun_out_of_memory(error);
}

void lun_locale_reader_remark(lun_locale_reader *reader, uint32_t line, const char *format, ...) {
  lun_env *env = reader->graph->env;
  if (reader->remarks.count == MOST_REMARKS) return;
  lun_error words;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(words.message, sizeof words.message, format, arguments);
  va_end(arguments);
  lun_remark remark = {.line = line, .text = lun_intern_text(env, words.message)};
  if (remark.text && !LUN_PUSH(&env->heap, reader->remarks, remark)) lun_string_release(env, remark.text);
}

// Adds the messages of a table and of the tables in it, under dotted keys. The first `used` bytes of `path`
// are the table's own key.
static bool flatten(lun_locale_reader *reader, lun_table *table, char *path, size_t used, lun_error *error) {
  assert(used < LUN_KEY_SIZE);
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(reader->graph, table, &cursor, &key, &value);) {
    char digits[LUN_NUMBER_TEXT_SIZE];
    size_t size;
    if (key.type == LUN_INTEGER) key.integer--; // the keys of an array count from 0
    const char *name = lun_value_text(key, digits, &size);
    if (used + size + 2 > LUN_KEY_SIZE)
      return LUN_FAIL(error, "the key '%.40s...' is longer than %d bytes", used ? path : name,
                      LUN_KEY_SIZE - 2);
    memcpy(path + used, name, size);
    path[used + size] = value.type == LUN_TABLE ? '.' : '\0';
    if (value.type == LUN_TABLE) {
      if (!flatten(reader, value.table, path, used + size + 1, error)) return false;
      continue;
    }
    lun_slice text;
    text.text = lun_value_text(value, digits, &text.size);
    if (!lun_locale_reader_add(reader, (lun_catalog_item){0}, (lun_slice){path, used + size}, text, error))
      return false;
  }
  return true;
}

static bool read_json(lun_locale_reader *reader, const lun_bytes *bytes, lun_error *error) {
  const char *path = reader->file->path->text;
  char key[LUN_KEY_SIZE] = "";
  lun_value tree;
  bool ok = lun_json_parse(reader->graph, path, bytes->items, bytes->count, &tree, error);
  if (ok) ok = flatten(reader, tree.table, key, 0, error) || LUN_FAIL_IN(error, "%s: ", path);
  lun_release(reader->graph, tree);
  return ok;
}

static bool read_text(lun_locale_reader *reader, lun_bytes *bytes, lun_error *error) {
  const char *path = reader->file->path->text;
  if (!lun_decode_text_file(&reader->graph->env->heap, path, bytes, error)) return false;
  lun_slice text = {bytes->items, bytes->count};
  uint32_t line = 1;
  bool ok = reader->file->kind == LUN_FILE_SHEET ? lun_read_sheet(reader, text, &line, error)
                                                 : lun_read_po(reader, text, &line, error);
  return ok || LUN_FAIL_IN(error, "%s:%u: ", path, line);
}

bool lun_locale_read(lun_locale_reader *reader, lun_package *package, lun_error *error) {
  const lun_locale_file *file = reader->file;
  assert(file->kind != LUN_FILE_UNREAD);
  lun_bytes bytes;
  if (!lun_package_read(package, file->path->text, &bytes, error))
    return LUN_FAIL_IN(error, "%s: ", file->path->text);
  reader->size = bytes.count;
  bool is_json = file->kind == LUN_FILE_JSON || file->kind == LUN_FILE_NAMESPACE;
  bool ok = is_json ? read_json(reader, &bytes, error) : read_text(reader, &bytes, error);
  LUN_ARRAY_FREE(&reader->graph->env->heap, bytes);
  return ok;
}

void lun_locale_reader_free(lun_locale_reader *reader) {
  lun_env *env = reader->graph->env;
  for (uint32_t i = 0; i < reader->items.count; i++) release_item(env, &reader->items.items[i]);
  for (uint32_t i = 0; i < reader->remarks.count; i++) lun_string_release(env, reader->remarks.items[i].text);
  LUN_ARRAY_FREE(&env->heap, reader->items);
  LUN_ARRAY_FREE(&env->heap, reader->remarks);
  LUN_ARRAY_FREE(&env->heap, reader->languages);
}
