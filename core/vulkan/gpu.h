// A Vulkan device as the renderer uses it: a private table of functions, and buffers and images.
#pragma once

#include "base/env.h"

#define VK_NO_PROTOTYPES
#include <lunette/vulkan.h>

// clang-format off
#define LUN_INSTANCE_FUNCTIONS(X) \
  X(DestroyInstance) X(EnumeratePhysicalDevices) X(GetPhysicalDeviceProperties) \
  X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties) X(CreateDevice) \
  X(GetDeviceProcAddr)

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
  X(DestroyFence) X(WaitForFences) X(ResetFences) X(CreateSemaphore) X(DestroySemaphore) \
  X(CmdPipelineBarrier) X(CmdCopyBuffer) X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer) X(CmdCopyImage) \
  X(CmdBeginRenderPass) X(CmdEndRenderPass) X(CmdBindPipeline) X(CmdBindDescriptorSets) \
  X(CmdBindIndexBuffer) X(CmdPushConstants) X(CmdSetViewport) X(CmdSetScissor) X(CmdDrawIndexed) \
  X(CreateQueryPool) X(DestroyQueryPool) X(CmdResetQueryPool) X(CmdWriteTimestamp) X(GetQueryPoolResults) \
  X(ResetCommandBuffer)
// clang-format on

#define LUN_DECLARE_FUNCTION(name) PFN_vk##name name;

typedef struct lun_gpu {
  lun_env *env;
  PFN_vkGetInstanceProcAddr find_function;
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice device;
  VkPipelineCache pipeline_cache;
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceMemoryProperties memory;
  LUN_INSTANCE_FUNCTIONS(LUN_DECLARE_FUNCTION)
  LUN_DEVICE_FUNCTIONS(LUN_DECLARE_FUNCTION)
} lun_gpu;

// The first needs `instance`; the second `physical` and `device` too.
void lun_gpu_load_instance(lun_gpu *gpu);
void lun_gpu_load_device(lun_gpu *gpu);
// Fails with "Vulkan could not <action>: <result>".
bool lun_vulkan_ok(VkResult result, const char *action, lun_error *error);
// Calls vkCreate<kind>. One that fails may write anything to the handle, so that is then made null.
#define LUN_CREATE(gpu, kind, info, handle, action, error)                                                   \
  (lun_vulkan_ok((gpu)->Create##kind((gpu)->device, info, NULL, handle), action, error) ||                   \
   (*(handle) = VK_NULL_HANDLE, false))

// A buffer or an image, with all that is made for it. Zero is none.
typedef struct lun_resource {
  VkDeviceMemory memory;
  VkBuffer buffer;
  VkDeviceSize size, memory_size;
  void *mapped;
  VkImage image;
  VkImageView view;
  VkFramebuffer framebuffer;
  uint32_t width, height, layers;
  VkDescriptorPool pool;
  VkDescriptorSet set;
} lun_resource;

// A buffer that is only the source or only the destination of copies is mapped, and coherent.
bool lun_buffer_create(const lun_gpu *gpu, lun_resource *buffer, VkDeviceSize size, VkBufferUsageFlags usage,
                       lun_error *error);
// The most pixels a side of an image that is sampled or drawn to.
uint32_t lun_gpu_largest_side(const lun_gpu *gpu);
// With 0 layers it is a plain 2D image, and otherwise an array. With a render pass, it gets a framebuffer.
bool lun_image_create(const lun_gpu *gpu, lun_resource *image, VkExtent3D size_and_layers, VkFormat format,
                      VkImageUsageFlags usage, VkRenderPass pass, lun_error *error);
// Gives the resource a descriptor set of its own.
bool lun_resource_add_set(const lun_gpu *gpu, lun_resource *resource, VkDescriptorSetLayout layout,
                          VkDescriptorPoolSize contents, lun_error *error);
void lun_resource_destroy(const lun_gpu *gpu, lun_resource *resource);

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

// With no image, it covers all memory.
void lun_barrier(const lun_gpu *gpu, VkCommandBuffer commands, VkImage image, lun_use before, lun_use after);
// A pass that clears its render area and keeps the rest. Its image must be ready for LUN_USE_DRAW_TO.
bool lun_clearing_pass_create(const lun_gpu *gpu, VkFormat format, VkRenderPass *pass, lun_error *error);
void lun_clearing_pass_begin(const lun_gpu *gpu, VkCommandBuffer commands, VkRenderPass pass,
                             const lun_resource *image, VkRect2D area, float alpha);
