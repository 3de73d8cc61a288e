// Text without case and accents, as a search looks through it. It is an object and no string, since interning
// the text of every item would cost more than folding it does.
#pragma once

#include "locale/locale.h"

typedef struct lun_folded_text {
  lun_object object;
  lun_heap *heap;
  size_t size;
  char text[];
} lun_folded_text;

// Of a string, a number or nil, by the language, which is a tracked read. The caller releases `folded`.
bool lun_folded_text_create(lun_locale *locale, lun_value value, lun_value *folded, lun_error *error);

static inline const lun_folded_text *lun_folded_text_in(lun_value folded) {
  assert(folded.type == LUN_OBJECT);
  return LUN_CONTAINER(folded.object, lun_folded_text, object);
}

// Either may be nil.
bool lun_folded_texts_are_equal(lun_value a, lun_value b);
// Whether each word is in one of the texts, some of which may be nil.
bool lun_folded_texts_have_words(const lun_value *texts, uint32_t count, lun_value words);
