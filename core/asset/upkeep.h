// Looks over all the cached images: for the sprites that are out of date, and for the statistics.
#pragma once

#include "asset/library.h"

// Marks as outdated each sprite whose image has changed, or belongs to a mod that has been reloaded since.
// The views must then look their sprites up again.
void lun_library_take_changes(lun_library *library);

typedef struct lun_image_usage {
  size_t bytes, unused_bytes;
} lun_image_usage;

lun_image_usage lun_library_image_usage(lun_library *library);
