#include "text/bmfont_file.h"

#include "base/package.h"
#include "text/bitmap_glyph.h"

#include <hb.h>

// An em must have at least 16 units, and a font's size may be a single pixel.
enum { UNITS_A_PIXEL = 16 };
// Offsets in a subtable of kerning have 16 bits, and a pair takes up to 10 bytes.
enum { PAIRS_A_SUBTABLE = 6000 };

enum { TABLE_COUNT = 7, FILE_HEADER_SIZE = 12, DIRECTORY_ENTRY_SIZE = 16 };

typedef struct writer {
  lun_heap *heap;
  const lun_bmfont *font;
  lun_bytes *file;
  bool lacks_memory; // and so nothing more is written
} writer;

// Appends zeros, and returns where they start.
static uint32_t put_room(writer *job, size_t size) {
  lun_bytes *file = job->file;
  uint32_t start = file->count;
  job->lacks_memory = job->lacks_memory || !LUN_RESERVE(job->heap, *file, start + size);
  if (job->lacks_memory) return start;
  memset(file->items + start, 0, size);
  file->count += (uint32_t)size;
  return start;
}

static void set_16(writer *job, uint32_t at, uint32_t number) {
  if (job->lacks_memory) return;
  job->file->items[at] = (char)(number >> 8 & 255);
  job->file->items[at + 1] = (char)(number & 255);
}

static void set_32(writer *job, uint32_t at, uint32_t number) {
  set_16(job, at, number >> 16);
  set_16(job, at + 2, number);
}

static void put_16(writer *job, uint32_t number) { set_16(job, put_room(job, 2), number); }
static void put_32(writer *job, uint32_t number) { set_32(job, put_room(job, 4), number); }

static void put_each_16(writer *job, const uint16_t *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) put_16(job, numbers[i]);
}

// A negative length wraps around to its two's complement.
static uint32_t units(int pixels) { return (uint32_t)(pixels * UNITS_A_PIXEL); }

static void put_head(writer *job) {
  enum { SIZE = 54, MAGIC_AT = 12, UNITS_AN_EM_AT = 18, STYLE_AT = 44, MAGIC = 0x5f0f3cf5 };
  uint32_t start = put_room(job, SIZE);
  set_16(job, start, 1);
  set_32(job, start + MAGIC_AT, MAGIC);
  set_16(job, start + UNITS_AN_EM_AT, units(job->font->size));
  set_16(job, start + STYLE_AT, (job->font->is_bold ? 1 : 0) | (job->font->is_italic ? 2 : 0));
}

static void put_line_metrics(writer *job) {
  enum { SIZE = 36, ASCENDER_AT = 4, DESCENDER_AT = 6, ADVANCE_COUNT_AT = 34 };
  uint32_t start = put_room(job, SIZE);
  set_16(job, start, 1);
  set_16(job, start + ASCENDER_AT, units(job->font->base));
  set_16(job, start + DESCENDER_AT, units(job->font->base - job->font->line_height));
  set_16(job, start + ADVANCE_COUNT_AT, job->font->characters.count);
}

static void put_advances(writer *job) {
  for (uint32_t i = 0; i < job->font->characters.count; i++) {
    int advance = job->font->characters.items[i].advance;
    put_16(job, advance > 0 ? units(advance) : 0);
    put_16(job, 0); // its bearing
  }
}

static void put_glyph_count(writer *job) {
  enum { VERSION_WITHOUT_OUTLINES = 0x5000 };
  put_32(job, VERSION_WITHOUT_OUTLINES);
  put_16(job, job->font->characters.count);
}

// One subtable for all of Unicode, of format 12, with a range for each character.
static void put_character_map(writer *job) {
  enum { SUBTABLE_HEADER_SIZE = 16, RANGE_SIZE = 12 };
  static const uint16_t HEADER[] = {0, 1, 3, 10, 0, 12, 12, 0};
  uint32_t ranges = job->font->characters.count - 1;
  put_each_16(job, HEADER, LUN_COUNT(HEADER));
  put_32(job, SUBTABLE_HEADER_SIZE + ranges * RANGE_SIZE);
  put_32(job, 0); // its language
  put_32(job, ranges);
  for (uint32_t glyph = 1; glyph <= ranges; glyph++) {
    uint32_t code = (uint32_t)job->font->characters.items[glyph].code;
    put_32(job, code);
    put_32(job, code);
    put_32(job, glyph);
  }
}

static const lun_bmfont_kerning *next_first_glyph(const lun_bmfont_kerning *pair,
                                                  const lun_bmfont_kerning *end) {
  int first = pair->first;
  while (pair < end && pair->first == first) pair++;
  return pair;
}

// A pair adjustment of format 1. It has a set of pairs for each first glyph, and then lists those glyphs.
static void put_pairs(writer *job, const lun_bmfont_kerning *pairs, const lun_bmfont_kerning *end) {
  enum { COVERAGE_AT = 2, ADJUSTS_ADVANCE = 4 };
  static const uint16_t HEADER[] = {1, 0, ADJUSTS_ADVANCE, 0};
  uint32_t set_count = 0;
  for (const lun_bmfont_kerning *set = pairs; set < end; set = next_first_glyph(set, end)) set_count++;
  uint32_t start = job->file->count;
  put_each_16(job, HEADER, LUN_COUNT(HEADER));
  put_16(job, set_count);
  uint32_t offset_at = put_room(job, (size_t)2 * set_count);
  for (const lun_bmfont_kerning *pair = pairs; pair < end; offset_at += 2) {
    const lun_bmfont_kerning *set_end = next_first_glyph(pair, end);
    set_16(job, offset_at, job->file->count - start);
    put_16(job, (uint32_t)(set_end - pair));
    for (; pair < set_end; pair++) {
      put_16(job, (uint32_t)pair->second);
      put_16(job, units(pair->amount));
    }
  }
  set_16(job, start + COVERAGE_AT, job->file->count - start);
  put_16(job, 1);
  put_16(job, set_count);
  for (const lun_bmfont_kerning *set = pairs; set < end; set = next_first_glyph(set, end))
    put_16(job, (uint32_t)set->first);
}

// Every script has the feature `kern`, whose one lookup reaches its subtables through extensions.
static void put_kerning(writer *job) {
  enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9, LOOKUP_HEADER_SIZE = 6, EXTENSION_SIZE = 8 };
  // clang-format off
  static const uint16_t HEADER[] = {
      1, 0, 10, 30, 44,                                            // where the three lists are
      1, 'D' << 8 | 'F', 'L' << 8 | 'T', 8, 4, 0, 0, 0xffff, 1, 0, // the scripts
      1, 'k' << 8 | 'e', 'r' << 8 | 'n', 8, 0, 1, 0,               // the features
      1, 4, EXTENSION_LOOKUP, 0};                                  // the lookups
  // clang-format on
  uint32_t count = job->font->kernings.count;
  uint32_t subtables = (count + PAIRS_A_SUBTABLE - 1) / PAIRS_A_SUBTABLE;
  if (!count) return;
  put_each_16(job, HEADER, LUN_COUNT(HEADER));
  put_16(job, subtables);
  for (uint32_t i = 0; i < subtables; i++)
    put_16(job, LOOKUP_HEADER_SIZE + 2 * subtables + i * EXTENSION_SIZE);
  uint32_t extension = put_room(job, (size_t)subtables * EXTENSION_SIZE);
  for (uint32_t first = 0; first < count; first += PAIRS_A_SUBTABLE) {
    uint32_t end = count - first < PAIRS_A_SUBTABLE ? count : first + PAIRS_A_SUBTABLE;
    set_16(job, extension, 1);
    set_16(job, extension + 2, PAIR_LOOKUP);
    set_32(job, extension + 4, job->file->count - extension);
    put_pairs(job, job->font->kernings.items + first, job->font->kernings.items + end);
    extension += EXTENSION_SIZE;
  }
}

static size_t pixel_bytes(const lun_bmfont_character *character) {
  return (size_t)character->width * (size_t)character->height * sizeof(lun_color);
}

// Pages of 8 or 24 bits have no alpha, and show white letters on black.
static void take_brightness_as_alpha(lun_bitmap *page) {
  size_t count = (size_t)page->width * (size_t)page->height;
  for (size_t i = 0; i < count; i++)
    if (lun_alpha(page->pixels[i]) != 255) return;
  for (size_t i = 0; i < count; i++) {
    lun_color rgb = page->pixels[i] & 0xffffff;
    lun_color brightest = 0;
    for (int shift = 0; shift < 24; shift += 8)
      if ((rgb >> shift & 255) > brightest) brightest = rgb >> shift & 255;
    page->pixels[i] = rgb | brightest << 24;
  }
}

// Appends the character's pixels, and fills in its record in the table that starts at `table`.
static bool put_picture(writer *job, uint32_t table, uint32_t glyph, const lun_bitmap *page,
                        lun_bitmap_font *header, lun_error *error) {
  const lun_bmfont_character *character = &job->font->characters.items[glyph];
  if (character->x + character->width > page->width || character->y + character->height > page->height)
    return LUN_FAIL(error, "line %u: the character lies outside its page '%.200s', which is %d by %d pixels",
                    character->line, job->font->pages[character->page], page->width, page->height);
  uint32_t at = put_room(job, pixel_bytes(character));
  if (job->lacks_memory) return lun_out_of_memory(error);
  lun_bitmap_glyph record = {.offset = at - table,
                             .width = (uint16_t)character->width,
                             .height = (uint16_t)character->height,
                             .left = (int16_t)character->left,
                             .top = (int16_t)(character->top - job->font->base)};
  memcpy(job->file->items + table + sizeof *header + glyph * sizeof record, &record, sizeof record);
  size_t row_bytes = record.width * sizeof(lun_color);
  for (ptrdiff_t y = 0; y < record.height; y++) {
    const lun_color *row = page->pixels + (character->y + y) * page->width + character->x;
    memcpy(job->file->items + at + (size_t)y * row_bytes, row, row_bytes);
    for (int x = 0; x < record.width; x++)
      if (lun_alpha(row[x]) % 255 != 0) header->is_pixel_art = false;
  }
  return true;
}

static bool put_page(writer *job, uint32_t table, int number, lun_page_reader pages, lun_bitmap_font *header,
                     lun_error *error) {
  const lun_bmfont *font = job->font;
  lun_bitmap *page = NULL;
  bool ok = true;
  for (uint32_t glyph = 0; ok && glyph < font->characters.count; glyph++) {
    const lun_bmfont_character *character = &font->characters.items[glyph];
    if (character->page != number || !pixel_bytes(character)) continue;
    if (!font->pages[number])
      return LUN_FAIL(error, "line %u: the font has no page %d", character->line, number);
    if (!page) {
      page = pages.read(pages.user, font->pages[number], error);
      if (!page) return LUN_FAIL_IN(error, "its page '%.200s': ", font->pages[number]);
      take_brightness_as_alpha(page);
    }
    ok = put_picture(job, table, glyph, page, header, error);
  }
  lun_bitmap_release(job->heap, page);
  return ok;
}

static bool put_pictures(writer *job, lun_page_reader pages, lun_error *error) {
  const lun_bmfont *font = job->font;
  uint64_t bytes = 0;
  int last_page = 0;
  for (uint32_t i = 0; i < font->characters.count; i++) {
    bytes += pixel_bytes(&font->characters.items[i]);
    if (font->characters.items[i].page > last_page) last_page = font->characters.items[i].page;
  }
  if (bytes > LUN_MAX_FILE_SIZE)
    return LUN_FAIL(error, "the pixels of its characters would exceed %d MB", LUN_MAX_FILE_SIZE >> 20);
  lun_bitmap_font header = {.size = (uint16_t)font->size, .is_pixel_art = true};
  uint32_t table = put_room(job, sizeof header + font->characters.count * sizeof(lun_bitmap_glyph));
  if (job->lacks_memory) return lun_out_of_memory(error);
  for (int number = 0; number <= last_page; number++)
    if (!put_page(job, table, number, pages, &header, error)) return false;
  memcpy(job->file->items + table, &header, sizeof header);
  return true;
}

static void list_table(writer *job, uint32_t index, hb_tag_t tag, uint32_t start) {
  enum { OFFSET_AT = 8, LENGTH_AT = 12 };
  uint32_t entry = FILE_HEADER_SIZE + index * DIRECTORY_ENTRY_SIZE;
  set_32(job, entry, tag);
  set_32(job, entry + OFFSET_AT, start);
  set_32(job, entry + LENGTH_AT, job->file->count - start);
}

bool lun_bmfont_to_file(lun_heap *heap, const lun_bmfont *font, lun_page_reader pages, lun_bytes *file,
                        lun_error *error) {
  // In the order of their tags, which that of the pictures comes before.
  static const struct {
    hb_tag_t tag;
    void (*put)(writer *job);
  } TABLES[TABLE_COUNT - 1] = {
      {HB_TAG('G', 'P', 'O', 'S'), put_kerning},  {HB_TAG('c', 'm', 'a', 'p'), put_character_map},
      {HB_TAG('h', 'e', 'a', 'd'), put_head},     {HB_TAG('h', 'h', 'e', 'a'), put_line_metrics},
      {HB_TAG('h', 'm', 't', 'x'), put_advances}, {HB_TAG('m', 'a', 'x', 'p'), put_glyph_count}};
  *file = (lun_bytes){0};
  writer job = {.heap = heap, .font = font, .file = file};
  put_room(&job, FILE_HEADER_SIZE + TABLE_COUNT * DIRECTORY_ENTRY_SIZE);
  set_16(&job, 0, 1);
  set_16(&job, 4, TABLE_COUNT);
  uint32_t start = file->count;
  if (!put_pictures(&job, pages, error)) return false;
  list_table(&job, 0, LUN_BITMAP_TABLE, start);
  for (uint32_t i = 0; i < LUN_COUNT(TABLES); i++) {
    start = file->count;
    TABLES[i].put(&job);
    list_table(&job, i + 1, TABLES[i].tag, start);
  }
  return !job.lacks_memory || lun_out_of_memory(error);
}
