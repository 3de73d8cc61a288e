#include "locale/format.h"

#include "base/suggest.h"

#include <stdio.h>

enum { WORD_SIZE = 104 };

// "name: value", or a value alone.
typedef struct option {
  char name[WORD_SIZE];  // all of it, if it has no name
  char value[WORD_SIZE]; // without spaces and quotes
  bool has_name;
} option;

// What lies between the brackets that may follow the kind.
static bool find_options(lun_slice rest, lun_slice *options, lun_error *error) {
  lun_skip_spaces(&rest);
  *options = (lun_slice){rest.text, 0};
  if (rest.size == 0 || *rest.text == ',') return true;
  bool is_opened = lun_take_word(&rest, "(");
  *options = lun_take_until(&rest, "()");
  return (is_opened && lun_take_word(&rest, ")")) || LUN_FAIL(error, "expected options in brackets");
}

static bool is_between_options(char byte) { return byte == ';' || byte == ',' || lun_is_space(byte); }

static bool take_option(lun_slice *options, option *taken) {
  lun_take_while(options, is_between_options);
  lun_slice whole = lun_take_until(options, ";,");
  lun_slice value = whole;
  lun_slice name = lun_take_while(&value, lun_is_alphanumeric);
  lun_skip_spaces(&value);
  taken->has_name = name.size && lun_take_word(&value, ":");
  if (!taken->has_name) name = value = whole;
  snprintf(taken->name, sizeof taken->name, "%.*s", LUN_SHOWN(name));
  size_t size = 0;
  for (size_t i = 0; i < value.size && size < WORD_SIZE - 1; i++)
    if (!lun_is_space(value.text[i]) && !lun_is_quote(value.text[i])) taken->value[size++] = value.text[i];
  taken->value[size] = '\0';
  return whole.size > 0;
}

static bool read_decimals(const option *given, int8_t *decimals, lun_error *error) {
  int number = 0;
  const char *at = given->value;
  for (; lun_is_digit(*at) && number <= LUN_MOST_DECIMALS; at++) number = number * 10 + (*at - '0');
  if (at == given->value || *at || number > LUN_MOST_DECIMALS)
    return LUN_FAIL(error, "%s must be a whole number from 0 to %d", given->name, LUN_MOST_DECIMALS);
  *decimals = (int8_t)number;
  return true;
}

static bool read_boolean(const option *given, bool *flag, lun_error *error) {
  *flag = strcmp(given->value, "true") == 0;
  return *flag || strcmp(given->value, "false") == 0 ||
         LUN_FAIL(error, "%s must be true or false", given->name);
}

static bool read_currency(const option *given, char code[LUN_CURRENCY_SIZE], lun_error *error) {
  lun_slice rest = lun_slice_of(given->value);
  lun_slice letters = lun_take_while(&rest, lun_is_ascii_letter);
  if (letters.size != LUN_CURRENCY_SIZE - 1 || rest.size)
    return LUN_FAIL(error, "currency must be a code such as EUR");
  for (size_t i = 0; i < letters.size; i++) code[i] = (char)(letters.text[i] & ~('a' - 'A'));
  return true;
}

static bool read_number_option(const option *given, lun_number_style *style, lun_error *error) {
  enum { LEAST, MOST, GROUPING, CURRENCY };
  static const char *const names[] = {"minimumFractionDigits", "maximumFractionDigits", "useGrouping",
                                      "currency", NULL};
  bool is_grouped;
  switch (lun_choose(given->name, names, "option", error)) {
  case LEAST: return read_decimals(given, &style->least_decimals, error);
  case MOST: return read_decimals(given, &style->most_decimals, error);
  case CURRENCY: return read_currency(given, style->currency, error);
  case GROUPING:
    if (!read_boolean(given, &is_grouped, error)) return false;
    style->is_ungrouped = !is_grouped;
    return true;
  default: return false;
  }
}

static bool read_number(lun_slice options, bool is_money, lun_number_style *style, lun_error *error) {
  *style = LUN_USUAL_NUMBER_STYLE;
  for (option given; take_option(&options, &given);) {
    bool ok = is_money && !given.has_name ? read_currency(&given, style->currency, error)
                                          : read_number_option(&given, style, error);
    if (!ok) return false;
  }
  if (is_money != (*style->currency != '\0'))
    return LUN_FAIL(error, "an amount of money is written as currency(EUR)");
  if (style->most_decimals >= 0 && style->least_decimals > style->most_decimals)
    return LUN_FAIL(error, "minimumFractionDigits is more than maximumFractionDigits");
  return true;
}

static bool parse(lun_slice rest, lun_format *format, lun_error *error) {
  lun_slice kind = lun_take_while(&rest, lun_is_ascii_letter);
  lun_slice options;
  bool is_money = lun_slice_is_in_any_case(kind, "currency");
  if (is_money || lun_slice_is_in_any_case(kind, "number")) {
    format->kind = LUN_FORMAT_NUMBER;
    return find_options(rest, &options, error) && read_number(options, is_money, &format->number, error);
  }
  return true;
}

bool lun_format_parse(lun_slice text, lun_format *format, lun_error *error) {
  *format = (lun_format){.kind = LUN_FORMAT_NONE};
  return parse(text, format, error) || LUN_FAIL_IN(error, "the format '%.*s': ", LUN_SHOWN(text));
}
