#include "label/selection.h"

#include "label/edit.h"
#include "text/unicode.h"
#include "view/attachment.h"
#include "view/dirty.h"

lun_view *lun_selectable_text_of(lun_view *view) {
  while (view && lun_is_inline(view)) view = lun_text_around(view);
  bool is_selectable = view && view->kind == LUN_KIND_TEXT && view->props->selectable;
  return is_selectable && !(view->state & LUN_DISABLED) ? view : NULL;
}

static void show_change(lun_tree *tree, lun_view *view) {
  lun_mark_dirty(tree, view, LUN_DIRTY_PAINT);
  lun_view_notify(tree, view, LUN_P_selection);
}

void lun_text_deselect(lun_tree *tree) {
  lun_view *view = lun_resolve(tree, tree->selection.view);
  if (view) show_change(tree, view);
  lun_string_release(tree->env, tree->selection.text);
  tree->selection = (lun_text_selection){0};
}

void lun_text_select(lun_tree *tree, lun_view *view, lun_selection range, int player) {
  assert(view->label->is_gathered);
  const lun_bytes *bytes = &view->label->block->text.bytes;
  assert(range.anchor <= bytes->count && range.caret <= bytes->count);
  lun_string *text = lun_intern(tree->env, bytes->items, bytes->count);
  lun_text_deselect(tree);
  if (!text) return;
  tree->selection = (lun_text_selection){.view = lun_handle_of(view),
                                         .text = text,
                                         .anchor = range.anchor,
                                         .caret = range.caret,
                                         .player = player};
  show_change(tree, view);
}

lun_selection lun_text_selection_of(const lun_tree *tree, const lun_view *view, const lun_block *block) {
  const lun_text_selection *selection = &tree->selection;
  if (selection->view != lun_handle_of(view) || !view->props->selectable) return (lun_selection){0};
  lun_selection range = {selection->anchor, selection->caret};
  uint32_t end = lun_selection_end(range);
  const lun_bytes *bytes = &block->text.bytes;
  bool holds = end > 0 && end <= bytes->count && memcmp(bytes->items, selection->text->text, end) == 0;
  return holds ? range : (lun_selection){0};
}

// A block has a character for each box in its lines, and isolates around what players wrote. All of them
// take three bytes.
enum { MARKER_SIZE = 3 };

static bool starts_with_marker(const char *text, uint32_t size) {
  if (size < MARKER_SIZE) return false;
  bool is_isolate = memcmp(text, "\xe2\x81", 2) == 0 && (text[2] & 0xfe) == 0xa8;
  return is_isolate || memcmp(text, LUN_OBJECT_CHARACTER, MARKER_SIZE) == 0;
}

static lun_string *without_markers(lun_env *env, const char *text, uint32_t size) {
  lun_bytes plain = {0};
  if (!size || !LUN_RESERVE(&env->heap, plain, size)) return NULL;
  for (uint32_t at = 0; at < size;) {
    if (starts_with_marker(text + at, size - at))
      at += MARKER_SIZE;
    else
      plain.items[plain.count++] = text[at++];
  }
  lun_string *string = plain.count ? lun_intern(env, plain.items, plain.count) : NULL;
  LUN_ARRAY_FREE(&env->heap, plain);
  return string;
}

static lun_string *selected_in_edit(lun_tree *tree, const lun_view *view) {
  const lun_editor *editor = &view->edit->editor;
  uint32_t start = lun_selection_start(editor->selection);
  uint32_t end = lun_selection_end(editor->selection);
  if (start == end || view->props->password) return NULL;
  return lun_intern(tree->env, editor->text->text + start, end - start);
}

lun_string *lun_selected_text(lun_tree *tree, lun_view *view) {
  if (view->kind == LUN_KIND_EDIT) return selected_in_edit(tree, view);
  if (tree->selection.view != lun_handle_of(view) || !lun_is_shown(view)) return NULL;
  const lun_block *block = lun_label_block(tree, view);
  if (!block) return NULL;
  lun_selection range = lun_text_selection_of(tree, view, block);
  uint32_t start = lun_selection_start(range);
  return without_markers(tree->env, tree->selection.text->text + start, lun_selection_end(range) - start);
}
