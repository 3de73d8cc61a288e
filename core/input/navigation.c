#include "input/navigation.h"

#include "access/access.h"
#include "input/focus.h"
#include "input/paging.h"
#include "input/scrolling.h"
#include "input/tab_order.h"
#include "layout/geometry.h"

enum { MOST_PAGES = 64 }; // of a virtual list, that are searched for a row with a control

static const double READING_STEP = 48;

// In a protected menu, a restricted mod's view has no say in where the focus goes next.
static bool may_steer(const lun_player *player, const lun_view *view) {
  return !player->is_modal_protected || !lun_is_restricted(view->package);
}

static bool has_menu(const lun_view *canvas) {
  LUN_EACH_CHILD (layer, canvas)
    if (layer->kind == LUN_KIND_MENU) return true;
  return false;
}

// The part of the tree that the focus may move in.
static lun_view *range_of(const lun_player *player) {
  lun_view *view = lun_focused(player);
  lun_view *root = lun_layer_above(view) ? lun_layer_above(view) : lun_input_root(player);
  // The player has no menu, so any that is open is another's, whose controls must not be chosen.
  if (view && root == player->tree->canvas && has_menu(root)) root = lun_layer_of(view);
  while (root && view && view != root && !(view->props->focus_trap && may_steer(player, view)))
    view = view->parent;
  return root && view ? view : root;
}

static lun_view *virtual_list_around(lun_view *view, const lun_view *range) {
  while (view && view != range && !lun_virtual_layout_of(view)) view = view->parent;
  return view && lun_virtual_layout_of(view) ? view : NULL;
}

static int axis_of(const lun_view *list) { return lun_main_axis(list->props); }

// Builds the rows that come into view, which runs scripts. Returns whether the list moved and is still there.
static bool turn_page(lun_player *player, lun_view *list, double distance) {
  if (!lun_scroll_by(player->tree, list, axis_of(list), distance)) return false;
  player->shared->host.settle(player->shared->host.user);
  return lun_is_alive(list) && range_of(player);
}

// A row that kept the focus while it was scrolled away has no neighbours.
static void build_neighbours(lun_player *player) {
  lun_view *focus = lun_focused(player);
  if (!virtual_list_around(focus, NULL)) return;
  lun_scroll_into_view(player->tree, focus);
  player->shared->host.settle(player->shared->host.user);
}

// One press of Tab or of an arrow.
typedef struct step {
  lun_heading heading; // Tab has no use for the axis
  bool is_tab;
  bool skips_rows; // Tab counts a list as one stop
} step;

static lun_focus_choice choose(const lun_player *player, step by) {
  lun_view *focus = lun_focused(player);
  if (by.is_tab) return lun_next_tab_stop(range_of(player), focus, by.heading.forward, by.skips_rows);
  lun_box start = focus ? lun_navigation_rect(focus) : player->last_focus_rect;
  return lun_nearest_control(range_of(player), focus, start, by.heading);
}

// The virtual list around the view, if the step goes through its rows and so may need some that are not
// built.
static lun_view *list_to_page(const lun_player *player, lun_view *view, step by) {
  lun_view *list = virtual_list_around(view, range_of(player));
  if (!list || list == view) return NULL;
  if (by.is_tab) return by.skips_rows && lun_is_one_tab_stop(list) ? NULL : list;
  return by.heading.axis == axis_of(list) ? list : NULL;
}

// 1 if the step goes towards the list's end, and -1 if it goes towards its start.
static double way_through(const lun_view *list, step by) {
  double sign = by.heading.forward ? 1 : -1;
  return by.is_tab ? sign : sign * lun_flow_sign(list, axis_of(list));
}

static bool move(lun_player *player, step by) {
  build_neighbours(player);
  if (!range_of(player)) return false;
  lun_focus_choice best = choose(player, by);
  // Where a list is all there is, Tab has nowhere to leave it for, and goes through its rows.
  if (by.skips_rows && !best.next && best.wrapped == lun_focused(player)) {
    by.skips_rows = false;
    best = choose(player, by);
  }
  lun_view *list = list_to_page(player, lun_focused(player), by);
  for (int page = 0; list && !lun_is_inside(best.next, list) && page < MOST_PAGES; page++) {
    if (!turn_page(player, list, way_through(list, by) * list->size[axis_of(list)])) break;
    best = choose(player, by);
  }
  // At the edge, movement wraps to the far end of the line, whose rows may not be there yet.
  list = best.next ? NULL : list_to_page(player, best.wrapped, by);
  if (list && turn_page(player, list, -way_through(list, by) * INFINITY))
    best.wrapped = choose(player, by).wrapped;
  lun_view *chosen = best.next ? best.next : best.wrapped;
  lun_view *focus = lun_focused(player);
  if (focus) lun_remember_tab_stop(focus);
  return lun_focus_go_to(player, chosen && lun_is_alive(chosen) ? chosen : focus);
}

bool lun_focus_cycle(lun_player *player, bool forward) {
  return move(player, (step){.heading.forward = forward, .is_tab = true, .skips_rows = true});
}

bool lun_focus_move(lun_player *player, int axis, bool forward) {
  step arrow = {.heading = {.axis = axis, .forward = forward}};
  lun_view *focus = lun_focused(player);
  if (!focus)
    return (!lun_box_is_empty(player->last_focus_rect) && move(player, arrow)) ||
           lun_focus_cycle(player, forward);
  const lun_props *props = focus->props;
  const lun_string *name = axis == LUN_X ? (forward ? props->focus_right : props->focus_left)
                           : forward     ? props->focus_down
                                         : props->focus_up;
  if (!may_steer(player, focus)) name = NULL;
  if (name && lun_string_is(name, "none")) return true;
  // A scroll view that takes the focus itself is there to be read.
  if (!name && focus->kind == LUN_KIND_SCROLL && !lun_next_control(focus, focus) &&
      lun_pan_by(player->tree, focus, axis, forward ? READING_STEP : -READING_STEP))
    return true;
  // The nearest of that name, so that each copy of a template leads to its own.
  lun_view *named = NULL;
  for (lun_view *around = focus; name && !named && !lun_is_internal(around); around = around->parent)
    named = lun_view_find(around, name);
  named = named ? lun_next_control(named, NULL) : NULL;
  return named && lun_may_focus(player, named) ? lun_focus_go_to(player, named) : move(player, arrow);
}

// Only a menu, or a layer that has the focus, takes these keys from the game.
bool lun_focus_jump(lun_player *player, lun_key key) {
  lun_view *range = player->modal || lun_focused(player) ? range_of(player) : NULL;
  if (!range) return false;
  switch (key) {
  case LUN_KEY_HOME: return lun_jump(player, range, (lun_jump_kind){.to_the_end = true});
  case LUN_KEY_END: return lun_jump(player, range, (lun_jump_kind){.to_the_end = true, .forward = true});
  case LUN_KEY_PAGE_UP:
  case LUN_KEY_PAD_L2: return lun_jump(player, range, (lun_jump_kind){.forward = false});
  case LUN_KEY_PAGE_DOWN:
  case LUN_KEY_PAD_R2: return lun_jump(player, range, (lun_jump_kind){.forward = true});
  default: return false;
  }
}
