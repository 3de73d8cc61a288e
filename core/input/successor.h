// Which control takes over the focus from one that has gone with its row of a list.
#pragma once

#include "input/player.h"

// The like control in the row that took its place, or else in the nearest row. In a menu, where the list has
// none left, it is the nearest beside the list. NULL if `lost` did not go with a row.
lun_view *lun_successor_of(const lun_player *player, lun_handle lost);
