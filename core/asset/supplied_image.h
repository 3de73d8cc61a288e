// Images that the game's hook supplies, at once or later, as pixels or as textures of its own.
#pragma once

#include "asset/image.h"

// The image's file, or its name, is for the hook.
bool lun_is_for_image_hook(const lun_library *library, const lun_image *image);
bool lun_image_request_from_hook(lun_library *library, lun_image *image, lun_error *error);
// Tells the hook that the image has gone, if the hook has taken it on.
void lun_image_end_request(lun_library *library, lun_image *image);
// NULL once the request has ended or failed.
lun_image *lun_image_of_request(const lun_library *library, uint64_t id);

// Each of these answers a request. The sides are within the limits, and a failure changes nothing.
bool lun_image_supply_size(lun_library *library, lun_image *image, int width, int height, lun_error *error);
// Takes over the reference to `pixels`.
bool lun_image_supply_pixels(lun_library *library, lun_image *image, lun_bitmap *pixels, lun_error *error);
// Gives the image a slot, which the caller fills in `binder`.
bool lun_image_supply_texture(lun_library *library, lun_image *image, lun_supplied_texture texture,
                              lun_error *error);
void lun_image_fail(lun_library *library, lun_image *image, const lun_error *error);

// The hook is asked again for each image that it may have lacked a renderer for.
void lun_library_add_renderer(lun_library *library);
// The binder's images are released. Those that are still wanted are asked for again once there is a renderer.
void lun_library_remove_renderer(lun_library *library, const lun_texture_binder *binder);
// Fails while the old hook has an image that is in use. `hook` is zero for none.
bool lun_library_set_image_hook(lun_library *library, lun_image_hook hook, lun_error *error);
