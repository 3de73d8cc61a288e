// ICU takes microseconds to write a number. But all the numbers with the same sign and the same counts of
// digits are written alike, so it is asked once for their layout, and their digits are put into that.
#include "locale/numbers.h"

#include "locale/coverage.h"

#include <unicode/unum.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

enum {
  KEPT_FORMATS = 8,
  LONGEST_NUMBER = 64, // UTF-16 units
  TEXT_SIZE = 4 * LONGEST_NUMBER,
  // A number with more digits than these has no layout.
  MOST_DIGITS = 15,
  MOST_LAID_OUT_DECIMALS = 4,
  DIGIT_MARK = 1 // stands for a digit in a layout
};

static const double POWERS_OF_TEN[MOST_LAID_OUT_DECIMALS + 1] = {1, 10, 100, 1000, 10000};

typedef struct digit {
  char bytes[U8_MAX_LENGTH];
  int32_t size;
} digit;

typedef struct number_format {
  lun_number_style style;
  UNumberFormat *icu;
  int least_decimals, most_decimals;
  bool has_layouts; // not if numbers are spelt out, as Roman ones are
  digit digits[10];
  lun_string *layouts[2][MOST_DIGITS + 1][MOST_LAID_OUT_DECIMALS + 1]; // by sign, digits and decimals
} number_format;

typedef struct lun_numbers {
  number_format *kept[KEPT_FORMATS];
  uint32_t opened; // how many ever were; the next replaces the oldest
} lun_numbers;

// A rounded number: -12.5 has the digits "125" and one decimal.
typedef struct decimal {
  bool is_negative;
  char digits[LUN_NUMBER_TEXT_SIZE];
  int count, decimals;
} decimal;

static UNumberFormat *open_icu(const char *tag, const lun_number_style *style, UErrorCode *status) {
  UNumberFormat *icu = unum_open(*style->currency ? UNUM_CURRENCY : UNUM_DECIMAL, NULL, 0, tag, NULL, status);
  if (!icu) return NULL;
  if (*style->currency) {
    UChar code[LUN_CURRENCY_SIZE];
    u_charsToUChars(style->currency, code, LUN_CURRENCY_SIZE);
    unum_setTextAttribute(icu, UNUM_CURRENCY_CODE, code, -1, status);
  }
  // Polish writes 1234 but 12 345. Unless it is told to follow the language, ICU groups from four digits in
  // all.
  unum_setAttribute(icu, UNUM_MINIMUM_GROUPING_DIGITS, UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
  if (style->is_ungrouped) unum_setAttribute(icu, UNUM_GROUPING_USED, false);
  if (style->most_decimals >= 0) unum_setAttribute(icu, UNUM_MAX_FRACTION_DIGITS, style->most_decimals);
  if (style->least_decimals >= 0) unum_setAttribute(icu, UNUM_MIN_FRACTION_DIGITS, style->least_decimals);
  unum_setAttribute(icu, UNUM_ROUNDING_MODE, UNUM_ROUND_HALFUP); // as JavaScript's Intl does
  return icu;
}

static bool read_digits(number_format *format) {
  UErrorCode status = U_ZERO_ERROR;
  for (int i = 0; i < 10; i++) {
    UChar wide[U8_MAX_LENGTH];
    UNumberFormatSymbol symbol = i == 0 ? UNUM_ZERO_DIGIT_SYMBOL : UNUM_ONE_DIGIT_SYMBOL + (i - 1);
    int32_t length = unum_getSymbol(format->icu, symbol, wide, LUN_COUNT(wide), &status);
    u_strToUTF8(format->digits[i].bytes, U8_MAX_LENGTH, &format->digits[i].size, wide, length, &status);
  }
  return U_SUCCESS(status) && format->digits[1].size > 0;
}

static void close_format(lun_env *env, number_format *format) {
  if (!format) return;
  unum_close(format->icu);
  for (int sign = 0; sign < 2; sign++)
    for (int count = 0; count <= MOST_DIGITS; count++)
      for (int decimals = 0; decimals <= MOST_LAID_OUT_DECIMALS; decimals++)
        lun_string_release(env, format->layouts[sign][count][decimals]);
  lun_free(&env->heap, format, sizeof *format);
}

static LUN_NOINLINE number_format *open_format(lun_locale *locale, const lun_number_style *style,
                                               lun_error *error) {
  lun_check_coverage(locale);
  number_format *format = lun_allocate(lun_locale_heap(locale), sizeof *format);
  if (!format) {
    lun_out_of_memory(error);
    return NULL;
  }
  UErrorCode status = U_ZERO_ERROR;
  format->style = *style;
  format->icu = open_icu(locale->language.tags[0], style, &status);
  if (!lun_icu_succeeded(status, error)) {
    close_format(lun_locale_env(locale), format);
    return NULL;
  }
  format->least_decimals = unum_getAttribute(format->icu, UNUM_MIN_FRACTION_DIGITS);
  format->most_decimals = unum_getAttribute(format->icu, UNUM_MAX_FRACTION_DIGITS);
  format->has_layouts = format->most_decimals >= 0 && format->most_decimals <= MOST_LAID_OUT_DECIMALS &&
                        unum_getDoubleAttribute(format->icu, UNUM_ROUNDING_INCREMENT) == 0 &&
                        read_digits(format);
  return format;
}

static number_format *format_for(lun_locale *locale, const lun_number_style *style, lun_error *error) {
  lun_numbers *all = locale->numbers;
  for (int i = 0; all && i < KEPT_FORMATS; i++)
    if (all->kept[i] && memcmp(&all->kept[i]->style, style, sizeof *style) == 0) return all->kept[i];
  number_format *format = open_format(locale, style, error);
  if (!format) return NULL;
  if (!locale->numbers) locale->numbers = lun_allocate(lun_locale_heap(locale), sizeof(lun_numbers));
  all = locale->numbers;
  if (!all) {
    close_format(lun_locale_env(locale), format);
    lun_out_of_memory(error);
    return NULL;
  }
  number_format **oldest = &all->kept[all->opened % KEPT_FORMATS];
  all->opened++;
  close_format(lun_locale_env(locale), *oldest);
  *oldest = format;
  return format;
}

// Returns the length.
static size_t ask_icu(const number_format *format, double number, char text[TEXT_SIZE], UErrorCode *status) {
  UChar wide[LONGEST_NUMBER];
  int32_t length = unum_formatDouble(format->icu, number, wide, LONGEST_NUMBER, NULL, status);
  if (*status == U_BUFFER_OVERFLOW_ERROR) {
    *status = U_ZERO_ERROR;
    return lun_format_number(number, text); // it has too many digits, so it is written as 1e+300
  }
  int32_t size = 0;
  u_strToUTF8(text, TEXT_SIZE, &size, wide, length, status);
  return U_SUCCESS(*status) ? (size_t)size : 0;
}

// False if it has too many digits, or lies so near a half that only ICU's exact arithmetic can round it.
static bool round_to_decimal(const number_format *format, double number, decimal *rounded) {
  double magnitude = fabs(number);
  if (!(magnitude < 1e15)) return false;
  bool is_whole = (double)(int64_t)magnitude == magnitude;
  int decimals = is_whole ? format->least_decimals : format->most_decimals;
  double scaled = magnitude * POWERS_OF_TEN[decimals];
  if (scaled >= (is_whole ? 1e15 : 1e12)) return false;
  int64_t units = (int64_t)(scaled + 0.5);
  if (fabs(scaled - (double)units) > 0.499) return false;
  if (units == 0 && signbit(number)) return false; // whether zero has a sign is ICU's to say
  for (; decimals > format->least_decimals && units % 10 == 0; decimals--) units /= 10;

  int count = (int)lun_format_integer(units, rounded->digits);
  int zeros = count > decimals ? 0 : decimals + 1 - count; // as in 0.05
  if (zeros) {
    memmove(rounded->digits + zeros, rounded->digits, (size_t)count);
    memset(rounded->digits, '0', (size_t)zeros);
  }
  rounded->is_negative = number < 0;
  rounded->count = count + zeros;
  rounded->decimals = decimals;
  assert(rounded->count <= MOST_DIGITS);
  return true;
}

// ICU writes a number of that shape whose digits are all 1, and each 1 becomes a mark. NULL on failure.
static LUN_NOINLINE lun_string *learn_layout(lun_env *env, number_format *format, const decimal *shape) {
  double ones = 0;
  for (int i = 0; i < shape->count; i++) ones = ones * 10 + 1;
  ones /= POWERS_OF_TEN[shape->decimals];
  char text[TEXT_SIZE];
  UErrorCode status = U_ZERO_ERROR;
  size_t size = ask_icu(format, shape->is_negative ? -ones : ones, text, &status);
  const digit *one = &format->digits[1];
  size_t kept = 0;
  int marks = 0;
  for (size_t at = 0; at < size; kept++) {
    bool is_one = at + (size_t)one->size <= size && memcmp(text + at, one->bytes, (size_t)one->size) == 0;
    text[kept] = (char)(is_one ? DIGIT_MARK : text[at]);
    at += is_one ? (size_t)one->size : 1;
    marks += is_one;
  }
  format->has_layouts = marks == shape->count;
  return format->has_layouts ? lun_intern(env, text, kept) : NULL;
}

// False if it is left to ICU.
static bool append_by_layout(lun_env *env, number_format *format, lun_bytes *text, double number) {
  decimal rounded;
  if (!round_to_decimal(format, number, &rounded)) return false;
  lun_string **layout = &format->layouts[rounded.is_negative][rounded.count][rounded.decimals];
  if (!*layout) *layout = learn_layout(env, format, &rounded);
  if (!*layout) return false;
  size_t most = (*layout)->size + (size_t)rounded.count * U8_MAX_LENGTH;
  if (!LUN_RESERVE(&env->heap, *text, text->count + most)) return false;
  char *end = text->items + text->count;
  const char *next_digit = rounded.digits;
  for (const char *at = (*layout)->text; *at; at++) {
    if (*at != DIGIT_MARK) {
      *end++ = *at;
      continue;
    }
    const digit *local = &format->digits[*next_digit - '0'];
    next_digit++;
    memcpy(end, local->bytes, U8_MAX_LENGTH);
    end += local->size;
  }
  text->count = (uint32_t)(end - text->items);
  return true;
}

bool lun_append_local_number(lun_locale *locale, lun_bytes *text, double number,
                             const lun_number_style *style, lun_error *error) {
  lun_locale_language(locale); // makes the caller depend on the language
  number_format *format = format_for(locale, style, error);
  if (!format) return false;
  if (format->has_layouts && lun_shortcut_take(locale->shortcuts, LUN_SHORTCUT_CACHED_NUMBERS) &&
      append_by_layout(lun_locale_env(locale), format, text, number))
    return true;
  char written[TEXT_SIZE];
  UErrorCode status = U_ZERO_ERROR;
  size_t size = ask_icu(format, number, written, &status);
  if (!lun_icu_succeeded(status, error)) return false;
  return lun_append(lun_locale_heap(locale), text, written, size) || lun_out_of_memory(error);
}

void lun_numbers_close(lun_locale *locale) {
  if (!locale->numbers) return;
  for (int i = 0; i < KEPT_FORMATS; i++) close_format(lun_locale_env(locale), locale->numbers->kept[i]);
  lun_free(lun_locale_heap(locale), locale->numbers, sizeof(lun_numbers));
  locale->numbers = NULL;
}
