#include "text/paragraph.h"

#include "base/geometry.h"
#include "text/analysis.h"
#include "text/fallback.h"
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
  if (!lun_shape(fonts, text, paragraph)) paragraph->glyphs.count = 0;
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
  uint32_t end = 0;
  float width = 0;
  float with_spaces = 0;
  for (uint32_t i = 0;; i++) {
    bool may_start_line =
        i < count && breaks[glyphs[i].cluster] && glyphs[i].flags & LUN_GLYPH_STARTS_CLUSTER;
    if (may_start_line) glyphs[i].flags |= LUN_GLYPH_MAY_START_LINE;
    if (i == count || (may_start_line && end > 0 && !(glyphs[i].flags & LUN_GLYPH_SPACE))) {
      lun_text_segment segment = {.end = end, .next = i, .width = width, .space_width = with_spaces - width};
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

// The most clusters from the glyph `start` up to `limit` that fit in `room`, and at least one.
static lun_text_segment take_clusters(const lun_paragraph *paragraph, uint32_t start, uint32_t limit,
                                      float room) {
  lun_text_segment here = {.end = start};
  lun_text_segment fitting = here;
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

// The most segments from the glyph `start` on that fit in `room`, as one. If none does, it takes clusters.
// `index` is moved on to the segment that holds the line's last glyph.
static lun_text_segment take_segments(lun_paragraph *paragraph, uint32_t start, float room, uint32_t *index) {
  const lun_text_segment *segments = paragraph->segments.items;
  const lun_text_segment *last = segments + paragraph->segments.count - 1;
  const lun_text_segment *segment = segments + *index;
  while (segment < last && segment->next <= start) segment++;
  *index = (uint32_t)(segment - segments);
  float width = segment->width;
  bool starts_inside = start > (segment > segments ? segment[-1].next : 0);
  if (starts_inside || width > room) {
    lun_text_segment part = take_clusters(paragraph, start, segment->next, room);
    if (part.next < segment->next) {
      paragraph->splits_a_word = true;
      return part;
    }
    width = part.width;
  }
  const lun_text_segment *fitting = NULL;
  float fitting_width = 0;
  for (;;) {
    if (segment->hyphen_width == 0 || width + segment->hyphen_width <= room) {
      fitting = segment;
      fitting_width = width;
    }
    if (segment == last) break;
    width += segment->space_width + segment[1].width;
    if (width > room) break;
    segment++;
  }
  if (!fitting) {
    paragraph->splits_a_word = true;
    return take_clusters(paragraph, start, paragraph->glyphs.count, room);
  }
  *index = (uint32_t)(fitting - segments);
  lun_text_segment taken = *fitting;
  taken.width = fitting_width;
  return taken;
}

static lun_line line_of(const lun_paragraph *paragraph, uint32_t start, lun_text_segment taken, float room) {
  lun_line line = {.start = start,
                   .end = taken.end,
                   .next = taken.next,
                   .width = taken.width + taken.hyphen_width,
                   .has_hyphen = taken.hyphen_width > 0};
  // The spaces at the end of a paragraph are a part of its last line if they fit.
  if (line.next == paragraph->glyphs.count && line.width + taken.space_width <= room) {
    line.end = line.next;
    line.width += taken.space_width;
  }
  assert(line.next > start || line.next == paragraph->glyphs.count); // or wrapping would never end
  return line;
}

// The runs of a line share one baseline, and the line reaches as far above and below it as any of them.
static void set_line_height(const lun_styled_text *text, const lun_paragraph *paragraph, lun_line *line,
                            float top) {
  float above = text->style->lines.baseline;
  float below = text->style->lines.height - above;
  uint32_t end = lun_glyph_offset(paragraph, line->next);
  const lun_text_run *last = &text->runs.items[text->runs.count - 1];
  for (const lun_text_run *run = lun_run_at(text, lun_glyph_offset(paragraph, line->start)); run <= last;
       run++) {
    float rise = run->is_box ? lun_box_rise(run) : run->style->lines.baseline;
    above = lun_max(above, rise);
    below = lun_max(below, (run->is_box ? run->box_height : run->style->lines.height) - rise);
    if (run->end >= end) break;
  }
  line->top = top;
  line->baseline = top + above;
  line->bottom = top + (above + below);
}

void lun_paragraph_wrap(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph,
                        float width) {
  const lun_line_style *style = &text->style->lines;
  lun_paragraph_shape(fonts, text, paragraph);
  bool is_one_line = style->breaking == LUN_BREAK_NONE ||
                     paragraph->width + lun_indents(style, true) <= width + LUN_TEXT_TOLERANCE;
  if (is_one_line) width = INFINITY;
  if (paragraph->lines.count && paragraph->wrapped_at == width) return;
  bool breaks_at_words = !is_one_line && style->breaking == LUN_BREAK_WORD && paragraph->glyphs.count > 0;
  if (breaks_at_words && !paragraph->segments.count && !find_segments(fonts, text, paragraph)) {
    paragraph->segments.count = 0;
    breaks_at_words = false;
  }
  fonts->paragraphs_laid_out++;
  paragraph->wrapped_at = width;
  paragraph->widest = 0;
  paragraph->splits_a_word = false;
  paragraph->lines.count = 0;
  uint32_t segment = 0;
  uint32_t count = paragraph->glyphs.count;
  // Each line follows on from the one before. These values put the first one at the top.
  lun_line line = {.end = count, .width = paragraph->width, .bottom = -style->spacing};
  do {
    float indents = lun_indents(style, line.next == 0);
    float top = line.bottom + style->spacing;
    float room = width - indents + LUN_TEXT_TOLERANCE;
    if (is_one_line)
      line.next = count;
    else if (breaks_at_words)
      line = line_of(paragraph, line.next, take_segments(paragraph, line.next, room, &segment), room);
    else
      line = line_of(paragraph, line.next, take_clusters(paragraph, line.next, count, room), room);
    set_line_height(text, paragraph, &line, top);
    paragraph->widest = lun_max(paragraph->widest, line.width + indents);
    if (!LUN_PUSH(&fonts->env->heap, paragraph->lines, line)) return;
  } while (line.next < count);
}
