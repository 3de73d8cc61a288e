#include "input/editing.h"

#include "access/access.h"
#include "input/caret_moves.h"
#include "input/target.h"
#include "label/edit.h"
#include "label/selection.h"
#include "view/dirty.h"

static void announce(lun_player *player, lun_view *view, lun_property type) {
  lun_event event = {.type = type, .text = lun_retain(view->label->text)};
  if (type == LUN_ON_submit)
    lun_dispatch_choice(player, view, event);
  else
    lun_dispatch(player->tree, view, event);
  lun_release(player->tree->graph, event.text);
}

static void finish_change(lun_player *player, lun_view *view) {
  lun_tree *tree = player->tree;
  if (view->props->password) lun_history_clear(tree->env, &view->edit->editor.history);
  lun_edit_wake(player, view);
  view->edit->seeks_caret = true;
  if (!lun_edit_sync(tree, view)) return;
  view->edit->was_edited = true;
  lun_view_write_back(tree, view);
  announce(player, view, LUN_ON_change);
}

void lun_edit_replace(lun_player *player, lun_view *view, lun_selection range, const char *text,
                      lun_change_kind kind) {
  lun_tree *tree = player->tree;
  lun_editor *editor = &view->edit->editor;
  lun_string *typed = view->props->read_only ? NULL : lun_intern_text(tree->env, text);
  if (!typed) return;
  lun_string *before = lun_string_retain(editor->text);
  lun_event event = {.type = LUN_ON_input, .text = lun_wrap(LUN_STRING, typed), .env = tree->env};
  if (*text) lun_dispatch_in_place(tree, view, &event);
  typed = event.text.string;
  if (editor->text != before) range = editor->selection;
  if (!event.stopped && lun_is_alive(view) && (typed->size || !*text)) {
    const lun_props *props = view->props;
    lun_editor_replace(tree->fonts, editor, range, typed->text, typed->size,
                       (lun_edit_rules){props->max_length, props->input_filter, props->multiline}, kind);
    finish_change(player, view);
  }
  lun_string_release(tree->env, before);
  lun_string_release(tree->env, typed);
}

void lun_clipboard_set(lun_shared_input *shared, const char *text, size_t size) {
  lun_string *copy = lun_intern(shared->tree->env, text, size);
  lun_string_release(shared->tree->env, shared->own_clipboard);
  shared->own_clipboard = copy;
  if (copy && shared->clipboard.set) shared->clipboard.set(shared->clipboard.user, copy->text);
}

static void copy(lun_player *player, lun_view *view, bool cut) {
  lun_string *text = lun_selected_text(player->tree, view);
  if (!text) return;
  lun_clipboard_set(player->shared, text->text, text->size);
  lun_string_release(player->tree->env, text);
  if (cut) lun_edit_replace(player, view, view->edit->editor.selection, "", LUN_UNGROUPED);
}

static void paste(lun_player *player, lun_view *view) {
  const lun_clipboard *clipboard = &player->shared->clipboard;
  const char *text = clipboard->get                  ? clipboard->get(clipboard->user)
                     : player->shared->own_clipboard ? player->shared->own_clipboard->text
                                                     : NULL;
  if (text && *text) lun_edit_replace(player, view, view->edit->editor.selection, text, LUN_UNGROUPED);
}

static void undo(lun_player *player, lun_view *view, bool redo) {
  if (view->props->read_only) return;
  lun_editor_undo(player->tree->fonts, &view->edit->editor, redo);
  finish_change(player, view);
}

static void erase(lun_player *player, lun_view *view, bool by_word, bool forward) {
  lun_selection range = view->edit->editor.selection;
  bool is_selected = range.anchor != range.caret;
  if (!is_selected) range.caret = lun_edit_offset_after(player->tree, view, by_word, forward);
  lun_edit_replace(player, view, range, "", is_selected || by_word ? LUN_UNGROUPED : LUN_ERASING);
}

static bool shortcut(lun_player *player, lun_view *view, int key, bool shift) {
  switch (key) {
  case 'a': lun_edit_select_all(player, view); return true;
  case LUN_KEY_INSERT:
  case 'c':
  case 'x': copy(player, view, key == 'x'); return true;
  case 'v': paste(player, view); return true;
  case 'y':
  case 'z': undo(player, view, key == 'y' || shift); return true;
  default: return false;
  }
}

// A key that is held submits once.
static void submit(lun_player *player, lun_view *view, const lun_event *event) {
  if (!event->repeats) announce(player, view, LUN_ON_submit);
}

bool lun_edit_key(lun_player *player, lun_view *view, const lun_event *event) {
  // AltGr arrives as Ctrl and Alt together, and types a character.
  bool shift = event->modifiers & LUN_SHIFT;
  bool only_shift = event->modifiers == LUN_SHIFT;
  bool command = event->modifiers & (LUN_CTRL | LUN_SUPER) && !(event->modifiers & LUN_ALT);
  lun_selection selection = view->edit->editor.selection;
  lun_key key = event->key;
  if (key == LUN_KEY_INSERT && only_shift)
    paste(player, view);
  else if (key == LUN_KEY_DELETE && only_shift && selection.anchor != selection.caret)
    copy(player, view, true);
  else if (key == LUN_KEY_BACKSPACE || key == LUN_KEY_DELETE)
    erase(player, view, event->modifiers & ~LUN_SHIFT, key == LUN_KEY_DELETE);
  else if (key == LUN_KEY_ENTER && view->props->multiline && !command)
    lun_edit_replace(player, view, selection, "\n", LUN_TYPING);
  else if (key == LUN_KEY_ENTER || key == LUN_KEY_PAD_A)
    submit(player, view, event);
  else // a space arrives as text
    return key == LUN_KEY_SPACE || lun_edit_move(player, view, key, event->modifiers) ||
           (command && shortcut(player, view, (int)key, shift));
  return true;
}
