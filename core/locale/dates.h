// Dates, times of day and distances in time, as the current language writes them. The reads of the language
// are tracked.
#pragma once

#include "locale/locale.h"

enum { LUN_SKELETON_SIZE = 32, LUN_NO_STYLE = -1 };

// It has no padding, so two compare with memcmp.
typedef struct lun_date_style {
  int8_t date_style, time_style;    // a UDateFormatStyle, or LUN_NO_STYLE
  char skeleton[LUN_SKELETON_SIZE]; // if it has neither: the fields to show, as ICU's "yMMMd"
  char hour_symbol;                 // 'h' for 12 hours, 'H' for 24, or 'j' for the language's own
  bool is_utc;
} lun_date_style;

// The fields of a Gregorian date, in the order of lun_date_field_names.
enum { LUN_DATE_FIELD_COUNT = 6 };
// As in the table that Lua's os.time takes.
extern const char *const lun_date_field_names[LUN_DATE_FIELD_COUNT];

// These two add to the locale's `text`. `seconds` are since 1970, and are shown in the system's time zone.
bool lun_append_moment(lun_locale *locale, double seconds, const lun_date_style *style, lun_error *error);
// No time zone changes these.
bool lun_append_date(lun_locale *locale, const int32_t fields[LUN_DATE_FIELD_COUNT],
                     const lun_date_style *style, lun_error *error);

typedef struct lun_distance_style {
  uint8_t unit;   // a URelativeDateTimeUnit
  uint8_t width;  // a lun_width
  bool has_words; // "tomorrow" for "in 1 day"
} lun_distance_style;

// "in 3 days", or for a negative count "3 days ago".
bool lun_append_distance(lun_locale *locale, double count, lun_distance_style style, lun_error *error);
void lun_dates_close(lun_locale *locale);
