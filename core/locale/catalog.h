// The messages that one mod has in one language, by their keys.
#pragma once

#include "locale/phrase.h"
#include "locale/plurals.h"

enum { LUN_KEY_SIZE = 1024 };

typedef struct lun_catalog {
  char tag[LUN_LANGUAGE_SIZE];
  lun_hash_set entries;
  size_t bytes;        // about what they take
  uint32_t file_count; // that have been begun
  lun_string *space;   // the last one's namespace, borrowed; or NULL
} lun_catalog;

// One form of a message, as a file gives it. Its key ends with the context and the plural form, if it has
// them, as "friend_female_other" does.
typedef struct lun_catalog_item {
  lun_string *key, *text;
  lun_string *rule;     // gettext's, by which the forms are numbered and not named; or NULL
  uint32_t form;        // that number
  uint32_t line;        // 0 in JSON
  lun_string *language; // of its column in a sheet; or NULL
} lun_catalog_item;

// A message belongs to the first file that has it. Those of a namespace are found by "space:key" too.
void lun_catalog_begin_file(lun_catalog *catalog, lun_string *space);
// False when out of memory.
bool lun_catalog_add(lun_env *env, lun_catalog *catalog, const lun_catalog_item *item);
// "space:key", which the caller releases. NULL when out of memory.
lun_string *lun_qualify_key(lun_env *env, const lun_string *space, const lun_string *key);
void lun_catalog_clear(lun_env *env, lun_catalog *catalog);

typedef struct lun_message_query {
  lun_string *key;
  const lun_string *context; // may be NULL
  lun_value count;           // a number, or nil
  bool is_ordinal;
  const lun_string *space; // the namespace to look in first; may be NULL
} lun_message_query;

// `phrase` gets the best form, which is borrowed; or NULL.
bool lun_catalog_find(lun_locale *locale, lun_catalog *catalog, const lun_message_query *query,
                      lun_phrase **phrase, lun_error *error);
