#include "locale/format.h"

#include "base/suggest.h"

#include <stdio.h>
#include <unicode/udat.h>
#include <unicode/ureldatefmt.h>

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

// The index of the option's value among the words, which end with NULL; or -1 and an error.
static int read_word(const option *given, const char *const *words, lun_error *error) {
  char choices[WORD_SIZE] = "";
  for (int i = 0; words[i]; i++) {
    if (strcmp(words[i], given->value) == 0) return i;
    const char *joint = words[i + 1] ? ", " : " or ";
    size_t used = strlen(choices);
    snprintf(choices + used, sizeof choices - used, "%s%s", i ? joint : "", words[i]);
  }
  lun_error_set(error, "%s must be %s", given->has_name ? given->name : "the unit", choices);
  return -1;
}

static bool read_small_word(const option *given, const char *const *words, uint8_t *index, lun_error *error) {
  int found = read_word(given, words, error);
  if (found >= 0) *index = (uint8_t)found;
  return found >= 0;
}

// In the order of lun_width.
static const char *const widths[] = {"long", "short", "narrow", NULL};

enum { WEEKDAY, YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, PART_COUNT };

// `counts` gets how often ICU's skeleton repeats the part's letter.
static bool read_date_part(const option *given, int part, int counts[PART_COUNT], lun_error *error) {
  static const char *const all[] = {"numeric", "2-digit", "short", "long", "narrow", NULL};
  static const char *const digits[] = {"numeric", "2-digit", NULL};
  int first = part == WEEKDAY ? 2 : 0;
  int found = read_word(given, part == WEEKDAY || part == MONTH ? all + first : digits, error);
  counts[part] = first + found + 1;
  return found >= 0;
}

// The longer styles of time name the time zone, for which the portable packages have no data.
static bool read_date_style(const option *given, UDateFormatStyle longest, int8_t *style, lun_error *error) {
  static const char *const styles[] = {
      [UDAT_FULL] = "full", [UDAT_LONG] = "long", [UDAT_MEDIUM] = "medium", [UDAT_SHORT] = "short", NULL};
  int found = read_word(given, styles + longest, error);
  *style = (int8_t)(longest + found);
  return found >= 0;
}

static bool read_date_option(const option *given, lun_date_style *style, int counts[PART_COUNT],
                             lun_error *error) {
  enum { DATE_STYLE = PART_COUNT, TIME_STYLE, HOUR_12, TIME_ZONE };
  static const char *const names[] = {"weekday", "year",      "month",     "day",    "hour",     "minute",
                                      "second",  "dateStyle", "timeStyle", "hour12", "timeZone", NULL};
  static const char *const zones[] = {"UTC", NULL};
  bool has_twelve_hours;
  int name = lun_choose(given->name, names, "option", error);
  switch (name) {
  case DATE_STYLE: return read_date_style(given, UDAT_FULL, &style->date_style, error);
  case TIME_STYLE: return read_date_style(given, UDAT_MEDIUM, &style->time_style, error);
  case HOUR_12:
    if (!read_boolean(given, &has_twelve_hours, error)) return false;
    style->hour_symbol = has_twelve_hours ? 'h' : 'H';
    return true;
  case TIME_ZONE: style->is_utc = true; return read_word(given, zones, error) >= 0;
  default: return name >= 0 && read_date_part(given, name, counts, error);
  }
}

static bool read_date(lun_slice options, lun_date_style *style, lun_error *error) {
  static const char letters[] = "EyMdjms";
  int counts[PART_COUNT] = {0};
  *style = (lun_date_style){.date_style = LUN_NO_STYLE, .time_style = LUN_NO_STYLE, .hour_symbol = 'j'};
  for (option given; take_option(&options, &given);)
    if (!read_date_option(&given, style, counts, error)) return false;
  char *end = style->skeleton;
  for (int part = 0; part < PART_COUNT; part++) {
    memset(end, letters[part], (size_t)counts[part]);
    end += counts[part];
  }
  bool has_style = style->date_style != LUN_NO_STYLE || style->time_style != LUN_NO_STYLE;
  if (has_style && *style->skeleton)
    return LUN_FAIL(error, "dateStyle and timeStyle cannot be mixed with parts such as month or hour");
  if (style->hour_symbol != 'j' && style->time_style == LUN_NO_STYLE && !counts[HOUR])
    return LUN_FAIL(error, "hour12 needs timeStyle or hour");
  if (!has_style && !*style->skeleton) snprintf(style->skeleton, sizeof style->skeleton, "yMd");
  return true;
}

// "day" or "days".
static bool read_unit(option *given, uint8_t *unit, lun_error *error) {
  static const char *const units[] = {
      [UDAT_REL_UNIT_YEAR] = "year",     [UDAT_REL_UNIT_QUARTER] = "quarter", [UDAT_REL_UNIT_MONTH] = "month",
      [UDAT_REL_UNIT_WEEK] = "week",     [UDAT_REL_UNIT_DAY] = "day",         [UDAT_REL_UNIT_HOUR] = "hour",
      [UDAT_REL_UNIT_MINUTE] = "minute", [UDAT_REL_UNIT_SECOND] = "second",   NULL};
  size_t size = strlen(given->value);
  if (size && given->value[size - 1] == 's') given->value[size - 1] = '\0';
  return read_small_word(given, units, unit, error);
}

static bool read_distance(lun_slice options, lun_distance_style *style, lun_error *error) {
  enum { RANGE, STYLE, NUMERIC };
  static const char *const names[] = {"range", "style", "numeric", NULL};
  static const char *const numerics[] = {"always", "auto", NULL};
  *style = (lun_distance_style){.unit = UDAT_REL_UNIT_DAY};
  uint8_t has_words = false;
  for (option given; take_option(&options, &given);) {
    int name = given.has_name ? lun_choose(given.name, names, "option", error) : RANGE;
    if (name < 0) return false;
    if (name == RANGE && !read_unit(&given, &style->unit, error)) return false;
    if (name == STYLE && !read_small_word(&given, widths, &style->width, error)) return false;
    if (name == NUMERIC && !read_small_word(&given, numerics, &has_words, error)) return false;
  }
  style->has_words = has_words;
  return true;
}

static bool read_list(lun_slice options, lun_list_style *style, lun_error *error) {
  enum { TYPE, STYLE };
  static const char *const names[] = {"type", "style", NULL};
  static const char *const types[] = {
      [LUN_LIST_AND] = "conjunction", [LUN_LIST_OR] = "disjunction", [LUN_LIST_UNITS] = "unit", NULL};
  *style = (lun_list_style){.type = LUN_LIST_AND, .width = LUN_WIDTH_LONG};
  for (option given; take_option(&options, &given);) {
    int name = lun_choose(given.name, names, "option", error);
    if (name < 0) return false;
    if (name == TYPE && !read_small_word(&given, types, &style->type, error)) return false;
    if (name == STYLE && !read_small_word(&given, widths, &style->width, error)) return false;
  }
  return true;
}

static lun_format_kind kind_named(lun_slice name) {
  if (lun_slice_is_in_any_case(name, "number") || lun_slice_is_in_any_case(name, "currency"))
    return LUN_FORMAT_NUMBER;
  if (lun_slice_is_in_any_case(name, "datetime")) return LUN_FORMAT_DATE;
  if (lun_slice_is_in_any_case(name, "relativetime")) return LUN_FORMAT_DISTANCE;
  return lun_slice_is_in_any_case(name, "list") ? LUN_FORMAT_LIST : LUN_FORMAT_NONE;
}

static bool parse(lun_slice rest, lun_format *format, lun_error *error) {
  lun_slice name = lun_take_while(&rest, lun_is_ascii_letter);
  lun_slice options;
  format->kind = kind_named(name);
  if (format->kind == LUN_FORMAT_NONE) return true;
  if (!find_options(rest, &options, error)) return false;
  switch (format->kind) {
  case LUN_FORMAT_DATE: return read_date(options, &format->date, error);
  case LUN_FORMAT_DISTANCE: return read_distance(options, &format->distance, error);
  case LUN_FORMAT_LIST: return read_list(options, &format->list, error);
  default: return read_number(options, lun_slice_is_in_any_case(name, "currency"), &format->number, error);
  }
}

bool lun_format_parse(lun_slice text, lun_format *format, lun_error *error) {
  *format = (lun_format){.kind = LUN_FORMAT_NONE};
  return parse(text, format, error) || LUN_FAIL_IN(error, "the format '%.*s': ", LUN_SHOWN(text));
}
