#include "locale/translations.h"

#include "reactive/table.h"
#include "json/json.h"

#include <stdio.h>

enum { MOST_MISSING = 1000, LONGEST_CHAIN = 2 * LUN_LANGUAGE_CHAIN };

typedef struct language_asset {
  lun_asset asset; // its path is the language's tag
  lun_catalog catalog;
} language_asset;

typedef struct translations {
  lun_asset asset;
  lun_language default_language; // its count is 0 until the mod sets one
  // The catalogs of the current language's tags, then of the default's. Each is NULL until it is needed.
  language_asset *chain[LONGEST_CHAIN];
  uint32_t language_version; // that they are for
  lun_table *missing;        // the keys that have been reported
} translations;

// Adds the messages of a table and of the tables in it, under dotted keys. The first `used` bytes of `path`
// are the table's own key.
static bool flatten(lun_graph *graph, lun_catalog *catalog, lun_table *table, char *path, size_t used,
                    lun_error *error) {
  assert(used < LUN_KEY_SIZE);
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &value);) {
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
      if (!flatten(graph, catalog, value.table, path, used + size + 1, error)) return false;
      continue;
    }
    lun_catalog_item item = {.key = {path, used + size}};
    item.text.text = lun_value_text(value, digits, &item.text.size);
    if (!lun_catalog_add(graph->env, catalog, &item, error)) return false;
  }
  return true;
}

// Translation platforms export "pt-BR.json", "pt_BR.json" or "pt-BR/translation.json".
static bool find_file(lun_package *package, const char *tag, char path[LUN_KEY_SIZE]) {
  snprintf(path, LUN_KEY_SIZE, "locale/%s.json", tag);
  if (lun_package_has(package, path)) return true;
  lun_replace_all(path, '-', '_');
  if (lun_package_has(package, path)) return true;
  snprintf(path, LUN_KEY_SIZE, "locale/%s/translation.json", tag);
  return lun_package_has(package, path);
}

static bool load_language(lun_library *library, lun_asset *asset, lun_error *error) {
  lun_graph *graph = library->graph;
  lun_catalog *catalog = &((language_asset *)asset)->catalog;
  snprintf(catalog->tag, sizeof catalog->tag, "%s", asset->path->text);
  char path[LUN_KEY_SIZE];
  char key[LUN_KEY_SIZE] = "";
  lun_bytes file;
  if (!find_file(asset->package, catalog->tag, path)) return true;
  if (!lun_package_read(asset->package, path, &file, error)) return LUN_FAIL_IN(error, "%s: ", path);
  lun_value tree;
  bool ok = lun_json_parse(graph, path, file.items, file.count, &tree, error);
  if (ok && !flatten(graph, catalog, tree.table, key, 0, error)) ok = LUN_FAIL_IN(error, "%s: ", path);
  if (!ok) lun_catalog_clear(graph->env, catalog);
  lun_asset_set_bytes(library, asset, asset->bytes + catalog->bytes);
  lun_release(graph, tree);
  LUN_ARRAY_FREE(&graph->env->heap, file);
  return ok;
}

static void unload_language(lun_library *library, lun_asset *asset) {
  lun_catalog_clear(library->graph->env, &((language_asset *)asset)->catalog);
}

// Counts a user. NULL when out of memory.
static language_asset *get_language(lun_library *library, lun_package *package, const char *tag) {
  static const lun_asset_class class = {.noun = "translation",
                                        .size = sizeof(language_asset),
                                        .load = load_language,
                                        .unload = unload_language};
  lun_string *name = lun_intern_text(library->graph->env, tag);
  lun_asset *asset = name ? lun_library_get(library, &class, package, name) : NULL;
  lun_string_release(library->graph->env, name);
  return (language_asset *)asset;
}

static void drop_chain(translations *own) {
  for (int i = 0; i < LONGEST_CHAIN; i++) {
    if (own->chain[i]) lun_asset_release(&own->chain[i]->asset);
    own->chain[i] = NULL;
  }
}

static void unload_translations(lun_library *library, lun_asset *asset) {
  translations *own = (translations *)asset;
  drop_chain(own);
  lun_release(library->graph, lun_wrap(LUN_TABLE, own->missing));
}

static translations *translations_of(lun_locale *locale, lun_package *package) {
  static const lun_asset_class class = {
      .noun = "language", .size = sizeof(translations), .unload = unload_translations};
  return (translations *)lun_library_pin(locale->library, &class, package, package->id);
}

bool lun_set_default_language(lun_locale *locale, lun_package *package, const lun_language *language) {
  translations *own = translations_of(locale, package);
  if (!own) return false;
  own->default_language = *language;
  drop_chain(own);
  lun_trigger_notify(locale->library->graph, locale->changed);
  return true;
}

static void note_missing(lun_graph *graph, translations *own, lun_string *key, const lun_string *place) {
  const char *mod = own->asset.package->id->text;
  if (!own->missing) own->missing = lun_table_create(graph);
  if (!own->missing || own->missing->fields.count >= MOST_MISSING) return;
  if (lun_table_peek(graph, own->missing, lun_wrap(LUN_STRING, key)).type != LUN_NIL) return;
  lun_table_set(graph, own->missing, lun_wrap(LUN_STRING, key), lun_boolean(true), NULL);
  lun_error note;
  lun_error_set(&note, "%s: no translation has the key '%.200s'", place ? place->text : mod, key->text);
  lun_log_about(graph->env, mod, LUN_LOG_WARNING, note.message);
}

static bool find_in_chain(lun_locale *locale, translations *own, const lun_message_query *query,
                          lun_phrase **phrase, lun_error *error) {
  static const lun_language english = {.tags = {"en", "en-US"}, .count = 2};
  const lun_language *current = lun_locale_language(locale);
  const lun_language *fallback = own->default_language.count ? &own->default_language : &english;
  if (own->language_version != locale->version) drop_chain(own);
  own->language_version = locale->version;
  *phrase = NULL;
  for (uint32_t i = 0; i < current->count + fallback->count && !*phrase; i++) {
    const char *tag = i < current->count ? current->tags[i] : fallback->tags[i - current->count];
    if (!own->chain[i]) own->chain[i] = get_language(locale->library, own->asset.package, tag);
    if (!own->chain[i]) return lun_out_of_memory(error);
    if (!lun_catalog_find(locale, &own->chain[i]->catalog, query, phrase, error)) return false;
  }
  return true;
}

static bool find_in_mod(lun_locale *locale, lun_package *package, const lun_message_query *query,
                        const lun_string *place, lun_phrase **phrase, lun_error *error) {
  translations *own = translations_of(locale, package);
  if (!own) return lun_out_of_memory(error);
  if (!find_in_chain(locale, own, query, phrase, error)) return false;
  if (!*phrase) note_missing(locale->library->graph, own, query->key, place);
  return true;
}

bool lun_find_message(lun_locale *locale, lun_package *package, const lun_message_query *query,
                      const lun_string *place, lun_phrase **phrase, lun_error *error) {
  const char *key = query->key->text;
  lun_package *named = strchr(key, ':') ? lun_package_named_in(package, &key) : package;
  if (key == query->key->text) return find_in_mod(locale, package, query, place, phrase, error);
  lun_message_query theirs = *query;
  theirs.key = lun_intern_text(lun_locale_env(locale), key);
  bool ok = theirs.key ? find_in_mod(locale, named, &theirs, place, phrase, error) : lun_out_of_memory(error);
  lun_string_release(lun_locale_env(locale), theirs.key);
  return ok;
}
