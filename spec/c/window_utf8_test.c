// The adapters encode every character as ICU does, and decode it again.
#include "../../bindings/adapter/utf8.h"
#include "check.h"

#include <string.h>
#include <unicode/utf8.h>

int main(void) {
  for (unsigned character = 0; character <= 0x10ffff; character++) {
    char expected[U8_MAX_LENGTH] = {0};
    int size = 0;
    U8_APPEND_UNSAFE(expected, size, character);
    char encoded[LUN_MOST_UTF8_BYTES + 1] = {0};
    lun_adapter_encode_utf8(character, encoded);
    CHECK(memcmp(encoded, expected, sizeof expected) == 0);
    CHECK(lun_adapter_only_character(encoded) == character);
  }
  return EXIT_SUCCESS;
}
