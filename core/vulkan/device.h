// A Vulkan instance and device of Lunette's own, for its windows and screenshots.
#pragma once

#include "vulkan/gpu.h"

typedef struct lun_device_options {
  bool validate; // with the Khronos layer, synchronisation too; each message is logged as an error
  const char *const *extensions; // of the instance, for presenting
  uint32_t extension_count;
  int (*can_present)(VkInstance instance, VkPhysicalDevice device,
                     uint32_t queue_family); // NULL to draw offscreen only
  PFN_vkGetInstanceProcAddr find_function;   // NULL for that of the system's loader
} lun_device_options;

typedef struct lun_device {
  lun_gpu gpu;
  VkDebugUtilsMessengerEXT messenger;
  VkQueue queue;
  uint32_t queue_family;
} lun_device;

// Takes the fastest kind of device that there is. On failure it must still be closed.
bool lun_device_open(lun_device *device, lun_env *env, const lun_device_options *options, lun_error *error);
void lun_device_close(lun_device *device);
