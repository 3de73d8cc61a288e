// Plurals, numbers, sorting and searching by a language's rules. Each read of the language is tracked.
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
// `order` gets -1, 0 or 1. Runs of digits compare as numbers.
bool lun_collate(lun_locale *locale, const char *a, size_t a_size, const char *b, size_t b_size, int *order,
                 lun_error *error);
// Appends the text without case, and without the accents that the language does not count as making another
// letter.
bool lun_fold(lun_locale *locale, const char *text, size_t size, lun_bytes *folded, lun_error *error);
void lun_rules_close(lun_locale *locale);
