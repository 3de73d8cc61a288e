// A mod's translations: which of its files serve the current language, and the search of a key in them.
#pragma once

#include "locale/catalog.h"

// The message in the current language, or else in the mod's default one. A key of the form "mod:key" is
// another mod's. `phrase` is borrowed, and NULL if there is none, which is logged once at `place`. That is a
// "file:line", or NULL. The read of the language is tracked.
bool lun_find_message(lun_locale *locale, lun_package *package, const lun_message_query *query,
                      const lun_string *place, lun_phrase **phrase, lun_error *error);
// English until this is called.
bool lun_set_default_language(lun_locale *locale, lun_package *package, const lun_language *language);
