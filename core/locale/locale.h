// The language of an instance, and the parts of ICU that know its rules.
#pragma once

#include "asset/library.h"
#include "base/shortcuts.h"
#include "reactive/graph.h"

#include <unicode/utypes.h>

enum { LUN_LANGUAGE_CHAIN = 4 };

// A language, then those whose files may stand in for its own: pt-BR, pt.
typedef struct lun_language {
  char tags[LUN_LANGUAGE_CHAIN][LUN_LANGUAGE_SIZE];
  uint32_t count;
} lun_language;

#define LUN_ENGLISH ((lun_language){.tags = {"en", "en-US"}, .count = 2})

// See pseudo.h. Android and Chromium give theirs this tag too.
#define LUN_PSEUDO_LANGUAGE "en-XA"

// How far words are shortened in a list or a distance in time.
typedef enum lun_width { LUN_WIDTH_LONG, LUN_WIDTH_SHORT, LUN_WIDTH_NARROW, LUN_WIDTH_COUNT } lun_width;

// The names of the values that have a meaning in every message.
typedef struct lun_message_words {
  lun_string *count, *context, *ordinal, *value;
} lun_message_words;

typedef struct lun_locale {
  lun_library *library;
  lun_shortcuts *shortcuts;
  lun_language language;
  uint32_t version; // grows at each change of language
  bool has_checked_coverage, is_pseudo;
  lun_signal *changed;
  // These are opened when first needed.
  struct lun_plurals *plurals;
  struct lun_numbers *numbers;
  struct lun_dates *dates;
  struct lun_lists *lists;
  struct lun_collator *collator;
  lun_message_words words;
  // Messages are put together here. One that is a value of another goes behind it, and is taken off again.
  lun_bytes text;
  uint32_t messages_reading; // see lun_is_reading_message
} lun_locale;

static inline lun_env *lun_locale_env(const lun_locale *locale) { return locale->library->graph->env; }
static inline lun_heap *lun_locale_heap(const lun_locale *locale) { return &lun_locale_env(locale)->heap; }

static inline bool lun_icu_succeeded(UErrorCode status, lun_error *error) {
  return U_SUCCESS(status) || LUN_FAIL(error, "ICU failed with %s", u_errorName(status));
}

// Adds to the locale's `text`, which is never much longer than a string may be.
bool lun_locale_append(lun_locale *locale, const char *text, size_t size, lun_error *error);
bool lun_locale_append_wide(lun_locale *locale, const UChar *text, int32_t length, lun_error *error);
// Takes that text off from `start` on. The caller releases it. NULL on failure.
lun_string *lun_locale_take_text(lun_locale *locale, uint32_t start, lun_error *error);

static inline void lun_replace_all(char *text, char old, char with) {
  for (char *at = strchr(text, old); at; at = strchr(at + 1, old)) *at = with;
}

// Reads a tag as people write it: "pt-BR", "pt_br" or "pt_BR.UTF-8".
bool lun_language_parse(const char *text, lun_language *language, lun_error *error);
// Gives only the tag's usual spelling, which is far quicker. False if it is no tag.
bool lun_tidy_language_tag(const char *text, char tidy[LUN_LANGUAGE_SIZE]);

void lun_locale_init(lun_locale *locale, lun_library *library, lun_shortcuts *shortcuts);
void lun_locale_free(lun_locale *locale);
// Returns whether that is a change, after which text must be restyled.
bool lun_locale_switch(lun_locale *locale, const lun_language *language);
// The read is tracked.
static inline const lun_language *lun_locale_language(lun_locale *locale) {
  lun_trigger_track(locale->library->graph, &locale->changed);
  return &locale->language;
}
// Fills `changed`, which is empty, by the language's rules. The read is tracked.
bool lun_change_case(lun_locale *locale, const char *text, size_t size, bool upper, lun_bytes *changed,
                     lun_error *error);
