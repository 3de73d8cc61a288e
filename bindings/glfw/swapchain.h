// Shows a target's image in a window, by copying it to a swapchain image.
#pragma once

#include "vulkan/target.h"

enum { LUN_MAX_SWAPCHAIN_IMAGES = 16 };

// clang-format off
#define LUN_SWAPCHAIN_FUNCTIONS(X) \
  X(DestroySurfaceKHR) X(GetPhysicalDeviceSurfaceCapabilitiesKHR) X(GetPhysicalDeviceSurfaceFormatsKHR) \
  X(CreateSwapchainKHR) X(DestroySwapchainKHR) X(GetSwapchainImagesKHR) X(AcquireNextImageKHR) \
  X(QueuePresentKHR) X(GetPhysicalDeviceSurfaceSupportKHR)
// clang-format on

typedef struct lun_swapchain {
  lun_device *device;
  VkSurfaceKHR surface;
  VkSurfaceFormatKHR format;
  VkFormat target_format; // the same bytes, blended as they are stored
  VkSwapchainKHR handle;
  VkExtent2D size;
  bool is_stale; // it must be made again before the next frame
  uint32_t image_count;
  VkImage images[LUN_MAX_SWAPCHAIN_IMAGES];
  VkSemaphore acquired[LUN_TARGET_FRAMES], copied[LUN_MAX_SWAPCHAIN_IMAGES];
  LUN_SWAPCHAIN_FUNCTIONS(LUN_DECLARE_FUNCTION)
} lun_swapchain;

// Takes over the surface. On failure it must still be destroyed.
bool lun_swapchain_init(lun_swapchain *swapchain, lun_device *device, VkSurfaceKHR surface, lun_error *error);
void lun_swapchain_destroy(lun_swapchain *swapchain);
// Redraws the target's damage and presents it. If the window has just changed, this leaves `is_stale` set
// instead. After a failure it can be tried again.
bool lun_swapchain_present(lun_swapchain *swapchain, lun_target *target, lun_display_list *list,
                           lun_error *error);
