#include "locale/translations.h"

#include "locale/language_files.h"
#include "reactive/table.h"

enum { MOST_MISSING = 1000, LONGEST_CHAIN = 2 * LUN_LANGUAGE_CHAIN, MOST_BYTES_OF_ORIGINALS = 32 << 20 };

typedef struct translations {
  lun_asset asset;
  lun_language default_language; // its count is 0 until the mod sets one
  // The catalogs of the current language's tags, then of the default's. Each is NULL until it is needed.
  lun_catalog_asset *chain[LONGEST_CHAIN];
  uint32_t language_version; // that they are for
  lun_table *missing;        // the keys that have been reported
} translations;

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

static LUN_NOINLINE void note_missing(lun_graph *graph, translations *own, lun_string *key,
                                      const lun_string *place) {
  const char *mod = own->asset.package->id->text;
  if (!own->missing) own->missing = lun_table_create(graph);
  if (!own->missing || own->missing->fields.count >= MOST_MISSING) return;
  if (lun_table_peek(graph, own->missing, lun_wrap(LUN_STRING, key)).type != LUN_NIL) return;
  lun_table_set(graph, own->missing, lun_wrap(LUN_STRING, key), lun_boolean(true), NULL);
  lun_error note;
  lun_error_set(&note, "%s: no translation has the key '%.200s'", place ? place->text : mod, key->text);
  lun_log_about(graph->env, mod, LUN_LOG_WARNING, note.message);
}

static inline bool find_in_chain(lun_locale *locale, translations *own, const lun_message_query *query,
                                 lun_phrase **phrase, lun_error *error) {
  static const lun_language english = {.tags = {"en", "en-US"}, .count = 2};
  const lun_language *current = lun_locale_language(locale);
  const lun_language *fallback = own->default_language.count ? &own->default_language : &english;
  if (own->language_version != locale->version) drop_chain(own);
  own->language_version = locale->version;
  *phrase = NULL;
  for (uint32_t i = 0; i < current->count + fallback->count && !*phrase; i++) {
    const char *tag = i < current->count ? current->tags[i] : fallback->tags[i - current->count];
    if (!own->chain[i]) own->chain[i] = lun_load_language(locale->library, own->asset.package, tag);
    if (!own->chain[i]) return lun_out_of_memory(error);
    if (!lun_catalog_find(locale, &own->chain[i]->catalog, query, phrase, error)) return false;
  }
  return true;
}

// With gettext, the default language needs no file, since each msgid is its text. Any one file has nearly all
// of them, so the next is read only for a key that is still missing.
static LUN_NOINLINE bool find_original(lun_locale *locale, lun_package *package,
                                       const lun_message_query *query, lun_phrase **phrase,
                                       lun_error *error) {
  static const lun_locale_file_kind kinds[] = {LUN_FILE_TEMPLATE, LUN_FILE_PO};
  lun_file_index *files = lun_locale_files(locale->library, package);
  if (!files) return lun_out_of_memory(error);
  size_t bytes = 0;
  for (size_t k = 0; k < LUN_COUNT(kinds); k++) {
    for (uint32_t i = 0; i < files->count && !*phrase && bytes < MOST_BYTES_OF_ORIGINALS; i++) {
      if (files->items[i].kind != kinds[k]) continue;
      lun_catalog_asset *originals = lun_load_originals(locale->library, package, &files->items[i]);
      if (!originals) return lun_out_of_memory(error);
      if (!lun_catalog_find(locale, &originals->catalog, query, phrase, error)) return false;
      bytes += originals->file_bytes;
    }
  }
  return true;
}

static LUN_NOINLINE bool find_in_space(lun_locale *locale, translations *own, const lun_message_query *query,
                                       lun_phrase **phrase, lun_error *error) {
  lun_env *env = lun_locale_env(locale);
  lun_message_query qualified = *query;
  qualified.key = lun_qualify_key(env, query->space, query->key);
  bool ok = qualified.key ? find_in_chain(locale, own, &qualified, phrase, error) : lun_out_of_memory(error);
  lun_string_release(env, qualified.key);
  return ok;
}

static inline bool find_in_mod(lun_locale *locale, lun_package *package, const lun_message_query *query,
                               lun_phrase **phrase, lun_error *error) {
  translations *own = translations_of(locale, package);
  if (!own) return lun_out_of_memory(error);
  if (query->space && !find_in_space(locale, own, query, phrase, error)) return false;
  if (!*phrase && !find_in_chain(locale, own, query, phrase, error)) return false;
  return *phrase || find_original(locale, package, query, phrase, error);
}

static LUN_ALWAYS_INLINE bool find_or_note(lun_locale *locale, lun_package *package,
                                           const lun_message_query *query, const lun_string *place,
                                           lun_phrase **phrase, lun_error *error) {
  if (!find_in_mod(locale, package, query, phrase, error)) return false;
  if (!*phrase) note_missing(locale->library->graph, translations_of(locale, package), query->key, place);
  return true;
}

static bool has_namespace(lun_locale *locale, lun_package *package, const lun_string *name) {
  const lun_file_index *files = lun_locale_files(locale->library, package);
  for (uint32_t i = 0; files && i < files->count; i++)
    if (files->items[i].space == name) return true;
  return false;
}

bool lun_find_message(lun_locale *locale, lun_package *package, const lun_message_query *query,
                      const lun_string *place, lun_phrase **phrase, lun_error *error) {
  const char *key = query->key->text;
  lun_package *named = strchr(key, ':') ? lun_package_named_in(package, &key) : package;
  *phrase = NULL;
  if (key == query->key->text) return find_or_note(locale, package, query, place, phrase, error);
  // The mod's own namespace comes first, or a stranger could take it over by going by its name.
  if (has_namespace(locale, package, named->id) && !find_in_mod(locale, package, query, phrase, error))
    return false;
  if (*phrase) return true;
  lun_message_query theirs = *query;
  theirs.space = NULL;
  theirs.key = lun_intern_text(lun_locale_env(locale), key);
  bool ok =
      theirs.key ? find_or_note(locale, named, &theirs, place, phrase, error) : lun_out_of_memory(error);
  lun_string_release(lun_locale_env(locale), theirs.key);
  return ok;
}
