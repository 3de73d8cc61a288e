#include "text/bare_line.h"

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
  return (line->glyphs && count <= line->capacity) || grow(heap, line, count ? count : 1);
}

// `digits` are those of the text's key, or NULL if the pattern was made from this very text. Returns the
// width, or NOT_BARE if a digit is not known to be only kerned with its neighbours.
static LUN_ALWAYS_INLINE float fill(const lun_text_cache *cache, lun_bare_line *line,
                                    const lun_line_pattern *pattern, const lun_font_style *font,
                                    const uint8_t *digits) {
  lun_bare_glyph *glyph = line->glyphs;
  const lun_memo pairs = cache->pairs;
  const lun_pattern_glyph *end = pattern->glyphs + pattern->count;
  uint32_t bit = 1;
  float x = 0;
  for (const lun_pattern_glyph *model = pattern->glyphs; model < end; model++) {
    uint32_t look = model->look;
    float advance = model->advance;
    if (digits && !lun_fill_in_digits(&pairs, model, font, digits, &look, &advance)) return NOT_BARE;
    if (!model->is_blank) {
      if (glyph->look != look || glyph->x != x || glyph->dx != model->dx || glyph->dy != model->dy) {
        *glyph = (lun_bare_glyph){.look = look, .x = x, .dx = model->dx, .dy = model->dy};
        line->stale |= bit;
      }
      glyph++;
      bit <<= 1;
    }
    x += advance;
  }
  uint8_t count = (uint8_t)(glyph - line->glyphs);
  if (count != line->count) line->has_all_quads = false;
  line->count = count;
  line->overhang = pattern->overhang;
  line->is_rtl = pattern->is_rtl;
  line->has_levels = pattern->has_levels;
  return x;
}

static LUN_NOINLINE float shape(lun_fonts *fonts, lun_bare_line *line, const lun_text_style *style,
                                const char *text, uint32_t size, const lun_pattern_key *key) {
  const lun_line_pattern *pattern = lun_line_pattern_make(fonts, style, text, size, key);
  if (!pattern || !reserve(&fonts->env->heap, line, pattern->count)) return NOT_BARE;
  return fill(fonts->cache, line, pattern, &style->font, NULL);
}

float lun_bare_line_set(lun_fonts *fonts, lun_bare_line *line, const lun_text_style *style, const char *text,
                        size_t size) {
  if (size > LUN_LONGEST_PATTERN) return NOT_BARE;
  if (!lun_shortcut_take(&fonts->shortcuts, LUN_SHORTCUT_LINE_PATTERNS))
    return shape(fonts, line, style, text, (uint32_t)size, NULL);
  lun_text_cache_refresh(fonts);
  lun_pattern_key key;
  lun_pattern_key_set(&key, &style->font, text, (uint32_t)size);
  const lun_line_pattern *pattern = lun_line_pattern_find(fonts, &key);
  if (!pattern) return shape(fonts, line, style, text, key.size, &key);
  if (!reserve(&fonts->env->heap, line, pattern->count)) return NOT_BARE;
  float width = fill(fonts->cache, line, pattern, &style->font, key.digits);
  return width >= 0 ? width : shape(fonts, line, style, text, key.size, NULL);
}
