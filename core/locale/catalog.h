// A mod's translations: a JSON file for each language in its locale folder, in i18next's v4 form.
#pragma once

#include "locale/locale.h"

typedef struct lun_message_query {
  const char *key;     // dotted; "mod:key" is another mod's
  const char *context; // may be NULL
  lun_value count;     // a number, or nil
  bool ordinal;
  const char *place; // "file:line: " of the script that asks, or ""
} lun_message_query;

// The message in the current language, or else the mod's default one. It is borrowed, and NULL if neither has
// it, which is logged once. The read of the language is tracked.
bool lun_find_message(lun_locale *locale, lun_package *package, lun_message_query query, lun_string **message,
                      lun_error *error);
// English until this is called.
bool lun_set_default_language(lun_locale *locale, lun_package *package, const lun_language *language);
