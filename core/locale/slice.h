// A part of a longer text, and the small steps that the parsers of this folder take over one.
#pragma once

#include "text/unicode.h"

// It has no zero byte at its end, and may have some inside.
typedef struct lun_slice {
  const char *text;
  size_t size;
} lun_slice;

static inline lun_slice lun_slice_between(const char *start, const char *end) {
  assert(start <= end);
  return (lun_slice){start, (size_t)(end - start)};
}

static inline lun_slice lun_slice_of(const char *text) { return (lun_slice){text, strlen(text)}; }
static inline const char *lun_slice_end(lun_slice slice) { return slice.text + slice.size; }

// All but its first `count` bytes.
static inline lun_slice lun_slice_after(lun_slice slice, size_t count) {
  assert(count <= slice.size);
  return (lun_slice){slice.text + count, slice.size - count};
}

static inline bool lun_slices_equal(lun_slice a, lun_slice b) {
  return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

static inline bool lun_slice_is(lun_slice slice, const char *word) {
  return lun_slices_equal(slice, lun_slice_of(word));
}

// `word` is in lower case.
static inline bool lun_slice_is_in_any_case(lun_slice slice, const char *word) {
  if (slice.size != strlen(word)) return false;
  for (size_t i = 0; i < slice.size; i++) {
    char byte = slice.text[i];
    if ((lun_is_ascii_letter(byte) ? (byte | ('a' - 'A')) : byte) != word[i]) return false;
  }
  return true;
}

// NULL if it has none.
static inline const char *lun_slice_find(lun_slice slice, char byte) {
  return slice.size ? memchr(slice.text, byte, slice.size) : NULL;
}

static inline bool lun_is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
static inline bool lun_is_alphanumeric(char byte) { return lun_is_ascii_letter(byte) || lun_is_digit(byte); }
static inline bool lun_is_name_byte(char byte) { return lun_is_alphanumeric(byte) || byte == '_'; }
static inline bool lun_is_quote(char byte) { return byte == '"' || byte == '\''; }

// These take something from the front of `rest`.

static inline lun_slice lun_take_while(lun_slice *rest, bool (*belongs)(char byte)) {
  lun_slice taken = {rest->text, 0};
  while (taken.size < rest->size && belongs(rest->text[taken.size])) taken.size++;
  *rest = lun_slice_after(*rest, taken.size);
  return taken;
}

// Up to the first of the bytes in `stops`, or all of it.
static inline lun_slice lun_take_until(lun_slice *rest, const char *stops) {
  lun_slice taken = {rest->text, 0};
  for (; taken.size < rest->size; taken.size++) {
    const char *stop = stops;
    while (*stop && *stop != rest->text[taken.size]) stop++;
    if (*stop) break;
  }
  *rest = lun_slice_after(*rest, taken.size);
  return taken;
}

// False, and takes nothing, unless it starts with the word.
static inline bool lun_take_word(lun_slice *rest, const char *word) {
  size_t size = strlen(word);
  if (rest->size < size || memcmp(rest->text, word, size) != 0) return false;
  *rest = lun_slice_after(*rest, size);
  return true;
}

static inline void lun_skip_spaces(lun_slice *rest) { lun_take_while(rest, lun_is_space); }

static inline lun_slice lun_trimmed(lun_slice slice) {
  lun_skip_spaces(&slice);
  while (slice.size && lun_is_space(slice.text[slice.size - 1])) slice.size--;
  return slice;
}

// The arguments of a "%.*s" in an error, which shows only the start of a long text.
#define LUN_SHOWN(slice) (int)((slice).size < 200 ? (slice).size : 200), (slice).text
