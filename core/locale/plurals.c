#include "locale/plurals.h"

#include <stdio.h>
#include <unicode/upluralrules.h>
#include <unicode/ustring.h>

// CLDR's rules name whole numbers below 1,000. Of a larger one they ask only for the last two digits, unless
// those are both 0.
enum { SMALL_COUNTS = 1000, ENDINGS = 100, NO_CLASS = -1 };
enum { KEPT_RULES = 6, NAME_SIZE = 8 };

const char *const lun_plural_names[LUN_PLURAL_COUNT] = {"zero", "one", "two", "few", "many", "other"};

typedef struct rule_set {
  char tag[LUN_LANGUAGE_SIZE];
  bool is_ordinal;
  UPluralRules *rules;
  uint8_t answers[SMALL_COUNTS + ENDINGS]; // ICU's for each class of counts, plus 1; or 0 until it is asked
} rule_set;

typedef struct lun_plurals {
  rule_set kept[KEPT_RULES];
  uint32_t opened; // how many ever were; the next replaces the oldest
} lun_plurals;

static LUN_NOINLINE rule_set *open_rules(lun_plurals *all, const char *tag, bool is_ordinal,
                                         UErrorCode *status) {
  rule_set *oldest = &all->kept[all->opened % KEPT_RULES];
  all->opened++;
  uplrules_close(oldest->rules);
  UPluralType type = is_ordinal ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL;
  *oldest = (rule_set){.is_ordinal = is_ordinal, .rules = uplrules_openForType(tag, type, status)};
  snprintf(oldest->tag, sizeof oldest->tag, "%s", tag);
  return oldest;
}

static rule_set *rules_for(lun_plurals *all, const char *tag, bool is_ordinal, UErrorCode *status) {
  for (int i = 0; i < KEPT_RULES; i++) {
    rule_set *kept = &all->kept[i];
    if (kept->rules && kept->is_ordinal == is_ordinal && strcmp(kept->tag, tag) == 0) return kept;
  }
  return open_rules(all, tag, is_ordinal, status);
}

// All the counts of one class have the same form, in every language.
static int class_of(double count) {
  double magnitude = fabs(count);
  if (!(magnitude < 1e15)) return NO_CLASS;
  int64_t whole = (int64_t)magnitude;
  if ((double)whole != magnitude) return NO_CLASS;
  if (whole < SMALL_COUNTS) return (int)whole;
  return whole % ENDINGS ? SMALL_COUNTS + (int)(whole % ENDINGS) : NO_CLASS;
}

static LUN_NOINLINE lun_plural ask_icu(const UPluralRules *rules, double count, UErrorCode *status) {
  UChar wide[NAME_SIZE];
  char name[NAME_SIZE] = "";
  int32_t length = uplrules_select(rules, count, wide, NAME_SIZE - 1, status);
  u_strToUTF8(name, NAME_SIZE - 1, NULL, wide, length, status);
  lun_plural plural = LUN_PLURAL_ZERO;
  while (plural < LUN_PLURAL_OTHER && strcmp(lun_plural_names[plural], name) != 0) plural++;
  return plural;
}

bool lun_plural_of(lun_locale *locale, const char *tag, double count, bool is_ordinal, lun_plural *plural,
                   lun_error *error) {
  if (!locale->plurals) locale->plurals = lun_allocate(lun_locale_heap(locale), sizeof(lun_plurals));
  if (!locale->plurals) return lun_out_of_memory(error);
  UErrorCode status = U_ZERO_ERROR;
  rule_set *set = rules_for(locale->plurals, tag, is_ordinal, &status);
  int class = class_of(count);
  bool is_known = class != NO_CLASS && set->answers[class];
  if (is_known && lun_shortcut_take(locale->shortcuts, LUN_SHORTCUT_CACHED_NUMBERS)) {
    *plural = (lun_plural)(set->answers[class] - 1);
    return true;
  }
  *plural = ask_icu(set->rules, count, &status);
  if (!lun_icu_succeeded(status, error)) return false;
  if (class != NO_CLASS) set->answers[class] = (uint8_t)(*plural + 1);
  return true;
}

void lun_plurals_close(lun_locale *locale) {
  if (!locale->plurals) return;
  for (int i = 0; i < KEPT_RULES; i++) uplrules_close(locale->plurals->kept[i].rules);
  lun_free(lun_locale_heap(locale), locale->plurals, sizeof(lun_plurals));
  locale->plurals = NULL;
}
