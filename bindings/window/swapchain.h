// A window's surface and its swapchain, which is made again whenever the window changes.
#pragma once

#include "functions.h"

enum { LUN_WINDOW_FRAMES = 2, LUN_MAX_SWAPCHAIN_IMAGES = 16 };

typedef struct lun_swapchain {
  const lun_vulkan_device *device;
  lun_window_functions vk;
  VkSurfaceKHR surface;
  VkSurfaceFormatKHR format;
  VkFormat texture_format;       // the same bytes, blended as they are stored
  VkPresentModeKHR present_mode; // FIFO, unless it is changed before the first frame
  VkSwapchainKHR handle;
  VkExtent2D size;
  bool is_stale; // it must be made again before the next frame
  uint32_t image_count;
  VkImage images[LUN_MAX_SWAPCHAIN_IMAGES];
  VkSemaphore acquired[LUN_WINDOW_FRAMES];      // for each frame in flight
  VkSemaphore copied[LUN_MAX_SWAPCHAIN_IMAGES]; // for each image
} lun_swapchain;

// Takes over the surface. On failure it must still be destroyed.
bool lun_swapchain_init(lun_swapchain *swapchain, const lun_vulkan_device *device, VkSurfaceKHR surface,
                        lun_error *error);
void lun_swapchain_destroy(lun_swapchain *swapchain);

// If the window has just changed, each of these succeeds but leaves `is_stale` set.
// Makes the swapchain again, if it is stale or has another size.
bool lun_swapchain_fit(lun_swapchain *swapchain, VkExtent2D size, lun_error *error);
// `acquired[frame]` is signalled when the image can be written.
bool lun_swapchain_acquire(lun_swapchain *swapchain, uint32_t frame, uint32_t *image, lun_error *error);
// It waits for `copied[image]`.
bool lun_swapchain_present(lun_swapchain *swapchain, uint32_t image, lun_error *error);
