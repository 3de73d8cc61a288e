// The text of one form of a message, compiled into its placeholders and the text between them.
#pragma once

#include "locale/format.h"

// A date or a list can take a thousand times as long to write as any other value.
enum { LUN_MOST_PLACEHOLDERS = 10000, LUN_MOST_DATES_AND_LISTS = 100 };

// Its slices point into the text that it was read from.
typedef struct lun_placeholder {
  lun_slice whole;       // "{{gold, number}}"
  lun_slice path;        // "gold"
  lun_slice format_text; // "number"
  // lun_placeholder_compile fills the rest.
  lun_string *name; // the path
  lun_format format;
  bool has_wrong_format; // which is an error only once there is a value to write with it
} lun_placeholder;

// Finds the first one.
bool lun_placeholder_find(lun_slice text, lun_placeholder *found);
// The caller releases `name`. False when out of memory.
bool lun_placeholder_compile(lun_env *env, lun_placeholder *placeholder);

typedef struct lun_phrase {
  uint32_t refs;
  bool has_nesting;       // it names other messages, as $t(key)
  bool affects_direction; // see lun_affects_direction
  lun_string *text;
  lun_string *space;            // the namespace in which those are looked for first; or NULL
  struct lun_phrase *expansion; // what it last became with their text put in; or NULL
  struct lun_phrase *pseudo;    // see pseudo.h; NULL until it is needed
  uint32_t count;
  lun_placeholder placeholders[];
} lun_phrase;

// The caller owns a reference. NULL on failure.
lun_phrase *lun_phrase_compile(lun_env *env, lun_string *text, lun_error *error);
void lun_phrase_release(lun_env *env, lun_phrase *phrase);

static inline lun_slice lun_slice_of_string(const lun_string *string) {
  return (lun_slice){string->text, string->size};
}

// $t(key) or $t(key, {"count": {{n}}})
typedef struct lun_nesting {
  lun_slice whole, key;
  lun_slice options; // without their braces
} lun_nesting;

// Finds the first one.
bool lun_nesting_find(lun_slice text, lun_nesting *found);
// An option is either text, or a placeholder that stands for a value of the message outside.
typedef struct lun_nesting_option {
  lun_slice text; // or the placeholder's path
  bool is_path;
} lun_nesting_option;
bool lun_nesting_option_named(const lun_nesting *nesting, lun_slice name, lun_nesting_option *option);
