// Which view takes keys.
#pragma once

#include "input/player.h"

static inline lun_view *lun_focused(const lun_player *player) {
  return player->focus ? lun_resolve(player->tree, player->focus) : NULL;
}

// NULL blurs. A view that cannot take focus is ignored.
void lun_focus_set(lun_player *player, lun_view *view);
// Like lun_focus_set, and scrolls to the view. One that is not ready, such as in a menu that is opening, gets
// focus later in the frame.
void lun_focus_request(lun_player *player, lun_view *view);
// The same for a mod's script. It fails if the mod may not take the focus from where it is.
bool lun_focus_request_by(lun_player *player, lun_view *view, const lun_package *requester, lun_error *error);
// Takes the focus, and a request for it, out of the view. It fails if the mod may not do that.
bool lun_focus_give_up_by(lun_player *player, const lun_view *view, const lun_package *requester,
                          lun_error *error);
// Asks for the focus that a view had before, so nothing scrolls to it. 0 changes nothing.
void lun_focus_restore(lun_player *player, lun_handle view);
// Gives the player's input to a layer. `focus` is where it was in that layer, or 0.
void lun_focus_enter_layer(lun_player *player, lun_input_route route, lun_handle focus);
// Takes focus from a view that may no longer have it, and meets each player's request. A request for a menu's
// layer means its first control.
void lun_focus_refresh(lun_shared_input *shared);

// The first of the players who have the same focus as this one. What is done for the view is done for them.
bool lun_is_first_at_focus(const lun_player *player);
// Takes every player's focus out of the subtree.
void lun_focus_leave(lun_shared_input *shared, const lun_view *subtree);
// The player whom a script means by focusing the view: the acting one, or else the first who can reach it.
lun_player *lun_player_for(const lun_shared_input *shared, const lun_view *view);

bool lun_may_focus(const lun_player *player, const lun_view *view);
// The next view in document order that can take focus. `view` is NULL to start.
lun_view *lun_next_control(lun_view *root, lun_view *view);
// Scrolls to the view and gives it the focus. False for NULL.
bool lun_focus_go_to(lun_player *player, lun_view *view);
