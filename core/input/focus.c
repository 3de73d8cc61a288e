#include "input/focus.h"

#include "access/access.h"
#include "input/caret_moves.h"
#include "input/following.h"
#include "input/scrolling.h"
#include "input/successor.h"
#include "layout/geometry.h"
#include "template/bookmarks.h"
#include "view/restyle.h"

// A popup that the pointer opened leaves the keys where they are.
static bool is_in_pointers_popup(const lun_player *player, const lun_view *view) {
  return player->popup && !player->popup_takes_keys &&
         lun_is_inside(view, lun_resolve(player->tree, player->popup));
}

bool lun_may_focus(const lun_player *player, const lun_view *view) {
  if (!player->is_present || !lun_is_alive(view) || lun_is_leaving(view)) return false;
  if (!view->props->focusable || view->state & LUN_DISABLED || !lun_is_shown(view)) return false;
  return lun_takes_input(player, view) && !is_in_pointers_popup(player, view);
}

// Whether the two move one cursor. It is also true if they are the same player.
static bool share_cursor(const lun_player *player, const lun_player *other) {
  return player == other || (player->shares_cursor && other->is_present && other->modal == player->modal);
}

bool lun_is_first_at_focus(const lun_player *player) {
  for (const lun_player *other = player->shared->players; other < player; other++)
    if (other->focus == player->focus) return false;
  return true;
}

// Marks the views around each player's focus, since clearing one player's marks may clear another's.
static void mark_holders(const lun_shared_input *shared) {
  LUN_EACH_PLAYER (player, shared) lun_mark_holds_focus(lun_focused(player), true);
}

static bool is_anyones_focus(const lun_shared_input *shared, const lun_view *view) {
  LUN_EACH_PLAYER (player, shared)
    if (player->focus == lun_handle_of(view)) return true;
  return false;
}

static void tell(lun_player *player, lun_view *view, lun_property type) {
  if (view->kind == LUN_KIND_EDIT) lun_edit_wake(player, view);
  int outer = lun_begin_acting(player);
  lun_dispatch(player->tree, view, (lun_event){.type = type});
  player->tree->acting_player = outer;
}

static void blur(lun_player *player) {
  lun_view *view = lun_focused(player);
  lun_handle handle = player->focus;
  LUN_EACH_PLAYER (other, player->shared) {
    if (other->focus != handle || !share_cursor(player, other)) continue;
    // A player who has left takes no one's cursor with them.
    if (other != player && !player->is_present) continue;
    other->focus = 0;
    other->last_focus_rect = lun_canvas_rect(view);
  }
  lun_mark_holds_focus(view, false);
  mark_holders(player->shared);
  lun_trigger_notify(player->tree->graph, player->shared->focus_trigger);
  if (!is_anyones_focus(player->shared, view)) {
    lun_view_set_state(player->tree, view, LUN_FOCUS, false);
    lun_view_read_back(player->tree, view);
  } else if (player->is_focus_shared) {
    return; // the one cursor is still there
  }
  tell(player, view, LUN_ON_blur);
}

static void focus_on(lun_player *player, lun_view *view) {
  bool joins_cursor = player->shares_cursor && view->state & LUN_FOCUS;
  LUN_EACH_PLAYER (other, player->shared) {
    if (!share_cursor(player, other) || lun_focused(other)) continue;
    other->focus = lun_handle_of(view);
    other->is_focus_shared = player->shares_cursor;
  }
  lun_bookmark_control(player->tree, view, (uint32_t)player->number - 1);
  lun_mark_holds_focus(view, true);
  lun_view_set_state(player->tree, view, LUN_FOCUS, true);
  lun_trigger_notify(player->tree->graph, player->shared->focus_trigger);
  if (!joins_cursor) tell(player, view, LUN_ON_focus);
}

void lun_focus_set(lun_player *player, lun_view *view) {
  lun_view *old = lun_focused(player);
  if (view == old || (view && !lun_may_focus(player, view))) return;
  if (old) blur(player);
  if (!view) return;
  // Those who have just come from other menus still have their focus there.
  LUN_EACH_PLAYER (other, player->shared) {
    const lun_view *theirs = other != player && share_cursor(player, other) ? lun_focused(other) : NULL;
    if (theirs && theirs != view && !lun_focused(player)) blur(other);
  }
  // A blur handler may have moved the focus, or made the view unable to take it.
  if (!lun_focused(player) && lun_may_focus(player, view)) focus_on(player, view);
}

void lun_focus_leave(lun_shared_input *shared, const lun_view *subtree) {
  LUN_EACH_PLAYER (player, shared) {
    if (!lun_is_inside(lun_focused(player), subtree)) continue;
    // A closed menu's focus must not overwrite the lost_focus of the menu that is being restored.
    if (lun_takes_input(player, lun_focused(player))) player->lost_focus = player->focus;
    lun_focus_set(player, NULL);
  }
}

lun_player *lun_player_for(const lun_shared_input *shared, const lun_view *view) {
  lun_player *acting = lun_acting_player(shared);
  if (acting->is_present && lun_takes_input(acting, view)) return acting;
  LUN_EACH_PLAYER (player, shared)
    if (player->is_present && lun_takes_input(player, view)) return player;
  return acting;
}

// Restricted mods leave the focus alone in a protected menu, and while a password is being typed.
static bool is_guarded_from(const lun_player *player, const lun_package *mod) {
  if (!lun_is_restricted(mod)) return false;
  return player->is_modal_protected || lun_is_secret_from(lun_focused(player), mod);
}

// Whether the player has just chosen something, or is working in the mod's own views.
static bool is_invited(const lun_player *player, const lun_package *mod) {
  const lun_view *focus = lun_focused(player);
  if (player->gesture == LUN_GESTURE_CHOICE) return true;
  return player->gesture == LUN_GESTURE_PRESS && focus && focus->package == mod;
}

bool lun_focus_request_by(lun_player *player, lun_view *view, const lun_package *requester,
                          lun_error *error) {
  bool is_unwelcome = lun_is_restricted(requester) && !is_invited(player, requester);
  if (is_unwelcome && view != lun_focused(player) && lun_may_focus(player, view)) {
    bool is_the_games =
        !lun_is_restricted(view->package) && !lun_is_restricted(lun_layer_of(view)->first_child->package);
    if (is_the_games || is_guarded_from(player, requester))
      return lun_package_require(requester, LUN_MAY_CONTROL_MENUS, "move the focus in the game's views",
                                 error);
  }
  player->is_request_unwelcome = is_unwelcome;
  player->wanted_focus = lun_handle_of(view);
  player->focus_stays_put = false;
  player->tree->input_stale = true;
  lun_focus_set(player, view);
  return true;
}

bool lun_focus_give_up_by(lun_player *player, const lun_view *view, const lun_package *requester,
                          lun_error *error) {
  const lun_view *focus = lun_focused(player);
  const lun_view *wanted = lun_resolve(player->tree, player->wanted_focus);
  bool has_focus = lun_is_inside(focus, view);
  bool wants_focus = lun_is_inside(wanted, view);
  bool is_anothers =
      (has_focus && focus->package != requester) || (wants_focus && wanted->package != requester);
  bool is_guarded = has_focus && is_guarded_from(player, requester);
  if ((is_anothers || is_guarded) &&
      !lun_package_require(requester, LUN_MAY_CONTROL_MENUS, "take the focus from the game's views", error))
    return false;
  if (wants_focus) player->wanted_focus = 0;
  if (lun_is_inside(lun_resolve(player->tree, player->focus_under_popup), view))
    player->focus_under_popup = 0;
  if (has_focus) lun_focus_set(player, NULL);
  return true;
}

void lun_focus_request(lun_player *player, lun_view *view) { lun_focus_request_by(player, view, NULL, NULL); }

void lun_focus_restore(lun_player *player, lun_handle view) {
  if (!view) return;
  player->wanted_focus = player->lost_focus = view;
  player->is_request_unwelcome = false;
  player->focus_stays_put = true;
}

// An overlay has its focus back after its popup, but not after a menu or a click.
static void remember_focus_under_popup(lun_player *player, lun_input_route route) {
  if (route.layer || player->modal)
    player->focus_under_popup = 0;
  else if (route.popup && !player->popup)
    player->focus_under_popup = player->focus;
  else if (!route.popup && player->popup_takes_keys && lun_uses_keys(player))
    lun_focus_restore(player, player->focus_under_popup);
}

void lun_focus_enter_layer(lun_player *player, lun_input_route route, lun_handle focus) {
  lun_tree *tree = player->tree;
  remember_focus_under_popup(player, route);
  player->modal = route.layer;
  player->popup = route.popup;
  player->popup_takes_keys = route.popup_takes_keys;
  player->shares_cursor = route.shares_cursor;
  player->is_blocked = route.is_blocked;
  player->is_modal_protected = route.is_protected;
  player->has_protected_menu = route.has_protected_menu;
  player->last_gesture = LUN_NO_GESTURE;
  player->last_focus_rect = LUN_EMPTY_BOX;
  tree->input_stale = true;
  lun_handle layer = route.popup_takes_keys ? route.popup : route.layer;
  // A focus that the menu's own script asked for comes first.
  lun_view *root = lun_resolve(tree, layer);
  if (!root || lun_is_inside(lun_resolve(tree, player->wanted_focus), root)) return;
  lun_focus_restore(player, lun_resolve(tree, focus) ? focus : layer);
  player->lost_focus = focus;
}

lun_view *lun_next_control(lun_view *root, lun_view *view) {
  for (view = view ? lun_after(root, view) : root; view;) {
    bool usable = view->props->visible && !(view->state & LUN_DISABLED) && !lun_is_leaving(view);
    if (usable && view->props->focusable) return view;
    view = usable ? lun_after(root, view) : lun_after_subtree(root, view);
  }
  return NULL;
}

bool lun_focus_go_to(lun_player *player, lun_view *view) {
  if (!view) return false;
  lun_scroll_into_view(player->tree, view);
  lun_focus_set(player, view);
  return true;
}

// A menu's first control gets the focus even if it comes late, or replaces those that had it.
static void focus_if_first_control(lun_player *player, lun_view *new_control) {
  lun_view *root = lun_input_root(player);
  if (!player->modal || lun_focused(player) || !lun_is_inside(new_control, root)) return;
  if (new_control->state & LUN_DISABLED || !new_control->props->visible)
    new_control = lun_next_control(root, new_control);
  if (new_control == lun_next_control(root, NULL)) lun_focus_set(player, new_control);
}

// The first control in a view with `autofocus` that has just been mounted, if that may take the focus.
static lun_view *autofocused_control(const lun_player *player, lun_handle mounted) {
  lun_view *view = lun_resolve(player->tree, mounted);
  if (view && is_guarded_from(player, view->package)) return NULL;
  // An overlay that asks for the focus gets one player's, and the others play on.
  if (view && !player->modal && player != lun_player_for(player->shared, view)) return NULL;
  lun_view *control = view ? lun_next_control(view, NULL) : NULL;
  return control && lun_may_focus(player, control) ? control : NULL;
}

// Of the views that have been mounted since the last refresh, the first with each property.
typedef struct newcomers {
  lun_handle autofocus, focusable;
} newcomers;

// Where the others are, for a player who comes to a menu with one cursor; or NULL.
static lun_view *shared_cursor(const lun_player *player) {
  LUN_EACH_PLAYER (other, player->shared) {
    lun_view *focus = other != player && share_cursor(player, other) ? lun_focused(other) : NULL;
    if (focus && lun_may_focus(player, focus)) return focus;
  }
  return NULL;
}

// The control that takes over from one that had the focus and has gone with its row; or NULL.
static lun_view *take_successor(lun_player *player) {
  lun_handle lost = player->lost_focus;
  player->lost_focus = 0;
  const lun_view *view = lost ? lun_resolve(player->tree, lost) : NULL;
  if (!lost || (view && !lun_is_leaving(view))) return NULL;
  // An overlay keeps the keys only for a player who is using them.
  if (!player->modal && !lun_uses_keys(player)) return NULL;
  const lun_view *focus = lun_focused(player);
  return focus && lun_may_focus(player, focus) ? NULL : lun_successor_of(player, lost);
}

static void refresh(lun_player *player, newcomers appeared) {
  lun_view *focus = lun_focused(player);
  lun_view *wanted = player->wanted_focus ? lun_resolve(player->tree, player->wanted_focus) : NULL;
  // The view was not ready when it was asked for, so only now is it known where it leads.
  if (wanted && player->is_request_unwelcome) {
    if (player->is_modal_protected || lun_is_secret_from(focus, wanted->package))
      wanted = lun_input_root(player);
  }
  bool stays_put = player->focus_stays_put;
  lun_view *cursor =
      stays_put && !lun_is_inside(focus, lun_input_root(player)) ? shared_cursor(player) : NULL;
  if (cursor) wanted = cursor;
  lun_view *successor = take_successor(player);
  bool is_undecided = !wanted || lun_is_internal(wanted) || lun_is_leaving(wanted);
  // `autofocus` gives way to a request for a view, but not to one for a whole layer.
  lun_view *autofocused = is_undecided ? autofocused_control(player, appeared.autofocus) : NULL;
  if (autofocused) {
    wanted = autofocused;
    stays_put = false;
  } else if (is_undecided && successor) {
    wanted = successor;
    stays_put = !lun_uses_keys(player);
  }
  lun_handle new_control = appeared.focusable;
  player->wanted_focus = 0;
  player->focus_stays_put = false;
  if (focus && !lun_may_focus(player, focus)) lun_focus_set(player, NULL);
  if (!wanted || !lun_is_alive(wanted)) {
    if (new_control) focus_if_first_control(player, lun_resolve(player->tree, new_control));
    return;
  }
  lun_view *root = lun_input_root(player);
  if (!lun_may_focus(player, wanted)) {
    if (player->modal && root && !lun_focused(player)) lun_focus_set(player, lun_next_control(root, NULL));
  } else if (stays_put) {
    lun_focus_set(player, wanted);
  } else {
    lun_focus_go_to(player, wanted);
  }
}

void lun_focus_refresh(lun_shared_input *shared) {
  newcomers appeared = {.autofocus = shared->new_autofocus, .focusable = shared->new_focusable};
  shared->new_autofocus = 0;
  shared->new_focusable = 0;
  if (shared->last_player != shared->players) mark_holders(shared);
  LUN_EACH_PLAYER (player, shared) {
    if (player->scrolls_to_follow) lun_following_step(player);
    player->yields_to_script = false;
    refresh(player, appeared);
  }
}
