// What a `src` names: one picture, or the frames of an animation.
#pragma once

#include "asset/image.h"
#include "image/nine_patch.h"

enum { LUN_PLACEHOLDER_SIDE = 32 };

typedef struct lun_sprite_frame {
  lun_image *image; // NULL for the placeholder
  lun_region region;
  float units;    // for each of its pixels
  float slice[4]; // nine-slice borders, from the top clockwise
  float end;      // when it stops showing, in seconds from the start of the animation
} lun_sprite_frame;

typedef struct lun_sprite {
  lun_asset asset;
  LUN_ARRAY(lun_sprite_frame) frames; // at least one
  uint32_t loop_count;                // 0 is endless
  lun_nine_patch *patch;              // NULL unless it is one
} lun_sprite;

extern const lun_asset_class lun_sprite_class;

// A sprite that cannot be loaded is the placeholder. NULL only when out of memory.
lun_sprite *lun_library_sprite(lun_library *library, lun_package *package, lun_string *src);

static inline void lun_sprite_release(lun_sprite *sprite) {
  if (sprite) lun_asset_release(&sprite->asset);
}

bool lun_sprite_is_loading(const lun_sprite *sprite);
// The frame that shows at `time`; `ended` tells whether it stays for good.
uint32_t lun_sprite_frame_at(const lun_sprite *sprite, double time, bool *ended);
