#include "locale/collation.h"

#include "locale/coverage.h"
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
  LONGEST_NUMBER = 100, // in digits; ICU cuts a far longer one in parts
  END_OF_LEVEL = 1      // in ICU's sort keys, after the weights of the base letters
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
  lun_check_coverage(locale);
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

// The end of the run of digits that starts there; 0 if it may go on in the digits of another script.
static size_t end_of_number(const char *text, size_t size, size_t at) {
  while (at < size && lun_is_digit(text[at])) at++;
  return at == size || lun_is_ascii_byte(text[at]) ? at : 0;
}

static bool follows_other_digit(const char *text, size_t at) {
  if (!at || lun_is_ascii_byte(text[at - 1])) return false;
  int32_t before = (int32_t)at;
  UChar32 character;
  U8_PREV((const uint8_t *)text, 0, before, character);
  return u_isdigit(character);
}

// Names often first differ in a number, as "Lot 9" and "Lot 10" do, and ICU is at its slowest there. Gives 0
// for any other pair.
static int compare_by_number(const char *a, size_t a_size, const char *b, size_t b_size) {
  size_t common = a_size < b_size ? a_size : b_size;
  size_t at = 0;
  while (at + sizeof(uint64_t) <= common && memcmp(a + at, b + at, sizeof(uint64_t)) == 0)
    at += sizeof(uint64_t);
  while (at < common && a[at] == b[at]) at++;
  size_t start = at;
  while (start && lun_is_digit(a[start - 1])) start--;
  if (start == common || !lun_is_digit(a[start]) || !lun_is_digit(b[start])) return 0;
  size_t a_end = end_of_number(a, a_size, start);
  size_t b_end = end_of_number(b, b_size, start);
  if (!a_end || !b_end || follows_other_digit(a, start)) return 0;
  if (a_end - start > LONGEST_NUMBER || b_end - start > LONGEST_NUMBER) return 0;
  if (a_end != b_end) return a[start] == '0' || b[start] == '0' ? 0 : a_end < b_end ? -1 : 1;
  return at >= a_end ? 0 : a[at] < b[at] ? -1 : 1;
}

int lun_collate(const lun_collator *collator, const char *a, size_t a_size, const char *b, size_t b_size) {
  int order = compare_by_number(a, a_size, b, b_size);
  if (order) return order;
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

typedef struct decoded {
  UChar32 character; // negative for what is not UTF-8
  int32_t size;
} decoded;

static LUN_NOINLINE decoded decode_long(const char *at, const char *end) {
  decoded result = {0};
  U8_NEXT(at, result.size, (int32_t)(end - at), result.character);
  return result;
}

static LUN_ALWAYS_INLINE decoded decode(const char *at, const char *end) {
  enum { FIRST_LEAD_OF_TWO = 0xc2, LAST_LEAD_OF_TWO = 0xdf, LEAD_BITS = 0x1f, TRAIL_BITS = 0x3f };
  uint8_t lead = (uint8_t)*at;
  if (U8_IS_SINGLE(lead)) return (decoded){lead, 1};
  if (lead >= FIRST_LEAD_OF_TWO && lead <= LAST_LEAD_OF_TWO && at + 1 < end && U8_IS_TRAIL(at[1]))
    return (decoded){(lead & LEAD_BITS) << 6 | (at[1] & TRAIL_BITS), 2};
  return decode_long(at, end);
}

// NULL if nothing is known of it yet.
static LUN_ALWAYS_INLINE letter_facts *known_letter(const lun_collator *collator, UChar32 character) {
  uint32_t page = (uint32_t)character / PAGE_LETTERS;
  return page < PAGES && collator->pages[page] ? collator->pages[page] + (uint32_t)character % PAGE_LETTERS
                                               : NULL;
}

// NULL for what is not UTF-8, for the rarest characters, and when out of memory.
static letter_facts *letter_of(lun_collator *collator, UChar32 character) {
  uint32_t page = (uint32_t)character / PAGE_LETTERS;
  if (page < PAGES && !collator->pages[page])
    collator->pages[page] = lun_allocate(collator->heap, PAGE_LETTERS * sizeof(letter_facts));
  return known_letter(collator, character);
}

// NULL if it cannot be folded alone.
static LUN_NOINLINE const letter_facts *learn_folding(lun_collator *collator, UChar32 character) {
  letter_facts *facts = letter_of(collator, character);
  if (!facts || facts->folded.state == UNFIT) return NULL;
  spelling *known = &facts->folded;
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
  return known->state == KNOWN ? facts : NULL;
}

bool lun_fold_by_letter(lun_collator *collator, const char *text, size_t size,
                        char folded[LUN_SHORT_FOLD_SIZE], size_t *folded_size) {
  if (size > LUN_SHORT_FOLD_SIZE / SPELLING_SIZE) return false;
  char *to = folded;
  for (const char *at = text, *end = text + size; at < end;) {
    decoded next = decode(at, end);
    const letter_facts *facts = known_letter(collator, next.character);
    if (!facts || facts->folded.state != KNOWN) facts = learn_folding(collator, next.character);
    if (!facts) return false;
    memcpy(to, facts->folded.bytes, SPELLING_SIZE);
    to += facts->folded.size;
    at += next.size;
  }
  *folded_size = (size_t)(to - folded);
  return true;
}

static LUN_NOINLINE const spelling *learn_weight(lun_collator *collator, UChar32 character) {
  static const spelling none = {0};
  letter_facts *facts = letter_of(collator, character);
  if (!facts) return &none;
  spelling *known = &facts->weight;
  UChar text[U16_MAX_LENGTH];
  int32_t length = 0;
  U16_APPEND_UNSAFE(text, length, character);
  uint8_t key[4 * LONGEST_DECOMPOSITION] = {0};
  ucol_getSortKey(collator->sorter, text, length, key, sizeof key);
  *known = (spelling){.state = KNOWN};
  while (known->size < SPELLING_SIZE && key[known->size] > END_OF_LEVEL) known->size++;
  memcpy(known->bytes, key, known->size);
  return known;
}

static LUN_ALWAYS_INLINE const spelling *weight_of(lun_collator *collator, UChar32 character) {
  const letter_facts *facts = known_letter(collator, character);
  return facts && facts->weight.state == KNOWN ? &facts->weight : learn_weight(collator, character);
}

// A longer number is a greater one. Returns the end of what it wrote.
static char *write_digits(lun_collator *collator, const char *digits, size_t count, char *to) {
  for (; count > 1 && *digits == '0'; count--) digits++;
  *to++ = weight_of(collator, '0')->bytes[0];
  *to++ = (char)(END_OF_LEVEL + (count < INT8_MAX ? count : INT8_MAX));
  while (count--) *to++ = *digits++;
  return to;
}

bool lun_append_rough_key(lun_collator *collator, const char *text, size_t size, lun_bytes *key) {
  if (size > LONGEST_ROUGH_TEXT) size = LONGEST_ROUGH_TEXT;
  if (!LUN_RESERVE(collator->heap, *key, key->count + size * SPELLING_SIZE)) return false;
  char *to = key->items + key->count;
  for (const char *at = text, *end = text + size; at < end;) {
    if (lun_is_digit(*at)) {
      const char *digits = at;
      while (at < end && lun_is_digit(*at)) at++;
      to = write_digits(collator, digits, (size_t)(at - digits), to);
      continue;
    }
    decoded next = decode(at, end);
    const spelling *weight = weight_of(collator, next.character);
    memcpy(to, weight->bytes, SPELLING_SIZE);
    to += weight->size;
    at += next.size;
  }
  key->count = (uint32_t)(to - key->items);
  assert(key->count <= key->capacity);
  return true;
}
