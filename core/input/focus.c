#include "input/focus.h"

#include "input/editing.h"
#include "input/scrolling.h"
#include "layout/geometry.h"
#include "view/access.h"
#include "view/restyle.h"

static bool may_focus(const lun_dispatcher *dispatcher, const lun_view *view) {
  return lun_is_alive(view) && view->props->focusable && !(view->state & LUN_DISABLED) &&
         lun_is_shown(view) && lun_is_inside(view, lun_input_root(dispatcher));
}

static void mark(lun_dispatcher *dispatcher, lun_view *view, bool on) {
  dispatcher->focus = on ? lun_handle_of(view) : 0;
  lun_set_holds_focus(view, on);
  lun_view_set_state(dispatcher->tree, view, LUN_FOCUS, on);
  if (!on) lun_view_read_back(dispatcher->tree, view);
  if (view->kind == LUN_KIND_EDIT) lun_edit_wake(dispatcher, view);
  lun_dispatch(dispatcher->tree, view, (lun_event){.type = on ? LUN_ON_focus : LUN_ON_blur});
}

void lun_focus_set(lun_dispatcher *dispatcher, lun_view *view) {
  lun_view *old = lun_focused(dispatcher);
  if (view == old || (view && !may_focus(dispatcher, view))) return;
  if (old) {
    dispatcher->last_focus_rect = lun_canvas_rect(old);
    mark(dispatcher, old, false);
  }
  // The blur handler may have had other plans.
  if (view && !lun_focused(dispatcher) && may_focus(dispatcher, view)) mark(dispatcher, view, true);
}

void lun_focus_request(lun_dispatcher *dispatcher, lun_view *view) {
  dispatcher->wanted_focus = lun_handle_of(view);
  dispatcher->focus_stays_put = false;
  dispatcher->tree->input_stale = true;
  lun_focus_set(dispatcher, view);
}

// The next view in document order that can take focus. `view` is NULL to start.
static lun_view *next_control(lun_view *root, lun_view *view) {
  for (view = view ? lun_after(root, view) : root; view;) {
    bool usable = view->props->visible && !(view->state & LUN_DISABLED);
    if (usable && view->props->focusable) return view;
    view = usable ? lun_after(root, view) : lun_after_subtree(root, view);
  }
  return NULL;
}

static bool go_to(lun_dispatcher *dispatcher, lun_view *view) {
  if (!view) return false;
  lun_scroll_into_view(dispatcher->tree, view);
  lun_focus_set(dispatcher, view);
  return true;
}

void lun_focus_refresh(lun_dispatcher *dispatcher) {
  lun_view *focus = lun_focused(dispatcher),
           *wanted =
               dispatcher->wanted_focus ? lun_resolve(dispatcher->tree, dispatcher->wanted_focus) : NULL;
  bool stays_put = dispatcher->focus_stays_put;
  dispatcher->wanted_focus = 0;
  dispatcher->focus_stays_put = false;
  if (focus && !may_focus(dispatcher, focus)) lun_focus_set(dispatcher, NULL);
  if (!wanted || !lun_is_alive(wanted)) return;
  lun_view *root = lun_input_root(dispatcher);
  if (!may_focus(dispatcher, wanted)) {
    if (dispatcher->modal && root && !lun_focused(dispatcher))
      lun_focus_set(dispatcher, next_control(root, NULL));
  } else if (stays_put) {
    lun_focus_set(dispatcher, wanted);
  } else {
    go_to(dispatcher, wanted);
  }
}

bool lun_focus_cycle(lun_dispatcher *dispatcher, bool forward) {
  lun_view *root = lun_input_root(dispatcher), *focus = lun_focused(dispatcher), *chosen = NULL;
  if (!root || (focus && !lun_is_inside(focus, root))) return false;
  if (forward)
    return go_to(dispatcher, next_control(root, focus)) || go_to(dispatcher, next_control(root, NULL));
  for (lun_view *view = NULL; (view = next_control(root, view)) && (view != focus || !chosen);) chosen = view;
  return go_to(dispatcher, chosen);
}

// Seen so that the movement goes towards greater x.
static lun_box facing(lun_box box, int axis, bool forward) {
  if (axis == LUN_Y) box = (lun_box){box.y0, box.x0, box.y1, box.x1};
  return forward ? box : (lun_box){-box.x1, box.y0, -box.x0, box.y1};
}

// Rows that are scrolled out of sight must not compete with what is drawn in their place.
static bool is_reachable(const lun_view *view, lun_box rect, const lun_view *focus) {
  for (const lun_view *pane = view->parent; pane; pane = pane->parent)
    if (pane->kind == LUN_KIND_SCROLL && !lun_is_inside(focus, pane) &&
        !lun_box_overlaps(rect, lun_canvas_rect(pane)))
      return false;
  return true;
}

static bool leaves_scroll_view(const lun_view *view, const lun_view *focus) {
  while (focus && focus->kind != LUN_KIND_SCROLL) focus = focus->parent;
  return focus && !lun_is_inside(view, focus);
}

bool lun_focus_move(lun_dispatcher *dispatcher, int axis, bool forward) {
  lun_view *root = lun_input_root(dispatcher), *focus = lun_focused(dispatcher), *nearest = NULL,
           *opposite = NULL;
  if (!root) return false;
  if (!focus && lun_box_is_empty(dispatcher->last_focus_rect)) return lun_focus_cycle(dispatcher, forward);
  lun_box from = facing(focus ? lun_canvas_rect(focus) : dispatcher->last_focus_rect, axis, forward);
  double least_ahead = INFINITY, least_behind = INFINITY;
  for (lun_view *view = NULL; (view = next_control(root, view));) {
    lun_box rect = lun_canvas_rect(view), to = facing(rect, axis, forward);
    if (view == focus || !is_reachable(view, rect, focus)) continue;
    // What is in line comes first, then what is near, then what is centred.
    double aside = lun_max(to.y0 - from.y1, from.y0 - to.y1),
           skew = fabsf(to.y0 + to.y1 - from.y0 - from.y1) / 1000;
    bool in_line = aside<-0.5, ahead = (to.x0 + to.x1) / 2> from.x1 && to.x0 > (from.x0 + from.x1) / 2;
    double score = to.x0 - from.x1 + skew + (in_line ? 0 : 4 * aside + 100);
    if (ahead && leaves_scroll_view(view, focus)) score += 1e5;
    if (ahead && score < least_ahead) least_ahead = score, nearest = view;
    if (in_line && to.x1 <= from.x0 + 0.5F && score < least_behind) least_behind = score, opposite = view;
  }
  // At the edge, movement wraps to the far end of the line.
  return go_to(dispatcher, nearest ? nearest : opposite) ||
         (!focus && lun_focus_cycle(dispatcher, forward)) || focus;
}
