// The messages that one mod has in one language, by their keys.
#pragma once

#include "locale/phrase.h"
#include "locale/plurals.h"

enum { LUN_KEY_SIZE = 1024 };

typedef struct lun_catalog {
  char tag[LUN_LANGUAGE_SIZE];
  lun_hash_set entries;
  size_t bytes; // about what they take
} lun_catalog;

// One form of a message, as a file gives it. Its key ends with the context and the plural form, if it has
// them, as "friend_female_other" does.
typedef struct lun_catalog_item {
  lun_slice key, text;
} lun_catalog_item;

// An empty text is left out, since that is how tools export what is not yet translated.
bool lun_catalog_add(lun_env *env, lun_catalog *catalog, const lun_catalog_item *item, lun_error *error);
void lun_catalog_clear(lun_env *env, lun_catalog *catalog);

typedef struct lun_message_query {
  lun_string *key;
  const lun_string *context; // may be NULL
  lun_value count;           // a number, or nil
  bool is_ordinal;
} lun_message_query;

// `phrase` gets the best form, which is borrowed; or NULL.
bool lun_catalog_find(lun_locale *locale, lun_catalog *catalog, const lun_message_query *query,
                      lun_phrase **phrase, lun_error *error);
