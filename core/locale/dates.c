// ICU works in GMT here, and the system says how far the player's clock is from that. So dates agree with the
// game's own, and the portable packages need no database of time zones.
#include "locale/dates.h"

#include "locale/coverage.h"

#include <unicode/udat.h>
#include <unicode/udatpg.h>
#include <unicode/ureldatefmt.h>
#include <unicode/ustring.h>

enum { KEPT_FORMATS = 8, LONGEST = 256 }; // UTF-16 units

// The years 1 to 9999, in seconds. Today's time, given in milliseconds by mistake, lies beyond them.
static const double EARLIEST = -62135596800.0, LATEST = 253402300799.0;
static const UChar GMT[] = {'G', 'M', 'T', 0};

const char *const lun_date_field_names[LUN_DATE_FIELD_COUNT] = {"year", "month", "day", "hour", "min", "sec"};

typedef struct date_format {
  lun_date_style style;
  UDateFormat *icu;
} date_format;

// Each part is opened when it is first needed.
typedef struct lun_dates {
  date_format kept[KEPT_FORMATS];
  uint32_t opened; // how many ever were; the next replaces the oldest
  UDateTimePatternGenerator *generator;
  UCalendar *gregorian;
  URelativeDateTimeFormatter *distances[LUN_WIDTH_COUNT];
} lun_dates;

static lun_dates *dates_of(lun_locale *locale) {
  lun_locale_language(locale); // makes the caller depend on the language
  lun_check_coverage(locale);
  if (!locale->dates) locale->dates = lun_allocate(lun_locale_heap(locale), sizeof(lun_dates));
  return locale->dates;
}

// The skeleton's hours are put on the style's clock, which brings its own word for the part of the day.
static UDateFormat *open_by_skeleton(lun_dates *all, const char *tag, const lun_date_style *style,
                                     UChar *skeleton, UErrorCode *status) {
  if (!all->generator) all->generator = udatpg_open(tag, status);
  if (U_FAILURE(*status)) return NULL;
  int32_t kept = 0;
  for (const UChar *letter = skeleton; *letter; letter++) {
    if (strchr("abB", *letter)) continue;
    skeleton[kept] = strchr("jhHkK", *letter) ? (UChar)style->hour_symbol : *letter;
    kept++;
  }
  // "numeric" leaves the hour as the language has it, and only "2-digit" insists.
  UDateTimePatternMatchOptions options =
      strstr(style->skeleton, "jj") ? UDATPG_MATCH_HOUR_FIELD_LENGTH : UDATPG_MATCH_NO_OPTIONS;
  UChar pattern[LONGEST];
  int32_t length =
      udatpg_getBestPatternWithOptions(all->generator, skeleton, kept, options, pattern, LONGEST, status);
  return udat_open(UDAT_PATTERN, UDAT_PATTERN, tag, GMT, -1, pattern, length, status);
}

static UDateFormat *open_format(lun_dates *all, const char *tag, const lun_date_style *style,
                                UErrorCode *status) {
  UChar skeleton[LONGEST] = {0};
  if (*style->skeleton) {
    u_charsToUChars(style->skeleton, skeleton, LUN_SKELETON_SIZE);
    return open_by_skeleton(all, tag, style, skeleton, status);
  }
  UDateFormat *usual = udat_open(style->time_style, style->date_style, tag, GMT, -1, NULL, 0, status);
  if (style->hour_symbol == 'j') return usual;
  // ICU's styles have only the language's own clock, so the same parts are asked for with the other.
  UChar pattern[LONGEST];
  int32_t length = udat_toPattern(usual, false, pattern, LONGEST, status);
  udat_close(usual);
  udatpg_getSkeleton(NULL, pattern, length, skeleton, LONGEST - 1, status);
  return open_by_skeleton(all, tag, style, skeleton, status);
}

static UDateFormat *format_for(lun_dates *all, const char *tag, const lun_date_style *style,
                               UErrorCode *status) {
  for (int i = 0; i < KEPT_FORMATS; i++)
    if (all->kept[i].icu && memcmp(&all->kept[i].style, style, sizeof *style) == 0) return all->kept[i].icu;
  date_format *oldest = &all->kept[all->opened % KEPT_FORMATS];
  all->opened++;
  udat_close(oldest->icu);
  oldest->style = *style;
  oldest->icu = open_format(all, tag, style, status);
  return oldest->icu;
}

static bool append_in_gmt(lun_locale *locale, UDate date, const lun_date_style *style, lun_error *error) {
  lun_dates *all = dates_of(locale);
  if (!all) return lun_out_of_memory(error);
  if (!lun_check_calendar(locale->language.tags[0], error)) return false;
  UErrorCode status = U_ZERO_ERROR;
  UChar text[LONGEST];
  const UDateFormat *format = format_for(all, locale->language.tags[0], style, &status);
  int32_t length = udat_format(format, date, text, LONGEST, NULL, &status);
  return lun_icu_succeeded(status, error) && lun_locale_append_wide(locale, text, length, error);
}

bool lun_append_moment(lun_locale *locale, double seconds, const lun_date_style *style, lun_error *error) {
  if (!(seconds >= EARLIEST && seconds <= LATEST))
    return LUN_FAIL(error, "a time is in seconds since 1970, and %g is not in the years 1 to 9999", seconds);
  double offset = style->is_utc ? 0 : lun_os_utc_offset((int64_t)floor(seconds));
  return append_in_gmt(locale, (seconds + offset) * U_MILLIS_PER_SECOND, style, error);
}

bool lun_append_date(lun_locale *locale, const int32_t fields[LUN_DATE_FIELD_COUNT],
                     const lun_date_style *style, lun_error *error) {
  lun_dates *all = dates_of(locale);
  if (!all) return lun_out_of_memory(error);
  UErrorCode status = U_ZERO_ERROR;
  if (!all->gregorian) all->gregorian = ucal_open(GMT, -1, "en", UCAL_GREGORIAN, &status);
  if (!lun_icu_succeeded(status, error)) return false;
  ucal_setAttribute(all->gregorian, UCAL_LENIENT, false);
  ucal_clear(all->gregorian);
  ucal_setDateTime(all->gregorian, fields[0], fields[1] - 1, fields[2], fields[3], fields[4], fields[5],
                   &status);
  UDate date = ucal_getMillis(all->gregorian, &status);
  if (U_SUCCESS(status)) return append_in_gmt(locale, date, style, error);
  return LUN_FAIL(error, "there is no such time as %d-%02d-%02d %02d:%02d:%02d", fields[0], fields[1],
                  fields[2], fields[3], fields[4], fields[5]);
}

bool lun_append_distance(lun_locale *locale, double count, lun_distance_style style, lun_error *error) {
  static const UDateRelativeDateTimeFormatterStyle widths[LUN_WIDTH_COUNT] = {
      UDAT_STYLE_LONG, UDAT_STYLE_SHORT, UDAT_STYLE_NARROW};
  if (!(fabs(count) < 1e15)) return LUN_FAIL(error, "%g is too far away in time", count);
  lun_dates *all = dates_of(locale);
  if (!all) return lun_out_of_memory(error);
  UErrorCode status = U_ZERO_ERROR;
  URelativeDateTimeFormatter **format = &all->distances[style.width];
  if (!*format)
    *format = ureldatefmt_open(locale->language.tags[0], NULL, widths[style.width],
                               UDISPCTX_CAPITALIZATION_NONE, &status);
  UChar text[LONGEST];
  int32_t length = style.has_words
                       ? ureldatefmt_format(*format, count, style.unit, text, LONGEST, &status)
                       : ureldatefmt_formatNumeric(*format, count, style.unit, text, LONGEST, &status);
  return lun_icu_succeeded(status, error) && lun_locale_append_wide(locale, text, length, error);
}

void lun_dates_close(lun_locale *locale) {
  lun_dates *all = locale->dates;
  if (!all) return;
  for (int i = 0; i < KEPT_FORMATS; i++) udat_close(all->kept[i].icu);
  for (int i = 0; i < LUN_WIDTH_COUNT; i++) ureldatefmt_close(all->distances[i]);
  udatpg_close(all->generator);
  ucal_close(all->gregorian);
  lun_free(lun_locale_heap(locale), all, sizeof *all);
  locale->dates = NULL;
}
