// An image file. A large one has its size at once, and its pixels once a thread has decoded it.
#pragma once

#include "asset/library.h"
#include "image/bitmap.h"

enum { LUN_IMAGE_LEVELS = 7 };

// What keeps the handles of textures for a renderer.
typedef struct lun_texture_binder {
  void (*unbind)(struct lun_texture_binder *binder, uint32_t slot);
} lun_texture_binder;

typedef struct lun_supplied_texture {
  int width, height;
  size_t bytes;
  lun_texture_binder *binder;
} lun_supplied_texture;

typedef struct lun_image {
  lun_asset asset;
  uint64_t digest; // of its file, so that a reloaded mod finds its images in the atlas
  int width, height;
  uint32_t host_slot;                   // from 1, for a texture of the game's, which has no pixels here
  lun_bitmap *levels[LUN_IMAGE_LEVELS]; // each half the one before; only a large image has more than one
  struct lun_svg *svg;                  // for an SVG file, which has no pixels here either
  int too_many_pixels;                  // from which its SVG is too complex to draw; or 0
  struct lun_decoding *decoding;        // while this is set, the pixels are not to be touched
  size_t bytes;                         // of its pixels or its texture
  size_t charged;                       // to its mod's quota
  bool takes_color;                     // its SVG uses currentColor
  uint32_t binding_count;               // of the renderers that have a texture for its name
  bool has_changed;                     // since its sprites were made, so they are not to be drawn
  bool is_marked;                       // only while the images in use are being counted
  // For one that the game's hook supplies.
  uint64_t request; // its id; 0 if there is none
  lun_link request_link;
  lun_texture_binder *binder; // if it is a texture
  bool is_awaited;            // it has nothing to show yet, and perhaps no size
  bool is_being_requested;
} lun_image;

static inline bool lun_image_is_loading(const lun_image *image) {
  return image->decoding || image->is_awaited || image->has_changed;
}

extern const lun_asset_class lun_image_class;

lun_image *lun_library_image(lun_library *library, lun_package *package, lun_string *path);
// Collects the images that have been decoded, and starts more. With `wait`, until none is left.
void lun_library_poll(lun_library *library, bool wait);

// Whether its mod may have that many more bytes of images. Images that nothing shows make room first.
bool lun_image_has_room(lun_library *library, const lun_image *image, size_t bytes, lun_error *error);
// Counts what it now holds. Smaller levels are among its `bytes`, but are not `charged` to its mod.
void lun_image_charge(lun_library *library, lun_image *image, size_t bytes, size_t charged);
// Makes the levels that it lacks, and charges for all. False when out of memory.
bool lun_image_create_levels(lun_library *library, lun_image *image);
// Fills the smaller levels from the first. Any thread may do this.
void lun_image_fill_levels(lun_image *image);
// Frees its pixels, its drawing or its slot.
void lun_image_drop_contents(lun_library *library, lun_image *image);

// The picture with its sides halved `level` times. The caller releases it.
lun_bitmap *lun_image_extract(lun_heap *heap, const lun_image *image, lun_region region, int level);
