#include "input/paging.h"

#include "input/focus.h"
#include "input/nearest.h"
#include "input/scrolling.h"
#include "layout/geometry.h"
#include "template/rows.h"

// This much of a page stays in sight after a turn, so that the reader keeps their place.
static const float PAGE_OVERLAP = 0.125F;

static bool can_scroll(const lun_view *view) {
  return view->kind == LUN_KIND_SCROLL && view->scroll->range[LUN_X] + view->scroll->range[LUN_Y] > 0;
}

static bool has_ends(const lun_view *view) { return view->kind == LUN_KIND_SCROLL || lun_rows_of(view); }

static int paging_axis(const lun_view *pane) { return pane->scroll->range[LUN_Y] > 0 ? LUN_Y : LUN_X; }

// Signed, like the offset of the content.
static double jump_length(const lun_view *pane, lun_jump_kind jump) {
  lun_box page = lun_content_box(pane);
  double length = paging_axis(pane) == LUN_Y ? page.y1 - page.y0 : page.x1 - page.x0;
  length = jump.to_the_end ? INFINITY : length * (1 - PAGE_OVERLAP);
  return jump.forward ? length : -length;
}

// Returns whether it moved. New rows run scripts, which may destroy any view and move the focus.
static bool scroll(lun_player *player, lun_view *pane, lun_jump_kind jump) {
  if (!can_scroll(pane) || !lun_scroll_by(player->tree, pane, paging_axis(pane), jump_length(pane, jump)))
    return false;
  player->shared->host.settle(player->shared->host.user);
  return true;
}

// The first or the last control in it, as they are shown. It may be NULL.
static lun_view *control_at_end(lun_view *holder, bool forward) {
  bool is_reversed = holder->props->direction >= LUN_COLUMN_REVERSE;
  lun_view *first = lun_next_control(holder, holder);
  if (forward == is_reversed) return first;
  lun_view *last = first;
  for (lun_view *view = first; view; view = lun_next_control(holder, view)) last = view;
  return last;
}

static void go_to_end(lun_player *player, lun_view *holder, bool forward) {
  scroll(player, holder, (lun_jump_kind){.forward = forward, .to_the_end = true});
  lun_view *end = lun_is_alive(holder) ? control_at_end(holder, forward) : NULL;
  if (!end) return;
  // Text may lie beyond the last control, and showing that control would scroll back from the end.
  if (can_scroll(holder) && !lun_box_overlaps(lun_canvas_rect(end), lun_canvas_rect(holder)))
    lun_focus_set(player, end);
  else
    lun_focus_go_to(player, end);
}

// The focus keeps its place on the screen, and goes further by as much as the content could not move. Returns
// whether anything moved.
static bool turn_page(lun_player *player, lun_view *pane, bool forward) {
  lun_jump_kind jump = {.forward = forward};
  float sign = lun_flow_sign(pane, paging_axis(pane));
  lun_heading heading = {.axis = paging_axis(pane), .forward = forward == (sign > 0)};
  double wanted = pane->scroll->offset[heading.axis] + jump_length(pane, jump);
  float rest = (float)(wanted - lun_scroll_limit(pane->scroll, heading.axis, wanted));
  lun_box goal = lun_canvas_rect(lun_focused(player));
  goal = heading.axis == LUN_X ? lun_box_moved(goal, rest * sign, 0) : lun_box_moved(goal, 0, rest);
  bool has_scrolled = scroll(player, pane, jump);
  lun_view *focus = lun_focused(player);
  if (!lun_is_alive(pane) || !lun_is_inside(focus, pane)) return has_scrolled;
  lun_view *control = lun_control_on_page(pane, focus, goal, heading);
  if (!control || control == focus) return has_scrolled;
  return lun_focus_go_to(player, control);
}

// The innermost such view around the focus, or NULL.
static lun_view *around(lun_view *view, const lun_view *range, bool (*is_wanted)(const lun_view *)) {
  while (view && view != range && !is_wanted(view)) view = view->parent;
  return view && is_wanted(view) ? view : NULL;
}

// As with the wheel, a scroll view that is at its end gives way to the one around it.
static void turn_innermost_page(lun_player *player, lun_view *pane, const lun_view *range, bool forward) {
  while (pane && !turn_page(player, pane, forward))
    pane = pane == range ? NULL : around(pane->parent, range, can_scroll);
}

static lun_view *first_pane(lun_view *range) {
  lun_view *view = range;
  while (view) {
    bool is_usable = view->props->visible && !(view->state & LUN_DISABLED) && !lun_is_leaving(view);
    if (is_usable && can_scroll(view)) break;
    view = is_usable ? lun_after(range, view) : lun_after_subtree(range, view);
  }
  return view;
}

bool lun_jump(lun_player *player, lun_view *range, lun_jump_kind jump) {
  lun_view *focus = lun_focused(player);
  lun_view *pane = around(focus, range, can_scroll);
  lun_view *holder = around(focus, range, has_ends);
  if (pane && !jump.to_the_end) {
    turn_innermost_page(player, pane, range, jump.forward);
    return true;
  }
  // Where nothing scrolls, the whole list is one page.
  if (holder) {
    go_to_end(player, holder, jump.forward);
    return true;
  }
  // The focus is on a button under a long text, say, and stays there while the text is read.
  pane = player->modal ? first_pane(range) : NULL;
  if (pane) scroll(player, pane, jump);
  return pane != NULL;
}
