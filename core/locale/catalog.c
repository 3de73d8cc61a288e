#include "locale/catalog.h"

#include "locale/plural_rule.h"

enum { NO_PLURAL = LUN_PLURAL_COUNT };

typedef struct form {
  lun_string *text;   // NULL if the message lacks this form
  lun_phrase *phrase; // NULL until it is first shown
} form;

// "coins_one" is the form `one` of the entry "coins". It is also an entry itself, since a script may name it.
typedef struct entry {
  lun_link link;
  lun_string *key;
  uint32_t file;     // the number of the one that it came from
  lun_string *space; // that file's namespace; or NULL
  lun_string *rule;  // see lun_catalog_item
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
  if (added->key && lun_hash_set_add(&env->heap, &catalog->entries, &added->link, added->key->link.hash)) {
    added->file = catalog->file_count;
    added->space = lun_string_retain(catalog->space);
    return added;
  }
  lun_string_release(env, added->key);
  lun_free(&env->heap, added, sizeof *added);
  return NULL;
}

static bool set_form(lun_env *env, lun_catalog *catalog, lun_slice key, int plural,
                     const lun_catalog_item *item) {
  entry *message = find_or_add(env, catalog, key);
  if (!message) return false;
  if (message->file != catalog->file_count) return true;
  lun_string_release(env, message->forms[plural].text);
  message->forms[plural].text = lun_string_retain(item->text);
  if (!message->rule) message->rule = lun_string_retain(item->rule);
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

static bool add_as(lun_env *env, lun_catalog *catalog, lun_slice key, const lun_catalog_item *item) {
  assert(item->form < LUN_PLURAL_COUNT);
  // The first of gettext's forms also serves where no count is given.
  if (item->form == 0 && !set_form(env, catalog, key, NO_PLURAL, item)) return false;
  int plural = item->rule ? (int)item->form : take_plural(&key);
  return plural == NO_PLURAL || set_form(env, catalog, key, plural, item);
}

void lun_catalog_begin_file(lun_catalog *catalog, lun_string *space) {
  catalog->file_count++;
  catalog->space = space;
}

bool lun_catalog_add(lun_env *env, lun_catalog *catalog, const lun_catalog_item *item) {
  catalog->bytes += item->text->size;
  if (!add_as(env, catalog, lun_slice_of_string(item->key), item)) return false;
  if (!catalog->space) return true;
  lun_string *qualified = lun_qualify_key(env, catalog->space, item->key);
  bool ok = qualified && add_as(env, catalog, lun_slice_of_string(qualified), item);
  lun_string_release(env, qualified);
  return ok;
}

lun_string *lun_qualify_key(lun_env *env, const lun_string *space, const lun_string *key) {
  lun_bytes joined = {0};
  bool ok = lun_append(&env->heap, &joined, space->text, space->size) &&
            lun_append(&env->heap, &joined, ":", 1) && lun_append(&env->heap, &joined, key->text, key->size);
  lun_string *qualified = ok ? lun_intern(env, joined.items, joined.count) : NULL;
  LUN_ARRAY_FREE(&env->heap, joined);
  return qualified;
}

static void free_entry(void *user, lun_link *link) {
  lun_env *env = user;
  entry *message = LUN_CONTAINER(link, entry, link);
  for (size_t i = 0; i < LUN_COUNT(message->forms); i++) {
    lun_string_release(env, message->forms[i].text);
    lun_phrase_release(env, message->forms[i].phrase);
  }
  lun_string_release(env, message->key);
  lun_string_release(env, message->space);
  lun_string_release(env, message->rule);
  lun_free(&env->heap, message, sizeof *message);
}

void lun_catalog_clear(lun_env *env, lun_catalog *catalog) {
  lun_hash_set_each(&catalog->entries, free_entry, env);
  lun_hash_set_free(&env->heap, &catalog->entries);
  catalog->bytes = 0;
}

// The entry whose key is `key`, then "_" and the context if there is one, then the suffix.
static LUN_NOINLINE entry *entry_with(lun_env *env, const lun_catalog *catalog, const lun_string *key,
                                      const lun_string *context, const char *suffix) {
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

// A form of an entry. It is none unless `form` is set.
typedef struct choice {
  const entry *message;
  form *form;
} choice;

static void offer(choice *chosen, entry *message, uint64_t plural) {
  if (!chosen->form && message->forms[plural].text) *chosen = (choice){message, &message->forms[plural]};
}

// Without a rule of gettext's, it tries them in i18next's order: "_zero" for a count of 0, the count's own
// form, and "_other".
static bool choose_plural(lun_locale *locale, const lun_catalog *catalog, entry *message,
                          const lun_message_query *query, choice *chosen, lun_error *error) {
  double count = lun_to_number(query->count);
  if (message->rule) {
    uint64_t number = lun_plural_rule_apply(message->rule, count);
    if (number < LUN_PLURAL_COUNT) offer(chosen, message, number);
    return true;
  }
  if (count == 0 && !query->is_ordinal) offer(chosen, message, LUN_PLURAL_ZERO);
  lun_plural plural;
  if (!lun_plural_of(locale, catalog->tag, count, query->is_ordinal, &plural, error)) return false;
  offer(chosen, message, plural);
  offer(chosen, message, LUN_PLURAL_OTHER);
  return true;
}

static LUN_ALWAYS_INLINE bool choose(lun_locale *locale, const lun_catalog *catalog,
                                     const lun_message_query *query, const lun_string *context,
                                     choice *chosen, lun_error *error) {
  lun_env *env = lun_locale_env(locale);
  entry *message =
      context ? entry_with(env, catalog, query->key, context, "") : entry_at(catalog, query->key);
  entry *counted = query->is_ordinal ? entry_with(env, catalog, query->key, context, "_ordinal") : message;
  bool has_count = counted && lun_is_number(query->count);
  if (has_count && !choose_plural(locale, catalog, counted, query, chosen, error)) return false;
  // One of gettext's forms that is not translated yet must not be shown as the first.
  if (message && !(has_count && message->rule)) offer(chosen, message, NO_PLURAL);
  return true;
}

bool lun_catalog_find(lun_locale *locale, lun_catalog *catalog, const lun_message_query *query,
                      lun_phrase **phrase, lun_error *error) {
  choice chosen = {0};
  *phrase = NULL;
  if (query->context && !choose(locale, catalog, query, query->context, &chosen, error)) return false;
  if (!chosen.form && !choose(locale, catalog, query, NULL, &chosen, error)) return false;
  if (!chosen.form) return true;
  *phrase = chosen.form->phrase;
  if (*phrase) return true;
  *phrase = lun_phrase_compile(lun_locale_env(locale), chosen.form->text, error);
  if (!*phrase) return LUN_FAIL_IN(error, "the message '%.200s': ", query->key->text);
  (*phrase)->space = lun_string_retain(chosen.message->space);
  chosen.form->phrase = *phrase;
  return true;
}
