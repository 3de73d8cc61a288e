#include "text/editor.h"

#include "text/boundary.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

static bool starts_word(const lun_string *text, uint32_t offset) {
  UChar32 character;
  U8_GET_OR_FFFD((const uint8_t *)text->text, 0, (int32_t)offset, (int32_t)text->size, character);
  return !u_isUWhiteSpace(character) && !u_ispunct(character);
}

uint32_t lun_editor_step(lun_fonts *fonts, const lun_string *text, uint32_t from, lun_step step,
                         bool forward) {
  uint32_t limit = forward ? text->size : 0;
  if (step == LUN_BY_LINE) return limit;
  lun_scan scan =
      lun_scan_start(fonts, step == LUN_BY_WORD ? LUN_WORD : LUN_GRAPHEME, text->text, text->size);
  while (from != limit) {
    uint32_t to = forward ? lun_scan_after(scan, from) : lun_scan_before(scan, from);
    if (step == LUN_BY_GRAPHEME || starts_word(text, forward ? from : to)) return to;
    from = to;
  }
  return limit;
}

lun_selection lun_editor_word_at(lun_fonts *fonts, const lun_string *text, uint32_t offset) {
  lun_scan scan = lun_scan_start(fonts, LUN_WORD, text->text, text->size);
  uint32_t end = lun_scan_after(scan, offset);
  return (lun_selection){lun_scan_before(scan, end), end};
}

// Needs room for three bytes for each one given.
static void append_typed(lun_bytes *bytes, const char *typed, int32_t size) {
  for (int32_t at = 0; at < size;) {
    UChar32 character;
    U8_NEXT_OR_FFFD(typed, at, size, character);
    if (character == '\r' && at < size && typed[at] == '\n') continue;
    if (character == '\n' || character == '\r' || character == '\t' || character == 0x85 ||
        character == 0x2028 || character == 0x2029)
      character = ' ';
    if (u_charType(character) != U_CONTROL_CHAR) U8_APPEND_UNSAFE(bytes->items, bytes->count, character);
  }
}

// Where the first `*count` graphemes end; `*count` goes down by as many as there were.
static uint32_t take_graphemes(lun_fonts *fonts, const char *text, uint32_t size, uint32_t *count) {
  lun_scan scan = lun_scan_start(fonts, LUN_GRAPHEME, text, size);
  uint32_t end = 0;
  for (; *count && end < size; --*count) end = lun_scan_after(scan, end);
  return end;
}

lun_string *lun_editor_replace(lun_fonts *fonts, const lun_string *text, lun_selection *selection,
                               const char *typed, size_t size, uint32_t max_length) {
  uint32_t start = lun_selection_start(*selection), end = lun_selection_end(*selection),
           tail = text->size - end;
  lun_bytes bytes = {0};
  if (size > LUN_MAX_STRING_SIZE || !LUN_RESERVE(&fonts->env->heap, bytes, text->size + 3 * size + 1))
    return NULL;
  memcpy(bytes.items, text->text, bytes.count = start);
  append_typed(&bytes, typed, (int32_t)size);
  if (max_length) {
    take_graphemes(fonts, text->text + end, tail, &max_length);
    uint32_t allowed = take_graphemes(fonts, bytes.items, bytes.count, &max_length);
    bytes.count = allowed > start ? allowed : start;
  }
  memcpy(bytes.items + bytes.count, text->text + end, tail);
  lun_string *result = lun_intern(fonts->env, bytes.items, bytes.count + tail);
  if (result) *selection = (lun_selection){bytes.count, bytes.count};
  LUN_ARRAY_FREE(&fonts->env->heap, bytes);
  return result;
}
