// Sorting and searching by a language's rules.
#pragma once

#include "locale/locale.h"

typedef struct lun_collator lun_collator;

// It lasts until the language changes. The read is tracked. NULL on failure.
lun_collator *lun_collator_of(lun_locale *locale, lun_error *error);
void lun_collator_close(lun_locale *locale);

// -1, 0 or 1. Runs of digits compare as numbers.
int lun_collate(const lun_collator *collator, const char *a, size_t a_size, const char *b, size_t b_size);
// Appends bytes that are above 1, and that mostly sort as the text does. They know nothing of case, of
// accents or of letters that are spelled with several characters, so a sort by them has to be checked. False
// when out of memory.
bool lun_append_rough_key(lun_collator *collator, const char *text, size_t size, lun_bytes *key);

// Appends the text without case, and without the accents that the language does not count as making another
// letter.
bool lun_fold(lun_collator *collator, const char *text, size_t size, lun_bytes *folded, lun_error *error);

enum { LUN_SHORT_FOLD_SIZE = 1024 };
// The same, from what each character folds to alone. False if the text is long, or if one character may
// change another, as a combining accent does.
bool lun_fold_by_letter(lun_collator *collator, const char *text, size_t size,
                        char folded[LUN_SHORT_FOLD_SIZE], size_t *folded_size);
