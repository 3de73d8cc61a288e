// A type of view in C: a dot for each unit in its `value`, over the game's map.
#pragma once

#include <lunette/views.h>

extern const lun_view_type MINIMAP_BLIPS;
