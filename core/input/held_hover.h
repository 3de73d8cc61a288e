// A view keeps the hover when the transform that its style has for the hover takes it from under the pointer.
// It would otherwise come back, be hovered again, and so tremble for ever.
#pragma once

#include "input/player.h"

// The hovered view that keeps the pointer although that is now on `hit`, which may be NULL; or else `hit`.
lun_view *lun_hold_hover(const lun_player *player, lun_view *hit);
// After the hovered views have been given their state.
void lun_note_hover(lun_player *player);
