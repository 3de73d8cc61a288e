// Window libraries give characters now as code points, and now in UTF-8.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { LUN_MOST_UTF8_BYTES = 4 };

// Each byte after the first holds six bits, and the first byte's high bits say how many follow it.
static inline void lun_adapter_encode_utf8(uint32_t character, char *bytes) {
  static const unsigned char first_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
  int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  for (int i = following; i > 0; i--) {
    bytes[i] = (char)(0x80 | (character & 0x3f));
    character >>= 6;
  }
  bytes[0] = (char)(first_bits[following] | character);
}

// The bytes of the first `count` characters, or of all if there are fewer.
static inline uint32_t lun_adapter_utf8_size(const char *text, int count) {
  uint32_t size = 0;
  for (int i = 0; i < count && text[size]; i++) {
    size++;
    while (((unsigned char)text[size] & 0xc0) == 0x80) size++;
  }
  return size;
}

// The code point of a text that is one character, or else 0.
static inline uint32_t lun_adapter_only_character(const char *text) {
  uint32_t size = text ? lun_adapter_utf8_size(text, 1) : 0;
  if (size == 0 || size > LUN_MOST_UTF8_BYTES || text[size]) return 0;
  uint32_t character = (unsigned char)text[0] & (size == 1 ? 0x7FU : 0x7FU >> size);
  for (uint32_t i = 1; i < size; i++) character = character << 6 | ((unsigned char)text[i] & 0x3FU);
  return character;
}
