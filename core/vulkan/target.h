// An image of Lunette's own that keeps its pixels, so that each frame redraws only the damage.
#pragma once

#include "base/color.h"
#include "vulkan/device.h"
#include "vulkan/renderer.h"

enum { LUN_TARGET_FRAMES = 2 };

typedef struct lun_target {
  lun_device *device;
  lun_renderer renderer;
  VkRenderPass pass;
  lun_resource image, readback;
  VkCommandPool pool;
  VkCommandBuffer commands[LUN_TARGET_FRAMES];
  VkFence fences[LUN_TARGET_FRAMES];
  bool in_flight[LUN_TARGET_FRAMES];
  VkQueryPool timestamps; // the start and the end of the last frame, if it is timed
  uint32_t slot;
  bool transparent; // cleared to nothing, instead of to opaque black
  bool has_pixels;  // false until a frame has been submitted, and after a failure
} lun_target;

// On failure it must still be destroyed.
bool lun_target_init(lun_target *target, lun_device *device, VkFormat format, bool transparent,
                     lun_error *error);
void lun_target_destroy(lun_target *target);
// For a target that finishes each frame before it begins the next.
bool lun_target_start_timing(lun_target *target, lun_error *error);
// What the device took for the frame that has just finished; 0 unless it is timed.
double lun_target_seconds(const lun_target *target);
bool lun_target_is_current(const lun_target *target, const lun_display_list *list);
// Starts a frame, and records the redrawing of the damage, whose runs must have been found. The list must not
// be empty of pixels. The image is then ready for LUN_USE_COPY_FROM, and the caller may record more. NULL on
// failure.
VkCommandBuffer lun_target_begin(lun_target *target, lun_display_list *list, bool everything,
                                 lun_error *error);
// Either semaphore may be null. `wait` holds back copies.
bool lun_target_submit(lun_target *target, VkSemaphore wait, VkSemaphore signal, lun_error *error);
bool lun_target_finish(lun_target *target, lun_error *error);
// Between begin and submit: copies the image to `readback`, which can be read after lun_target_finish.
bool lun_target_read_back(lun_target *target, lun_error *error);
