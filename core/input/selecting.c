#include "input/selecting.h"

#include "input/editing.h"
#include "input/focus.h"
#include "input/hit.h"
#include "input/scrolling.h"
#include "label/selection.h"
#include "layout/geometry.h"

// Keeps the text as it is now, in which words are then looked for. A log may grow during a drag, but any
// other change ends it.
static bool follow_text(lun_player *player, const lun_block *block) {
  lun_pointer *pointer = &player->pointer;
  const lun_bytes *bytes = &block->text.bytes;
  lun_string *old = pointer->clicked_text;
  if (!bytes->count) return false;
  if (old && (old->size > bytes->count || memcmp(old->text, bytes->items, old->size) != 0)) return false;
  pointer->clicked_text = lun_intern(player->tree->env, bytes->items, bytes->count);
  lun_string_release(player->tree->env, old);
  return pointer->clicked_text != NULL;
}

// What the count of clicks selects at the pointer: a place, a word or a paragraph.
static lun_selection unit_at_pointer(const lun_player *player, const lun_view *text, const lun_block *block) {
  lun_fonts *fonts = player->tree->fonts;
  const lun_string *shown = player->pointer.clicked_text;
  lun_point local = lun_to_local(text, player->pointer.position);
  if (local.y < 0) return (lun_selection){0, 0};
  if (local.y > text->size[LUN_Y]) return (lun_selection){shown->size, shown->size};
  lun_box box = lun_content_box(text);
  uint32_t under;
  lun_caret caret = lun_caret_near(fonts, block, (lun_point){local.x - box.x0, local.y - box.y0}, &under);
  if (player->pointer.click_count == 1) return (lun_selection){caret.offset, caret.offset};
  if (player->pointer.click_count == 2) return lun_editor_word_at(fonts, shown, under);
  return lun_editor_paragraph_at(shown, under);
}

// Selects from what was first clicked to the pointer, and returns that range.
static lun_selection extend_to_pointer(lun_player *player, lun_view *text, const lun_block *block) {
  lun_selection first = player->pointer.first_clicked;
  lun_selection unit = unit_at_pointer(player, text, block);
  lun_selection range = unit.anchor < first.anchor ? (lun_selection){first.caret, unit.anchor}
                                                   : (lun_selection){first.anchor, unit.caret};
  lun_text_select(player->tree, text, range, player->number);
  return range;
}

// A finger scrolls, and selects only when it taps twice.
static bool is_single_tap(const lun_player *player) {
  return player->device == LUN_TOUCH_SCREEN && player->pointer.click_count == 1;
}

lun_view *lun_selecting_press(lun_player *player, lun_view *hit, bool extend) {
  lun_tree *tree = player->tree;
  lun_pointer *pointer = &player->pointer;
  lun_view *text = hit && lun_is_alive(hit) && !is_single_tap(player) ? lun_selectable_text_of(hit) : NULL;
  const lun_block *block = text && lun_is_shown(text) ? lun_fitted_text(tree, text) : NULL;
  if (!block) return NULL;
  lun_string_release(tree->env, pointer->clicked_text);
  pointer->clicked_text = NULL;
  if (!follow_text(player, block)) return NULL;
  uint32_t anchor = lun_text_selection_of(tree, text, block).anchor;
  bool has_anchor = tree->selection.view == lun_handle_of(text) && tree->selection.anchor == anchor;
  pointer->first_clicked =
      extend && has_anchor ? (lun_selection){anchor, anchor} : unit_at_pointer(player, text, block);
  extend_to_pointer(player, text, block);
  return text;
}

void lun_selecting_drag(lun_player *player, lun_view *text) {
  lun_tree *tree = player->tree;
  const lun_block *block = lun_is_shown(text) ? lun_fitted_text(tree, text) : NULL;
  if (!block || !player->pointer.clicked_text || !follow_text(player, block)) return;
  lun_selection range = extend_to_pointer(player, text, block);
  // Selecting a link does not follow it.
  player->pointer.is_spent |= range.anchor != range.caret;
  lun_box box = lun_content_box(text);
  lun_box caret = lun_caret_box(tree->fonts, block, (lun_caret){.offset = range.caret});
  lun_scroll_part_into_view(tree, text, lun_box_moved(caret, box.x0, box.y0));
}

void lun_selecting_click(lun_player *player, lun_view *clicked) {
  lun_tree *tree = player->tree;
  if (!tree->selection.view) return;
  const lun_view *text = clicked && lun_is_alive(clicked) ? lun_selectable_text_of(clicked) : NULL;
  if (lun_handle_of(text) != tree->selection.view || is_single_tap(player)) lun_text_deselect(tree);
}

static bool copy(lun_player *player) {
  lun_tree *tree = player->tree;
  lun_view *view = lun_resolve(tree, tree->selection.view);
  if (!view || tree->selection.player != player->number || !lun_takes_input(player, view)) return false;
  lun_string *text = lun_selected_text(tree, view);
  if (!text) return false;
  lun_clipboard_set(player->shared, text->text, text->size);
  lun_string_release(tree->env, text);
  return true;
}

static bool select_all(lun_player *player) {
  lun_view *text = lun_selectable_text_of(lun_focused(player));
  const lun_block *block = text ? lun_fitted_text(player->tree, text) : NULL;
  if (!block || !block->text.bytes.count) return false;
  lun_text_select(player->tree, text, (lun_selection){0, block->text.bytes.count}, player->number);
  return true;
}

bool lun_selecting_key(lun_player *player, const lun_event *event) {
  if (event->modifiers != LUN_CTRL && event->modifiers != LUN_SUPER) return false;
  if (event->key == 'c' || event->key == LUN_KEY_INSERT) return copy(player);
  return event->key == 'a' && select_all(player);
}
