// "Ida, Bo and Mira", with the current language's commas and words.
#pragma once

#include "locale/locale.h"
#include "locale/slice.h"

enum { LUN_LONGEST_LIST = 1000 };

typedef enum lun_list_type { LUN_LIST_AND, LUN_LIST_OR, LUN_LIST_UNITS, LUN_LIST_TYPE_COUNT } lun_list_type;

typedef struct lun_list_style {
  uint8_t type;  // a lun_list_type
  uint8_t width; // a lun_width
} lun_list_style;

// Adds to the locale's `text`. No item is empty, or lies in that text. The read of the language is tracked.
bool lun_append_list(lun_locale *locale, const lun_slice *items, uint32_t count, lun_list_style style,
                     lun_error *error);
void lun_lists_close(lun_locale *locale);
