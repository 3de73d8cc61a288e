#include "locale/collation.h"

#include "locale/rules.h"
#include "text/unicode.h"

#include <unicode/uchar.h>
#include <unicode/ucol.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>

enum {
  LATIN_END = 0x250,  // of the block Latin Extended-B
  UTF8_PER_UTF16 = 3, // the most bytes that one UTF-16 unit becomes
  LONGEST_DECOMPOSITION = 32,
  KATAKANA = 0x30a1,
  LAST_KATAKANA = 0x30f6,
  TO_HIRAGANA = 0x60,
  PAGE_LETTERS = 256,
  PAGES = 0x20000 / PAGE_LETTERS, // the first two planes, which hold all but the rarest characters
  SPELLING_SIZE = 4,
  LONGEST_ROUGH_TEXT = 256,
  END_OF_LEVEL = 1 // in ICU's sort keys, after the weights of the base letters
};

enum { UNKNOWN, KNOWN, UNFIT };

// What a character becomes in a key or in folded text.
typedef struct spelling {
  char bytes[SPELLING_SIZE];
  uint8_t size, state;
} spelling;

typedef struct letter_facts {
  spelling weight, folded;
} letter_facts;

struct lun_collator {
  lun_heap *heap;
  const char *tag;
  UCollator *sorter, *matcher;    // the matcher sees only base letters
  const UNormalizer2 *normalizer; // to Unicode's form for matching
  letter_facts *pages[PAGES];     // each is made when one of its characters is first met
};

static bool succeeded(UErrorCode status, lun_error *error) {
  if (U_FAILURE(status)) return LUN_FAIL(error, "ICU failed with %s", u_errorName(status));
  return true;
}

static lun_collator *open_collator(lun_locale *locale, lun_error *error) {
  lun_heap *heap = &locale->library->graph->env->heap;
  if (!lun_rules_check_coverage(locale, error)) return NULL;
  lun_collator *collator = lun_allocate(heap, sizeof *collator);
  if (!collator) {
    lun_out_of_memory(error);
    return NULL;
  }
  locale->collator = collator;
  collator->heap = heap;
  collator->tag = locale->language.tags[0];
  UErrorCode status = U_ZERO_ERROR;
  collator->sorter = ucol_open(collator->tag, &status);
  ucol_setAttribute(collator->sorter, UCOL_NUMERIC_COLLATION, UCOL_ON, &status);
  ucol_setAttribute(collator->sorter, UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
  collator->matcher = ucol_open(collator->tag, &status);
  ucol_setAttribute(collator->matcher, UCOL_STRENGTH, UCOL_PRIMARY, &status);
  ucol_setAttribute(collator->matcher, UCOL_ALTERNATE_HANDLING, UCOL_NON_IGNORABLE, &status);
  collator->normalizer = unorm2_getNFKCCasefoldInstance(&status);
  if (!succeeded(status, error)) lun_collator_close(locale);
  return locale->collator;
}

lun_collator *lun_collator_of(lun_locale *locale, lun_error *error) {
  lun_locale_language(locale); // makes the caller depend on the language
  return locale->collator ? locale->collator : open_collator(locale, error);
}

void lun_collator_close(lun_locale *locale) {
  lun_collator *collator = locale->collator;
  if (!collator) return;
  ucol_close(collator->sorter);
  ucol_close(collator->matcher);
  for (size_t i = 0; i < PAGES; i++)
    lun_free(collator->heap, collator->pages[i], PAGE_LETTERS * sizeof(letter_facts));
  lun_free(collator->heap, collator, sizeof *collator);
  locale->collator = NULL;
}

int lun_collate(const lun_collator *collator, const char *a, size_t a_size, const char *b, size_t b_size) {
  UErrorCode status = U_ZERO_ERROR;
  return ucol_strcollUTF8(collator->sorter, a, (int32_t)a_size, b, (int32_t)b_size, &status);
}

// Whether the language takes the two for one letter. A `base` of 0 is the empty string, which matches the
// characters that the language ignores.
static bool matches(const lun_collator *collator, UChar letter, UChar base) {
  return ucol_strcoll(collator->matcher, &letter, 1, &base, base ? 1 : 0) == UCOL_EQUAL;
}

// The plainest character that the language takes for the same letter, or 0 if it ignores this one.
static UChar32 base_of(const lun_collator *collator, const UNormalizer2 *normalizer, UChar letter) {
  UChar parts[LONGEST_DECOMPOSITION];
  UErrorCode status = U_ZERO_ERROR;
  if (matches(collator, letter, 0)) return 0;
  if (letter >= KATAKANA && letter <= LAST_KATAKANA) letter -= TO_HIRAGANA;
  int32_t part_count = unorm2_getDecomposition(normalizer, letter, parts, LONGEST_DECOMPOSITION, &status);
  if (U_SUCCESS(status) && part_count > 0) return matches(collator, letter, parts[0]) ? parts[0] : letter;
  // A stroke, as in ø and ł, is not an accent to Unicode, so such a letter does not decompose.
  if (letter >= LATIN_END) return letter;
  for (int base = 'a'; base <= 'z'; base++)
    if (matches(collator, letter, (UChar)base)) return (UChar)base;
  return letter;
}

typedef LUN_ARRAY(UChar) wide_text;

// `wide` gets the text in UTF-16, and `lower` gets that in lower case by the language's rules.
static bool to_lower_case(lun_collator *collator, const char *text, size_t size, wide_text *wide,
                          wide_text *lower, lun_error *error) {
  // Lower case has at most one and a half times as many units as the UTF-8 has bytes.
  if (!LUN_RESERVE(collator->heap, *wide, size + 1)) return lun_out_of_memory(error);
  if (!LUN_RESERVE(collator->heap, *lower, 2 * size + 1)) return lun_out_of_memory(error);
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(wide->items, (int32_t)wide->capacity, &length, text, (int32_t)size,
                       LUN_REPLACEMENT_CHARACTER, NULL, &status);
  lower->count = (uint32_t)u_strToLower(lower->items, (int32_t)lower->capacity, wide->items, length,
                                        collator->tag, &status);
  return succeeded(status, error);
}

static bool normalize(lun_heap *heap, const UNormalizer2 *normalizer, wide_text text, wide_text *normal,
                      lun_error *error) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t needed = unorm2_normalize(normalizer, text.items, (int32_t)text.count, NULL, 0, &status);
  if (!LUN_RESERVE(heap, *normal, (size_t)needed + 1)) return lun_out_of_memory(error);
  status = U_ZERO_ERROR; // asking for the length reports an overflow
  normal->count = (uint32_t)unorm2_normalize(normalizer, text.items, (int32_t)text.count, normal->items,
                                             (int32_t)normal->capacity, &status);
  return succeeded(status, error);
}

static bool append_base_letters(lun_collator *collator, const UNormalizer2 *normalizer, wide_text text,
                                lun_bytes *folded, lun_error *error) {
  if (!LUN_RESERVE(collator->heap, *folded, folded->count + UTF8_PER_UTF16 * (size_t)text.count))
    return lun_out_of_memory(error);
  for (uint32_t at = 0; at < text.count;) {
    UChar32 character;
    U16_NEXT_UNSAFE(text.items, at, character);
    bool is_ascii = U8_LENGTH(character) == 1;
    if (!is_ascii && U_IS_BMP(character)) {
      character = base_of(collator, normalizer, (UChar)character);
      if (character == 0) continue;
    }
    U8_APPEND_UNSAFE(folded->items, folded->count, character);
  }
  assert(folded->count <= folded->capacity);
  return true;
}

bool lun_fold(lun_collator *collator, const char *text, size_t size, lun_bytes *folded, lun_error *error) {
  assert(size <= LUN_MAX_STRING_SIZE);
  wide_text wide = {0};
  wide_text lower = {0};
  bool ok = to_lower_case(collator, text, size, &wide, &lower, error);
  if (ok) ok = normalize(collator->heap, collator->normalizer, lower, &wide, error);
  LUN_ARRAY_FREE(collator->heap, lower);
  if (ok) ok = append_base_letters(collator, collator->normalizer, wide, folded, error);
  LUN_ARRAY_FREE(collator->heap, wide);
  return ok;
}

// NULL for what is not UTF-8, for the rarest characters, and when out of memory.
static inline letter_facts *letter_of(lun_collator *collator, UChar32 character) {
  if ((uint32_t)character >= PAGES * PAGE_LETTERS) return NULL;
  letter_facts **page = &collator->pages[(uint32_t)character / PAGE_LETTERS];
  if (!*page) *page = lun_allocate(collator->heap, PAGE_LETTERS * sizeof(letter_facts));
  return *page ? *page + (uint32_t)character % PAGE_LETTERS : NULL;
}

static LUN_NOINLINE void learn_folding(lun_collator *collator, UChar32 character, spelling *known) {
  char text[U8_MAX_LENGTH];
  size_t size = 0;
  U8_APPEND_UNSAFE(text, size, character);
  lun_bytes folded = {0};
  if (lun_fold(collator, text, size, &folded, NULL)) {
    bool fits = unorm2_hasBoundaryBefore(collator->normalizer, character) && folded.count <= SPELLING_SIZE;
    *known = (spelling){.size = fits ? (uint8_t)folded.count : 0, .state = fits ? KNOWN : UNFIT};
    memcpy(known->bytes, folded.items, known->size);
  }
  LUN_ARRAY_FREE(collator->heap, folded);
}

bool lun_fold_by_letter(lun_collator *collator, const char *text, size_t size,
                        char folded[LUN_SHORT_FOLD_SIZE], size_t *folded_size) {
  if (size > LUN_SHORT_FOLD_SIZE) return false;
  size_t written = 0;
  for (int32_t at = 0; at < (int32_t)size;) {
    UChar32 character;
    U8_NEXT(text, at, (int32_t)size, character);
    letter_facts *each = letter_of(collator, character);
    if (!each || written > LUN_SHORT_FOLD_SIZE - SPELLING_SIZE) return false;
    if (each->folded.state == UNKNOWN) learn_folding(collator, character, &each->folded);
    if (each->folded.state != KNOWN) return false;
    memcpy(folded + written, each->folded.bytes, SPELLING_SIZE);
    written += each->folded.size;
  }
  *folded_size = written;
  return true;
}

static LUN_NOINLINE void learn_weight(const lun_collator *collator, UChar32 character, spelling *known) {
  UChar text[U16_MAX_LENGTH];
  int32_t length = 0;
  U16_APPEND_UNSAFE(text, length, character);
  uint8_t key[4 * LONGEST_DECOMPOSITION] = {0};
  ucol_getSortKey(collator->sorter, text, length, key, sizeof key);
  *known = (spelling){.state = KNOWN};
  while (known->size < SPELLING_SIZE && key[known->size] > END_OF_LEVEL) known->size++;
  memcpy(known->bytes, key, known->size);
}

static inline spelling weight_of(lun_collator *collator, UChar32 character) {
  letter_facts *found = letter_of(collator, character);
  if (!found) return (spelling){0};
  if (found->weight.state == UNKNOWN) learn_weight(collator, character, &found->weight);
  return found->weight;
}

// A longer number is a greater one. Returns the end of what it wrote.
static char *write_digits(lun_collator *collator, const char *digits, size_t count, char *to) {
  for (; count > 1 && *digits == '0'; count--) digits++;
  *to++ = weight_of(collator, '0').bytes[0];
  *to++ = (char)(END_OF_LEVEL + (count < INT8_MAX ? count : INT8_MAX));
  memcpy(to, digits, count);
  return to + count;
}

bool lun_append_rough_key(lun_collator *collator, const char *text, size_t size, lun_bytes *key) {
  int32_t end = size < LONGEST_ROUGH_TEXT ? (int32_t)size : LONGEST_ROUGH_TEXT;
  if (!LUN_RESERVE(collator->heap, *key, key->count + (size_t)end * SPELLING_SIZE)) return false;
  char *to = key->items + key->count;
  for (int32_t at = 0; at < end;) {
    int32_t start = at;
    if (lun_is_digit(text[at])) {
      while (at < end && lun_is_digit(text[at])) at++;
      to = write_digits(collator, text + start, (size_t)(at - start), to);
      continue;
    }
    UChar32 character;
    U8_NEXT(text, at, end, character);
    spelling weight = weight_of(collator, character);
    memcpy(to, weight.bytes, SPELLING_SIZE);
    to += weight.size;
  }
  key->count = (uint32_t)(to - key->items);
  assert(key->count <= key->capacity);
  return true;
}
