#include "text/paragraph.h"

#include "base/geometry.h"
#include "text/ascii.h"
#include "text/boundary.h"
#include "text/shaper.h"

void lun_paragraph_shape(lun_fonts *fonts, lun_paragraph *paragraph, lun_face *face, const char *text,
                         size_t size) {
  *paragraph = (lun_paragraph){.glyphs = paragraph->glyphs};
  if (lun_ascii_shape(fonts, paragraph, face, text, size)) return;
  paragraph->glyphs.count = 0;
  if (!lun_shape(fonts, paragraph, face, text, size)) paragraph->glyphs.count = 0;
  float line = 0;
  for (uint32_t i = 0; i < paragraph->glyphs.count; i++) {
    const lun_glyph *glyph = &paragraph->glyphs.items[i];
    line = glyph->flags & LUN_GLYPH_NEWLINE ? 0 : line + glyph->advance;
    paragraph->width = lun_max(paragraph->width, line);
  }
}

void lun_paragraph_find_breaks(lun_fonts *fonts, lun_paragraph *paragraph, const char *text, size_t size) {

  paragraph->knows_breaks = true;
  lun_scan scan = lun_scan_start(fonts, LUN_LINE_BREAK, text, size);
  uint32_t boundary = lun_scan_after(scan, 0);
  for (uint32_t i = 0; i < paragraph->glyphs.count; i++) {
    lun_glyph *glyph = &paragraph->glyphs.items[i];
    if (glyph->cluster < boundary) continue;
    if (glyph->cluster == boundary) glyph->flags |= LUN_GLYPH_MAY_START_LINE;
    boundary = lun_scan_after(scan, glyph->cluster);
  }
}

lun_line lun_paragraph_line(const lun_paragraph *paragraph, uint32_t start, float max_width) {
  uint32_t count = paragraph->glyphs.count;
  if (!paragraph->has_newline && paragraph->width <= max_width)
    return (lun_line){start, count, count, paragraph->width, true};
  // Each candidate ends after the last glyph that is not a space.
  lun_line inked = {start, start, start, 0, false}, at_word = inked, at_cluster = inked;
  float width = 0;
  for (uint32_t i = start; i < count; i++) {
    const lun_glyph *glyph = &paragraph->glyphs.items[i];
    if (glyph->flags & LUN_GLYPH_NEWLINE)
      return width > max_width ? (lun_line){start, inked.end, i + 1, inked.width, false}
                               : (lun_line){start, i, i + 1, width, false};
    inked.next = i;
    if (glyph->flags & LUN_GLYPH_MAY_START_LINE) at_word = inked;
    if (glyph->flags & LUN_GLYPH_STARTS_CLUSTER) at_cluster = inked;
    width += glyph->advance;
    if (glyph->flags & LUN_GLYPH_SPACE) continue;
    if (width > max_width && at_word.end > start) return at_word;
    if (width > max_width && at_cluster.end > start) return at_cluster;
    inked.end = i + 1;
    inked.width = width;
  }
  return width > max_width ? (lun_line){start, inked.end, count, inked.width, true}
                           : (lun_line){start, count, count, width, true};
}

static void reverse(uint32_t *first, uint32_t *end) {
  for (; first + 1 < end; first++) {
    uint32_t swapped = *first;
    *first = *--end;
    *end = swapped;
  }
}

// Rule L2 of the bidirectional algorithm.
const uint32_t *lun_line_order(lun_heap *heap, const lun_paragraph *paragraph, lun_line line,
                               lun_glyph_order *scratch) {
  uint32_t count = line.end - line.start;
  if (!paragraph->has_rtl || !LUN_RESERVE(heap, *scratch, count)) return NULL;
  const lun_glyph *glyphs = paragraph->glyphs.items;
  uint32_t *order = scratch->items;
  unsigned highest = 0;
  for (uint32_t i = 0; i < count; i++) {
    order[i] = line.start + i;
    if (glyphs[order[i]].level > highest) highest = glyphs[order[i]].level;
  }
  for (unsigned level = highest; level > 0; level--)
    for (uint32_t i = 0; i < count; i++) {
      uint32_t first = i;
      while (i < count && glyphs[order[i]].level >= level) i++;
      reverse(order + first, order + i);
    }
  return order;
}
