#include "text/unicode.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uloc.h>
#include <unicode/utf8.h>

enum {
  FIRST_RTL = 0x590, // the start of the Hebrew block
  LINE_SEPARATOR = 0x2028,
  PARAGRAPH_SEPARATOR = 0x2029,
  // The right-to-left isolate lies between these two.
  LEFT_TO_RIGHT_ISOLATE = 0x2066,
  FIRST_STRONG_ISOLATE = 0x2068,
  POP_ISOLATE = 0x2069
};

static const uint64_t HIGH_BIT_OF_EACH_BYTE = 0x8080808080808080U;

bool lun_is_ascii(const char *text, size_t size) {
  uint64_t seen = 0;
  uint64_t word;
  for (; size >= sizeof word; size -= sizeof word, text += sizeof word) {
    memcpy(&word, text, sizeof word);
    seen |= word;
  }
  for (size_t i = 0; i < size; i++) seen |= (unsigned char)text[i];
  return !(seen & HIGH_BIT_OF_EACH_BYTE);
}

bool lun_is_one_valid_line(const char *text, size_t size) {
  assert(size <= INT32_MAX);
  int32_t end = (int32_t)size;
  for (int32_t at = 0; at < end;) {
    if (lun_is_printable_ascii(text[at])) {
      at++;
      continue;
    }
    UChar32 character;
    U8_NEXT(text, at, end, character);
    if (character < 0 || character == '\n' || character == '\r') return false;
    if (character == LINE_SEPARATOR || character == PARAGRAPH_SEPARATOR) return false;
  }
  return true;
}

bool lun_character_affects_direction(uint32_t character) {
  const uint32_t harmless = U_MASK(U_LEFT_TO_RIGHT) | U_MASK(U_EUROPEAN_NUMBER) |
                            U_MASK(U_EUROPEAN_NUMBER_SEPARATOR) | U_MASK(U_EUROPEAN_NUMBER_TERMINATOR) |
                            U_MASK(U_COMMON_NUMBER_SEPARATOR) | U_MASK(U_BLOCK_SEPARATOR) |
                            U_MASK(U_WHITE_SPACE_NEUTRAL) | U_MASK(U_OTHER_NEUTRAL) |
                            U_MASK(U_DIR_NON_SPACING_MARK) | U_MASK(U_BOUNDARY_NEUTRAL);
  return character >= FIRST_RTL && !(U_MASK(u_charDirection((UChar32)character)) & harmless);
}

bool lun_affects_direction(const char *text, size_t size) {
  assert(size <= INT32_MAX);
  if (lun_is_ascii(text, size)) return false;
  int32_t end = (int32_t)size;
  for (int32_t at = 0; at < end;) {
    UChar32 character;
    U8_NEXT_OR_FFFD(text, at, end, character);
    if (lun_character_affects_direction((uint32_t)character)) return true;
  }
  return false;
}

static bool append_character(lun_heap *heap, lun_bytes *bytes, UChar32 character) {
  if (!LUN_RESERVE(heap, *bytes, (size_t)bytes->count + U8_MAX_LENGTH)) return false;
  U8_APPEND_UNSAFE(bytes->items, bytes->count, character);
  return true;
}

bool lun_append_valid(lun_heap *heap, lun_bytes *bytes, const char *text, size_t size) {
  assert(size <= INT32_MAX);
  if (lun_is_ascii(text, size)) return lun_append(heap, bytes, text, size);
  int32_t copied = 0;
  int32_t length = (int32_t)size;
  for (int32_t at = 0; at < length;) {
    int32_t start = at;
    UChar32 character;
    U8_NEXT(text, at, length, character);
    bool is_valid = character >= 0;
    if (is_valid) continue;
    if (!lun_append(heap, bytes, text + copied, (size_t)(start - copied))) return false;
    if (!append_character(heap, bytes, LUN_REPLACEMENT_CHARACTER)) return false;
    copied = at;
  }
  return lun_append(heap, bytes, text + copied, (size_t)(length - copied));
}

static bool close_isolates(lun_heap *heap, lun_bytes *bytes, int count) {
  for (int i = 0; i < count; i++)
    if (!append_character(heap, bytes, POP_ISOLATE)) return false;
  return true;
}

bool lun_append_isolated(lun_heap *heap, lun_bytes *bytes, const char *text, size_t size) {
  assert(size <= INT32_MAX);
  int depth = 0; // the isolates that are open: the one added here, and those of the text itself
  for (int32_t at = 0; at < (int32_t)size;) {
    UChar32 character;
    U8_NEXT_OR_FFFD(text, at, (int32_t)size, character);
    // The text must not close the isolate that encloses it.
    if (character == POP_ISOLATE && depth <= 1) continue;
    // The end of a paragraph ends every isolate, so each line gets its own.
    if (u_charDirection(character) == U_BLOCK_SEPARATOR || character == LINE_SEPARATOR) {
      if (!close_isolates(heap, bytes, depth)) return false;
      depth = 0;
    } else if (depth == 0) {
      if (!append_character(heap, bytes, FIRST_STRONG_ISOLATE)) return false;
      depth = 1;
    }
    if (character >= LEFT_TO_RIGHT_ISOLATE && character <= FIRST_STRONG_ISOLATE) depth++;
    if (character == POP_ISOLATE) depth--;
    if (!append_character(heap, bytes, character)) return false;
  }
  return close_isolates(heap, bytes, depth);
}

bool lun_is_rtl_language(const char *tag) { return uloc_isRightToLeft(tag); }
