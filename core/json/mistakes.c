#include "json/mistakes.h"

#include "base/lookalike.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

static bool is_one_of(char byte, const char *bytes) { return byte && strchr(bytes, byte); }

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// The last byte before that place that is not a space, or 0.
static char byte_before(const char *text, size_t at) {
  while (at && is_one_of(text[at - 1], " \t\r\n")) at--;
  return at ? text[at - 1] : '\0';
}

static size_t start_of_last_character(const char *text, size_t end) {
  size_t start = end - 1;
  while (start && (text[start] & 0xC0) == 0x80) start--;
  return start;
}

const char *lun_json_explain_mistake(const char *text, size_t size, size_t end, const char *complaint) {
  assert(end <= size);
  if (end == 0) return NULL;
  size_t start = start_of_last_character(text, end);
  const char *lookalike = lun_explain_lookalike(text + start, size - start);
  if (lookalike) return lookalike;

  char last = text[start];
  bool is_lua_comment = last == '-' && end < size && text[end] == '-';
  if (is_lua_comment) return "this is a Lua comment, and JSON has no comments";
  if (last == '/' || last == '#') return "JSON has no comments";
  if (last == '\'') return "JSON takes only double quotes";
  if (last == '=') return "JSON has a colon after a key";
  if (is_one_of(last, "}]") && byte_before(text, start) == ',')
    return "JSON has no comma after the last item";

  // Here an item has ended, and the token is not the comma or the bracket that must follow.
  bool follows_item = starts_with(complaint, "'}' expected") || starts_with(complaint, "']' expected");
  if (follows_item && !is_one_of(last, "}]:") && !strstr(complaint, "end of file"))
    return "a comma is missing before it";
  bool is_letter = (last >= 'a' && last <= 'z') || (last >= 'A' && last <= 'Z');
  if (is_letter && starts_with(complaint, "string or '}' expected")) return "a key needs double quotes";
  return NULL;
}
