#include "input/caret_moves.h"

#include "input/hit.h"
#include "input/scrolling.h"
#include "label/edit.h"
#include "label/label.h"
#include "layout/edit_scroll.h"
#include "layout/geometry.h"
#include "view/dirty.h"

void lun_edit_wake(lun_player *player, lun_view *view) {
  player->caret_since = player->shared->time;
  view->edit->shows_caret = view->state & LUN_FOCUS;
  view->edit->follows_caret |= !view->props->multiline;
  if (!view->edit->shows_caret) lun_edit_compose(player->tree, view, NULL, 0, (lun_selection){0});
  lun_mark_dirty(player->tree, view, LUN_DIRTY_PAINT);
}

static const double BLINK_SECONDS = 1.06;
static const float LINES_A_NOTCH = 3,
                   DRAG_SCROLL_RATE = 10; // times a second that it covers the pointer's distance

static void put_caret(lun_player *player, lun_view *view, lun_caret caret, bool extend) {
  lun_edit_select(player->tree, view, extend ? view->edit->editor.selection.anchor : caret.offset, caret);
  lun_edit_wake(player, view);
  view->edit->seeks_caret = true;
}

static lun_caret from_shown(lun_tree *tree, const lun_view *view, lun_caret caret) {
  return (lun_caret){lun_edit_from_shown(tree, view, caret.offset), caret.affinity};
}

static lun_caret at(uint32_t offset) { return (lun_caret){offset, LUN_WHERE_TYPED}; }

void lun_edit_select_all(lun_player *player, lun_view *view) {
  lun_edit_select(player->tree, view, 0, at(view->edit->editor.text->size));
  lun_edit_wake(player, view);
}

uint32_t lun_edit_offset_after(lun_tree *tree, const lun_view *view, bool by_word, bool forward) {
  const lun_editor *editor = &view->edit->editor;
  if (by_word && view->props->password) return forward ? editor->text->size : 0;
  return lun_editor_step(tree->fonts, editor->text, editor->selection.caret, by_word, forward);
}

// An arrow alone goes the way that it points. A selection grows in reading order, so that it stays one range.
static lun_caret sideways(lun_tree *tree, const lun_view *view, const lun_block *block, bool right,
                          unsigned modifiers) {
  lun_selection selection = view->edit->editor.selection;
  lun_caret shown = lun_edit_shown_caret(tree, view);
  bool forward = right != lun_caret_is_in_rtl(block, shown);
  if (modifiers & LUN_SUPER)
    return from_shown(tree, view, lun_caret_line_end(tree->fonts, block, shown, forward));
  if (modifiers) return at(lun_edit_offset_after(tree, view, modifiers & (LUN_CTRL | LUN_ALT), forward));
  if (selection.anchor != selection.caret)
    return at(forward ? lun_selection_end(selection) : lun_selection_start(selection));
  return from_shown(tree, view, lun_caret_sideways(tree->fonts, block, shown, right));
}

// The caret keeps to the column that it set out from, past lines that are too short for it.
static bool move_vertically(lun_player *player, lun_view *view, const lun_block *block, lun_key key,
                            bool extend) {
  lun_tree *tree = player->tree;
  lun_edit *edit = view->edit;
  lun_selection old = edit->editor.selection;
  lun_caret caret = lun_edit_shown_caret(tree, view);
  lun_box box = lun_caret_box(tree->fonts, block, caret);
  bool down = key == LUN_KEY_DOWN || key == LUN_KEY_PAGE_DOWN;
  bool by_page = key >= LUN_KEY_PAGE_UP;
  float x = edit->has_goal ? edit->goal_x : box.x0;
  float page = down ? block->box.y : -block->box.y;
  float y = (box.y0 + box.y1) / 2 + page;
  if (!by_page)
    caret = lun_caret_vertically(tree->fonts, block, caret, x, down);
  else if (y < block->top || y > block->top + block->size.y)
    caret = at(down ? block->text.bytes.count : 0);
  else
    caret = lun_caret_near(tree->fonts, block, (lun_point){x, y}, NULL);
  if (by_page) edit->scroll.y += page;
  put_caret(player, view, from_shown(tree, view, caret), extend);
  edit->has_goal = true;
  edit->goal_x = x;
  // From the very end, an arrow goes on to the next control.
  return extend || by_page || old.caret != edit->editor.selection.caret || old.anchor != old.caret;
}

bool lun_edit_move(lun_player *player, lun_view *view, lun_key key, unsigned modifiers) {
  lun_tree *tree = player->tree;
  if (key < LUN_KEY_LEFT || key > LUN_KEY_PAGE_DOWN) return false;
  const lun_block *block = lun_fitted_text(tree, view);
  bool extend = modifiers & LUN_SHIFT;
  bool forward = key == LUN_KEY_END;
  if (!block || lun_shows_placeholder(view)) return key != LUN_KEY_UP && key != LUN_KEY_DOWN;
  lun_caret caret;
  if (key == LUN_KEY_LEFT || key == LUN_KEY_RIGHT)
    caret = sideways(tree, view, block, key == LUN_KEY_RIGHT, modifiers);
  else if (key != LUN_KEY_HOME && key != LUN_KEY_END)
    return view->props->multiline && move_vertically(player, view, block, key, extend);
  else if (modifiers & ~LUN_SHIFT)
    caret = at(forward ? view->edit->editor.text->size : 0);
  else
    caret = from_shown(tree, view,
                       lun_caret_line_end(tree->fonts, block, lun_edit_shown_caret(tree, view), forward));
  put_caret(player, view, caret, extend);
  return true;
}

// `local` is in the view's own space. `unit` gets what that many clicks select there.
static lun_caret caret_near(lun_player *player, lun_view *view, lun_point local, lun_selection *unit) {
  lun_tree *tree = player->tree;
  const lun_block *block = lun_fitted_text(tree, view);
  const lun_string *text = view->edit->editor.text;
  lun_box box = lun_content_box(view);
  lun_caret caret = at(0);
  uint32_t under = 0;
  if (block) {
    lun_point point = {local.x - box.x0 + view->edit->scroll.x, local.y - box.y0 + view->edit->scroll.y};
    caret = from_shown(tree, view, lun_caret_near(tree->fonts, block, point, &under));
    under = lun_edit_from_shown(tree, view, under);
  }
  int clicks = player->pointer.click_count;
  *unit = clicks == 1             ? (lun_selection){caret.offset, caret.offset}
          : view->props->password ? (lun_selection){0, text->size}
          : clicks == 2           ? lun_editor_word_at(tree->fonts, text, under)
                                  : lun_editor_paragraph_at(text, under);
  return caret;
}

static void extend_to(lun_player *player, lun_view *view, lun_point local) {
  lun_selection unit;
  lun_selection first = player->pointer.first_clicked;
  lun_caret caret = caret_near(player, view, local, &unit);
  if (view->edit->editor.text != player->pointer.clicked_text) return;
  bool backwards = unit.anchor < first.anchor;
  if (unit.anchor != unit.caret)
    caret = backwards ? (lun_caret){unit.anchor, LUN_WITH_NEXT} : (lun_caret){unit.caret, LUN_WITH_PREVIOUS};
  lun_edit_select(player->tree, view, backwards ? first.caret : first.anchor, caret);
  lun_edit_wake(player, view);
}

void lun_edit_press(lun_player *player, lun_view *view, bool extend) {
  lun_pointer *pointer = &player->pointer;
  lun_string_release(player->tree->env, pointer->clicked_text);
  pointer->clicked_text = view->edit->composition ? NULL : lun_string_retain(view->edit->editor.text);
  if (!pointer->clicked_text) return;
  lun_point local = lun_to_local(view, pointer->position);
  uint32_t anchor = view->edit->editor.selection.anchor;
  caret_near(player, view, local, &pointer->first_clicked);
  if (extend) pointer->first_clicked = (lun_selection){anchor, anchor};
  extend_to(player, view, local);
}

// What is beyond the box is reached by scrolling, in lun_edit_step.
void lun_edit_drag(lun_player *player, lun_view *view) {
  if (view->edit->composition) return;
  lun_point local = lun_to_local(view, player->pointer.position);
  lun_box box = lun_content_box(view);
  extend_to(player, view,
            (lun_point){lun_clamp(local.x, box.x0, box.x1), lun_clamp(local.y, box.y0, box.y1 - 1)});
  view->edit->follows_caret = false;
}

static bool scroll_by(lun_tree *tree, lun_view *view, float x, float y) {
  lun_box range = lun_edit_scroll_range(tree, view);
  lun_point old = view->edit->scroll;
  lun_point scroll = {lun_clamp(old.x + x, range.x0, range.x1), lun_clamp(old.y + y, range.y0, range.y1)};
  if (scroll.x == old.x && scroll.y == old.y) return false;
  view->edit->scroll = scroll;
  view->edit->follows_caret = false;
  lun_mark_dirty(tree, view, LUN_DIRTY_PAINT);
  return true;
}

bool lun_edit_wheel(lun_tree *tree, lun_view *view, float notches) {
  return !(view->state & LUN_DISABLED) &&
         scroll_by(tree, view, 0, notches * LINES_A_NOTCH * lun_label_style(view)->lines.height);
}

void lun_edit_step(lun_player *player, lun_view *view, float dt) {
  bool shows = fmod(player->shared->time - player->caret_since, BLINK_SECONDS) < BLINK_SECONDS / 2;
  if (shows != view->edit->shows_caret && view->props->caret_visible)
    lun_mark_dirty(player->tree, view, LUN_DIRTY_PAINT);
  view->edit->shows_caret = shows;
  const lun_pointer *pointer = &player->pointer;
  if (pointer->grip != LUN_GRIP_TEXT || pointer->gripped != lun_handle_of(view)) return;
  lun_point local = lun_to_local(view, pointer->position);
  lun_box box = lun_content_box(view);
  float share = lun_min(dt * DRAG_SCROLL_RATE, 1);
  if (scroll_by(player->tree, view, (local.x - lun_clamp(local.x, box.x0, box.x1)) * share,
                (local.y - lun_clamp(local.y, box.y0, box.y1)) * share))
    lun_edit_drag(player, view);
}

// In the view's own space, and within its box.
static lun_box visible_caret(lun_tree *tree, lun_view *view) {
  lun_box caret = lun_box_moved(lun_edit_caret_box(tree, view), -view->edit->scroll.x, -view->edit->scroll.y);
  return lun_box_moved(caret, lun_clamp(0, -caret.x0, view->size[LUN_X] - caret.x1),
                       lun_clamp(0, -caret.y0, view->size[LUN_Y] - caret.y1));
}

lun_box lun_edit_canvas_caret(lun_tree *tree, lun_view *view) {
  return lun_box_on_canvas(view, visible_caret(tree, view));
}

void lun_edit_scroll_to_caret(lun_player *player, lun_view *view) {
  view->edit->seeks_caret = false;
  lun_scroll_part_into_view(player->tree, view, visible_caret(player->tree, view));
}
