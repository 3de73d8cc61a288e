#include "locale/coverage.h"

#include <string.h>
#include <unicode/udata.h>
#include <unicode/uloc.h>
#include <unicode/ures.h>

enum { DATA_ALIGNMENT = 16 };

// ICU's index names every language, also where the language's own file has been taken out.
static bool is_in_index(const char *list, const char *language) {
  UErrorCode status = U_ZERO_ERROR;
  UResourceBundle *index = ures_openDirect(NULL, "res_index", &status);
  UResourceBundle *languages = ures_getByKey(index, list, NULL, &status);
  ures_close(ures_getByKey(languages, language, NULL, &status));
  ures_close(languages);
  ures_close(index);
  return U_SUCCESS(status);
}

static bool has_file(const char *language) {
  UErrorCode status = U_ZERO_ERROR;
  ures_close(ures_openDirect(NULL, language, &status));
  return U_SUCCESS(status);
}

void lun_check_coverage(lun_locale *locale) {
  if (locale->has_checked_coverage) return;
  locale->has_checked_coverage = true;
  char language[ULOC_LANG_CAPACITY] = "";
  UErrorCode status = U_ZERO_ERROR;
  uloc_getLanguage(locale->language.tags[0], language, sizeof language - 1, &status);
  if (has_file(language)) return;
  if (!is_in_index("InstalledLocales", language) && !is_in_index("AliasLocales", language)) return;
  lun_error warning;
  lun_error_set(
      &warning,
      "this build has no data for the language '%s', so numbers, dates and sorting do not follow its rules; "
      "a game adds that with lun_add_icu_data",
      language);
  lun_log(lun_locale_env(locale), LUN_LOG_WARNING, warning.message);
}

bool lun_check_calendar(const char *tag, lun_error *error) {
  char calendar[ULOC_KEYWORDS_CAPACITY] = "";
  UErrorCode status = U_ZERO_ERROR;
  uloc_getKeywordValue(tag, "calendar", calendar, sizeof calendar - 1, &status);
  // ISO 8601 has the Gregorian calendar's names, and no data of its own.
  if (!*calendar || strcmp(calendar, "iso8601") == 0) return true;
  UResourceBundle *root = ures_openDirect(NULL, "root", &status);
  UResourceBundle *calendars = ures_getByKey(root, "calendar", NULL, &status);
  ures_close(ures_getByKey(calendars, calendar, NULL, &status));
  ures_close(calendars);
  ures_close(root);
  if (status == U_MISSING_RESOURCE_ERROR)
    return LUN_FAIL(error, "this build has no data for the calendar '%s'", calendar);
  return lun_icu_succeeded(status, error);
}

// Each item's name starts with ICU's version and byte order. ICU would pass over any other in silence.
static bool is_for_this_icu(const char *data, size_t size) {
  static const char item[] = U_ICUDATA_NAME "/";
  for (size_t at = 0; at + strlen(item) <= size; at++)
    if (memcmp(data + at, item, strlen(item)) == 0) return true;
  return false;
}

bool lun_add_language_data(const void *data, size_t size, lun_error *error) {
  if ((uintptr_t)data % DATA_ALIGNMENT != 0)
    return LUN_FAIL_AS(error, LUN_ERROR_ARGUMENT, "ICU's data must be aligned to %d bytes", DATA_ALIGNMENT);
  if (!is_for_this_icu(data, size))
    return LUN_FAIL_AS(error, LUN_ERROR_ARGUMENT,
                       "expected the bytes of " U_ICUDATA_NAME ".dat, which is ICU " U_ICU_VERSION_SHORT
                       "'s data");
  UErrorCode status = U_ZERO_ERROR;
  udata_setCommonData(data, &status);
  if (U_FAILURE(status))
    return LUN_FAIL_AS(error, LUN_ERROR_ARGUMENT, "ICU refused the data with %s", u_errorName(status));
  return true;
}
