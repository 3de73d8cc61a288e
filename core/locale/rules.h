// Plurals and numbers by a language's rules. Each read of the language is tracked.
#pragma once

#include "locale/locale.h"

enum { LUN_PLURAL_SIZE = 8, LUN_LOCAL_NUMBER_SIZE = 256 };

// "one", "few", "other" and so on, by the rules of `tag`.
bool lun_plural_form(lun_locale *locale, const char *tag, double count, bool ordinal,
                     char form[LUN_PLURAL_SIZE], lun_error *error);

typedef struct lun_number_style {
  int least_decimals, most_decimals; // negative for the usual
  const char *currency;              // an ISO 4217 code, or NULL
  bool is_ungrouped;                 // without separators between thousands
} lun_number_style;

// With the language's digits and separators.
bool lun_local_number(lun_locale *locale, double number, lun_number_style style,
                      char text[LUN_LOCAL_NUMBER_SIZE], lun_error *error);
// Warns, once for each language, if this build has no data for its numbers and sorting.
bool lun_rules_check_coverage(lun_locale *locale, lun_error *error);
void lun_rules_close(lun_locale *locale);
