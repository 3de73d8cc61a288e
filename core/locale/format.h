// How a placeholder asks for its value to be written: the "number(useGrouping: false)" of
// {{year, number(useGrouping: false)}}. The names are those of i18next, which has them from JavaScript's
// Intl.
#pragma once

#include "locale/numbers.h"
#include "locale/slice.h"

typedef enum lun_format_kind {
  LUN_FORMAT_NONE, // also for a format that Lunette does not know
  LUN_FORMAT_NUMBER,
} lun_format_kind;

typedef struct lun_format {
  lun_format_kind kind;
  union {
    lun_number_style number;
  };
} lun_format;

// On failure the kind is still right, and the error starts with "the format '...': ".
bool lun_format_parse(lun_slice text, lun_format *format, lun_error *error);
