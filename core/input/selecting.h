// How the pointer and keys select and copy a `selectable` text. Layout must be current.
#pragma once

#include "input/player.h"

// Starts a selection if `hit` is in such a text. Returns that text, in which a drag extends it, or NULL.
lun_view *lun_selecting_press(lun_player *player, lun_view *hit, bool extend);
void lun_selecting_drag(lun_player *player, lun_view *text);
// A click elsewhere ends the selection. This comes after the click's handlers, so a "Copy" button can read
// it.
void lun_selecting_click(lun_player *player, lun_view *clicked);
// Ctrl+C, and Ctrl+A in a text that has the focus. Returns whether it used the key.
bool lun_selecting_key(lun_player *player, const lun_event *event);
