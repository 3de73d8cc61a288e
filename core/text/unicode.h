// Making any bytes safe to show.
#pragma once

#include "base/heap.h"

#include <string.h>
#include <unicode/utf8.h>

enum { LUN_LONGEST_TEXT = 4 << 20 }; // bytes that one view shows or edits

// Characters in UTF-8.
#define LUN_OBJECT_CHARACTER "\xef\xbf\xbc"      // U+FFFC, which stands in the text for an inline view
#define LUN_SOFT_HYPHEN "\xc2\xad"               // U+00AD
#define LUN_NO_BREAK_SPACE "\xc2\xa0"            // U+00A0
#define LUN_NARROW_NO_BREAK_SPACE "\xe2\x80\xaf" // U+202F
#define LUN_ELLIPSIS "\xe2\x80\xa6"              // U+2026
#define LUN_LINE_SEPARATOR "\xe2\x80\xa8"        // U+2028
#define LUN_PARAGRAPH_SEPARATOR "\xe2\x80\xa9"   // U+2029
#define LUN_FRACTION_SLASH "\xe2\x81\x84"        // U+2044
#define LUN_IDEOGRAPHIC_SPACE "\xe3\x80\x80"     // U+3000

enum { LUN_ASCII_END = 0x80, LUN_FRACTION_SLASH_CHARACTER = 0x2044, LUN_REPLACEMENT_CHARACTER = 0xfffd };

// Whether valid UTF-8 starts with one of those characters. The first byte says how long a character is, so
// comparing it first keeps the rest of the comparison inside the text.
#define LUN_STARTS_WITH(text, character)                                                                     \
  (*(text) == *(character) && memcmp(text, character, sizeof(character) - 1) == 0)

static inline bool lun_is_ascii_byte(char byte) { return (unsigned char)byte < LUN_ASCII_END; }

// Those of ctype.h would depend on the host's locale.
static inline bool lun_is_printable_ascii(char byte) { return byte >= ' ' && byte <= '~'; }
static inline bool lun_is_digit(char byte) { return byte >= '0' && byte <= '9'; }
static inline bool lun_is_ascii_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

// Reads the character at `*at` of valid UTF-8, and moves past it.
static inline uint32_t lun_next_character(const char *text, uint32_t *at) {
  uint32_t offset = *at;
  UChar32 character;
  U8_NEXT_UNSAFE(text, offset, character);
  *at = offset;
  return (uint32_t)character;
}

// Whether the offset is in the text or at its end, and not inside a character.
static inline bool lun_is_character_boundary(const char *text, size_t size, size_t offset) {
  return offset == size || (offset < size && ((unsigned char)text[offset] & 0xc0) != 0x80);
}

bool lun_is_ascii(const char *text, size_t size);
// Whether it is valid UTF-8 with no line break.
bool lun_is_one_valid_line(const char *text, size_t size);
// By the script that the tag names, or else the language's usual one.
bool lun_is_rtl_language(const char *tag);
// Whether it runs right to left, or steers direction.
bool lun_character_affects_direction(uint32_t character);
// Whether it has such a character.
bool lun_affects_direction(const char *text, size_t size);

// These return false when out of memory.
// With U+FFFD for whatever is not UTF-8.
bool lun_append_valid(lun_heap *heap, lun_bytes *bytes, const char *text, size_t size);
// Valid, and enclosed so that nothing in it can change the direction of the text around it.
bool lun_append_isolated(lun_heap *heap, lun_bytes *bytes, const char *text, size_t size);
