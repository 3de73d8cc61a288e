// The plural form that a language uses for a count.
#pragma once

#include "locale/locale.h"

// CLDR's categories.
typedef enum lun_plural {
  LUN_PLURAL_ZERO,
  LUN_PLURAL_ONE,
  LUN_PLURAL_TWO,
  LUN_PLURAL_FEW,
  LUN_PLURAL_MANY,
  LUN_PLURAL_OTHER,
  LUN_PLURAL_COUNT
} lun_plural;

extern const char *const lun_plural_names[LUN_PLURAL_COUNT];

// By the rules of `tag`, which need not be the current language.
bool lun_plural_of(lun_locale *locale, const char *tag, double count, bool is_ordinal, lun_plural *plural,
                   lun_error *error);
void lun_plurals_close(lun_locale *locale);
