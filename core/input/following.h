// Keeps the focus in sight for a player on keys or a pad, when its row moves in a list.
#pragma once

#include "input/player.h"

// These two as the tree's observer: the row is about to move, and a script has scrolled the view.
void lun_following_start(lun_shared_input *shared, const lun_view *row);
void lun_following_yield(lun_shared_input *shared, const lun_view *pane);
// After each layout, while the player has `scrolls_to_follow`.
void lun_following_step(lun_player *player);
