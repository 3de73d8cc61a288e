#include "text/block.h"

#include "text/unicode.h"

enum { CHUNK = 64 }; // the bytes that one memcmp compares, in the search for where two texts differ

static const float SHRINK_STEP = 0.25F; // between the font sizes that are tried for text that must shrink

#ifndef NDEBUG
// The runs are in order, end between characters, and cover the text.
static bool has_valid_runs(const lun_styled_text *text) {
  uint32_t start = 0;
  for (uint32_t i = 0; i < text->runs.count; i++) {
    uint32_t end = text->runs.items[i].end;
    if (end < start || !lun_is_character_boundary(text->bytes.items, text->bytes.count, end)) return false;
    start = end;
  }
  return text->runs.count > 0 && start == text->bytes.count;
}

// The paragraphs are in order and cover the text, with one line break between each two.
static bool has_valid_paragraphs(const lun_block *block) {
  uint32_t end = 0;
  for (uint32_t i = 0; i < block->paragraphs.count; i++) {
    const lun_paragraph *paragraph = &block->paragraphs.items[i];
    uint32_t gap = paragraph->start - end;
    if (i == 0 ? gap != 0 : gap == 0 || gap > strlen(LUN_LINE_SEPARATOR)) return false;
    end = paragraph->start + paragraph->size;
  }
  return end == block->text.bytes.count;
}
#endif

void lun_styled_text_free(lun_heap *heap, lun_styled_text *text) {
  LUN_ARRAY_FREE(heap, text->bytes);
  LUN_ARRAY_FREE(heap, text->runs);
}

static void clear_paragraphs(lun_heap *heap, lun_block *block) {
  for (uint32_t i = 0; i < block->paragraphs.count; i++)
    lun_paragraph_free(heap, &block->paragraphs.items[i]);
  block->paragraphs.count = 0;
}

void lun_block_free(lun_heap *heap, lun_block *block) {
  clear_paragraphs(heap, block);
  LUN_ARRAY_FREE(heap, block->paragraphs);
  LUN_ARRAY_FREE(heap, block->shown_glyphs);
  lun_styled_text_free(heap, &block->text);
}

// Forgetting glyphs or lines only sets a flag, so that a change to each of many spans does not walk all the
// paragraphs each time. This does that walk, once, when the block is next used.
static void drop_stale(lun_block *block) {
  assert(block->has_stale_lines || !block->has_stale_glyphs);
  if (!block->has_stale_lines) return;
  for (uint32_t i = 0; i < block->paragraphs.count; i++) {
    block->paragraphs.items[i].lines.count = 0;
    if (block->has_stale_glyphs) block->paragraphs.items[i].is_shaped = false;
  }
  block->has_stale_glyphs = false;
  block->has_stale_lines = false;
}

// The bytes of the line break at `at`, or 0 if there is none.
static inline uint32_t line_break_size(const lun_bytes *text, uint32_t at) {
  const char *bytes = text->items + at;
  // Bytes beyond ASCII are negative here, so this one comparison passes over all printable ASCII.
  if ((signed char)*bytes > '\r') return 0;
  if (*bytes == '\n') return 1;
  if (*bytes == '\r') return at + 1 < text->count && bytes[1] == '\n' ? 2 : 1;
  if (LUN_STARTS_WITH(bytes, LUN_LINE_SEPARATOR) || LUN_STARTS_WITH(bytes, LUN_PARAGRAPH_SEPARATOR))
    return sizeof LUN_LINE_SEPARATOR - 1;
  return 0;
}

// Whether any of these eight bytes is a control character, or the first of a separator of lines or
// paragraphs.
static inline bool may_hold_line_break(const char *bytes) {
  const uint64_t EACH_BYTE = 0x0101010101010101U;
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  uint64_t beside_lead = word ^ EACH_BYTE * (unsigned char)LUN_LINE_SEPARATOR[0];
  // A byte that is less than what is taken from it borrows, which sets its high bit.
  uint64_t borrows = ((word - EACH_BYTE * ' ') & ~word) | ((beside_lead - EACH_BYTE) & ~beside_lead);
  return borrows & EACH_BYTE * 0x80;
}

// Where the next line break starts, or else the end of the text.
static uint32_t find_line_break(const lun_bytes *text, uint32_t at) {
  enum { STEP = sizeof(uint64_t) };
  while (at < text->count) {
    while (text->count - at > STEP && !may_hold_line_break(text->items + at)) at += STEP;
    for (uint32_t end = text->count - at > STEP ? at + STEP : text->count; at < end; at++)
      if (line_break_size(text, at)) return at;
  }
  return at;
}

// The paragraph that starts at `start`. `next` gets where the one after it starts, which is one byte beyond
// the text if there is none.
static lun_paragraph paragraph_from(const lun_bytes *text, uint32_t start, uint32_t *next) {
  assert(lun_is_character_boundary(text->items, text->count, start));
  uint32_t end = find_line_break(text, start);
  *next = end + (end < text->count ? line_break_size(text, end) : 1);
  return (lun_paragraph){.start = start, .size = end - start};
}

// The index of the paragraph that holds the byte, but no more than `last`.
static uint32_t paragraph_at(const lun_block *block, uint32_t offset, uint32_t last) {
  assert(last < block->paragraphs.count);
  uint32_t low = 0;
  while (low < last) {
    uint32_t middle = (low + last + 1) / 2;
    if (block->paragraphs.items[middle].start <= offset)
      low = middle;
    else
      last = middle - 1;
  }
  return low;
}

static uint32_t common_prefix_size(const char *a, const char *b, uint32_t most) {
  uint32_t same = 0;
  while (same + CHUNK <= most && memcmp(a + same, b + same, CHUNK) == 0) same += CHUNK;
  while (same < most && a[same] == b[same]) same++;
  return same;
}

// `a` and `b` point to the ends.
static uint32_t common_suffix_size(const char *a, const char *b, uint32_t most) {
  uint32_t same = 0;
  while (same + CHUNK <= most && memcmp(a - same - CHUNK, b - same - CHUNK, CHUNK) == 0) same += CHUNK;
  while (same < most && *(a - same - 1) == *(b - same - 1)) same++;
  return same;
}

static bool reserve_paragraphs(lun_heap *heap, lun_block *block, size_t count) {
  // Most text is one paragraph, and a growing array would start with room for four.
  if (!block->paragraphs.items && count == 1) {
    block->paragraphs.items = lun_allocate(heap, sizeof(lun_paragraph));
    if (block->paragraphs.items) block->paragraphs.capacity = 1;
  }
  return LUN_RESERVE(heap, block->paragraphs, count);
}

// Replaces the paragraphs from `first` up to `end` by those that the new text has there, which take over
// their arrays. The later ones move by `shift` bytes, which wraps around if the text has become shorter.
static bool replace_paragraphs(lun_heap *heap, lun_block *block, uint32_t first, uint32_t end,
                               uint32_t shift) {
  assert(first <= end && end <= block->paragraphs.count);
  const lun_bytes *bytes = &block->text.bytes;
  uint32_t later = block->paragraphs.count - end;
  uint32_t start = first ? block->paragraphs.items[first].start : 0;
  uint32_t stop = later ? block->paragraphs.items[end].start + shift : bytes->count + 1;
  uint32_t next;
  lun_paragraph fresh = paragraph_from(bytes, start, &next);
  uint32_t new_end = first + 1;
  for (uint32_t at = next; at < stop; new_end++) paragraph_from(bytes, at, &at);

  if (!reserve_paragraphs(heap, block, (size_t)new_end + later)) return false;
  lun_paragraph *items = block->paragraphs.items;
  for (uint32_t i = new_end; i < end; i++) lun_paragraph_free(heap, &items[i]);
  if (new_end != end) memmove(items + new_end, items + end, later * sizeof *items);
  for (uint32_t i = first; i < new_end; i++) {
    if (i > first) fresh = paragraph_from(bytes, next, &next);
    if (i < end) {
      fresh.glyphs = items[i].glyphs;
      fresh.segments = items[i].segments;
      fresh.lines = items[i].lines;
    }
    items[i] = fresh;
  }
  block->paragraphs.count = new_end + later;
  for (uint32_t i = new_end; i < block->paragraphs.count; i++) items[i].start += shift;
  assert(has_valid_paragraphs(block));
  return true;
}

// Whether the bytes that two texts share are styled alike in both, so that their glyphs can be kept. If the
// bytes differ, that is known only for texts of one run.
static bool has_same_runs(const lun_styled_text *a, const lun_styled_text *b, bool same_bytes) {
  if (a->runs.count != b->runs.count) return false;
  if (a->runs.count > 1 && !same_bytes) return false;
  for (uint32_t i = 0; i < a->runs.count; i++) {
    const lun_text_run *x = &a->runs.items[i];
    const lun_text_run *y = &b->runs.items[i];
    if (x->owner != y->owner || x->box_width != y->box_width || x->box_height != y->box_height) return false;
    if (same_bytes && x->end != y->end) return false;
  }
  return true;
}

void lun_block_set(lun_heap *heap, lun_block *block, lun_styled_text *text) {
  assert(has_valid_runs(text));
  lun_styled_text old = block->text;
  block->text = *text;
  *text = old;
  const lun_text_run *run = block->text.runs.items;
  block->text.is_uniform = block->text.runs.count == 1 && run->style == block->text.style && !run->is_box;
  const lun_bytes *now = &block->text.bytes;
  const lun_bytes *was = &old.bytes;
  uint32_t most = was->count < now->count ? was->count : now->count;
  uint32_t count = block->paragraphs.count;
  uint32_t before = common_prefix_size(was->items, now->items, most);
  bool same_bytes = count && before == was->count && before == now->count;
  if (!has_same_runs(&old, &block->text, same_bytes)) lun_block_forget_glyphs(block);
  if (same_bytes) return;
  block->is_counter = false;
  block->is_fitted = false;
  uint32_t first = 0;
  uint32_t end = count;
  if (count > 1) {
    uint32_t after = common_suffix_size(was->items + was->count, now->items + now->count, most - before);
    // A CR just before the change may gain or lose its LF, so its paragraph is split again too.
    if (before > 0 && was->items[before - 1] == '\r') before--;
    first = paragraph_at(block, before, count - 1);
    end = paragraph_at(block, was->count - after, count - 1) + 1;
    // The change may end inside a line break of three bytes, which would join the next paragraph to it.
    if (end < count && !lun_is_ascii_byte(was->items[block->paragraphs.items[end].start - 1])) end++;
  }
  if (!replace_paragraphs(heap, block, first, end, now->count - was->count)) clear_paragraphs(heap, block);
}

bool lun_block_change_digits(lun_fonts *fonts, lun_block *block, uint32_t start, const char *text,
                             size_t size) {
  assert(block->is_fitted && start + size <= block->text.bytes.count);
  char *old = block->text.bytes.items + start;
  if (size == 0) return false;
  uint32_t last_changed = 0;
  uint32_t first_changed = UINT32_MAX;
  for (uint32_t at = 0; at < size; at++) {
    if (old[at] == text[at]) continue;
    if (!lun_is_digit(old[at]) || !lun_is_digit(text[at])) return false;
    last_changed = start + at;
    if (first_changed > last_changed) first_changed = last_changed;
  }
  lun_paragraph *paragraph =
      &block->paragraphs.items[paragraph_at(block, last_changed, block->paragraphs.count - 1)];
  if (first_changed < paragraph->start) return false;
  memcpy(old, text, size);
  block->is_counter = true;
  block->is_fitted = lun_paragraph_reshape_digits(fonts, &block->text, paragraph);
  return block->is_fitted;
}

float lun_block_natural_width(lun_fonts *fonts, lun_block *block) {
  const lun_text_style *style = block->text.style;
  uint32_t count = block->paragraphs.count;
  uint32_t most = style->lines.max_lines;
  float width = 0;
  drop_stale(block);
  for (uint32_t i = 0; i < count && (!most || i < most); i++) {
    lun_paragraph *paragraph = &block->paragraphs.items[i];
    lun_paragraph_shape(fonts, &block->text, paragraph);
    bool ellipsis = i + 1 == most && most < count && style->lines.overflow == LUN_OVERFLOW_ELLIPSIS;
    width = lun_max(width,
                    paragraph->width + lun_indents(&style->lines, true) + (ellipsis ? style->font.size : 0));
  }
  return width;
}

// How many of the paragraph's lines show. The first line of the first paragraph does, however low the box is.
static uint32_t lines_shown(const lun_paragraph *paragraph, uint32_t most, float height, bool is_first) {
  uint32_t least = is_first ? 1 : 0;
  uint32_t count = paragraph->lines.count < most ? paragraph->lines.count : most;
  while (count > least &&
         paragraph->top + paragraph->lines.items[count - 1].bottom > height + LUN_TEXT_TOLERANCE)
    count--;
  return count;
}

// Wraps the paragraphs and puts each below the one before. Returns whether all of the text fits the box at
// that scale, with every word whole.
static bool lay_out(lun_fonts *fonts, lun_block *block, float scale) {
  assert(block->paragraphs.count > 0 && scale <= 1);
  const lun_line_style *style = &block->text.style->lines;
  float width = block->box.x / scale;
  float height = block->box.y / scale;
  float cut_below = style->overflow == LUN_OVERFLOW_ELLIPSIS ? height : INFINITY;
  float bottom = 0;
  float widest = 0;
  uint32_t lines_left = style->max_lines ? style->max_lines : UINT32_MAX;
  bool splits_a_word = false;
  block->is_cut = false;
  block->overhang = 0;
  block->is_fitted = false;
  for (uint32_t i = 0; i < block->paragraphs.count && !block->is_cut; i++) {
    lun_paragraph *paragraph = &block->paragraphs.items[i];
    uint32_t shown = 0;
    if (lines_left > 0) {
      lun_paragraph_wrap(fonts, &block->text, paragraph, width);
      paragraph->top = i ? bottom + style->spacing : 0;
      shown = lines_shown(paragraph, lines_left, cut_below, i == 0);
    }
    block->is_cut = shown == 0 || shown < paragraph->lines.count;
    if (shown == 0) break;
    lines_left -= shown;
    block->is_fitted = true;
    block->last = (lun_line_ref){.paragraph = i, .line = shown - 1};
    bottom = paragraph->top + paragraph->lines.items[shown - 1].bottom;
    widest = lun_max(widest, paragraph->widest);
    block->overhang = lun_max(block->overhang, paragraph->overhang);
    splits_a_word |= paragraph->splits_a_word;
  }
  block->scale = scale;
  block->size = (lun_point){widest * scale, lun_max(bottom, 0) * scale};
  bool is_inside = widest <= width + LUN_TEXT_TOLERANCE && bottom <= height + LUN_TEXT_TOLERANCE;
  return is_inside && !block->is_cut && !splits_a_word;
}

// Finds the largest size that fits, or the least that is allowed.
static void shrink(lun_fonts *fonts, lun_block *block) {
  float size = block->text.style->font.size;
  float least = lun_max(block->text.style->lines.min_size, SHRINK_STEP);
  if (size <= least) return;
  int too_few = 0;
  int enough = (int)lun_ceil((size - least) / SHRINK_STEP);
  while (enough - too_few > 1) {
    int steps = (too_few + enough) / 2;
    bool fits = lay_out(fonts, block, 1 - (float)steps * SHRINK_STEP / size);
    if (fits)
      enough = steps;
    else
      too_few = steps;
  }
  lay_out(fonts, block, lun_max(size - (float)enough * SHRINK_STEP, least) / size);
}

bool lun_block_fit(lun_fonts *fonts, lun_block *block, float width, float height) {
  if (!block->paragraphs.count) return false;
  const lun_line_style *style = &block->text.style->lines;
  bool is_current =
      block->is_fitted && block->box.x == width && (block->box.y == height || !lun_is_made_to_fit(style));
  block->box = (lun_point){width, height};
  drop_stale(block);
  if (!is_current) {
    bool fits = lay_out(fonts, block, 1);
    if (!fits && style->overflow == LUN_OVERFLOW_SHRINK) shrink(fonts, block);
  }
  block->top = height < INFINITY ? lun_text_top(style, block->size.y, height) : 0;
  return block->is_fitted;
}

static uint32_t last_line_of(const lun_block *block, uint32_t paragraph) {
  assert(paragraph <= block->last.paragraph);
  assert(block->paragraphs.items[paragraph].lines.count > 0);
  if (paragraph == block->last.paragraph) return block->last.line;
  return block->paragraphs.items[paragraph].lines.count - 1;
}

static bool step_forward(const lun_block *block, lun_line_ref *ref) {
  if (ref->line < last_line_of(block, ref->paragraph)) {
    ref->line++;
    return true;
  }
  if (ref->paragraph == block->last.paragraph) return false;
  ref->paragraph++;
  ref->line = 0;
  return true;
}

static bool step_back(const lun_block *block, lun_line_ref *ref) {
  if (ref->line > 0) {
    ref->line--;
    return true;
  }
  if (ref->paragraph == 0) return false;
  ref->paragraph--;
  ref->line = last_line_of(block, ref->paragraph);
  return true;
}

bool lun_block_step(const lun_block *block, lun_line_ref *ref, bool forward) {
  assert(block->is_fitted && ref->line <= last_line_of(block, ref->paragraph));
  return forward ? step_forward(block, ref) : step_back(block, ref);
}

lun_line_ref lun_block_line_near(const lun_block *block, float y) {
  assert(block->is_fitted);
  y = (y - block->top) / block->scale;
  lun_line_ref ref = {0, 0};
  for (uint32_t last = block->last.paragraph; ref.paragraph < last;) {
    uint32_t middle = (ref.paragraph + last + 1) / 2;
    if (block->paragraphs.items[middle].top <= y)
      ref.paragraph = middle;
    else
      last = middle - 1;
  }
  const lun_paragraph *paragraph = &block->paragraphs.items[ref.paragraph];
  uint32_t last = last_line_of(block, ref.paragraph);
  while (ref.line < last && paragraph->top + paragraph->lines.items[ref.line + 1].top <= y) ref.line++;
  return ref;
}

lun_line_ref lun_block_line_of(const lun_block *block, uint32_t offset) {
  assert(block->is_fitted);
  lun_line_ref ref = {.paragraph = paragraph_at(block, offset, block->last.paragraph)};
  const lun_paragraph *paragraph = &block->paragraphs.items[ref.paragraph];
  uint32_t last = last_line_of(block, ref.paragraph);
  while (ref.line < last && lun_glyph_offset(paragraph, paragraph->lines.items[ref.line].next) <= offset)
    ref.line++;
  return ref;
}

float lun_block_reach(const lun_block *block) {
  float reach = block->text.style->ink.reach;
  float tallest = block->text.style->lines.height;
  float swing = 0;
  bool is_uniform = block->text.is_uniform; // then its run need not be fetched
  for (uint32_t i = 0; i < block->text.runs.count; i++) {
    const lun_text_run *run = &block->text.runs.items[i];
    const lun_text_style *style = is_uniform ? block->text.style : run->style;
    reach = lun_max(reach, style->ink.reach + block->overhang * style->font.size);
    tallest = lun_max(tallest, lun_max(style->lines.height, is_uniform ? 0 : run->box_height));
    swing = lun_max(swing, style->ink.swing);
  }
  // One run of a line may reach the farthest above its baseline, and another below.
  return reach + swing * (block->size.x + 2 * tallest);
}
