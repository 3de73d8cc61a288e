#include "input/editing.h"

#include "input/hit.h"
#include "layout/geometry.h"
#include "text/caret.h"
#include "view/access.h"
#include "view/dirty.h"
#include "view/label.h"

static const double BLINK_SECONDS = 1.06;

static lun_string *text_of(const lun_view *view) { return view->label->text.string; }

void lun_edit_wake(lun_dispatcher *dispatcher, lun_view *view) {
  dispatcher->caret_since = dispatcher->time;
  view->edit->shows_caret = view->state & LUN_FOCUS;
  lun_touch(dispatcher->tree, view, LUN_REPAINT);
}

void lun_edit_blink(lun_dispatcher *dispatcher, lun_view *view) {
  bool shows = fmod(dispatcher->time - dispatcher->caret_since, BLINK_SECONDS) < BLINK_SECONDS / 2;
  if (shows != view->edit->shows_caret) lun_touch(dispatcher->tree, view, LUN_REPAINT);
  view->edit->shows_caret = shows;
}

static void select_range(lun_dispatcher *dispatcher, lun_view *view, lun_selection selection) {
  view->edit->selection = selection;
  lun_edit_wake(dispatcher, view);
}

static void announce(lun_tree *tree, lun_view *view, lun_property type) {
  lun_value text = lun_retain(view->label->text);
  lun_dispatch(tree, view, (lun_event){.type = type, .text = text});
  lun_release(tree->graph, text);
}

void lun_edit_insert(lun_dispatcher *dispatcher, lun_view *view, const char *text) {
  lun_tree *tree = dispatcher->tree;
  lun_selection selection = view->edit->selection;
  lun_string *result =
      lun_editor_replace(tree->fonts, text_of(view), &selection, text, strlen(text), view->props->max_length);
  if (!result) return;
  bool changed = result != text_of(view) && lun_label_set(tree, view, lun_wrap(LUN_STRING, result));
  if (result == text_of(view)) select_range(dispatcher, view, selection);
  lun_string_release(tree->env, result);
  if (!changed) return;
  view->edit->is_touched = true;
  lun_view_write_back(tree, view);
  announce(tree, view, LUN_ON_change);
}

void lun_clipboard_set(lun_dispatcher *dispatcher, const char *text, size_t size) {
  lun_string *copy = lun_intern(dispatcher->tree->env, text, size);
  lun_string_release(dispatcher->tree->env, dispatcher->own_clipboard);
  dispatcher->own_clipboard = copy;
  if (copy && dispatcher->clipboard.set) dispatcher->clipboard.set(dispatcher->clipboard.user, copy->text);
}

static bool shortcut(lun_dispatcher *dispatcher, lun_view *view, int letter) {
  uint32_t start = lun_selection_start(view->edit->selection), end = lun_selection_end(view->edit->selection);
  if (letter == 'a') select_range(dispatcher, view, (lun_selection){0, text_of(view)->size});
  if ((letter == 'c' || letter == 'x') && start < end)
    lun_clipboard_set(dispatcher, text_of(view)->text + start, end - start);
  if (letter == 'x') lun_edit_insert(dispatcher, view, "");
  if (letter == 'v') {
    const lun_clipboard *clipboard = &dispatcher->clipboard;
    const char *text = clipboard->get              ? clipboard->get(clipboard->user)
                       : dispatcher->own_clipboard ? dispatcher->own_clipboard->text
                                                   : NULL;
    if (text && *text) lun_edit_insert(dispatcher, view, text);
  }
  return letter == 'a' || letter == 'c' || letter == 'x' || letter == 'v';
}

static void move_caret(lun_dispatcher *dispatcher, lun_view *view, lun_step step, bool forward, bool extend) {
  lun_selection selection = view->edit->selection;
  bool collapses = !extend && step == LUN_BY_GRAPHEME && selection.anchor != selection.caret;
  if (collapses)
    selection.caret = forward ? lun_selection_end(selection) : lun_selection_start(selection);
  else
    selection.caret = lun_editor_step(dispatcher->tree->fonts, text_of(view), selection.caret, step, forward);
  select_range(dispatcher, view,
               (lun_selection){extend ? selection.anchor : selection.caret, selection.caret});
}

bool lun_edit_key(lun_dispatcher *dispatcher, lun_view *view, const lun_event *event) {
  // AltGr arrives as Ctrl and Alt together, and types a character.
  bool extend = event->modifiers & LUN_SHIFT,
       command = event->modifiers & (LUN_CTRL | LUN_SUPER) && !(event->modifiers & LUN_ALT);
  lun_step step = command ? LUN_BY_WORD : LUN_BY_GRAPHEME;
  switch (event->key) {
  case LUN_KEY_LEFT:
  case LUN_KEY_RIGHT:
    move_caret(dispatcher, view, step, (event->key == LUN_KEY_RIGHT) != view->label->paragraph.starts_rtl,
               extend);
    return true;
  case LUN_KEY_HOME:
  case LUN_KEY_END: move_caret(dispatcher, view, LUN_BY_LINE, event->key == LUN_KEY_END, extend); return true;
  case LUN_KEY_BACKSPACE:
  case LUN_KEY_DELETE:
    if (view->edit->selection.anchor == view->edit->selection.caret)
      move_caret(dispatcher, view, step, event->key == LUN_KEY_DELETE, true);
    lun_edit_insert(dispatcher, view, "");
    return true;
  case LUN_KEY_ENTER:
  case LUN_KEY_PAD_A:
    if (!event->repeats) announce(dispatcher->tree, view, LUN_ON_submit);
    return true;
  case LUN_KEY_SPACE: return true; // it arrives as text
  default: return command && shortcut(dispatcher, view, (int)event->key);
  }
}

void lun_edit_point(lun_dispatcher *dispatcher, lun_view *view, int clicks, bool extend) {
  lun_tree *tree = dispatcher->tree;
  const lun_string *text = text_of(view);
  if (!text->size || view->label->size <= 0) return;
  float max_ems;
  const lun_paragraph *paragraph = lun_label_shape(tree, view, INFINITY, &max_ems);
  float x = lun_to_local(view, dispatcher->pointer.position).x + view->edit->scroll -
            lun_edit_origin(view, paragraph->width).x;
  lun_glyph_order scratch = {0};
  uint32_t offset = lun_caret_at(tree->fonts, lun_clusters(&tree->env->heap, paragraph, text->size, &scratch),
                                 text->text, x / view->label->size);
  LUN_ARRAY_FREE(&tree->env->heap, scratch);
  lun_selection selection = {extend ? view->edit->selection.anchor : offset, offset};
  select_range(dispatcher, view,
               clicks == 1   ? selection
               : clicks == 2 ? lun_editor_word_at(tree->fonts, text, offset)
                             : (lun_selection){0, text->size});
}
