#include "locale/rules.h"

#include "locale/coverage.h"

#include <stdio.h>
#include <unicode/unum.h>
#include <unicode/upluralrules.h>
#include <unicode/ustring.h>

enum {
  KEPT_PLURALS = 4, // the sets of plural rules that stay open
  CURRENCY_SIZE = 3
};

typedef struct plurals {
  char tag[LUN_LANGUAGE_SIZE];
  bool ordinal;
  UPluralRules *rules;
} plurals;

typedef struct lun_rules {
  plurals kept[KEPT_PLURALS];
  uint32_t opened;        // how many plural rules have been opened; the next replace the oldest
  UNumberFormat *numbers; // for the usual style
  bool has_checked_coverage;
} lun_rules;

static lun_heap *heap_of(const lun_locale *locale) { return &locale->library->graph->env->heap; }

static lun_rules *rules_of(lun_locale *locale, lun_error *error) {
  lun_locale_language(locale); // makes the caller depend on the language
  if (locale->rules) return locale->rules;
  locale->rules = lun_allocate(heap_of(locale), sizeof *locale->rules);
  if (!locale->rules) lun_out_of_memory(error);
  return locale->rules;
}

// For numbers and sorting, whose data a build may have for some languages only.
static lun_rules *checked_rules_of(lun_locale *locale, lun_error *error) {
  lun_rules *icu = rules_of(locale, error);
  if (!icu || icu->has_checked_coverage) return icu;
  icu->has_checked_coverage = true;
  lun_report_missing_language(locale->library->graph->env, locale->language.tags[0]);
  return icu;
}

bool lun_rules_check_coverage(lun_locale *locale, lun_error *error) {
  return checked_rules_of(locale, error);
}

static bool succeeded(UErrorCode status, lun_error *error) {
  if (U_FAILURE(status)) return LUN_FAIL(error, "ICU failed with %s", u_errorName(status));
  return true;
}

static const UPluralRules *plural_rules(lun_rules *icu, const char *tag, bool ordinal, UErrorCode *status) {
  for (int i = 0; i < KEPT_PLURALS; i++) {
    const plurals *kept = &icu->kept[i];
    if (kept->rules && kept->ordinal == ordinal && strcmp(kept->tag, tag) == 0) return kept->rules;
  }
  plurals *oldest = &icu->kept[icu->opened % KEPT_PLURALS];
  icu->opened++;
  uplrules_close(oldest->rules);
  oldest->rules = uplrules_openForType(tag, ordinal ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL, status);
  oldest->ordinal = ordinal;
  snprintf(oldest->tag, sizeof oldest->tag, "%s", tag);
  return oldest->rules;
}

bool lun_plural_form(lun_locale *locale, const char *tag, double count, bool ordinal,
                     char form[LUN_PLURAL_SIZE], lun_error *error) {
  lun_rules *icu = rules_of(locale, error);
  if (!icu) return false;
  UErrorCode status = U_ZERO_ERROR;
  const UPluralRules *rules = plural_rules(icu, tag, ordinal, &status);
  UChar wide[LUN_PLURAL_SIZE];
  int32_t length = uplrules_select(rules, count, wide, LUN_PLURAL_SIZE - 1, &status);
  u_strToUTF8(form, LUN_PLURAL_SIZE, NULL, wide, length, &status);
  return succeeded(status, error);
}

static UNumberFormat *open_format(const char *tag, lun_number_style style, UErrorCode *status) {
  UNumberFormat *format =
      unum_open(style.currency ? UNUM_CURRENCY : UNUM_DECIMAL, NULL, 0, tag, NULL, status);
  if (!format) return NULL;
  if (style.currency) {
    UChar code[CURRENCY_SIZE] = {0};
    for (int i = 0; i < CURRENCY_SIZE && style.currency[i]; i++) code[i] = (unsigned char)style.currency[i];
    unum_setTextAttribute(format, UNUM_CURRENCY_CODE, code, CURRENCY_SIZE, status);
  }
  // Polish writes 1234 but 12 345. Unless it is told to follow the language, ICU groups from four digits in
  // all.
  unum_setAttribute(format, UNUM_MINIMUM_GROUPING_DIGITS, UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
  if (style.is_ungrouped) unum_setAttribute(format, UNUM_GROUPING_USED, false);
  if (style.most_decimals >= 0) unum_setAttribute(format, UNUM_MAX_FRACTION_DIGITS, style.most_decimals);
  if (style.least_decimals >= 0) unum_setAttribute(format, UNUM_MIN_FRACTION_DIGITS, style.least_decimals);
  unum_setAttribute(format, UNUM_ROUNDING_MODE, UNUM_ROUND_HALFUP); // as JavaScript's Intl does
  return format;
}

bool lun_local_number(lun_locale *locale, double number, lun_number_style style,
                      char text[LUN_LOCAL_NUMBER_SIZE], lun_error *error) {
  lun_rules *icu = checked_rules_of(locale, error);
  if (!icu) return false;
  UErrorCode status = U_ZERO_ERROR;
  bool is_usual =
      !style.currency && style.least_decimals < 0 && style.most_decimals < 0 && !style.is_ungrouped;
  UNumberFormat *format = is_usual ? icu->numbers : NULL;
  if (!format) format = open_format(locale->language.tags[0], style, &status);
  UChar wide[LUN_LOCAL_NUMBER_SIZE / 4];
  int32_t length = unum_formatDouble(format, number, wide, LUN_COUNT(wide), NULL, &status);
  if (is_usual)
    icu->numbers = format;
  else
    unum_close(format);
  if (status == U_BUFFER_OVERFLOW_ERROR) {
    lun_format_number(number, text); // it has too many digits, so it is written as 1e+300
    return true;
  }
  u_strToUTF8(text, LUN_LOCAL_NUMBER_SIZE, NULL, wide, length, &status);
  return succeeded(status, error);
}

void lun_rules_close(lun_locale *locale) {
  lun_rules *icu = locale->rules;
  if (!icu) return;
  for (int i = 0; i < KEPT_PLURALS; i++) uplrules_close(icu->kept[i].rules);
  unum_close(icu->numbers);
  lun_free(heap_of(locale), icu, sizeof *icu);
  locale->rules = NULL;
}
