// The text between two hard line breaks: its glyphs, and its lines at one width.
#pragma once

#include "text/glyph.h"
#include "text/style.h"

// Text may exceed its box by this many units. Without it, text that is given exactly its own width would wrap
// over a rounding error.
#define LUN_TEXT_TOLERANCE 0.02F

// A stretch of text in one style, or the room for an inline view.
typedef struct lun_text_run {
  uint32_t end; // it starts where the one before ends
  bool is_box;
  float box_width, box_height;
  const lun_text_style *style;
  void *owner;
} lun_text_run;

// Valid UTF-8, all of it in runs.
typedef struct lun_styled_text {
  lun_bytes bytes;
  LUN_ARRAY(lun_text_run) runs; // at least one
  const lun_text_style *style;  // of its paragraphs
  bool is_uniform;              // it is known to be one run, in that style
  bool has_isolates;            // were put round the runs that ask for them
} lun_styled_text;

typedef struct lun_line {
  uint32_t start, end; // glyphs, without the spaces that hang at a wrap
  uint32_t next;       // where the following line starts
  float width;
  float top, baseline, bottom; // from the top of the paragraph
  bool has_hyphen;             // it ends at a soft one, which shows
} lun_line;

// The glyphs up to a place where a line may end, from the one before.
typedef struct lun_text_segment {
  uint32_t end;       // the glyph after its last one that is not a space
  uint32_t next;      // the first glyph after its spaces
  float width;        // without its spaces
  float step;         // of its spaces and the next segment; INFINITY for the last
  float hyphen_width; // that it gains if a line ends here
} lun_text_segment;

typedef struct lun_paragraph {
  uint32_t start, size;                 // bytes, without the line break
  lun_glyphs glyphs;                    // in reading order
  LUN_ARRAY(lun_text_segment) segments; // none until it is first wrapped at words
  LUN_ARRAY(lun_line) lines;
  float width;       // unwrapped
  float wrapped_at;  // the width that `lines` is for
  float holds_until; // the lines are the same for any width from `widest` up to this
  float end_spaces;  // the width of those after its last segment
  float widest;      // of those, with its indents
  float overhang;    // ems that raised marks and tall fallback faces add to its reach
  float top;
  bool is_shaped, splits_a_word;
  bool is_rtl, has_levels; // has_levels: glyphs are not shown in reading order
} lun_paragraph;

void lun_paragraph_free(lun_heap *heap, lun_paragraph *paragraph);

// The run that holds the byte, or else the last.
static inline const lun_text_run *lun_run_at(const lun_styled_text *text, uint32_t offset) {
  assert(text->runs.count > 0);
  uint32_t low = 0;
  uint32_t high = text->runs.count - 1;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (text->runs.items[middle].end > offset)
      high = middle;
    else
      low = middle + 1;
  }
  return &text->runs.items[low];
}

// The ems that a raised mark, or a glyph of a tall fallback face, adds to the reach of its text.
float lun_overhang_of(const lun_fonts *fonts, const lun_glyph *glyph);

// These two return at once if the glyphs, or the lines for that width, are there already.
void lun_paragraph_shape(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph);
// There is then at least one line, unless memory ran out. A word that does not fit alone breaks between
// graphemes.
void lun_paragraph_wrap(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph, float width);

// After digits of its text were replaced by others, which moves no break. Returns true if each glyph takes
// the room that it did, so that the lines still hold. Otherwise it must be shaped again.
bool lun_paragraph_reshape_digits(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph);

// Where in the whole text a glyph starts. The glyph after the last is the paragraph's end.
static inline uint32_t lun_glyph_offset(const lun_paragraph *paragraph, uint32_t glyph) {
  if (glyph >= paragraph->glyphs.count) return paragraph->start + paragraph->size;
  return paragraph->start + paragraph->glyphs.items[glyph].cluster;
}

static inline float lun_indents(const lun_line_style *style, bool is_first) {
  return style->head_indent + style->tail_indent + (is_first ? style->first_indent : 0);
}

// How far above the baseline an inline view's top lies: it is centred on the capitals.
static inline float lun_box_rise(const lun_text_run *run) {
  const float HALF_CAP_HEIGHT = 0.35F; // ems
  return run->box_height / 2 + run->style->font.size * HALF_CAP_HEIGHT;
}
