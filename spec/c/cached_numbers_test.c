// Numbers that are put into a cached layout, and cached plural forms, must be exactly ICU's own: in every
// language that ICU has, for seeded random numbers of every size.
#include "check.h"

#include "instance/instance.h"
#include "locale/numbers.h"
#include "locale/plurals.h"

#include <unicode/uloc.h>

enum { NUMBERS = 40, COUNTS = 150 };

static const lun_number_style STYLES[] = {
    {.least_decimals = -1, .most_decimals = -1},
    {.least_decimals = -1, .most_decimals = -1, .currency = "EUR"},
    {.least_decimals = -1, .most_decimals = -1, .currency = "JPY"},
    {.least_decimals = -1, .most_decimals = 0, .currency = "KWD"},
    {.least_decimals = 2, .most_decimals = -1},
    {.least_decimals = 1, .most_decimals = 4, .is_ungrouped = true},
    {.least_decimals = -1, .most_decimals = 1},
    {.least_decimals = 3, .most_decimals = 20},
};

// Regions and numbering systems that differ from their bare language.
static const char *const VARIANTS[] = {
    "en-IN",   "de-CH",        "de-AT",         "pt-PT",           "es-MX",        "ar-EG",          "ar-MA",
    "ff-Adlm", "th-u-nu-thai", "en-u-nu-roman", "zh-u-nu-hanidec", "zh-u-nu-hant", "en-u-cf-account"};

static const double EDGES[] = {0,      -0.0, -0.0001, 0.5,  2.5,   -2.5,   1.005,  0.0005,   0.05, 999.9996,
                               9999.5, 1e12, 1e15,    1e21, 1e300, 0x1p53, 1e-300, INFINITY, NAN,  1e15 - 1};

static uint64_t random_below(uint64_t *state, uint64_t limit) {
  *state = lun_mix(*state, 1);
  return (*state >> 8) % limit;
}

// Half are whole, and many end in zeros, which both plural rules and decimals care about.
static double random_number(uint64_t *state) {
  double number = (double)random_below(state, (uint64_t)pow(10, (double)(1 + random_below(state, 11))));
  uint64_t kind = random_below(state, 8);
  if (kind < 2) number *= pow(10, (double)random_below(state, 7));
  if (kind >= 4) number /= pow(10, (double)random_below(state, 7));
  return random_below(state, 4) ? number : -number;
}

static void use_cache(lun_locale *locale, bool is_on) {
  locale->shortcuts->off = is_on ? 0 : 1U << LUN_SHORTCUT_CACHED_NUMBERS;
}

static void compare_number(lun_locale *locale, const lun_number_style *style, double number) {
  lun_bytes texts[2] = {{0}};
  for (int is_cached = 0; is_cached < 2; is_cached++) {
    use_cache(locale, is_cached);
    lun_error error;
    bool ok = lun_append_local_number(locale, &texts[is_cached], number, style, &error);
    if (!ok) fprintf(stderr, "%s cannot write %g: %s\n", locale->language.tags[0], number, error.message);
    CHECK(ok);
  }
  bool is_same =
      texts[0].count == texts[1].count && memcmp(texts[0].items, texts[1].items, texts[0].count) == 0;
  if (!is_same)
    fprintf(stderr, "%s writes %.17g as %.*s, not %.*s\n", locale->language.tags[0], number,
            (int)texts[0].count, texts[0].items, (int)texts[1].count, texts[1].items);
  CHECK(is_same);
  LUN_ARRAY_FREE(lun_locale_heap(locale), texts[0]);
  LUN_ARRAY_FREE(lun_locale_heap(locale), texts[1]);
}

// The cached answer is that of an earlier count, since it is asked for first.
static void compare_plural(lun_locale *locale, double count, bool is_ordinal) {
  const char *tag = locale->language.tags[0];
  lun_plural cached, real;
  use_cache(locale, true);
  CHECK(lun_plural_of(locale, tag, count, is_ordinal, &cached, NULL));
  use_cache(locale, false);
  CHECK(lun_plural_of(locale, tag, count, is_ordinal, &real, NULL));
  if (cached != real) fprintf(stderr, "%s gives %.17g another plural form\n", tag, count);
  CHECK(cached == real);
}

static void compare_language(lun_locale *locale, const char *tag, uint64_t *state) {
  lun_language language;
  CHECK(lun_language_parse(tag, &language, NULL));
  lun_locale_switch(locale, &language);
  const lun_number_style *other = &STYLES[1 + random_below(state, LUN_COUNT(STYLES) - 1)];
  if (strstr(tag, "roman") || strstr(tag, "nu-hant")) other = STYLES; // ICU spells out no money
  for (size_t i = 0; i < NUMBERS + LUN_COUNT(EDGES); i++) {
    double number = i < NUMBERS ? random_number(state) : EDGES[i - NUMBERS];
    compare_number(locale, &STYLES[0], number);
    compare_number(locale, other, number);
  }
  for (int i = 0; i < COUNTS; i++) {
    bool is_ordinal = i % 2;
    double count = random_number(state);
    compare_plural(locale, 1000 + fabs(fmod(count, 100)), is_ordinal); // has the same ending
    compare_plural(locale, count, is_ordinal);
  }
}

// A packaged build warns of each language that it has no data for.
static void ignore(void *user, lun_log_level level, const char *message) {
  (void)user;
  (void)level;
  (void)message;
}

int main(void) {
  lun_instance *instance = lun_instance_create((lun_allocator){0}, (lun_logger){.write = ignore}, NULL);
  CHECK(instance);
  lun_locale *locale = lun_instance_locale(instance);
  uint64_t state = 1;
  for (int32_t i = 0; i < uloc_countAvailable(); i++)
    if (!strchr(uloc_getAvailable(i), '_')) compare_language(locale, uloc_getAvailable(i), &state);
  for (size_t i = 0; i < LUN_COUNT(VARIANTS); i++) compare_language(locale, VARIANTS[i], &state);
  CHECK(locale->shortcuts->taken & 1U << LUN_SHORTCUT_CACHED_NUMBERS);
  lun_instance_destroy(instance);
  return 0;
}
