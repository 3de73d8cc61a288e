#include "vulkan/gpu.h"

void lun_gpu_load_instance(lun_gpu *gpu) {
  assert(gpu->find_function && gpu->instance);
#define LOAD(name) gpu->name = (PFN_vk##name)gpu->find_function(gpu->instance, "vk" #name);
  LUN_INSTANCE_FUNCTIONS(LOAD)
#undef LOAD
}

void lun_gpu_load_device(lun_gpu *gpu) {
  assert(gpu->physical && gpu->device);
#define LOAD(name) gpu->name = (PFN_vk##name)gpu->GetDeviceProcAddr(gpu->device, "vk" #name);
  LUN_DEVICE_FUNCTIONS(LOAD)
#undef LOAD
  gpu->GetPhysicalDeviceProperties(gpu->physical, &gpu->properties);
  gpu->GetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);
}

static const char *cause_of(VkResult result) {
  switch (result) {
  case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
  case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of device memory";
  case VK_ERROR_DEVICE_LOST: return "the device was lost";
  case VK_ERROR_SURFACE_LOST_KHR: return "the window's surface was lost";
  case VK_ERROR_LAYER_NOT_PRESENT: return "a layer is not installed";
  default: return "the driver refused";
  }
}

static lun_error_code code_of(VkResult result) {
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY) return LUN_ERROR_MEMORY;
  bool is_lost = result == VK_ERROR_DEVICE_LOST || result == VK_ERROR_SURFACE_LOST_KHR;
  return is_lost ? LUN_ERROR_DEVICE_LOST : LUN_ERROR_DEVICE;
}

bool lun_vulkan_ok(VkResult result, const char *action, lun_error *error) {
  if (result >= VK_SUCCESS) return true;
  return LUN_FAIL_AS(error, code_of(result), "Vulkan could not %s: %s (VkResult %d)",
                     action ? action : "go on", cause_of(result), result);
}

uint32_t lun_gpu_largest_side(const lun_gpu *gpu) {
  const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
  uint32_t side = limits->maxImageDimension2D;
  if (side > limits->maxFramebufferWidth) side = limits->maxFramebufferWidth;
  if (side > limits->maxFramebufferHeight) side = limits->maxFramebufferHeight;
  return side;
}

void lun_memory_barrier(const lun_gpu *gpu, VkCommandBuffer commands, lun_use before, lun_use after) {
  VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                             .srcAccessMask = before.access,
                             .dstAccessMask = after.access};
  gpu->CmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void range_barrier(const lun_gpu *gpu, VkCommandBuffer commands, VkImage image,
                          VkImageSubresourceRange range, lun_use before, lun_use after) {
  assert(image);
  VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .srcAccessMask = before.access,
                                  .dstAccessMask = after.access,
                                  .oldLayout = before.layout,
                                  .newLayout = after.layout,
                                  .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                  .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                  .image = image,
                                  .subresourceRange = range};
  gpu->CmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void lun_image_barrier(const lun_gpu *gpu, VkCommandBuffer commands, VkImage image, lun_use before,
                       lun_use after) {
  range_barrier(gpu, commands, image, LUN_WHOLE_IMAGE, before, after);
}

void lun_level_barrier(const lun_gpu *gpu, VkCommandBuffer commands, VkImage image, uint32_t level,
                       lun_use before, lun_use after) {
  VkImageSubresourceRange range = LUN_WHOLE_IMAGE;
  range.baseMipLevel = level;
  range.levelCount = 1;
  range_barrier(gpu, commands, image, range, before, after);
}
