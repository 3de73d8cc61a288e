#include "locale/catalog.h"

#include "locale/rules.h"
#include "reactive/table.h"
#include "json/json.h"

#include <stdio.h>

enum { KEY_SIZE = 1024, MOST_MISSING = 1000 };

typedef struct catalog {
  lun_asset asset;     // its path is the language's tag
  lun_table *messages; // by dotted key; NULL if the mod has no such file
} catalog;

// A mod's default language, and the keys that it has been told are missing.
typedef struct settings {
  lun_asset asset;
  lun_language language; // its count is 0 until the mod sets one
  lun_table *missing;
} settings;

// Puts the messages of a table and of the tables in it into `messages`, under dotted keys. The first `used`
// bytes of `path` are the table's own key. Empty messages are left out: a translation platform exports those
// that are not yet translated so.
static bool flatten(lun_graph *graph, lun_table *messages, lun_table *table, char *path, size_t used,
                    lun_error *error) {
  assert(used < KEY_SIZE);
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &value);) {
    char digits[LUN_NUMBER_TEXT_SIZE];
    size_t size;
    if (key.type == LUN_INTEGER) key.integer--; // the keys of an array count from 0
    const char *name = lun_value_text(key, digits, &size);
    if (used + size + 2 > KEY_SIZE)
      return LUN_FAIL(error, "the key '%.40s...' is longer than %d bytes", used ? path : name, KEY_SIZE - 2);
    memcpy(path + used, name, size);
    path[used + size] = value.type == LUN_TABLE ? '.' : '\0';
    if (value.type == LUN_TABLE) {
      if (!flatten(graph, messages, value.table, path, used + size + 1, error)) return false;
      continue;
    }
    const char *text = lun_value_text(value, digits, &size);
    if (size == 0) continue;
    lun_value message = lun_wrap(LUN_STRING, lun_intern(graph->env, text, size));
    if (!lun_table_put(graph, messages, path, message)) return lun_out_of_memory(error);
  }
  return true;
}

// Translation platforms export "pt-BR.json", "pt_BR.json" or "pt-BR/translation.json".
static bool find_file(lun_package *package, const char *tag, char path[KEY_SIZE]) {
  snprintf(path, KEY_SIZE, "locale/%s.json", tag);
  if (lun_package_has(package, path)) return true;
  lun_replace_all(path, '-', '_');
  if (lun_package_has(package, path)) return true;
  snprintf(path, KEY_SIZE, "locale/%s/translation.json", tag);
  return lun_package_has(package, path);
}

static bool load_catalog(lun_library *library, lun_asset *asset, lun_error *error) {
  lun_graph *graph = library->graph;
  char path[KEY_SIZE];
  char key[KEY_SIZE] = "";
  lun_bytes file;
  if (!find_file(asset->package, asset->path->text, path)) return true;
  if (!lun_package_read(asset->package, path, &file, error)) return LUN_FAIL_IN(error, "%s: ", path);
  lun_value tree;
  lun_table *messages = lun_table_create(graph);
  ((catalog *)asset)->messages = messages;
  bool ok = lun_json_parse(graph, path, file.items, file.count, &tree, error);
  if (ok && !messages) ok = lun_out_of_memory(error);
  if (ok && !flatten(graph, messages, tree.table, key, 0, error)) ok = LUN_FAIL_IN(error, "%s: ", path);
  lun_asset_set_bytes(library, asset, asset->bytes + file.count);
  lun_release(graph, tree);
  LUN_ARRAY_FREE(&graph->env->heap, file);
  return ok;
}

static void unload_catalog(lun_library *library, lun_asset *asset) {
  lun_release(library->graph, lun_wrap(LUN_TABLE, ((catalog *)asset)->messages));
}

static void unload_settings(lun_library *library, lun_asset *asset) {
  lun_release(library->graph, lun_wrap(LUN_TABLE, ((settings *)asset)->missing));
}

static lun_table *messages_in(lun_library *library, lun_package *package, const char *tag) {
  static const lun_asset_class class = {
      .noun = "translation", .size = sizeof(catalog), .load = load_catalog, .unload = unload_catalog};
  lun_string *name = lun_intern_text(library->graph->env, tag);
  lun_asset *asset = name ? lun_library_get(library, &class, package, name) : NULL;
  lun_string_release(library->graph->env, name);
  if (!asset) return NULL;
  asset->users--; // the messages are only borrowed
  return asset->failed ? NULL : ((catalog *)asset)->messages;
}

static settings *settings_of(lun_locale *locale, lun_package *package) {
  static const lun_asset_class class = {
      .noun = "language", .size = sizeof(settings), .unload = unload_settings};
  return (settings *)lun_library_pin(locale->library, &class, package, package->id);
}

bool lun_set_default_language(lun_locale *locale, lun_package *package, const lun_language *language) {
  settings *own = settings_of(locale, package);
  if (!own) return false;
  own->language = *language;
  lun_trigger_notify(locale->library->graph, locale->changed);
  return true;
}

// The message whose key is `key`, then "_" and the context, then `separator` and the plural form. The context
// and the form may each be NULL.
static lun_string *message_at(lun_graph *graph, lun_table *messages, const char *key, const char *context,
                              const char *separator, const char *form) {
  char joined[KEY_SIZE];
  if (context || form) {
    int size = snprintf(joined, sizeof joined, "%s%s%s%s%s", key, context ? "_" : "", context ? context : "",
                        form ? separator : "", form ? form : "");
    if (size >= KEY_SIZE) return NULL;
    key = joined;
  }
  lun_value found = lun_table_field(graph, messages, key);
  return found.type == LUN_STRING ? found.string : NULL;
}

// Tries the keys in i18next's order: "_zero" for a count of 0, the count's plural form, "_other", and no
// form. `plural` is NULL if there is no count.
static lun_string *best_form(lun_graph *graph, lun_table *messages, lun_message_query query,
                             const char *plural) {
  const char *forms[4];
  size_t count = 0;
  if (plural) {
    if (lun_to_number(query.count) == 0 && !query.ordinal) forms[count++] = "zero";
    forms[count++] = plural;
    forms[count++] = "other";
  }
  forms[count++] = NULL;
  const char *separator = query.ordinal ? "_ordinal_" : "_";
  for (size_t i = 0; i < count; i++) {
    lun_string *message = message_at(graph, messages, query.key, query.context, separator, forms[i]);
    if (message) return message;
  }
  return NULL;
}

// Looks in the messages of the language `tag`, first with the query's context and then without it.
static bool find_in(lun_locale *locale, lun_table *messages, const char *tag, lun_message_query query,
                    lun_string **message, lun_error *error) {
  lun_graph *graph = locale->library->graph;
  char form[LUN_PLURAL_SIZE];
  const char *plural = NULL;
  if (lun_is_number(query.count)) {
    if (!lun_plural_form(locale, tag, lun_to_number(query.count), query.ordinal, form, error)) return false;
    plural = form;
  }
  *message = best_form(graph, messages, query, plural);
  if (*message || !query.context) return true;
  query.context = NULL;
  *message = best_form(graph, messages, query, plural);
  return true;
}

static void note_missing(lun_graph *graph, settings *own, const char *key, const char *place) {
  if (!own->missing) own->missing = lun_table_create(graph);
  if (!own->missing || own->missing->fields.count >= MOST_MISSING ||
      lun_table_field(graph, own->missing, key).type != LUN_NIL)
    return;
  lun_table_put(graph, own->missing, key, lun_boolean(true));
  lun_error note;
  lun_error_set(&note, "%s%sno translation has the key '%.200s'",
                *place ? place : own->asset.package->id->text, *place ? "" : ": ", key);
  lun_log_about(graph->env, own->asset.package->id->text, LUN_LOG_WARNING, note.message);
}

bool lun_find_message(lun_locale *locale, lun_package *package, lun_message_query query, lun_string **message,
                      lun_error *error) {
  lun_graph *graph = locale->library->graph;
  package = lun_package_named_in(package, &query.key);
  settings *own = settings_of(locale, package);
  if (!own) return lun_out_of_memory(error);
  const lun_language *languages[] = {lun_locale_language(locale),
                                     own->language.count ? &own->language : &LUN_ENGLISH};
  // The files do not change, so the reads of their tables are not tracked.
  lun_context outer = lun_enter(graph, graph->context.scope);
  bool ok = true;
  *message = NULL;
  for (size_t i = 0; i < LUN_COUNT(languages); i++)
    for (uint32_t k = 0; k < languages[i]->count && ok && !*message; k++) {
      lun_table *messages = messages_in(locale->library, package, languages[i]->tags[k]);
      if (messages) ok = find_in(locale, messages, languages[i]->tags[k], query, message, error);
    }
  if (ok && !*message) note_missing(graph, own, query.key, query.place);
  lun_leave(graph, outer);
  return ok;
}
