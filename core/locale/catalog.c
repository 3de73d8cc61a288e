#include "locale/catalog.h"

enum { NO_PLURAL = LUN_PLURAL_COUNT };

typedef struct form {
  lun_string *text;   // NULL if the message lacks this form
  lun_phrase *phrase; // NULL until it is first shown
} form;

// "coins_one" is the form `one` of the entry "coins". It is also an entry itself, since a script may name it.
typedef struct entry {
  lun_link link;
  lun_string *key;
  form forms[LUN_PLURAL_COUNT + 1];
} entry;

static entry *entry_at(const lun_catalog *catalog, const lun_string *key) {
  if (!key) return NULL;
  LUN_EACH_MATCH (link, &catalog->entries, key->link.hash) {
    entry *each = LUN_CONTAINER(link, entry, link);
    if (each->key == key) return each;
  }
  return NULL;
}

// NULL when out of memory.
static entry *find_or_add(lun_env *env, lun_catalog *catalog, lun_slice name) {
  entry *known = entry_at(catalog, lun_string_find(env, name.text, name.size));
  if (known) return known;
  entry *added = lun_allocate(&env->heap, sizeof *added);
  if (!added) return NULL;
  added->key = lun_intern(env, name.text, name.size);
  catalog->bytes += sizeof *added + name.size;
  if (added->key && lun_hash_set_add(&env->heap, &catalog->entries, &added->link, added->key->link.hash))
    return added;
  lun_string_release(env, added->key);
  lun_free(&env->heap, added, sizeof *added);
  return NULL;
}

static bool set_form(lun_env *env, lun_catalog *catalog, lun_slice key, int plural, lun_string *text) {
  entry *message = find_or_add(env, catalog, key);
  if (!message) return false;
  lun_string_release(env, message->forms[plural].text);
  message->forms[plural].text = lun_string_retain(text);
  return true;
}

// Takes "_one" or the like from the end of the key.
static int take_plural(lun_slice *key) {
  size_t start = key->size;
  while (start && key->text[start - 1] != '_') start--;
  for (int plural = 0; start && plural < LUN_PLURAL_COUNT; plural++) {
    if (!lun_slice_is(lun_slice_after(*key, start), lun_plural_names[plural])) continue;
    key->size = start - 1;
    return plural;
  }
  return NO_PLURAL;
}

bool lun_catalog_add(lun_env *env, lun_catalog *catalog, const lun_catalog_item *item, lun_error *error) {
  if (item->text.size == 0) return true;
  lun_string *text = lun_intern(env, item->text.text, item->text.size);
  lun_slice stem = item->key;
  int plural = take_plural(&stem);
  bool ok = text && set_form(env, catalog, item->key, NO_PLURAL, text);
  if (ok && plural != NO_PLURAL) ok = set_form(env, catalog, stem, plural, text);
  catalog->bytes += item->text.size;
  lun_string_release(env, text);
  return ok || lun_out_of_memory(error);
}

static void free_entry(void *user, lun_link *link) {
  lun_env *env = user;
  entry *message = LUN_CONTAINER(link, entry, link);
  for (size_t i = 0; i < LUN_COUNT(message->forms); i++) {
    lun_string_release(env, message->forms[i].text);
    lun_phrase_release(env, message->forms[i].phrase);
  }
  lun_string_release(env, message->key);
  lun_free(&env->heap, message, sizeof *message);
}

void lun_catalog_clear(lun_env *env, lun_catalog *catalog) {
  lun_hash_set_each(&catalog->entries, free_entry, env);
  lun_hash_set_free(&env->heap, &catalog->entries);
  catalog->bytes = 0;
}

// The entry whose key is `key`, then "_" and the context if there is one, then the suffix.
static entry *entry_with(lun_env *env, const lun_catalog *catalog, const lun_string *key,
                         const lun_string *context, const char *suffix) {
  if (!context && !*suffix) return entry_at(catalog, key);
  lun_slice parts[] = {lun_slice_of_string(key), lun_slice_of(context ? "_" : ""),
                       context ? lun_slice_of_string(context) : lun_slice_of(""), lun_slice_of(suffix)};
  char joined[LUN_KEY_SIZE];
  size_t size = 0;
  for (size_t i = 0; i < LUN_COUNT(parts); i++) {
    if (size + parts[i].size > sizeof joined) return NULL;
    memcpy(joined + size, parts[i].text, parts[i].size);
    size += parts[i].size;
  }
  return entry_at(catalog, lun_string_find(env, joined, size));
}

// Tries them in i18next's order: "_zero" for a count of 0, the count's own form, and "_other".
static bool choose_plural(lun_locale *locale, const lun_catalog *catalog, entry *message,
                          const lun_message_query *query, form **chosen, lun_error *error) {
  double count = lun_to_number(query->count);
  lun_plural plural = LUN_PLURAL_ZERO;
  bool takes_zero = count == 0 && !query->is_ordinal && message->forms[LUN_PLURAL_ZERO].text;
  if (!takes_zero && !lun_plural_of(locale, catalog->tag, count, query->is_ordinal, &plural, error))
    return false;
  if (!message->forms[plural].text) plural = LUN_PLURAL_OTHER;
  if (message->forms[plural].text) *chosen = &message->forms[plural];
  return true;
}

static bool choose(lun_locale *locale, const lun_catalog *catalog, const lun_message_query *query,
                   const lun_string *context, form **chosen, lun_error *error) {
  lun_env *env = lun_locale_env(locale);
  entry *message = entry_with(env, catalog, query->key, context, "");
  entry *counted = query->is_ordinal ? entry_with(env, catalog, query->key, context, "_ordinal") : message;
  if (counted && lun_is_number(query->count) &&
      !choose_plural(locale, catalog, counted, query, chosen, error))
    return false;
  if (!*chosen && message && message->forms[NO_PLURAL].text) *chosen = &message->forms[NO_PLURAL];
  return true;
}

bool lun_catalog_find(lun_locale *locale, lun_catalog *catalog, const lun_message_query *query,
                      lun_phrase **phrase, lun_error *error) {
  form *chosen = NULL;
  *phrase = NULL;
  if (query->context && !choose(locale, catalog, query, query->context, &chosen, error)) return false;
  if (!chosen && !choose(locale, catalog, query, NULL, &chosen, error)) return false;
  if (!chosen) return true;
  if (!chosen->phrase) chosen->phrase = lun_phrase_compile(lun_locale_env(locale), chosen->text, error);
  *phrase = chosen->phrase;
  return chosen->phrase || LUN_FAIL_IN(error, "the message '%.200s': ", query->key->text);
}
