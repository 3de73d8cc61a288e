#include "locale/locale.h"

#include "locale/collation.h"
#include "locale/dates.h"
#include "locale/lists.h"
#include "locale/numbers.h"
#include "locale/plurals.h"
#include "text/fonts.h"

#include <stdio.h>
#include <unicode/ucasemap.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

enum { MOST_KEPT_TEXT = 64 << 10 };

// Adds "first-second", or "first" if the second is empty, unless the language has that tag already.
static void add_tag(lun_language *language, const char *first, const char *second) {
  assert(language->count < LUN_LANGUAGE_CHAIN);
  char *tag = language->tags[language->count];
  snprintf(tag, LUN_LANGUAGE_SIZE, *second ? "%.12s-%.12s" : "%.12s%s", first, second);
  for (uint32_t i = 0; i < language->count; i++)
    if (strcmp(language->tags[i], tag) == 0) return;
  language->count++;
}

// After the tag itself come its script, the bare language, and the region that it most likely means.
static void add_stand_ins(lun_language *language, const char *id) {
  char full[ULOC_FULLNAME_CAPACITY] = "";
  char name[ULOC_LANG_CAPACITY] = "";
  char script[ULOC_SCRIPT_CAPACITY] = "";
  char region[ULOC_COUNTRY_CAPACITY] = "";
  UErrorCode status = U_ZERO_ERROR;
  uloc_addLikelySubtags(id, full, sizeof full - 1, &status);
  uloc_getLanguage(full, name, sizeof name - 1, &status);
  uloc_getScript(full, script, sizeof script - 1, &status);
  uloc_getCountry(full, region, sizeof region - 1, &status);
  if (U_FAILURE(status)) return;
  add_tag(language, name, script);
  add_tag(language, name, "");
  add_tag(language, name, region);
}

// `id` gets ICU's own spelling.
static bool read_tag(const char *text, char tidy[LUN_LANGUAGE_SIZE], char id[ULOC_FULLNAME_CAPACITY]) {
  char tag[LUN_LANGUAGE_SIZE];
  int32_t size = (int32_t)strcspn(text, ".@"); // a POSIX locale may go on with ".UTF-8" or "@euro"
  int32_t parsed = 0;
  snprintf(tag, sizeof tag, "%.*s", size, text);
  lun_replace_all(tag, '_', '-');
  size_t code_length = strcspn(tag, "-"); // ISO 639 codes have two or three letters
  if (code_length < 2 || code_length > 3) return false;
  memset(tidy, 0, LUN_LANGUAGE_SIZE);
  UErrorCode status = U_ZERO_ERROR;
  uloc_forLanguageTag(tag, id, ULOC_FULLNAME_CAPACITY - 1, &parsed, &status);
  uloc_toLanguageTag(id, tidy, LUN_LANGUAGE_SIZE - 1, true, &status);
  return U_SUCCESS(status) && parsed == size;
}

bool lun_tidy_language_tag(const char *text, char tidy[LUN_LANGUAGE_SIZE]) {
  char id[ULOC_FULLNAME_CAPACITY] = "";
  return read_tag(text, tidy, id);
}

bool lun_language_parse(const char *text, lun_language *language, lun_error *error) {
  char id[ULOC_FULLNAME_CAPACITY] = "";
  *language = (lun_language){.count = 1};
  if (!read_tag(strcmp(text, "pseudo") == 0 ? LUN_PSEUDO_LANGUAGE : text, language->tags[0], id))
    return LUN_FAIL(error, "expected a language tag such as \"de\" or \"pt-BR\", got '%.40s'", text);
  add_stand_ins(language, id);
  return true;
}

void lun_locale_init(lun_locale *locale, lun_library *library, lun_shortcuts *shortcuts) {
  *locale = (lun_locale){.library = library, .shortcuts = shortcuts, .language = LUN_ENGLISH};
}

// Those that serve only the current language.
static void close_formats(lun_locale *locale) {
  lun_numbers_close(locale);
  lun_dates_close(locale);
  lun_lists_close(locale);
  lun_collator_close(locale);
}

void lun_locale_free(lun_locale *locale) {
  if (!locale->library) return;
  lun_env *env = lun_locale_env(locale);
  lun_string_release(env, locale->words.count);
  lun_string_release(env, locale->words.context);
  lun_string_release(env, locale->words.ordinal);
  lun_string_release(env, locale->words.value);
  LUN_ARRAY_FREE(&env->heap, locale->text);
  lun_plurals_close(locale);
  close_formats(locale);
  lun_signal_release(locale->library->graph, locale->changed);
}

bool lun_locale_switch(lun_locale *locale, const lun_language *language) {
  if (strcmp(locale->language.tags[0], language->tags[0]) == 0) return false;
  locale->language = *language;
  locale->version++;
  locale->has_checked_coverage = false;
  locale->is_pseudo = strcmp(language->tags[0], LUN_PSEUDO_LANGUAGE) == 0;
  close_formats(locale);
  lun_fonts_set_language(locale->library->fonts, language->tags[0]);
  lun_trigger_notify(locale->library->graph, locale->changed);
  return true;
}

static bool is_too_long(lun_error *error) {
  return LUN_FAIL(error, "its text is longer than %d MB", LUN_MAX_STRING_SIZE >> 20);
}

bool lun_locale_append(lun_locale *locale, const char *text, size_t size, lun_error *error) {
  if (locale->text.count + size > LUN_MAX_STRING_SIZE) return is_too_long(error);
  return size == 0 || lun_append(lun_locale_heap(locale), &locale->text, text, size) ||
         lun_out_of_memory(error);
}

bool lun_locale_append_wide(lun_locale *locale, const UChar *text, int32_t length, lun_error *error) {
  lun_bytes *all = &locale->text;
  int32_t room = 3 * length + 1; // a unit takes at most three bytes
  if (!LUN_RESERVE(lun_locale_heap(locale), *all, all->count + (size_t)room)) return lun_out_of_memory(error);
  UErrorCode status = U_ZERO_ERROR;
  int32_t size = 0;
  u_strToUTF8(all->items + all->count, room, &size, text, length, &status);
  if (U_SUCCESS(status)) all->count += (uint32_t)size;
  return lun_icu_succeeded(status, error);
}

lun_string *lun_locale_take_text(lun_locale *locale, uint32_t start, lun_error *error) {
  lun_bytes *text = &locale->text;
  assert(start <= text->count);
  size_t size = text->count - start;
  lun_string *taken = lun_intern(lun_locale_env(locale), size ? text->items + start : "", size);
  text->count = start;
  if (start == 0 && text->capacity > MOST_KEPT_TEXT) LUN_ARRAY_FREE(lun_locale_heap(locale), *text);
  if (!taken && size > LUN_MAX_STRING_SIZE)
    is_too_long(error);
  else if (!taken)
    lun_out_of_memory(error);
  return taken;
}

bool lun_change_case(lun_locale *locale, const char *text, size_t size, bool upper, lun_bytes *changed,
                     lun_error *error) {
  assert(changed->count == 0 && size <= LUN_MAX_STRING_SIZE);
  // No character grows more than threefold.
  if (!LUN_RESERVE(&locale->library->graph->env->heap, *changed, 3 * size + 1))
    return lun_out_of_memory(error);
  UErrorCode status = U_ZERO_ERROR;
  UCaseMap *map = ucasemap_open(lun_locale_language(locale)->tags[0], 0, &status);
  int32_t room = (int32_t)changed->capacity;
  int32_t length = upper ? ucasemap_utf8ToUpper(map, changed->items, room, text, (int32_t)size, &status)
                         : ucasemap_utf8ToLower(map, changed->items, room, text, (int32_t)size, &status);
  ucasemap_close(map);
  changed->count = (uint32_t)length;
  if (U_SUCCESS(status)) return true;
  LUN_ARRAY_FREE(&locale->library->graph->env->heap, *changed);
  return LUN_FAIL(error, "ICU failed with %s", u_errorName(status));
}
