// The Vulkan functions that the window calls. The loader is opened at run time, so they are looked up by
// name.
#pragma once

#define VK_NO_PROTOTYPES
#include <lunette/vulkan.h>

// clang-format off
#define LUN_WINDOW_FUNCTIONS(X) \
  X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceSurfaceSupportKHR) X(GetPhysicalDeviceSurfaceFormatsKHR) \
  X(GetPhysicalDeviceSurfaceCapabilitiesKHR) X(DestroySurfaceKHR) X(CreateSwapchainKHR) X(DestroySwapchainKHR) \
  X(GetSwapchainImagesKHR) X(AcquireNextImageKHR) X(QueuePresentKHR) X(CreateSemaphore) X(DestroySemaphore) \
  X(CreateFence) X(DestroyFence) X(WaitForFences) X(ResetFences) X(CreateCommandPool) X(DestroyCommandPool) \
  X(AllocateCommandBuffers) X(ResetCommandBuffer) X(BeginCommandBuffer) X(EndCommandBuffer) \
  X(CmdPipelineBarrier) X(QueueSubmit) X(DeviceWaitIdle)
// clang-format on

typedef struct lun_window_functions {
#define LUN_DECLARE(name) PFN_vk##name name;
  LUN_WINDOW_FUNCTIONS(LUN_DECLARE)
#undef LUN_DECLARE
} lun_window_functions;

static inline lun_window_functions lun_load_window_functions(const lun_vulkan_device *device) {
#define LUN_LOAD(name) .name = (PFN_vk##name)device->get_instance_proc_addr(device->instance, "vk" #name),
  return (lun_window_functions){LUN_WINDOW_FUNCTIONS(LUN_LOAD)};
#undef LUN_LOAD
}
