#include "text/paragraph.h"

#include "base/geometry.h"
#include "text/analysis.h"
#include "text/fallback.h"
#include "text/shaper.h"
#include "text/unicode.h"

// In ems. A face that is taller than the usual may paint outside its line.
static const float USUAL_ASCENT = 1, USUAL_DESCENT = 0.3F, MOST_EXTRA_HEIGHT = 2;

float lun_overhang_of(const lun_fonts *fonts, const lun_glyph *glyph) {
  const lun_face *face = fonts->faces.items[glyph->face];
  float extra_height = lun_max(face->ascent - USUAL_ASCENT, face->descent - USUAL_DESCENT);
  return fabsf((float)glyph->dy) / LUN_OFFSET_UNITS + lun_clamp(extra_height, 0, MOST_EXTRA_HEIGHT);
}

void lun_paragraph_shape(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph) {
  if (paragraph->is_shaped) return;
  paragraph->is_shaped = true;
  paragraph->knows_breaks = false;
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

static void find_breaks(lun_fonts *fonts, const char *text, lun_paragraph *paragraph) {
  const uint8_t *breaks = lun_find_line_breaks(fonts, text, paragraph->size);
  if (!breaks) return;
  paragraph->knows_breaks = true;
  lun_glyph *end = paragraph->glyphs.items + paragraph->glyphs.count;
  for (lun_glyph *glyph = paragraph->glyphs.items; glyph < end; glyph++) {
    if (breaks[glyph->cluster] && glyph->flags & LUN_GLYPH_STARTS_CLUSTER)
      glyph->flags |= LUN_GLYPH_MAY_START_LINE;
    if (LUN_STARTS_WITH(text + glyph->cluster, LUN_SOFT_HYPHEN)) glyph->flags |= LUN_GLYPH_SOFT_HYPHEN;
  }
}

// A soft hyphen takes room only at the end of a line. This is that room, or 0 for any other glyph.
static float hyphen_width(lun_fonts *fonts, const lun_styled_text *text, const lun_paragraph *paragraph,
                          uint32_t glyph) {
  if (!(paragraph->glyphs.items[glyph].flags & LUN_GLYPH_SOFT_HYPHEN)) return 0;
  const lun_text_run *run = lun_run_at(text, lun_glyph_offset(paragraph, glyph));
  return lun_glyph_for_character(fonts, &run->style->font, "-").advance;
}

// A place where a line could end.
typedef struct line_end {
  uint32_t end;  // the glyph after its last one that is not a space
  uint32_t next; // the first glyph of the next line
  float width;
  bool has_hyphen;
} line_end;

// The longest line from the glyph `start` that fits in `room`, and at least one cluster. It ends before a
// glyph that has `break_flag` if it can, and otherwise between two clusters.
static lun_line break_line(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph,
                           uint32_t start, float room, unsigned break_flag) {
  uint32_t count = paragraph->glyphs.count;
  line_end here = {.end = start, .next = start};
  line_end at_word = here;
  line_end at_cluster = here;
  float width = 0;
  for (uint32_t i = start; i < count; i++) {
    const lun_glyph *glyph = &paragraph->glyphs.items[i];
    width += glyph->advance;
    if (glyph->flags & LUN_GLYPH_SPACE) continue; // spaces may hang over the edge
    here.next = i;
    if (glyph->flags & break_flag) {
      bool may_hyphenate = i > start && break_flag == LUN_GLYPH_MAY_START_LINE;
      float hyphen = may_hyphenate ? hyphen_width(fonts, text, paragraph, i - 1) : 0;
      if (hyphen == 0 || here.width + hyphen <= room)
        at_word =
            (line_end){.end = here.end, .next = i, .width = here.width + hyphen, .has_hyphen = hyphen > 0};
    }
    if (glyph->flags & LUN_GLYPH_STARTS_CLUSTER) at_cluster = here;
    if (width > room && at_cluster.end > start) {
      if (at_word.end == start) {
        at_word = at_cluster;
        paragraph->splits_a_word = true;
      }
      assert(start < at_word.end && at_word.end <= at_word.next); // or wrapping would never end
      return (lun_line){.start = start,
                        .end = at_word.end,
                        .next = at_word.next,
                        .width = at_word.width,
                        .has_hyphen = at_word.has_hyphen};
    }
    here.end = i + 1;
    here.width = width;
  }
  // The spaces at the end of a paragraph are a part of its last line if they fit.
  if (width <= room) {
    here.end = count;
    here.width = width;
  }
  return (lun_line){.start = start, .end = here.end, .next = count, .width = here.width};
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
  if (!is_one_line && !paragraph->knows_breaks && style->breaking == LUN_BREAK_WORD)
    find_breaks(fonts, text->bytes.items + paragraph->start, paragraph);
  fonts->paragraphs_laid_out++;
  paragraph->wrapped_at = width;
  paragraph->widest = 0;
  paragraph->splits_a_word = false;
  paragraph->lines.count = 0;
  unsigned break_flag =
      style->breaking == LUN_BREAK_WORD ? LUN_GLYPH_MAY_START_LINE : LUN_GLYPH_STARTS_CLUSTER;
  uint32_t count = paragraph->glyphs.count;
  // Each line follows on from the one before. These values put the first one at the top.
  lun_line line = {.end = count, .width = paragraph->width, .bottom = -style->spacing};
  do {
    float indents = lun_indents(style, line.next == 0);
    float top = line.bottom + style->spacing;
    if (is_one_line)
      line.next = count;
    else
      line = break_line(fonts, text, paragraph, line.next, width - indents + LUN_TEXT_TOLERANCE, break_flag);
    set_line_height(text, paragraph, &line, top);
    paragraph->widest = lun_max(paragraph->widest, line.width + indents);
    if (!LUN_PUSH(&fonts->env->heap, paragraph->lines, line)) return;
  } while (line.next < count);
}
