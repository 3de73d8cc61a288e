// Numbers and amounts of money, with the current language's digits and separators.
#pragma once

#include "locale/locale.h"

enum { LUN_MOST_DECIMALS = 20, LUN_CURRENCY_SIZE = 4 };

// It has no padding, so two compare with memcmp.
typedef struct lun_number_style {
  int8_t least_decimals, most_decimals; // negative for the usual
  bool is_ungrouped;                    // without separators between thousands
  char currency[LUN_CURRENCY_SIZE];     // an ISO 4217 code, or empty
} lun_number_style;

#define LUN_USUAL_NUMBER_STYLE ((lun_number_style){.least_decimals = -1, .most_decimals = -1})

// The read of the language is tracked.
bool lun_append_local_number(lun_locale *locale, lun_bytes *text, double number,
                             const lun_number_style *style, lun_error *error);
void lun_numbers_close(lun_locale *locale);
