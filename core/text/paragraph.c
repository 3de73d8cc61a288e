#include "text/paragraph.h"

#include "base/geometry.h"
#include "text/analysis.h"
#include "text/cache.h"
#include "text/fallback.h"
#include "text/line_pattern.h"
#include "text/shaper.h"
#include "text/unicode.h"

// In ems. A face that is taller than the usual may paint outside its line.
static const float USUAL_ASCENT = 1, USUAL_DESCENT = 0.3F, MOST_EXTRA_HEIGHT = 2;

void lun_paragraph_free(lun_heap *heap, lun_paragraph *paragraph) {
  LUN_ARRAY_FREE(heap, paragraph->glyphs);
  LUN_ARRAY_FREE(heap, paragraph->segments);
  LUN_ARRAY_FREE(heap, paragraph->lines);
}

float lun_overhang_of(const lun_fonts *fonts, const lun_glyph *glyph) {
  const lun_face *face = fonts->faces.items[glyph->face];
  float extra_height = lun_max(face->ascent - USUAL_ASCENT, face->descent - USUAL_DESCENT);
  return fabsf((float)glyph->dy) / LUN_OFFSET_UNITS + lun_clamp(extra_height, 0, MOST_EXTRA_HEIGHT);
}

void lun_paragraph_shape(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph) {
  if (paragraph->is_shaped) return;
  paragraph->is_shaped = true;
  paragraph->segments.count = 0;
  paragraph->glyphs.count = 0;
  paragraph->lines.count = 0;
  if (!lun_shape(fonts, text, paragraph, NULL)) paragraph->glyphs.count = 0;
  float width = 0;
  unsigned face = text->style->font.face->index;
  paragraph->overhang = 0;
  for (uint32_t i = 0; i < paragraph->glyphs.count; i++) {
    const lun_glyph *glyph = &paragraph->glyphs.items[i];
    assert(glyph->face < fonts->faces.count && glyph->cluster < paragraph->size);
    assert(i == 0 || glyph[-1].cluster <= glyph->cluster);
    width += glyph->advance;
    if (glyph->dy || glyph->face != face)
      paragraph->overhang = lun_max(paragraph->overhang, lun_overhang_of(fonts, glyph));
  }
  paragraph->width = width;
}

// A soft hyphen takes room only at the end of a line. This is that room, or 0 for any other glyph.
static float hyphen_width(lun_fonts *fonts, const lun_styled_text *text, const lun_paragraph *paragraph,
                          uint32_t glyph) {
  uint32_t offset = lun_glyph_offset(paragraph, glyph);
  if (!LUN_STARTS_WITH(text->bytes.items + offset, LUN_SOFT_HYPHEN)) return 0;
  return lun_glyph_for_character(fonts, &lun_run_at(text, offset)->style->font, "-").advance;
}

// Spaces at the start of the paragraph are a part of the first segment. False when out of memory.
static bool find_segments(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph) {
  lun_heap *heap = &fonts->env->heap;
  const uint8_t *breaks = lun_find_line_breaks(fonts, text->bytes.items + paragraph->start, paragraph->size);
  if (!breaks) return false;
  lun_glyph *glyphs = paragraph->glyphs.items;
  uint32_t count = paragraph->glyphs.count;
  enum { USUAL_SEGMENT = 6 }; // glyphs
  if (!LUN_RESERVE(heap, paragraph->segments, count / USUAL_SEGMENT + 1)) return false;
  uint32_t end = 0;
  float width = 0;
  float with_spaces = 0;
  for (uint32_t i = 0;; i++) {
    bool may_start_line =
        i < count && breaks[glyphs[i].cluster] && glyphs[i].flags & LUN_GLYPH_STARTS_CLUSTER;
    if (may_start_line) glyphs[i].flags |= LUN_GLYPH_MAY_START_LINE;
    if (i == count || (may_start_line && end > 0 && !(glyphs[i].flags & LUN_GLYPH_SPACE))) {
      lun_text_segment segment = {.end = end, .next = i, .width = width, .step = INFINITY};
      if (paragraph->segments.count)
        paragraph->segments.items[paragraph->segments.count - 1].step = paragraph->end_spaces + width;
      paragraph->end_spaces = with_spaces - width;
      if (i < count && i == end) segment.hyphen_width = hyphen_width(fonts, text, paragraph, i - 1);
      if (!LUN_PUSH(heap, paragraph->segments, segment)) return false;
      if (i == count) return true;
      with_spaces = 0;
    }
    with_spaces += glyphs[i].advance;
    if (glyphs[i].flags & LUN_GLYPH_SPACE) continue;
    end = i + 1;
    width = with_spaces;
  }
}

// What one line takes.
typedef struct filling {
  uint32_t end, next; // as in lun_line
  float width, space_width, hyphen_width;
  float next_room; // the least in which it would take more; 0 if that is not known
} filling;

// The most clusters from the glyph `start` up to `limit` that fit in `room`, and at least one.
static LUN_NOINLINE filling take_clusters(const lun_paragraph *paragraph, uint32_t start, uint32_t limit,
                                          float room) {
  filling here = {.end = start};
  filling fitting = here;
  float width = 0;
  for (uint32_t i = start; i < limit; i++) {
    const lun_glyph *glyph = &paragraph->glyphs.items[i];
    width += glyph->advance;
    if (glyph->flags & LUN_GLYPH_SPACE) continue; // spaces may hang over the edge
    here.next = i;
    if (glyph->flags & LUN_GLYPH_STARTS_CLUSTER) fitting = here;
    if (width > room && fitting.end > start) return fitting;
    here.end = i + 1;
    here.width = width;
  }
  here.next = limit;
  here.space_width = width - here.width;
  return here;
}

// The most segments from the glyph `start` on that fit in `room`. If none does, it takes clusters. `*next` is
// the segment that holds that glyph, and is moved on to the one that holds the next line's first.
static filling take_segments(lun_paragraph *paragraph, uint32_t start, float room,
                             const lun_text_segment **next) {
  const lun_text_segment *first = *next;
  float width = first->width;
  bool starts_inside = start > (first > paragraph->segments.items ? first[-1].next : 0);
  if (starts_inside || width > room) {
    filling part = take_clusters(paragraph, start, first->next, room);
    if (part.next < first->next) {
      paragraph->splits_a_word = true;
      return part;
    }
    width = part.width;
  }
  const lun_text_segment *last = first;
  for (; width + last->step <= room; last++) width += last->step;
  float next_room = width + last->step;
  while (last->hyphen_width > 0 && width + last->hyphen_width > room) {
    if (last == first) {
      paragraph->splits_a_word = true;
      filling part = take_clusters(paragraph, start, paragraph->glyphs.count, room);
      while ((*next)->next <= part.next && (*next)->next < paragraph->glyphs.count) ++*next;
      return part;
    }
    last--;
    width -= last->step;
    next_room = 0;
  }
  *next = last + 1;
  return (filling){.end = last->end,
                   .next = last->next,
                   .width = width,
                   .space_width = paragraph->end_spaces,
                   .hyphen_width = last->hyphen_width,
                   .next_room = next_room};
}

// The spaces at the end of a paragraph are a part of its last line if they fit.
static void take_end_spaces(filling *taken, float room) {
  float width = taken->width + taken->space_width;
  if (width <= room) {
    taken->end = taken->next;
    taken->width = width;
  } else {
    taken->next_room = lun_min(taken->next_room, width);
  }
}

typedef struct line_height {
  float above, below; // the baseline
} line_height;

// The runs of a line share one baseline, and the line reaches as far above and below it as any of them.
static line_height height_of(const lun_styled_text *text, const lun_paragraph *paragraph, uint32_t start,
                             uint32_t next) {
  float above = text->style->lines.baseline;
  float below = text->style->lines.height - above;
  uint32_t end = lun_glyph_offset(paragraph, next);
  const lun_text_run *last = &text->runs.items[text->runs.count - 1];
  for (const lun_text_run *run = lun_run_at(text, lun_glyph_offset(paragraph, start)); run <= last; run++) {
    float rise = run->is_box ? lun_box_rise(run) : run->style->lines.baseline;
    above = lun_max(above, rise);
    below = lun_max(below, (run->is_box ? run->box_height : run->style->lines.height) - rise);
    if (run->end >= end) break;
  }
  return (line_height){.above = above, .below = below};
}

// `segment` is the first, or NULL to break between any two graphemes. An infinite width gives one line.
static void break_lines(lun_heap *heap, const lun_styled_text *text, lun_paragraph *paragraph, float width,
                        const lun_text_segment *segment) {
  const lun_line_style *style = &text->style->lines;
  const uint32_t count = paragraph->glyphs.count;
  line_height height = {.above = style->baseline, .below = style->height - style->baseline};
  float indents = lun_indents(style, true);
  float top = 0;
  uint32_t start = 0;
  do {
    float room = width - indents + LUN_TEXT_TOLERANCE;
    filling taken = {.end = count, .next = count, .width = paragraph->width};
    if (segment)
      taken = take_segments(paragraph, start, room, &segment);
    else if (width < INFINITY)
      taken = take_clusters(paragraph, start, count, room);
    assert(taken.next > start || taken.next == count); // or wrapping would never end
    taken.width += taken.hyphen_width;
    if (taken.next == count) take_end_spaces(&taken, room);
    if (!text->is_uniform) height = height_of(text, paragraph, start, taken.next);
    lun_line line = {.start = start,
                     .end = taken.end,
                     .next = taken.next,
                     .width = taken.width,
                     .top = top,
                     .baseline = top + height.above,
                     .bottom = top + (height.above + height.below),
                     .has_hyphen = taken.hyphen_width > 0};
    if (!LUN_PUSH(heap, paragraph->lines, line)) return;
    paragraph->widest = lun_max(paragraph->widest, taken.width + indents);
    paragraph->holds_until = lun_min(paragraph->holds_until, taken.next_room + indents);
    indents = lun_indents(style, false);
    top = line.bottom + style->spacing;
    start = taken.next;
  } while (start < count);
}

// The margins keep rounding errors from mattering.
static bool has_lines_for(lun_fonts *fonts, const lun_paragraph *paragraph, float width) {
  if (!paragraph->lines.count) return false;
  if (width == paragraph->wrapped_at) return true;
  return paragraph->widest <= width && width + 2 * LUN_TEXT_TOLERANCE < paragraph->holds_until &&
         lun_shortcut_take(&fonts->shortcuts, LUN_SHORTCUT_KEPT_LINES);
}

void lun_paragraph_wrap(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph,
                        float width) {
  const lun_line_style *style = &text->style->lines;
  lun_paragraph_shape(fonts, text, paragraph);
  bool is_one_line = style->breaking == LUN_BREAK_NONE ||
                     paragraph->width + lun_indents(style, true) <= width + LUN_TEXT_TOLERANCE;
  if (is_one_line) width = INFINITY;
  if (has_lines_for(fonts, paragraph, width)) return;
  bool breaks_at_words = !is_one_line && style->breaking == LUN_BREAK_WORD && paragraph->glyphs.count > 0;
  if (breaks_at_words && !paragraph->segments.count && !find_segments(fonts, text, paragraph)) {
    paragraph->segments.count = 0;
    breaks_at_words = false;
  }
  fonts->paragraphs_laid_out++;
  paragraph->wrapped_at = width;
  paragraph->holds_until = breaks_at_words ? INFINITY : 0;
  paragraph->widest = 0;
  paragraph->splits_a_word = false;
  paragraph->lines.count = 0;
  break_lines(&fonts->env->heap, text, paragraph, width, breaks_at_words ? paragraph->segments.items : NULL);
  if (paragraph->splits_a_word) paragraph->holds_until = 0;
}

// Whether one can take the other's place with no change to lines, carets or reach.
static bool takes_same_room(const lun_glyph *old, const lun_glyph *fresh) {
  return old->advance == fresh->advance && old->cluster == fresh->cluster && old->face == fresh->face &&
         old->dx == fresh->dx && old->dy == fresh->dy &&
         (old->flags & ~LUN_GLYPH_MAY_START_LINE) == fresh->flags;
}

// For a short paragraph in one style. If this returns false, its glyphs may have other ids, but no other
// change.
static bool take_digits_from_pattern(lun_fonts *fonts, const lun_styled_text *text,
                                     lun_paragraph *paragraph) {
  const lun_text_style *style = text->style;
  const char *bytes = text->bytes.items + paragraph->start;
  if (text->runs.count > 1 || text->runs.items->style != style) return false;
  if (paragraph->has_levels || paragraph->size > LUN_LONGEST_PATTERN) return false;
  if (!lun_shortcut_take(&fonts->shortcuts, LUN_SHORTCUT_LINE_PATTERNS)) return false;
  lun_text_cache_refresh(fonts);
  lun_pattern_key key;
  lun_pattern_key_set(&key, &style->font, bytes, paragraph->size);
  const lun_line_pattern *pattern = lun_line_pattern_find(fonts, &key);
  if (!pattern) lun_line_pattern_make(fonts, style, bytes, paragraph->size, &key); // for the next change
  if (!pattern || pattern->count != paragraph->glyphs.count) return false;
  const lun_memo pairs = fonts->cache->pairs;
  lun_glyph *glyph = paragraph->glyphs.items;
  const lun_pattern_glyph *end = pattern->glyphs + pattern->count;
  for (const lun_pattern_glyph *model = pattern->glyphs; model < end; model++, glyph++) {
    uint32_t look = model->look;
    float advance = model->advance;
    if (!lun_fill_in_digits(&pairs, model, &style->font, key.digits, &look, &advance)) return false;
    glyph->id = (uint16_t)look;
    if (advance != glyph->advance || look != lun_look_of(glyph)) return false;
    if (model->dx != glyph->dx || model->dy != glyph->dy) return false;
  }
  return true;
}

bool lun_paragraph_reshape_digits(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph) {
  if (take_digits_from_pattern(fonts, text, paragraph)) return true;
  lun_paragraph fresh = {.start = paragraph->start, .size = paragraph->size, .glyphs = fonts->cache->line};
  fresh.glyphs.count = 0;
  bool is_alike = lun_shape(fonts, text, &fresh, NULL) && fresh.glyphs.count == paragraph->glyphs.count;
  fonts->cache->line = fresh.glyphs;
  for (uint32_t i = 0; is_alike && i < fresh.glyphs.count; i++) {
    lun_glyph *glyph = &paragraph->glyphs.items[i];
    is_alike = takes_same_room(glyph, &fresh.glyphs.items[i]);
    glyph->id = fresh.glyphs.items[i].id;
  }
  paragraph->is_shaped &= is_alike;
  return paragraph->is_shaped;
}
