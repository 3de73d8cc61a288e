// The language of an instance, and the parts of ICU that know its rules.
#pragma once

#include "asset/library.h"
#include "reactive/graph.h"

enum { LUN_LANGUAGE_CHAIN = 4 };

// A language, then those whose files may stand in for its own: pt-BR, pt.
typedef struct lun_language {
  char tags[LUN_LANGUAGE_CHAIN][LUN_LANGUAGE_SIZE];
  uint32_t count;
} lun_language;

#define LUN_ENGLISH ((lun_language){.tags = {"en", "en-US"}, .count = 2})

typedef struct lun_locale {
  lun_library *library;
  lun_language language;
  lun_signal *changed;
  // These two are opened when first needed.
  struct lun_rules *rules;
  struct lun_collator *collator;
} lun_locale;

static inline void lun_replace_all(char *text, char old, char with) {
  for (char *at = strchr(text, old); at; at = strchr(at + 1, old)) *at = with;
}

// Reads a tag as people write it: "pt-BR", "pt_br" or "pt_BR.UTF-8".
bool lun_language_parse(const char *text, lun_language *language, lun_error *error);

void lun_locale_init(lun_locale *locale, lun_library *library);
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
