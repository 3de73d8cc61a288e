#include "text/bare_line.h"

#include "text/character.h"
#include "text/pairs.h"
#include "text/placement.h"
#include "text/shaper.h"
#include "text/unicode.h"

enum { NOT_BARE = -1, CAPACITY_STEP = 4, MOST_GLYPHS = UINT8_MAX / CAPACITY_STEP * CAPACITY_STEP };

void lun_bare_line_free(lun_heap *heap, lun_bare_line *line) {
  lun_free(heap, line->glyphs, line->capacity * sizeof *line->glyphs);
}

static bool grow(lun_heap *heap, lun_bare_line *line, uint32_t count) {
  if (count > MOST_GLYPHS) return false;
  uint32_t capacity = (count + CAPACITY_STEP - 1) / CAPACITY_STEP * CAPACITY_STEP;
  lun_bare_glyph *glyphs =
      lun_reallocate(heap, line->glyphs, line->capacity * sizeof *glyphs, capacity * sizeof *glyphs);
  if (!glyphs) return false;
  for (uint32_t i = line->capacity; i < capacity; i++) glyphs[i] = (lun_bare_glyph){0};
  line->glyphs = glyphs;
  line->capacity = (uint8_t)capacity;
  return true;
}

static inline bool reserve(lun_heap *heap, lun_bare_line *line, uint32_t count) {
  return count <= line->capacity || grow(heap, line, count);
}

static bool put_in_visual_order(lun_fonts *fonts, lun_glyphs *glyphs) {
  if (!LUN_RESERVE(&fonts->env->heap, fonts->placed, glyphs->count)) return false;
  for (uint32_t i = 0; i < glyphs->count; i++) fonts->placed.items[i].glyph = glyphs->items[i];
  lun_reorder_glyphs(fonts->placed.items, glyphs->count);
  for (uint32_t i = 0; i < glyphs->count; i++) glyphs->items[i] = fonts->placed.items[i].glyph;
  return true;
}

// A line's glyphs, as they are being replaced.
typedef struct writer {
  lun_bare_glyph *next;
  uint32_t next_bit, stale;
} writer;

static inline writer start(const lun_bare_line *line) {
  return (writer){.next = line->glyphs, .next_bit = 1};
}

static inline void add_glyph(writer *out, uint32_t look, float x, int16_t dx, int16_t dy) {
  lun_bare_glyph *glyph = out->next++;
  if (glyph->look != look || glyph->x != x || glyph->dx != dx || glyph->dy != dy) {
    *glyph = (lun_bare_glyph){.look = look, .x = x, .dx = dx, .dy = dy};
    out->stale |= out->next_bit;
  }
  out->next_bit <<= 1;
}

static inline void finish(lun_bare_line *line, writer out) {
  uint8_t count = (uint8_t)(out.next - line->glyphs);
  if (count != line->count) line->has_all_quads = false;
  line->count = count;
  line->stale |= out.stale;
}

// For any text. Returns the width.
static LUN_NOINLINE float set_from_items(lun_fonts *fonts, lun_bare_line *line, const lun_text_style *style,
                                         const char *text, uint32_t size) {
  if (!lun_is_one_valid_line(text, size)) return NOT_BARE;
  lun_text_run run = {.end = size, .style = style};
  lun_styled_text styled = {
      .bytes = {.items = (char *)text, .count = size}, .runs = {.items = &run, .count = 1}, .style = style};
  lun_glyphs *glyphs = &fonts->cache->line;
  lun_paragraph paragraph = {.size = size, .glyphs = *glyphs};
  paragraph.glyphs.count = 0;
  bool is_shaped = lun_shape(fonts, &styled, &paragraph);
  *glyphs = paragraph.glyphs;
  if (!is_shaped || !reserve(&fonts->env->heap, line, glyphs->count)) return NOT_BARE;
  if (paragraph.has_levels && !put_in_visual_order(fonts, glyphs)) return NOT_BARE;
  writer out = start(line);
  unsigned own_face = style->font.face->index;
  float x = 0;
  float overhang = 0;
  bool has_fallback = false;
  for (uint32_t i = 0; i < paragraph.glyphs.count; i++) {
    const lun_glyph *glyph = &paragraph.glyphs.items[i];
    if (glyph->dy || glyph->face != own_face) {
      overhang = lun_max(overhang, lun_overhang_of(fonts, glyph));
      has_fallback |= glyph->face != own_face;
    }
    if (!(glyph->flags & LUN_GLYPH_BLANK)) add_glyph(&out, lun_look_of(glyph), x, glyph->dx, glyph->dy);
    x += glyph->advance;
  }
  finish(line, out);
  line->overhang = overhang > 0 ? (uint8_t)lun_ceil(overhang * LUN_OVERHANG_STEPS) : 0;
  line->is_rtl = paragraph.is_rtl;
  line->has_levels = paragraph.has_levels;
  line->has_fallback = has_fallback;
  return x;
}

// Reads a character of text that may be anything. What is not valid is read as a line break.
static inline uint32_t next_in(const char *text, size_t size, size_t *at) {
  if (*at == size) return LUN_NO_CHARACTER;
  UChar32 character;
  U8_NEXT(text, *at, size, character);
  return character < 0 ? '\n' : (uint32_t)character;
}

// Most text is one item, in the style's own face, with nothing but kerning between its characters. If it is
// in that script and all its pairs have been met before, this takes its glyphs straight from their table.
// Otherwise it returns NOT_BARE.
static LUN_NOINLINE float set_from_pairs(const lun_text_cache *cache, lun_bare_line *line,
                                         const lun_font_style *font, const char *text, size_t size,
                                         uint32_t script) {
  const float spacing = font->letter_spacing;
  const float em = font->size;
  const int plan = lun_find_plan(cache, lun_plan_key(font->face, script, false, spacing != 0));
  const lun_memo pairs = cache->pairs;
  if (plan < 0 || !pairs.entries) return NOT_BARE;
  const uint32_t look = lun_look(font->face->index, 0, lun_choice_flags(lun_primary_choice(font)));
  writer out = start(line);
  float x = 0;
  size_t at = 0;
  uint32_t first = next_in(text, size, &at);
  while (first != LUN_NO_CHARACTER) {
    uint32_t second = next_in(text, size, &at);
    lun_pair pair = lun_pair_from(lun_memo_slot(&pairs, lun_pair_key(plan, first, second))->value);
    if (!pair.is_ordinary) {
      line->stale |= out.stale;
      return NOT_BARE;
    }
    if (!(pair.flags & LUN_GLYPH_BLANK)) add_glyph(&out, look | pair.glyph, x, 0, 0);
    x += lun_max(pair.advance * em + spacing, 0);
    first = second;
  }
  finish(line, out);
  assert(!line->is_rtl);
  line->overhang = 0;
  return x;
}

// That of the first letter beyond ASCII, or else Latin.
static uint32_t script_beyond_ascii(lun_fonts *fonts, const char *text, size_t size) {
  for (size_t at = 0; at < size;) {
    uint32_t code = next_in(text, size, &at);
    uint32_t script = code < LUN_ASCII_END ? HB_SCRIPT_COMMON : lun_character_of(fonts, code).script;
    if (script != HB_SCRIPT_COMMON) return script;
  }
  return HB_SCRIPT_LATIN;
}

static LUN_NOINLINE float set_in_other_script(lun_fonts *fonts, lun_bare_line *line,
                                              const lun_font_style *font, const char *text, size_t size) {
  uint32_t script = script_beyond_ascii(fonts, text, size);
  return script == HB_SCRIPT_LATIN ? NOT_BARE : set_from_pairs(fonts->cache, line, font, text, size, script);
}

float lun_bare_line_set(lun_fonts *fonts, lun_bare_line *line, const lun_text_style *style, const char *text,
                        size_t size) {
  if (size > LUN_LONGEST_BARE_LINE || !reserve(&fonts->env->heap, line, size ? (uint32_t)size : 1))
    return NOT_BARE;
  lun_text_cache_refresh(fonts);
  float width = NOT_BARE;
  // A label whose last text was not one item is likely to get another such.
  bool was_one_item = !line->has_levels && !line->has_fallback;
  if (was_one_item && style->font.direction != LUN_DIRECTION_RTL && lun_caches_shaping(fonts)) {
    width = set_from_pairs(fonts->cache, line, &style->font, text, size, HB_SCRIPT_LATIN);
    if (width < 0) width = set_in_other_script(fonts, line, &style->font, text, size);
  }
  return width >= 0 ? width : set_from_items(fonts, line, style, text, (uint32_t)size);
}
