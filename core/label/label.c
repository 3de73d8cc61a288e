#include "label/label.h"

#include "label/edit.h"
#include "label/text_style.h"
#include "text/boundary.h"
#include "text/unicode.h"
#include "view/attachment.h"
#include "view/dirty.h"

enum { NOT_BARE = -1, WIDTH_STEPS = 64 };
// A text up to this many bytes is shaped at each change of a number. A longer one may have many that change.
enum { LONGEST_COUNTER = 256 };
// The bytes of a directional isolate, and of the character that stands for a view.
enum { ADDED_SIZE = 3 };

// The text that the view is shown as a part of, or else the view itself.
static lun_view *outermost(lun_view *view) {
  while (!lun_is_out_of_flow(view->props)) {
    lun_view *text = lun_text_around(view);
    if (!text) break;
    view = text;
  }
  return view;
}

static void resized(lun_tree *tree, lun_view *view) {
  view->label->is_measured = view->label->is_gathered = false;
  view->label->used_block = false;
  uint32_t work =
      (view->flags & LUN_MEASURED ? LUN_DIRTY_MEASURE : 0) | (view->first_child ? LUN_DIRTY_ARRANGE : 0);
  if (work) lun_relayout(tree, view, work);
  lun_mark_dirty(tree, view, LUN_DIRTY_PAINT | LUN_DIRTY_BOUNDS);
}

static inline void notify(lun_tree *tree, lun_view *root, lun_view *view) {
  for (; view != root; view = view->parent) lun_view_notify(tree, view, LUN_P_text);
  lun_view_notify(tree, root, LUN_P_text);
}

void lun_label_changed(lun_tree *tree, lun_view *view) {
  lun_view *root = outermost(view);
  notify(tree, root, view);
  resized(tree, root);
}

void lun_label_forget(lun_view *view) {
  view->label->is_measured = view->label->is_gathered = false;
  if (view->label->block) lun_block_forget_glyphs(view->label->block);
}

void lun_label_restyle(lun_tree *tree, lun_view *view) {
  lun_text_style style = lun_text_style_of(tree, view);
  lun_string *old = view->label->style;
  lun_string *interned = lun_text_style_intern(tree, &style);
  if (interned != old) {
    const lun_text_style *was = old ? lun_label_style(view) : NULL;
    lun_view *root = outermost(view);
    lun_label *label = root->label;
    bool same_glyphs = was && lun_same_font(&was->font, &style.font) &&
                       was->lines.language_version == style.lines.language_version;
    bool same_lines =
        same_glyphs && memcmp((const char *)&was->lines, (char *)&style.lines, sizeof style.lines) == 0;
    if (label->block && !same_glyphs)
      lun_block_forget_glyphs(label->block);
    else if (label->block && !same_lines)
      lun_block_forget_lines(label->block);
    if (!same_lines) resized(tree, root);
    label->is_gathered = label->is_measured = false;
    lun_mark_dirty(tree, root, LUN_DIRTY_PAINT | LUN_DIRTY_BOUNDS);
  } else if (style.ink.has_gradient || style.ink.is_transformed) {
    // The style does not hold these, so they may have changed without it.
    lun_mark_dirty(tree, outermost(view), LUN_DIRTY_PAINT);
  }
  view->label->style = lun_string_retain(interned);
  lun_string_release(tree->env, old);
}

void lun_label_measure(lun_tree *tree, lun_view *view) {
  lun_label *label = view->label;
  const lun_text_style *style = lun_label_style(view);
  label->is_measured = true;
  label->width = NOT_BARE;
  if (!style->ink.is_bare || view->first_child) return;
  // After text that wrapped, the next one is likely to need the block too, and would be shaped twice.
  if (label->block && label->block->is_fitted && label->block->last.line > 0) return;
  if (!lun_shortcut_take(&tree->shortcuts, LUN_SHORTCUT_BARE_LABELS)) return;
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(label->text, buffer, &size);
  if (size > LUN_TEXT_BYTES_A_UNIT) lun_cost_count(&tree->cost, size / LUN_TEXT_BYTES_A_UNIT);
  float width = lun_bare_line_set(tree->fonts, &label->line, style, text, size);
  // Only a block can isolate its text.
  if (width >= 0 && !(label->line.has_levels && view->props->isolate)) label->width = width;
}

static bool line_keeps_its_size(lun_tree *tree, lun_view *view) {
  lun_label *label = view->label;
  if (!label->is_measured || label->width < 0 || label->used_block || lun_is_inline(view)) return false;
  label->is_gathered = false;
  float old_width = label->width;
  uint8_t old_overhang = label->line.overhang;
  bool was_rtl = label->line.is_rtl;
  lun_label_measure(tree, view);
  return label->width == old_width && label->line.overhang == old_overhang && label->line.is_rtl == was_rtl &&
         lun_shortcut_take(&tree->shortcuts, LUN_SHORTCUT_SAME_WIDTH_TEXT);
}

static LUN_NOINLINE bool block_keeps_its_size(lun_tree *tree, const lun_view *root, const lun_view *view) {
  lun_label *label = root->label;
  lun_block *block = label->block;
  if (!lun_is_mounted(view) || !label->is_gathered || !label->is_measured || label->width >= 0) return false;
  if (!block->is_fitted || block->text.bytes.count > LONGEST_COUNTER) return false;
  // A short line that is a block only because the text before it wrapped is better off bare.
  if (!root->first_child && block->text.style->ink.is_bare &&
      block->size.y <= block->text.style->lines.height)
    return false;
  const lun_text_run *run = block->text.runs.items;
  const lun_text_run *end = run + block->text.runs.count;
  while (run < end && run->owner != view) run++;
  if (run == end || !lun_shortcut_take(&tree->shortcuts, LUN_SHORTCUT_DIGITS_IN_PLACE)) return false;
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(view->label->text, buffer, &size);
  uint32_t start = run > block->text.runs.items ? run[-1].end : 0;
  // `gather` may have put the text between two isolates.
  uint32_t margin = block->text.has_isolates && view->props->isolate ? ADDED_SIZE : 0;
  if (size + margin + margin != run->end - start) return false;
  return lun_block_change_digits(tree->fonts, block, start + margin, text, size);
}

// A counter seldom changes its width, and then nothing but its quads is stale. Nor are its bounds, so this
// mark alone must not make the frame work them out.
static inline void repaint(lun_tree *tree, lun_view *root, lun_view *view) {
  bool bounds_stale = tree->bounds_stale;
  lun_mark_dirty(tree, root, root->first_child ? LUN_DIRTY_PAINT : LUN_DIRTY_GLYPHS);
  tree->bounds_stale = bounds_stale;
  notify(tree, root, view);
}

bool lun_label_set(lun_tree *tree, lun_view *view, lun_value text) {
  assert(lun_has_label(view));
  const lun_value *slot = &view->label->text;
  if (view->kind == LUN_KIND_EDIT) return lun_edit_set_text(tree, view, text);
  if (slot->type == text.type && slot->handle == text.handle) return true;
  lun_label_store(tree, view, text);
  if (line_keeps_its_size(tree, view)) {
    repaint(tree, view, view);
    return true;
  }
  lun_view *root = outermost(view);
  if (root->label->block && block_keeps_its_size(tree, root, view))
    repaint(tree, root, view);
  else
    lun_label_changed(tree, view);
  return true;
}

// The next view inside a text that is part of what it shows.
static lun_view *next_piece(const lun_view *root, const lun_view *view) {
  lun_view *next =
      lun_item_from(root, lun_is_text_or_span(view) ? lun_after(root, view) : lun_after_subtree(root, view));
  while (next && (!next->props->visible || lun_is_out_of_flow(next->props)))
    next = lun_item_from(root, lun_after_subtree(root, next));
  return next;
}

lun_value lun_label_get(lun_tree *tree, lun_view *view) {
  if (view->label->text.type == LUN_STRING && !view->first_child) return lun_retain(view->label->text);
  lun_bytes all = {0};
  for (lun_view *piece = view; piece; piece = next_piece(view, piece)) {
    if (piece != view && !lun_is_text_or_span(piece)) continue;
    char buffer[LUN_NUMBER_TEXT_SIZE];
    size_t size;
    const char *text = lun_value_text(piece->label->text, buffer, &size);
    if (all.count <= LUN_MAX_STRING_SIZE) lun_append(&tree->env->heap, &all, text, size);
  }
  lun_string *text = lun_intern(tree->env, all.items, all.count);
  LUN_ARRAY_FREE(&tree->env->heap, all);
  return lun_wrap(LUN_STRING, text);
}

static bool append_piece(lun_tree *tree, lun_view *piece, bool isolates, lun_bytes *bytes) {
  lun_heap *heap = &tree->env->heap;
  if (!lun_is_text_or_span(piece)) return lun_append(heap, bytes, LUN_OBJECT_CHARACTER, 3);
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(piece->label->text, buffer, &size);
  if (isolates && piece->props->isolate) return lun_append_isolated(heap, bytes, text, size);
  return lun_append_valid(heap, bytes, text, size);
}

// A box keeps the size that layout last gave it, since a change of look gathers the text without a layout.
static bool add_run(lun_heap *heap, const lun_view *root, lun_view *piece, lun_styled_text *text) {
  bool is_box = piece != root && !lun_is_text_or_span(piece);
  lun_text_run run = {.end = text->bytes.count,
                      .is_box = is_box,
                      .style = lun_label_style(is_box ? lun_text_around(piece) : piece),
                      .owner = piece};
  const lun_styled_text *old = &root->label->block->text;
  const lun_text_run *was = text->runs.count < old->runs.count ? &old->runs.items[text->runs.count] : NULL;
  if (is_box && was && was->owner == piece) {
    run.box_width = was->box_width;
    run.box_height = was->box_height;
  }
  return LUN_PUSH(heap, text->runs, run);
}

static bool gather(lun_tree *tree, lun_view *view, bool isolates, lun_styled_text *text) {
  lun_heap *heap = &tree->env->heap;
  bool ok = true;
  bool wants_isolation = false;
  text->bytes.count = text->runs.count = 0;
  text->has_isolates = isolates;
  for (lun_view *piece = view; piece && ok; piece = next_piece(view, piece)) {
    uint32_t start = text->bytes.count;
    ok = view->kind == LUN_KIND_EDIT ? lun_edit_append_shown(tree, view, &text->bytes)
                                     : append_piece(tree, piece, isolates, &text->bytes);
    // Dots and replacement characters take three bytes for one.
    if (text->bytes.count > (view->first_child ? 1 : 3) * LUN_LONGEST_TEXT) {
      lun_report(tree->env, "a text shows at most %d MB; the rest is left out", LUN_LONGEST_TEXT >> 20);
      text->bytes.count = start;
      break;
    }
    wants_isolation |= piece->props->isolate;
    if (ok && text->bytes.count > start) ok = add_run(heap, view, piece, text);
  }
  if (ok && !text->runs.count) ok = add_run(heap, view, view, text);
  // Text that runs one way throughout needs no isolation, and is quicker without it.
  if (ok && wants_isolation && !isolates &&
      (text->style->font.direction == LUN_DIRECTION_RTL ||
       lun_affects_direction(text->bytes.items, text->bytes.count)))
    return gather(tree, view, true, text);
  return ok;
}

lun_block *lun_label_block(lun_tree *tree, lun_view *view) {
  lun_label *label = view->label;
  lun_cost_expect_much(&tree->cost);
  label->used_block = true;
  if (label->is_gathered) return label->block;
  lun_heap *heap = &tree->env->heap;
  if (!label->block) label->block = lun_allocate(heap, sizeof *label->block);
  if (!label->block) return NULL;
  lun_styled_text text = {.style = lun_label_style(view)};
  label->is_gathered = gather(tree, view, false, &text);
  if (label->is_gathered) lun_block_set(heap, label->block, &text);
  lun_styled_text_free(heap, &text);
  return label->is_gathered ? label->block : NULL;
}

const lun_block *lun_label_fit(lun_tree *tree, lun_view *view, float width, float height) {
  lun_block *block = lun_label_block(tree, view);
  if (view->kind == LUN_KIND_EDIT) width -= view->props->caret_width;
  // Layout and paint work a width out in different ways, and a rounding error must not wrap it all again.
  width = lun_round(lun_max(width, 0) * WIDTH_STEPS) / WIDTH_STEPS;
  return block && lun_block_fit(tree->fonts, block, width, lun_max(height, 0)) ? block : NULL;
}

// Whether `gather` added the character at `at`, as a directional isolate or as the room for a view. Those are
// no part of the text that a script reads, and that ui.length counts.
static bool is_added(const lun_styled_text *text, uint32_t at) {
  const char *bytes = text->bytes.items + at;
  if (at + ADDED_SIZE > text->bytes.count) return false;
  if (memcmp(bytes, LUN_OBJECT_CHARACTER, ADDED_SIZE) == 0) return lun_run_at(text, at)->is_box;
  return memcmp(bytes, "\xe2\x81", 2) == 0 && (bytes[2] & 0xfe) == 0xa8;
}

// The offset that is `count` of the script's graphemes after `at`.
static uint32_t after_graphemes(lun_fonts *fonts, const lun_styled_text *text, uint32_t at, uint32_t count) {
  const lun_bytes *bytes = &text->bytes;
  while (count && at < bytes->count) {
    uint32_t end = at + lun_take_graphemes(fonts, bytes->items + at, bytes->count - at, &count);
    for (; at < end; at++) count += is_added(text, at);
  }
  return at;
}

lun_revealed lun_label_revealed(lun_tree *tree, const lun_view *view, const lun_block *block) {
  const lun_revealed ALL = {.whole = UINT32_MAX, .fading = UINT32_MAX};
  const lun_styled_text *text = &block->text;
  float count = lun_own_text_props(view)->reveal;
  if (count >= (float)text->bytes.count) return ALL;
  // A view comes with the grapheme before it, or at the start of the text with the first one.
  uint32_t whole = after_graphemes(tree->fonts, text, 0, (uint32_t)count);
  while (is_added(text, whole)) whole += ADDED_SIZE;
  if (whole == text->bytes.count) return ALL;
  if (count == 0) return (lun_revealed){0};
  float opacity = count - lun_floor(count);
  uint32_t fading = opacity > 0 ? after_graphemes(tree->fonts, text, whole, 1) : whole;
  return (lun_revealed){.whole = whole, .fading = fading, .opacity = opacity};
}

void lun_label_free(lun_tree *tree, lun_view *view) {
  lun_label *label = view->label;
  if (view->kind == LUN_KIND_EDIT) lun_edit_free(tree, view);
  lun_label_store(tree, view, LUN_NIL_VALUE);
  lun_string_release(tree->env, label->style);
  lun_bare_line_free(&tree->env->heap, &label->line);
  if (!label->block) return;
  lun_block_free(&tree->env->heap, label->block);
  lun_free(&tree->env->heap, label->block, sizeof *label->block);
}
