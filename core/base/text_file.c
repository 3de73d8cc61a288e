#include "base/text_file.h"

#include "base/package.h"

#include <unicode/ustring.h>
#include <unicode/utf8.h>

enum { MARK_SIZE = 2, REPLACEMENT_CHARACTER = 0xfffd };

static bool convert_utf16(lun_heap *heap, lun_bytes *file, bool is_big_endian) {
  const unsigned char *bytes = (const unsigned char *)file->items + MARK_SIZE;
  size_t count = (file->count - MARK_SIZE) / 2;
  LUN_ARRAY(UChar) units = {0};
  // A UTF-16 unit takes at most three bytes of UTF-8.
  bool ok = LUN_RESERVE(heap, units, count);
  for (size_t i = 0; ok && i < count; i++)
    units.items[i] = (UChar)(bytes[2 * i + is_big_endian] | bytes[2 * i + !is_big_endian] << 8);
  if (ok) ok = LUN_RESERVE(heap, *file, 3 * count + 1);
  if (ok) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t size = 0;
    u_strToUTF8WithSub(file->items, (int32_t)file->capacity, &size, units.items, (int32_t)count,
                       REPLACEMENT_CHARACTER, NULL, &status);
    file->count = (uint32_t)size;
  }
  LUN_ARRAY_FREE(heap, units);
  return ok;
}

// Also drops the byte-order mark.
static void unify_line_ends(lun_bytes *file) {
  uint32_t kept = 0;
  for (size_t at = lun_bom_size(file->items, file->count); at < file->count; at++) {
    char byte = file->items[at];
    if (byte == '\r' && at + 1 < file->count && file->items[at + 1] == '\n') continue;
    file->items[kept] = (char)(byte == '\r' ? '\n' : byte);
    kept++;
  }
  file->count = kept;
}

// The first line that is not UTF-8 or holds a zero byte, or 0.
static int find_bad_line(const lun_bytes *file) {
  int line = 1;
  int32_t size = (int32_t)file->count;
  for (int32_t at = 0; at < size;) {
    UChar32 character;
    U8_NEXT(file->items, at, size, character);
    if (character <= 0) return line;
    line += character == '\n';
  }
  return 0;
}

static bool starts_with_mark(const lun_bytes *file, const char *mark) {
  return file->count >= MARK_SIZE && memcmp(file->items, mark, MARK_SIZE) == 0;
}

bool lun_decode_text_file(lun_heap *heap, const char *name, lun_bytes *file, lun_error *error) {
  if (file->count > LUN_MAX_STRING_SIZE)
    return LUN_FAIL(error, "%s: the file is larger than %d MB", name, LUN_MAX_STRING_SIZE >> 20);
  bool is_big_endian = starts_with_mark(file, "\xfe\xff");
  bool is_utf16 = is_big_endian || starts_with_mark(file, "\xff\xfe");
  if (is_utf16 && !convert_utf16(heap, file, is_big_endian)) return lun_out_of_memory(error);
  unify_line_ends(file);
  int line = find_bad_line(file);
  return !line || LUN_FAIL(error, "%s:%d: " LUN_NOT_UTF8, name, line);
}
