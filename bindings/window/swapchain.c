#include "swapchain.h"

#include "adapter/failure.h"

#include <assert.h>

enum { MOST_FORMATS = 64 };

// The UNORM format with the same bytes, if it is 8-bit RGBA.
static VkFormat unorm_format_of(VkFormat format) {
  switch (format) {
  case VK_FORMAT_B8G8R8A8_UNORM:
  case VK_FORMAT_B8G8R8A8_SRGB: return VK_FORMAT_B8G8R8A8_UNORM;
  case VK_FORMAT_R8G8B8A8_UNORM:
  case VK_FORMAT_R8G8B8A8_SRGB: return VK_FORMAT_R8G8B8A8_UNORM;
  default: return VK_FORMAT_UNDEFINED;
  }
}

static bool check_support(const lun_swapchain *swapchain, lun_error *error) {
  const lun_vulkan_device *device = swapchain->device;
  VkBool32 is_supported;
  VkResult result = swapchain->vk.GetPhysicalDeviceSurfaceSupportKHR(
      device->physical_device, device->queue_family, swapchain->surface, &is_supported);
  if (!lun_vulkan_ok(result, "ask about the window", error)) return false;
  if (is_supported) return true;
  VkPhysicalDeviceProperties properties;
  swapchain->vk.GetPhysicalDeviceProperties(device->physical_device, &properties);
  return lun_adapter_fail(error, LUN_ERROR_DEVICE, properties.deviceName, " cannot draw in this window");
}

static bool choose_format(lun_swapchain *swapchain, lun_error *error) {
  VkSurfaceFormatKHR formats[MOST_FORMATS];
  uint32_t count = MOST_FORMATS;
  VkResult result = swapchain->vk.GetPhysicalDeviceSurfaceFormatsKHR(swapchain->device->physical_device,
                                                                     swapchain->surface, &count, formats);
  if (!lun_vulkan_ok(result, "list the window's formats", error)) return false;
  for (uint32_t i = 0; i < count; i++) {
    VkFormat unorm = unorm_format_of(formats[i].format);
    if (!unorm || formats[i].colorSpace != VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) continue;
    swapchain->format = formats[i];
    swapchain->texture_format = unorm;
    return true;
  }
  return lun_adapter_fail(error, LUN_ERROR_DEVICE, "the window offers no 8-bit RGBA format", "");
}

bool lun_swapchain_init(lun_swapchain *swapchain, const lun_vulkan_device *device, VkSurfaceKHR surface,
                        lun_error *error) {
  *swapchain = (lun_swapchain){.device = device,
                               .vk = lun_load_window_functions(device),
                               .surface = surface,
                               .present_mode = VK_PRESENT_MODE_FIFO_KHR,
                               .is_stale = true};
  if (!check_support(swapchain, error)) return false;
  return choose_format(swapchain, error);
}

static bool create_semaphores(const lun_swapchain *swapchain, VkSemaphore *semaphores, uint32_t count,
                              lun_error *error) {
  VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  for (uint32_t i = 0; i < count; i++) {
    VkSemaphore created;
    VkResult result = swapchain->vk.CreateSemaphore(swapchain->device->device, &info, NULL, &created);
    if (!lun_vulkan_ok(result, "create a semaphore", error)) return false;
    semaphores[i] = created;
  }
  return true;
}

static void destroy_semaphores(const lun_swapchain *swapchain, VkSemaphore *semaphores, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    swapchain->vk.DestroySemaphore(swapchain->device->device, semaphores[i], NULL);
    semaphores[i] = VK_NULL_HANDLE;
  }
}

// The device must be idle. The semaphores go last, since presenting may still wait on them.
static void destroy_chain(lun_swapchain *swapchain) {
  swapchain->vk.DestroySwapchainKHR(swapchain->device->device, swapchain->handle, NULL);
  swapchain->handle = VK_NULL_HANDLE;
  destroy_semaphores(swapchain, swapchain->acquired, LUN_WINDOW_FRAMES);
  destroy_semaphores(swapchain, swapchain->copied, LUN_MAX_SWAPCHAIN_IMAGES);
}

void lun_swapchain_destroy(lun_swapchain *swapchain) {
  if (!swapchain->device) return;
  swapchain->vk.DeviceWaitIdle(swapchain->device->device);
  destroy_chain(swapchain);
  swapchain->vk.DestroySurfaceKHR(swapchain->device->instance, swapchain->surface, NULL);
}

static bool allows(const VkSurfaceCapabilitiesKHR *limits, VkExtent2D size) {
  // This width means that the swapchain decides the window's size.
  bool is_free = limits->currentExtent.width == UINT32_MAX;
  VkExtent2D low = is_free ? limits->minImageExtent : limits->currentExtent;
  VkExtent2D high = is_free ? limits->maxImageExtent : limits->currentExtent;
  return size.width >= low.width && size.width <= high.width && size.height >= low.height &&
         size.height <= high.height;
}

static VkSwapchainCreateInfoKHR describe(const lun_swapchain *swapchain,
                                         const VkSurfaceCapabilitiesKHR *limits, VkExtent2D size) {
  uint32_t image_count = limits->minImageCount + 1;
  if (limits->maxImageCount && image_count > limits->maxImageCount) image_count = limits->maxImageCount;
  // The picture is upright, so on a turned display the system has to turn it.
  VkSurfaceTransformFlagBitsKHR transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
  if (!(limits->supportedTransforms & transform)) transform = limits->currentTransform;
  // The lowest bit is "opaque" wherever that is offered.
  VkCompositeAlphaFlagsKHR alpha = limits->supportedCompositeAlpha & -limits->supportedCompositeAlpha;
  return (VkSwapchainCreateInfoKHR){.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                    .surface = swapchain->surface,
                                    .minImageCount = image_count,
                                    .imageFormat = swapchain->format.format,
                                    .imageColorSpace = swapchain->format.colorSpace,
                                    .imageExtent = size,
                                    .imageArrayLayers = 1,
                                    .imageUsage =
                                        VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                    .preTransform = transform,
                                    .compositeAlpha = alpha,
                                    .presentMode = swapchain->present_mode,
                                    .clipped = VK_TRUE,
                                    .oldSwapchain = swapchain->handle};
}

static bool replace_chain(lun_swapchain *swapchain, const VkSwapchainCreateInfoKHR *info, lun_error *error) {
  VkDevice device = swapchain->device->device;
  VkSwapchainKHR created;
  VkResult result = swapchain->vk.CreateSwapchainKHR(device, info, NULL, &created);
  // The old one is retired even if that failed.
  destroy_chain(swapchain);
  if (result == VK_ERROR_OUT_OF_DATE_KHR) return true;
  if (!lun_vulkan_ok(result, "create a swapchain", error)) return false;
  swapchain->handle = created;
  swapchain->size = info->imageExtent;
  swapchain->image_count = LUN_MAX_SWAPCHAIN_IMAGES;
  result = swapchain->vk.GetSwapchainImagesKHR(device, created, &swapchain->image_count, swapchain->images);
  if (result != VK_SUCCESS)
    return lun_adapter_fail(error, LUN_ERROR_DEVICE, "Vulkan could not list the window's images", "");
  if (!create_semaphores(swapchain, swapchain->acquired, LUN_WINDOW_FRAMES, error)) return false;
  if (!create_semaphores(swapchain, swapchain->copied, swapchain->image_count, error)) return false;
  swapchain->is_stale = false;
  return true;
}

bool lun_swapchain_fit(lun_swapchain *swapchain, VkExtent2D size, lun_error *error) {
  if (size.width != swapchain->size.width || size.height != swapchain->size.height)
    swapchain->is_stale = true;
  if (!swapchain->is_stale) return true;
  const lun_vulkan_device *device = swapchain->device;
  if (!lun_vulkan_ok(swapchain->vk.DeviceWaitIdle(device->device), "finish its frames", error)) return false;
  VkSurfaceCapabilitiesKHR limits;
  VkResult result = swapchain->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(device->physical_device,
                                                                          swapchain->surface, &limits);
  if (!lun_vulkan_ok(result, "measure the window", error)) return false;
  if (!(limits.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
    return lun_adapter_fail(error, LUN_ERROR_DEVICE, "the window's images cannot be copied to", "");
  // The window has been resized again, and the event that says so is on its way.
  if (!allows(&limits, size)) return true;
  VkSwapchainCreateInfoKHR info = describe(swapchain, &limits, size);
  return replace_chain(swapchain, &info, error);
}

static bool check(lun_swapchain *swapchain, VkResult result, const char *action, lun_error *error) {
  if (result != VK_ERROR_OUT_OF_DATE_KHR) return lun_vulkan_ok(result, action, error);
  swapchain->is_stale = true;
  return true;
}

bool lun_swapchain_acquire(lun_swapchain *swapchain, uint32_t frame, uint32_t *image, lun_error *error) {
  assert(!swapchain->is_stale && frame < LUN_WINDOW_FRAMES);
  VkResult result =
      swapchain->vk.AcquireNextImageKHR(swapchain->device->device, swapchain->handle, UINT64_MAX,
                                        swapchain->acquired[frame], VK_NULL_HANDLE, image);
  return check(swapchain, result, "get the window's next image", error);
}

bool lun_swapchain_present(lun_swapchain *swapchain, uint32_t image, lun_error *error) {
  assert(!swapchain->is_stale && image < swapchain->image_count);
  VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                           .waitSemaphoreCount = 1,
                           .pWaitSemaphores = &swapchain->copied[image],
                           .swapchainCount = 1,
                           .pSwapchains = &swapchain->handle,
                           .pImageIndices = &image};
  return check(swapchain, swapchain->vk.QueuePresentKHR(swapchain->device->queue, &info), "present", error);
}
