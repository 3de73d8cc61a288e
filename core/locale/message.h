// What ui.tr gives: a key, and the values for its placeholders. Calling it gives its text in the current
// language. All the reads here are tracked.
#pragma once

#include "locale/phrase.h"

#define LUN_RIGHT_TO_LEFT_MARK "\xe2\x80\x8f" // U+200F

typedef struct lun_named_value {
  lun_string *name;
  lun_value value;
} lun_named_value;

// It holds a reference to all that it points to.
typedef struct lun_local_message {
  lun_object object;
  lun_locale *locale;
  lun_package *package;
  lun_string *key;   // NULL if it is only the values of a markup
  lun_string *place; // "file:line" of whoever made it; may be NULL
  // A value is looked for in each of these in turn.
  lun_named_value *named;
  uint32_t named_count;
  lun_value table; // is followed as it changes; may be nil
  struct lun_local_message *outer;
} lun_local_message;

// The caller fills in the rest, and owns a reference. Its `named` values start empty. NULL when out of
// memory.
lun_local_message *lun_message_create(lun_locale *locale, lun_package *package, uint32_t named_count);

static inline lun_value lun_message_as_value(lun_local_message *message) {
  return lun_wrap(LUN_OBJECT, message ? &message->object : NULL);
}

// Whether a message is waiting for one of its values. A message that is read meanwhile must be called through
// its script, whose limits then bound how deep and how long messages may go on naming each other.
static inline bool lun_is_reading_message(const lun_locale *locale) { return locale->messages_reading > 0; }

// What one placeholder shows: a string, a number or a view, which the caller releases.
bool lun_message_placeholder(const lun_local_message *message, const lun_placeholder *placeholder,
                             lun_value *shown, lun_error *error);

// The function that a bind with `tr` converts its value with. It takes the value, and a table of defaults or
// nil. The caller owns a reference; nil when out of memory.
lun_value lun_message_converter(lun_locale *locale, lun_package *package, lun_string *key, lun_string *place);
