#include "input/following.h"

#include "input/focus.h"
#include "input/scrolling.h"
#include "layout/geometry.h"

// A virtual list only estimates where a distant row lies, and knows better after each scroll.
enum { MOST_SCROLLS = 4 };

// A log that drops its oldest lines moves all its rows, and must stay at its end.
static bool is_in_pane_at_end(const lun_view *view) {
  for (const lun_view *pane = view->parent; pane; pane = pane->parent)
    if (pane->kind == LUN_KIND_SCROLL && pane->props->stick_to_end && !pane->scroll->is_away_from_end)
      return true;
  return false;
}

void lun_following_start(lun_shared_input *shared, const lun_view *row) {
  LUN_EACH_PLAYER (player, shared) {
    const lun_view *focus = lun_focused(player);
    if (!lun_uses_keys(player) || !lun_is_inside(focus, row)) continue;
    // A player who has scrolled away from the focus is reading something else.
    if (lun_is_scrolled_away(focus) || is_in_pane_at_end(focus)) continue;
    player->scrolls_to_follow = MOST_SCROLLS;
    shared->tree->input_stale = true;
  }
}

void lun_following_yield(lun_shared_input *shared, const lun_view *pane) {
  if (!(pane->flags & LUN_HOLDS_FOCUS)) return;
  LUN_EACH_PLAYER (player, shared) player->yields_to_script |= lun_is_inside(lun_focused(player), pane);
  shared->tree->input_stale = true;
}

void lun_following_step(lun_player *player) {
  lun_view *focus = lun_focused(player);
  int scrolls_left = player->scrolls_to_follow - 1;
  player->scrolls_to_follow = 0;
  if (!focus || player->yields_to_script) return;
  lun_box before = lun_canvas_rect(focus);
  lun_scroll_into_view(player->tree, focus);
  if (!lun_box_equals(before, lun_canvas_rect(focus))) player->scrolls_to_follow = scrolls_left;
}
