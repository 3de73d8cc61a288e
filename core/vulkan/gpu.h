// A Vulkan device as the renderer uses it: a private table of functions, its limits, and barriers.
#pragma once

#include "base/env.h"

#define VK_NO_PROTOTYPES
#include <lunette/vulkan.h>

#include <string.h>

// clang-format off
#define LUN_INSTANCE_FUNCTIONS(X) \
  X(DestroyInstance) X(EnumeratePhysicalDevices) X(GetPhysicalDeviceProperties) \
  X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties) X(CreateDevice) \
  X(GetDeviceProcAddr) X(EnumerateDeviceExtensionProperties)

#define LUN_DEVICE_FUNCTIONS(X) \
  X(DestroyDevice) X(GetDeviceQueue) X(DeviceWaitIdle) X(QueueSubmit) X(AllocateMemory) X(FreeMemory) \
  X(MapMemory) X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
  X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory) X(CreateImageView) \
  X(DestroyImageView) X(CreateSampler) X(DestroySampler) X(CreateRenderPass) X(DestroyRenderPass) \
  X(CreateFramebuffer) X(DestroyFramebuffer) X(CreateShaderModule) X(DestroyShaderModule) \
  X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreatePipelineLayout) \
  X(DestroyPipelineLayout) X(CreateGraphicsPipelines) X(DestroyPipeline) X(CreateDescriptorPool) \
  X(DestroyDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets) X(CreateCommandPool) \
  X(DestroyCommandPool) X(AllocateCommandBuffers) X(BeginCommandBuffer) X(EndCommandBuffer) X(CreateFence) \
  X(DestroyFence) X(WaitForFences) X(ResetFences) \
  X(CmdPipelineBarrier) X(CmdCopyBuffer) X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer) X(CmdCopyImage) \
  X(CmdBeginRenderPass) X(CmdEndRenderPass) X(CmdBindPipeline) X(CmdBindDescriptorSets) \
  X(CmdBindIndexBuffer) X(CmdPushConstants) X(CmdSetViewport) X(CmdSetScissor) X(CmdDrawIndexed) \
  X(CreateQueryPool) X(DestroyQueryPool) X(CmdResetQueryPool) X(CmdWriteTimestamp) X(GetQueryPoolResults) \
  X(ResetCommandBuffer) X(ResetDescriptorPool) X(CmdBlitImage)
// clang-format on

#define LUN_DECLARE_FUNCTION(name) PFN_vk##name name;

typedef struct lun_gpu {
  lun_env *env;
  PFN_vkGetInstanceProcAddr find_function;
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice device;
  VkPipelineCache pipeline_cache;
  lun_vulkan_allocator allocator; // the game's, if it has given one
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceMemoryProperties memory;
  LUN_INSTANCE_FUNCTIONS(LUN_DECLARE_FUNCTION)
  LUN_DEVICE_FUNCTIONS(LUN_DECLARE_FUNCTION)
} lun_gpu;

// The first needs `instance`; the second `physical` and `device` too.
void lun_gpu_load_instance(lun_gpu *gpu);
void lun_gpu_load_device(lun_gpu *gpu);
// Calls vkCreate<kind>. One that fails may write anything to the handle, so that is then made null.
#define LUN_CREATE(gpu, kind, info, handle, action, error)                                                   \
  (lun_vulkan_ok((gpu)->Create##kind((gpu)->device, info, NULL, handle), action, error) ||                   \
   (*(handle) = VK_NULL_HANDLE, false))

// The most pixels a side of an image that is sampled or drawn to.
uint32_t lun_gpu_largest_side(const lun_gpu *gpu);

#define LUN_WHOLE_IMAGE                                                                                      \
  ((VkImageSubresourceRange){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,                                        \
                             .levelCount = VK_REMAINING_MIP_LEVELS,                                          \
                             .layerCount = VK_REMAINING_ARRAY_LAYERS})

// How an image or buffer is used on one side of a barrier.
typedef struct lun_use {
  VkPipelineStageFlags stages;
  VkAccessFlags access;
  VkImageLayout layout;
} lun_use;

#define LUN_USE_NONE ((lun_use){VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0, VK_IMAGE_LAYOUT_UNDEFINED})
#define LUN_USE_COPY_TO                                                                                      \
  ((lun_use){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,                                   \
             VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL})
#define LUN_USE_COPY_FROM                                                                                    \
  ((lun_use){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT,                                    \
             VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL})
#define LUN_USE_SAMPLE                                                                                       \
  ((lun_use){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT,                               \
             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL})
#define LUN_USE_DRAW_TO                                                                                      \
  ((lun_use){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,                                                  \
             VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,                     \
             VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL})
// The frames that sampled it have finished, so there is nothing to wait for.
#define LUN_USE_IDLE                                                                                         \
  ((lun_use){VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL})
// Waits for the shaders that sample an image, and lets its pixels go.
#define LUN_USE_SAMPLE_THEN_DISCARD                                                                          \
  ((lun_use){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0, VK_IMAGE_LAYOUT_UNDEFINED})

void lun_memory_barrier(const lun_gpu *gpu, VkCommandBuffer commands, lun_use before, lun_use after);
void lun_image_barrier(const lun_gpu *gpu, VkCommandBuffer commands, VkImage image, lun_use before,
                       lun_use after);
void lun_level_barrier(const lun_gpu *gpu, VkCommandBuffer commands, VkImage image, uint32_t level,
                       lun_use before, lun_use after);
