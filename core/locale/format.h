// How a placeholder asks for its value to be written: the "number(useGrouping: false)" of
// {{year, number(useGrouping: false)}}. The names are those of i18next, which has them from JavaScript's
// Intl.
#pragma once

#include "locale/dates.h"
#include "locale/lists.h"
#include "locale/numbers.h"

typedef enum lun_format_kind {
  LUN_FORMAT_NONE, // also for a format that Lunette does not know
  LUN_FORMAT_NUMBER,
  LUN_FORMAT_DATE,
  LUN_FORMAT_DISTANCE,
  LUN_FORMAT_LIST,
} lun_format_kind;

typedef struct lun_format {
  lun_format_kind kind;
  union {
    lun_number_style number;
    lun_date_style date;
    lun_distance_style distance;
    lun_list_style list;
  };
} lun_format;

// On failure the kind is still right, and the error starts with "the format '...': ".
bool lun_format_parse(lun_slice text, lun_format *format, lun_error *error);
