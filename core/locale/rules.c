#include "locale/rules.h"

#include "locale/coverage.h"
#include "text/unicode.h"

#include <stdio.h>
#include <unicode/uchar.h>
#include <unicode/ucol.h>
#include <unicode/unorm2.h>
#include <unicode/unum.h>
#include <unicode/upluralrules.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

enum {
  KEPT_PLURALS = 4, // the sets of plural rules that stay open
  CURRENCY_SIZE = 3,
  LATIN_END = 0x250,  // of the block Latin Extended-B
  UTF8_PER_UTF16 = 3, // the most bytes that one UTF-16 unit becomes
  LONGEST_DECOMPOSITION = 32,
  KATAKANA = 0x30a1,
  LAST_KATAKANA = 0x30f6,
  TO_HIRAGANA = 0x60
};

typedef struct plurals {
  char tag[LUN_LANGUAGE_SIZE];
  bool ordinal;
  UPluralRules *rules;
} plurals;

typedef struct lun_rules {
  plurals kept[KEPT_PLURALS];
  uint32_t opened;             // how many plural rules have been opened; the next replace the oldest
  UNumberFormat *numbers;      // for the usual style
  UCollator *sorter, *matcher; // the matcher sees only base letters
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

static lun_rules *with_collators(lun_locale *locale, lun_error *error) {
  lun_rules *icu = checked_rules_of(locale, error);
  if (!icu || icu->matcher) return icu;
  UErrorCode status = U_ZERO_ERROR;
  if (!icu->sorter) icu->sorter = ucol_open(locale->language.tags[0], &status);
  ucol_setAttribute(icu->sorter, UCOL_NUMERIC_COLLATION, UCOL_ON, &status);
  ucol_setAttribute(icu->sorter, UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
  icu->matcher = ucol_open(locale->language.tags[0], &status);
  ucol_setAttribute(icu->matcher, UCOL_STRENGTH, UCOL_PRIMARY, &status);
  ucol_setAttribute(icu->matcher, UCOL_ALTERNATE_HANDLING, UCOL_NON_IGNORABLE, &status);
  return succeeded(status, error) ? icu : NULL;
}

bool lun_collate(lun_locale *locale, const char *a, size_t a_size, const char *b, size_t b_size, int *order,
                 lun_error *error) {
  const lun_rules *icu = with_collators(locale, error);
  if (!icu) return false;
  UErrorCode status = U_ZERO_ERROR;
  *order = ucol_strcollUTF8(icu->sorter, a, (int32_t)a_size, b, (int32_t)b_size, &status);
  return succeeded(status, error);
}

// Whether the language takes the two for one letter. A `base` of 0 is the empty string, which matches the
// characters that the language ignores.
static bool matches(const lun_rules *icu, UChar letter, UChar base) {
  return ucol_strcoll(icu->matcher, &letter, 1, &base, base ? 1 : 0) == UCOL_EQUAL;
}

// The plainest character that the language takes for the same letter, or 0 if it ignores this one.
static UChar32 base_of(const lun_rules *icu, const UNormalizer2 *normalizer, UChar letter) {
  UChar parts[LONGEST_DECOMPOSITION];
  UErrorCode status = U_ZERO_ERROR;
  if (matches(icu, letter, 0)) return 0;
  if (letter >= KATAKANA && letter <= LAST_KATAKANA) letter -= TO_HIRAGANA;
  int32_t part_count = unorm2_getDecomposition(normalizer, letter, parts, LONGEST_DECOMPOSITION, &status);
  if (U_SUCCESS(status) && part_count > 0) return matches(icu, letter, parts[0]) ? parts[0] : letter;
  // A stroke, as in ø and ł, is not an accent to Unicode, so such a letter does not decompose.
  if (letter >= LATIN_END) return letter;
  for (int base = 'a'; base <= 'z'; base++)
    if (matches(icu, letter, (UChar)base)) return (UChar)base;
  return letter;
}

typedef LUN_ARRAY(UChar) wide_text;

// `wide` gets the text in UTF-16, and `lower` gets that in lower case by the language's rules.
static bool to_lower_case(lun_locale *locale, const char *text, size_t size, wide_text *wide,
                          wide_text *lower, lun_error *error) {
  // Lower case has at most one and a half times as many units as the UTF-8 has bytes.
  if (!LUN_RESERVE(heap_of(locale), *wide, size + 1)) return lun_out_of_memory(error);
  if (!LUN_RESERVE(heap_of(locale), *lower, 2 * size + 1)) return lun_out_of_memory(error);
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(wide->items, (int32_t)wide->capacity, &length, text, (int32_t)size,
                       LUN_REPLACEMENT_CHARACTER, NULL, &status);
  lower->count = (uint32_t)u_strToLower(lower->items, (int32_t)lower->capacity, wide->items, length,
                                        locale->language.tags[0], &status);
  return succeeded(status, error);
}

static bool normalize(lun_heap *heap, const UNormalizer2 *normalizer, wide_text text, wide_text *normal,
                      lun_error *error) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t needed = unorm2_normalize(normalizer, text.items, (int32_t)text.count, NULL, 0, &status);
  if (!LUN_RESERVE(heap, *normal, (size_t)needed + 1)) return lun_out_of_memory(error);
  status = U_ZERO_ERROR; // asking for the length reports an overflow
  normal->count = (uint32_t)unorm2_normalize(normalizer, text.items, (int32_t)text.count, normal->items,
                                             (int32_t)normal->capacity, &status);
  return succeeded(status, error);
}

static bool append_base_letters(lun_locale *locale, const UNormalizer2 *normalizer, wide_text text,
                                lun_bytes *folded, lun_error *error) {
  if (!LUN_RESERVE(heap_of(locale), *folded, folded->count + UTF8_PER_UTF16 * (size_t)text.count))
    return lun_out_of_memory(error);
  for (uint32_t at = 0; at < text.count;) {
    UChar32 character;
    U16_NEXT_UNSAFE(text.items, at, character);
    bool is_ascii = U8_LENGTH(character) == 1;
    if (!is_ascii && U_IS_BMP(character)) {
      character = base_of(locale->rules, normalizer, (UChar)character);
      if (character == 0) continue;
    }
    U8_APPEND_UNSAFE(folded->items, folded->count, character);
  }
  assert(folded->count <= folded->capacity);
  return true;
}

bool lun_fold(lun_locale *locale, const char *text, size_t size, lun_bytes *folded, lun_error *error) {
  assert(size <= LUN_MAX_STRING_SIZE);
  if (!with_collators(locale, error)) return false;
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2 *normalizer = unorm2_getNFKCCasefoldInstance(&status); // Unicode's form for matching
  if (!succeeded(status, error)) return false;
  lun_heap *heap = heap_of(locale);
  wide_text wide = {0};
  wide_text lower = {0};
  bool ok = to_lower_case(locale, text, size, &wide, &lower, error);
  if (ok) ok = normalize(heap, normalizer, lower, &wide, error);
  LUN_ARRAY_FREE(heap, lower);
  if (ok) ok = append_base_letters(locale, normalizer, wide, folded, error);
  LUN_ARRAY_FREE(heap, wide);
  return ok;
}

void lun_rules_close(lun_locale *locale) {
  lun_rules *icu = locale->rules;
  if (!icu) return;
  for (int i = 0; i < KEPT_PLURALS; i++) uplrules_close(icu->kept[i].rules);
  unum_close(icu->numbers);
  ucol_close(icu->sorter);
  ucol_close(icu->matcher);
  lun_free(heap_of(locale), icu, sizeof *icu);
  locale->rules = NULL;
}
