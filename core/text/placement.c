#include "text/placement.h"

#include "text/fallback.h"
#include "text/unicode.h"

// A line gets an ellipsis only if it is too wide by more than this. It is more than LUN_TEXT_TOLERANCE, so
// that a line that was wrapped to fit never does.
static const float ELLIPSIS_TOLERANCE = 0.05F;

typedef struct placing {
  lun_fonts *fonts;
  const lun_block *block;
  const lun_paragraph *paragraph;
  lun_line line;
  lun_placed_glyph *glyphs;
  uint32_t count;
  float room; // the width of the box, less the indents
} placing;

// Copies the line's glyphs up to `end`, and finds the run and the bytes of each. It goes backwards, because a
// cluster ends where the next one starts.
static void gather(placing *job, uint32_t end) {
  assert(job->line.start <= end && end <= job->line.next);
  const lun_paragraph *paragraph = job->paragraph;
  uint32_t cluster_end = lun_glyph_offset(paragraph, end);
  const lun_text_run *first = job->block->text.runs.items;
  const lun_text_run *run = lun_run_at(&job->block->text, cluster_end);
  job->count = end - job->line.start;
  if (!job->count) return;
  const lun_glyph *glyphs = paragraph->glyphs.items + job->line.start;
  const uint32_t offset = paragraph->start;
  lun_placed_glyph *placed = job->glyphs;
  for (uint32_t i = job->count; i--;) {
    lun_glyph glyph = glyphs[i];
    uint32_t start = offset + glyph.cluster;
    while (run > first && run[-1].end > start) run--;
    placed[i] = (lun_placed_glyph){
        .glyph = glyph, .run = run, .advance = glyph.advance, .start = start, .end = cluster_end};
    if (glyph.flags & LUN_GLYPH_STARTS_CLUSTER) cluster_end = start;
  }
}

static lun_placed_glyph ellipsis_for(const placing *job, const lun_text_run *run, uint32_t offset) {
  lun_glyph glyph = lun_glyph_for_character(job->fonts, &run->style->font, LUN_ELLIPSIS);
  glyph.level = job->paragraph->is_rtl;
  return (lun_placed_glyph){
      .glyph = glyph, .run = run, .advance = glyph.advance, .start = offset, .end = offset};
}

static void show_hyphen(const placing *job) {
  assert(job->line.end > job->line.start);
  lun_placed_glyph *last = &job->glyphs[job->line.end - job->line.start - 1];
  lun_glyph hyphen = lun_glyph_for_character(job->fonts, &last->run->style->font, "-");
  hyphen.level = last->glyph.level;
  last->glyph = hyphen;
  last->advance = hyphen.advance;
}

// Keeps the clusters that leave room for an ellipsis, less any spaces at their end.
static void end_with_ellipsis(placing *job) {
  const lun_paragraph *paragraph = job->paragraph;
  const lun_glyph *glyphs = paragraph->glyphs.items;
  lun_line *line = &job->line;
  uint32_t offset = lun_glyph_offset(paragraph, line->start);
  uint32_t kept = line->start;
  lun_placed_glyph ellipsis = ellipsis_for(job, lun_run_at(&job->block->text, offset), offset);
  float width = 0;
  line->width = 0;
  for (uint32_t i = line->start; i < line->end; i++) {
    width += glyphs[i].advance;
    bool ends_cluster = i + 1 == line->end || glyphs[i + 1].flags & LUN_GLYPH_STARTS_CLUSTER;
    if (!ends_cluster || glyphs[i].flags & LUN_GLYPH_SPACE) continue;
    const lun_text_run *run = lun_run_at(&job->block->text, lun_glyph_offset(paragraph, i));
    lun_placed_glyph candidate = run == ellipsis.run ? ellipsis : ellipsis_for(job, run, offset);
    if (width + candidate.advance > job->room) break;
    ellipsis = candidate;
    kept = i + 1;
    line->width = width;
  }
  gather(job, kept);
  ellipsis.start = lun_glyph_offset(paragraph, kept);
  ellipsis.end = ellipsis.start;
  job->glyphs[job->count++] = ellipsis;
  line->width += ellipsis.advance;
  line->end = line->start + job->count;
}

static bool stretches(const lun_placed_glyph *glyph, bool by_spaces) {
  return by_spaces ? glyph->glyph.flags & LUN_GLYPH_SPACE : glyph[1].glyph.flags & LUN_GLYPH_MAY_START_LINE;
}

// Widens the spaces, or in a line without any, the places where it could have broken.
static void justify(placing *job) {
  uint32_t inner = job->line.end > job->line.start ? job->line.end - job->line.start - 1 : 0;
  uint32_t gaps = 0;
  bool by_spaces = false;
  for (uint32_t i = 0; i < inner; i++) by_spaces |= stretches(&job->glyphs[i], true);
  for (uint32_t i = 0; i < inner; i++) gaps += stretches(&job->glyphs[i], by_spaces);
  if (!gaps || job->line.width >= job->room) return;
  for (uint32_t i = 0; i < inner; i++)
    if (stretches(&job->glyphs[i], by_spaces))
      job->glyphs[i].advance += (job->room - job->line.width) / (float)gaps;
  job->line.width = job->room;
}

static void reverse(lun_placed_glyph *glyphs, uint32_t count) {
  for (uint32_t i = 0; i < count / 2; i++) {
    lun_placed_glyph swapped = glyphs[i];
    glyphs[i] = glyphs[count - 1 - i];
    glyphs[count - 1 - i] = swapped;
  }
}

void lun_reorder_glyphs(lun_placed_glyph *glyphs, uint32_t count) {
  unsigned highest = 0;
  for (uint32_t i = 0; i < count; i++)
    if (glyphs[i].glyph.level > highest) highest = glyphs[i].glyph.level;
  for (unsigned level = highest; level > 0; level--)
    for (uint32_t i = 0; i < count; i++) {
      uint32_t first = i;
      while (i < count && glyphs[i].glyph.level >= level) i++;
      reverse(glyphs + first, i - first);
    }
}

// The spaces that hang at the wrap go to the end of the line, by rule L1. Returns their width.
static float reorder(placing *job) {
  float hanging = 0;
  for (uint32_t i = job->line.end - job->line.start; i < job->count; i++) {
    job->glyphs[i].glyph.level = job->paragraph->is_rtl;
    hanging += job->glyphs[i].advance;
  }
  lun_reorder_glyphs(job->glyphs, job->count);
  return hanging;
}

lun_placed_line lun_place_line(lun_fonts *fonts, const lun_block *block, lun_line_ref ref, bool with_spaces) {
  assert(block->is_fitted && ref.paragraph <= block->last.paragraph);
  assert(ref.line < block->paragraphs.items[ref.paragraph].lines.count);
  const lun_line_style *style = &block->text.style->lines;
  const lun_paragraph *paragraph = &block->paragraphs.items[ref.paragraph];
  float scale = block->scale;
  float indents = lun_indents(style, ref.line == 0);
  placing job = {.fonts = fonts,
                 .block = block,
                 .paragraph = paragraph,
                 .line = paragraph->lines.items[ref.line],
                 .room = block->box.x / scale - indents};
  lun_line *line = &job.line;
  lun_placed_line placed = {.start =
                                line->start ? lun_glyph_offset(paragraph, line->start) : paragraph->start,
                            .end = lun_glyph_offset(paragraph, line->next),
                            .is_rtl = paragraph->is_rtl,
                            .has_levels = paragraph->has_levels,
                            .wraps = line->next < paragraph->glyphs.count};
  bool is_cut = block->is_cut && ref.paragraph == block->last.paragraph && ref.line == block->last.line;
  size_t most_glyphs = (size_t)line->next - line->start + 1; // with an ellipsis
  if (LUN_RESERVE(&fonts->env->heap, fonts->placed, most_glyphs)) {
    job.glyphs = fonts->placed.items;
    if (lun_is_made_to_fit(style) && (is_cut || line->width > job.room + ELLIPSIS_TOLERANCE)) {
      end_with_ellipsis(&job);
    } else {
      gather(&job, with_spaces ? line->next : line->end);
      if (line->has_hyphen) show_hyphen(&job);
      if (style->align == LUN_TEXT_JUSTIFY && placed.wraps) justify(&job);
    }
  }
  float hanging = paragraph->has_levels ? reorder(&job) : 0;
  float left = (paragraph->is_rtl ? style->tail_indent : indents - style->tail_indent) +
               (job.room - line->width) * lun_left_share(style->align, paragraph->is_rtl);
  float x = paragraph->is_rtl ? -hanging : 0;
  float top = block->top + paragraph->top * scale;
  for (lun_placed_glyph *glyph = job.glyphs; glyph < job.glyphs + job.count; glyph++) {
    glyph->x = (left + x) * scale;
    x += glyph->advance;
    glyph->advance *= scale;
  }
  placed.glyphs = job.glyphs;
  placed.count = job.count;
  placed.box = (lun_box){left * scale, top + line->top * scale, (left + line->width) * scale,
                         top + line->bottom * scale};
  placed.baseline = top + line->baseline * scale;
  return placed;
}
