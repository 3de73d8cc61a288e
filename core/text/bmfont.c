#include "text/bmfont.h"

#include "base/file_format.h"
#include "base/number.h"
#include "base/package.h"
#include "text/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <unicode/ustring.h>

enum { LAST_CHARACTER = 0x10ffff, FARTHEST_PIXEL = 1 << 16, SEARCHED_BYTES = 2048 };

static bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }
static bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }

static bool starts_with_word(const char *at, const char *end, const char *word) {
  size_t size = strlen(word);
  if ((size_t)(end - at) <= size || memcmp(at, word, size) != 0) return false;
  return is_blank(at[size]) || is_line_break(at[size]) || at[size] == '>';
}

static bool is_utf16(const char *file, size_t size) {
  return size >= 2 && (memcmp(file, "\xff\xfe", 2) == 0 || memcmp(file, "\xfe\xff", 2) == 0);
}

bool lun_is_bmfont(const char *file, size_t size) {
  // Leaving out all but ASCII does away with a byte-order mark, and with the zeros of UTF-16.
  char start[SEARCHED_BYTES];
  char *end = start;
  for (size_t i = 0; i < size && i < SEARCHED_BYTES; i++)
    if (file[i] && lun_is_ascii_byte(file[i])) *end++ = file[i];
  bool is_xml = lun_looks_like_xml(file, size);
  for (const char *at = start; at < end; at++) {
    if (starts_with_word(at, end, is_xml ? "<info" : "info")) return true;
    if (starts_with_word(at, end, is_xml ? "<common" : "common")) return true;
    if (!is_xml && !is_blank(*at) && !is_line_break(*at)) break;
  }
  return false;
}

// The text form has a line for each element of the XML form, as in `page id=0 file="a.png"`. It is read into
// the same elements.

static bool store(lun_heap *heap, lun_xml *xml, const char *start, const char *end, uint32_t *offset) {
  *offset = xml->strings.count;
  return lun_append(heap, &xml->strings, start, (size_t)(end - start)) &&
         lun_append(heap, &xml->strings, "", 1);
}

static const char *skip_blanks(const char *at, const char *end) {
  while (at < end && is_blank(*at)) at++;
  return at;
}

static const char *end_of_word(const char *at, const char *end) {
  while (at < end && !is_blank(*at) && *at != '=') at++;
  return at;
}

// Nothing is escaped, so that a quote is written as three. Only one that ends a word closes the value.
static const char *closing_quote(const char *at, const char *end) {
  while (at < end && !(*at == '"' && (at + 1 == end || is_blank(at[1])))) at++;
  return at;
}

// False when out of memory.
static bool add_line(lun_heap *heap, lun_xml *xml, const char *at, const char *end, uint32_t line) {
  lun_xml_element element = {.first_attribute = xml->attributes.count, .line = line};
  const char *name = at;
  at = end_of_word(at, end);
  if (!store(heap, xml, name, at, &element.name)) return false;
  while (at < end) {
    const char *key = skip_blanks(at, end);
    const char *key_end = end_of_word(key, end);
    at = key_end;
    if (at == end || *at != '=') continue;
    bool is_quoted = at + 1 < end && at[1] == '"';
    const char *value = at + 1 + is_quoted;
    at = is_quoted ? closing_quote(value, end) : end_of_word(value, end);
    lun_xml_attribute attribute;
    if (!store(heap, xml, key, key_end, &attribute.name) || !store(heap, xml, value, at, &attribute.value) ||
        !LUN_PUSH(heap, xml->attributes, attribute))
      return false;
    element.attribute_count++;
  }
  return LUN_PUSH(heap, xml->elements, element);
}

static bool parse_text(lun_heap *heap, const char *file, size_t size, lun_xml *xml, lun_error *error) {
  const char *end = file + size;
  const char *at = file + lun_bom_size(file, size);
  for (uint32_t line = 1; at < end; line++) {
    const char *start = skip_blanks(at, end);
    at = start;
    while (at < end && !is_line_break(*at)) at++;
    if (at > start && xml->elements.count == LUN_MAX_XML_ELEMENTS)
      return LUN_FAIL(error, "it has more than %d lines", LUN_MAX_XML_ELEMENTS);
    if (at > start && !add_line(heap, xml, start, at, line)) return lun_out_of_memory(error);
    if (at < end) at += *at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
  }
  return true;
}

static bool parse_utf16_text(lun_heap *heap, const char *file, size_t size, lun_xml *xml, lun_error *error) {
  enum { MOST_BYTES_A_UNIT = 3 };
  const unsigned char *bytes = (const unsigned char *)file;
  size_t high = bytes[0] == 0xff; // which byte of a unit that is
  size_t count = size / 2;
  LUN_ARRAY(UChar) units = {0};
  lun_bytes text = {0};
  bool ok = LUN_RESERVE(heap, units, count) && LUN_RESERVE(heap, text, count * MOST_BYTES_A_UNIT);
  for (size_t i = 0; ok && i < count; i++)
    units.items[i] = (UChar)(bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high]);
  int32_t length = 0;
  if (ok)
    u_strToUTF8WithSub(text.items, (int32_t)text.capacity, &length, units.items, (int32_t)count,
                       LUN_REPLACEMENT_CHARACTER, NULL, &(UErrorCode){U_ZERO_ERROR});
  ok = ok ? parse_text(heap, text.items, (size_t)length, xml, error) : lun_out_of_memory(error);
  LUN_ARRAY_FREE(heap, units);
  LUN_ARRAY_FREE(heap, text);
  return ok;
}

static bool parse(lun_heap *heap, const char *file, size_t size, lun_xml *xml, lun_error *error) {
  if (size > LUN_MAX_XML_SIZE)
    return LUN_FAIL(error, "a BMFont's file may be at most %d MB", LUN_MAX_XML_SIZE >> 20);
  if (lun_looks_like_xml(file, size)) return lun_xml_parse(heap, file, size, xml, error);
  if (is_utf16(file, size)) return parse_utf16_text(heap, file, size, xml, error);
  return parse_text(heap, file, size, xml, error);
}

typedef struct reader {
  lun_heap *heap;
  lun_bmfont *font;
  uint32_t element, line;
  bool has_failed;
  lun_error *error;
} reader;

// An attribute that is absent or empty is 0. So is one that is wrong, after which the reader has failed.
static int number_in(reader *job, const char *name, int least, int most) {
  const char *text = lun_xml_attribute_of(&job->font->xml, job->element, name);
  if (job->has_failed || !text || !*text) return 0;
  const char *rest = text;
  double number;
  if (lun_scan_number(&rest, &number) && !*rest && number >= least && number <= most)
    return (int)lround(number);
  job->has_failed = true;
  lun_error_set(job->error, "expected a number from %d to %d for `%s`, got '%.20s'", least, most, name, text);
  return 0;
}

static int length_in(reader *job, const char *name) {
  return number_in(job, name, -LUN_MAX_BMFONT_LENGTH, LUN_MAX_BMFONT_LENGTH);
}

static int code_in(reader *job, const char *name) {
  return number_in(job, name, LUN_BMFONT_MISSING, LAST_CHARACTER);
}

static bool read_info(reader *job) {
  job->font->size = abs(length_in(job, "size")); // its sign only tells how the exporter measured it
  job->font->is_bold = number_in(job, "bold", 0, 1);
  job->font->is_italic = number_in(job, "italic", 0, 1);
  return true;
}

static bool read_common(reader *job) {
  job->font->line_height = number_in(job, "lineHeight", 1, LUN_MAX_BMFONT_LENGTH);
  job->font->base = length_in(job, "base");
  if (number_in(job, "packed", 0, 1))
    return LUN_FAIL(job->error, "its characters are packed in separate channels; export it without that");
  return true;
}

static bool read_page(reader *job) {
  int id = number_in(job, "id", 0, LUN_MAX_BMFONT_PAGES - 1);
  const char *file = lun_xml_attribute_of(&job->font->xml, job->element, "file");
  job->font->pages[id] = file;
  return (file && *file) || LUN_FAIL(job->error, "the page names no `file`");
}

static bool read_character(reader *job) {
  if (job->font->characters.count > LUN_MAX_BMFONT_CHARACTERS)
    return LUN_FAIL(job->error, "a BMFont has at most %d characters", LUN_MAX_BMFONT_CHARACTERS);
  if (!lun_xml_attribute_of(&job->font->xml, job->element, "id"))
    return LUN_FAIL(job->error, "the character has no `id`");
  lun_bmfont_character character = {.code = code_in(job, "id"), .line = job->line};
  character.page = number_in(job, "page", 0, LUN_MAX_BMFONT_PAGES - 1);
  character.x = number_in(job, "x", 0, FARTHEST_PIXEL);
  character.y = number_in(job, "y", 0, FARTHEST_PIXEL);
  character.width = number_in(job, "width", 0, LUN_MAX_BMFONT_LENGTH);
  character.height = number_in(job, "height", 0, LUN_MAX_BMFONT_LENGTH);
  character.left = length_in(job, "xoffset");
  character.top = length_in(job, "yoffset");
  character.advance = length_in(job, "xadvance");
  return LUN_PUSH(job->heap, job->font->characters, character) || lun_out_of_memory(job->error);
}

// It has codes until all the characters are known.
static bool read_kerning(reader *job) {
  lun_bmfont_kerning kerning = {.first = code_in(job, "first"), .line = job->line};
  kerning.second = code_in(job, "second");
  kerning.amount = length_in(job, "amount");
  return LUN_PUSH(job->heap, job->font->kernings, kerning) || lun_out_of_memory(job->error);
}

// The counts that a file gives are often wrong, so they are passed over with all else that is unknown.
static bool read_element(reader *job) {
  const char *name = lun_xml_name(&job->font->xml, job->element);
  if (strcmp(name, "char") == 0) return read_character(job);
  if (strcmp(name, "kerning") == 0) return read_kerning(job);
  if (strcmp(name, "info") == 0) return read_info(job);
  if (strcmp(name, "common") == 0) return read_common(job);
  if (strcmp(name, "page") == 0) return read_page(job);
  if (strcmp(name, "distanceField") == 0)
    return LUN_FAIL(job->error, "it is a distance field font; use the TrueType font that it was made from");
  return true;
}

static int compare_codes(const void *a, const void *b) {
  return ((const lun_bmfont_character *)a)->code - ((const lun_bmfont_character *)b)->code;
}

// Of two entries for the same thing, the later one comes first, and is kept.
static int compare_characters(const void *a, const void *b) {
  const lun_bmfont_character *x = a;
  const lun_bmfont_character *y = b;
  return x->code != y->code ? x->code - y->code : (int)y->line - (int)x->line;
}

static int compare_kernings(const void *a, const void *b) {
  const lun_bmfont_kerning *x = a;
  const lun_bmfont_kerning *y = b;
  if (x->first != y->first) return x->first - y->first;
  return x->second != y->second ? x->second - y->second : (int)y->line - (int)x->line;
}

static void sort_characters(lun_bmfont *font) {
  lun_bmfont_character *all = font->characters.items;
  qsort(all, font->characters.count, sizeof *all, compare_characters);
  uint32_t kept = 1;
  for (uint32_t i = 1; i < font->characters.count; i++)
    if (all[i].code != all[kept - 1].code) all[kept++] = all[i];
  font->characters.count = kept;
}

// 0 if the font lacks it.
static int index_of(const lun_bmfont *font, int code) {
  const lun_bmfont_character *all = font->characters.items;
  const lun_bmfont_character *found =
      bsearch(&(lun_bmfont_character){.code = code}, all, font->characters.count, sizeof *all, compare_codes);
  return found ? (int)(found - all) : 0;
}

static void sort_kernings(lun_bmfont *font) {
  lun_bmfont_kerning *all = font->kernings.items;
  if (!all) return;
  qsort(all, font->kernings.count, sizeof *all, compare_kernings);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < font->kernings.count; i++) {
    lun_bmfont_kerning pair = all[i];
    pair.first = index_of(font, pair.first);
    pair.second = index_of(font, pair.second);
    bool is_repeat = kept && all[kept - 1].first == pair.first && all[kept - 1].second == pair.second;
    if (pair.first && pair.second && !is_repeat) all[kept++] = pair;
  }
  font->kernings.count = kept;
}

bool lun_bmfont_read(lun_heap *heap, const char *file, size_t size, lun_bmfont *font, lun_error *error) {
  *font = (lun_bmfont){0};
  if (!parse(heap, file, size, &font->xml, error)) return false;
  if (!LUN_PUSH(heap, font->characters, (lun_bmfont_character){.code = LUN_BMFONT_MISSING}))
    return lun_out_of_memory(error);
  reader job = {.heap = heap, .font = font, .error = error};
  for (; job.element < font->xml.elements.count; job.element++) {
    job.line = font->xml.elements.items[job.element].line;
    if (!read_element(&job) || job.has_failed) return LUN_FAIL_IN(error, "line %u: ", job.line);
  }
  if (!font->line_height) return LUN_FAIL(error, "the BMFont gives no `lineHeight` in `common`");
  if (font->characters.count == 1) return LUN_FAIL(error, "the BMFont has no characters");
  if (!font->size) font->size = font->line_height;
  sort_characters(font);
  sort_kernings(font);
  return true;
}

void lun_bmfont_free(lun_heap *heap, lun_bmfont *font) {
  LUN_ARRAY_FREE(heap, font->characters);
  LUN_ARRAY_FREE(heap, font->kernings);
  lun_xml_free(heap, &font->xml);
}
