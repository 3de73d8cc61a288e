// An image file. A large one has its size at once, and its pixels once a thread has decoded it.
#pragma once

#include "asset/library.h"
#include "image/bitmap.h"

enum { LUN_IMAGE_LEVELS = 7 };

typedef struct lun_image {
  lun_asset asset;
  uint64_t digest; // of its file, so that a reloaded mod finds its images in the atlas
  int width, height;
  uint32_t host_slot;                   // from 1, for a texture of the game's, which has no pixels here
  lun_bitmap *levels[LUN_IMAGE_LEVELS]; // each half the one before; only a large image has more than one
  struct lun_decoding *decoding;        // while this is set, the pixels are not to be touched
} lun_image;

extern const lun_asset_class lun_image_class;

lun_image *lun_library_image(lun_library *library, lun_package *package, lun_string *path);
// Collects the images that have been decoded, and starts more. With `wait`, until none is left.
void lun_library_poll(lun_library *library, bool wait);
// The picture with its sides halved `level` times. The caller releases it.
lun_bitmap *lun_image_extract(lun_heap *heap, const lun_image *image, lun_region region, int level);
