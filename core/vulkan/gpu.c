#include "vulkan/gpu.h"

void lun_gpu_load_instance(lun_gpu *gpu) {
#define LOAD(name) gpu->name = (PFN_vk##name)gpu->find_function(gpu->instance, "vk" #name);
  LUN_INSTANCE_FUNCTIONS(LOAD)
#undef LOAD
}

void lun_gpu_load_device(lun_gpu *gpu) {
#define LOAD(name) gpu->name = (PFN_vk##name)gpu->GetDeviceProcAddr(gpu->device, "vk" #name);
  LUN_DEVICE_FUNCTIONS(LOAD)
#undef LOAD
  gpu->GetPhysicalDeviceProperties(gpu->physical, &gpu->properties);
  gpu->GetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);
}

bool lun_vulkan_ok(VkResult result, const char *action, lun_error *error) {
  if (result >= VK_SUCCESS) return true;
  const char *cause = result == VK_ERROR_OUT_OF_HOST_MEMORY     ? "out of memory"
                      : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? "out of device memory"
                      : result == VK_ERROR_DEVICE_LOST          ? "the device was lost"
                      : result == VK_ERROR_SURFACE_LOST_KHR     ? "the window's surface was lost"
                      : result == VK_ERROR_LAYER_NOT_PRESENT    ? "a layer is not installed"
                                                                : "the driver refused";
  return LUN_FAIL(error, "Vulkan could not %s: %s (VkResult %d)", action, cause, result);
}

static bool suits(const lun_gpu *gpu, uint32_t index, VkMemoryRequirements needs,
                  VkMemoryPropertyFlags wanted) {
  // Any other kind of memory needs a feature that may not be enabled.
  const VkMemoryPropertyFlags plain =
      VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  VkMemoryType type = gpu->memory.memoryTypes[index];
  return needs.memoryTypeBits >> index & 1 && (type.propertyFlags & wanted) == wanted &&
         !(type.propertyFlags & ~plain) && needs.size <= gpu->memory.memoryHeaps[type.heapIndex].size;
}

static bool allocate(const lun_gpu *gpu, lun_resource *resource, VkMemoryRequirements needs,
                     VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred, lun_error *error) {
  VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  for (int pass = 0; pass < 2; pass++)
    for (uint32_t type = 0; type < gpu->memory.memoryTypeCount && result != VK_SUCCESS; type++) {
      VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .allocationSize = needs.size,
                                   .memoryTypeIndex = type};
      if (suits(gpu, type, needs, required | (pass ? 0 : preferred)))
        result = gpu->AllocateMemory(gpu->device, &info, NULL, &resource->memory);
    }
  if (result == VK_SUCCESS)
    gpu->env->device_bytes += resource->memory_size = needs.size;
  else
    resource->memory = VK_NULL_HANDLE;
  return lun_vulkan_ok(result, "allocate memory", error);
}

bool lun_buffer_create(const lun_gpu *gpu, lun_resource *buffer, VkDeviceSize size, VkBufferUsageFlags usage,
                       lun_error *error) {
  bool read_back = usage == VK_BUFFER_USAGE_TRANSFER_DST_BIT,
       mapped = read_back || usage == VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
  VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
  *buffer = (lun_resource){.size = size};
  if (!LUN_CREATE(gpu, Buffer, &info, &buffer->buffer, "create a buffer", error))
    return *buffer = (lun_resource){0}, false;
  VkMemoryRequirements needs;
  gpu->GetBufferMemoryRequirements(gpu->device, buffer->buffer, &needs);
  VkMemoryPropertyFlags preferred = read_back ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                    : mapped  ? 0
                                              : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  bool ok = allocate(gpu, buffer, needs,
                     mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT : 0,
                     preferred, error) &&
            lun_vulkan_ok(gpu->BindBufferMemory(gpu->device, buffer->buffer, buffer->memory, 0),
                          "bind a buffer", error) &&
            (!mapped ||
             lun_vulkan_ok(gpu->MapMemory(gpu->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped),
                           "map a buffer", error));
  if (!ok) lun_resource_destroy(gpu, buffer);
  return ok;
}

static bool add_views(const lun_gpu *gpu, lun_resource *image, VkFormat format, VkRenderPass pass,
                      lun_error *error) {
  VkImageViewCreateInfo view = {
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = image->image,
      .viewType = image->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
      .format = format,
      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
  VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                         .renderPass = pass,
                                         .attachmentCount = 1,
                                         .pAttachments = &image->view,
                                         .width = image->width,
                                         .height = image->height,
                                         .layers = 1};
  return LUN_CREATE(gpu, ImageView, &view, &image->view, "create an image view", error) &&
         (!pass ||
          LUN_CREATE(gpu, Framebuffer, &framebuffer, &image->framebuffer, "create a framebuffer", error));
}

uint32_t lun_gpu_largest_side(const lun_gpu *gpu) {
  const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
  uint32_t side = limits->maxImageDimension2D;
  if (side > limits->maxFramebufferWidth) side = limits->maxFramebufferWidth;
  return side < limits->maxFramebufferHeight ? side : limits->maxFramebufferHeight;
}

bool lun_image_create(const lun_gpu *gpu, lun_resource *image, VkExtent3D size_and_layers, VkFormat format,
                      VkImageUsageFlags usage, VkRenderPass pass, lun_error *error) {
  uint32_t width = size_and_layers.width, height = size_and_layers.height, limit = lun_gpu_largest_side(gpu);
  *image = (lun_resource){0};
  if (width > limit || height > limit)
    return LUN_FAIL(error, "an image of %ux%u is beyond this device's limit of %u a side", width, height,
                    limit);
  VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = format,
                            .extent = {width, height, 1},
                            .mipLevels = 1,
                            .arrayLayers = size_and_layers.depth ? size_and_layers.depth : 1,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .usage = usage};
  VkImage handle;
  if (!LUN_CREATE(gpu, Image, &info, &handle, "create an image", error)) return false;
  *image = (lun_resource){.image = handle, .width = width, .height = height, .layers = size_and_layers.depth};
  VkMemoryRequirements needs;
  gpu->GetImageMemoryRequirements(gpu->device, handle, &needs);
  bool ok =
      allocate(gpu, image, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, error) &&
      lun_vulkan_ok(gpu->BindImageMemory(gpu->device, handle, image->memory, 0), "bind an image", error) &&
      add_views(gpu, image, format, pass, error);
  if (!ok) lun_resource_destroy(gpu, image);
  return ok;
}

bool lun_resource_add_set(const lun_gpu *gpu, lun_resource *resource, VkDescriptorSetLayout layout,
                          VkDescriptorPoolSize contents, lun_error *error) {
  VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                     .maxSets = 1,
                                     .poolSizeCount = 1,
                                     .pPoolSizes = &contents};
  if (!LUN_CREATE(gpu, DescriptorPool, &pool, &resource->pool, "create a descriptor pool", error))
    return false;
  VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                     .descriptorPool = resource->pool,
                                     .descriptorSetCount = 1,
                                     .pSetLayouts = &layout};
  return lun_vulkan_ok(gpu->AllocateDescriptorSets(gpu->device, &set, &resource->set),
                       "allocate a descriptor set", error);
}

void lun_resource_destroy(const lun_gpu *gpu, lun_resource *resource) {
  gpu->DestroyDescriptorPool(gpu->device, resource->pool, NULL);
  gpu->DestroyFramebuffer(gpu->device, resource->framebuffer, NULL);
  gpu->DestroyImageView(gpu->device, resource->view, NULL);
  gpu->DestroyImage(gpu->device, resource->image, NULL);
  gpu->DestroyBuffer(gpu->device, resource->buffer, NULL);
  gpu->FreeMemory(gpu->device, resource->memory, NULL);
  gpu->env->device_bytes -= resource->memory_size;
  *resource = (lun_resource){0};
}

void lun_barrier(const lun_gpu *gpu, VkCommandBuffer commands, VkImage image, lun_use before, lun_use after) {
  VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, before.access, after.access};
  VkImageMemoryBarrier transition = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     NULL,
                                     before.access,
                                     after.access,
                                     before.layout,
                                     after.layout,
                                     VK_QUEUE_FAMILY_IGNORED,
                                     VK_QUEUE_FAMILY_IGNORED,
                                     image,
                                     {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
  gpu->CmdPipelineBarrier(commands, before.stages, after.stages, 0, image ? 0 : 1, &memory, 0, NULL,
                          image ? 1 : 0, &transition);
}

bool lun_clearing_pass_create(const lun_gpu *gpu, VkFormat format, VkRenderPass *pass, lun_error *error) {
  VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
  VkAttachmentDescription attachment = {0,
                                        format,
                                        VK_SAMPLE_COUNT_1_BIT,
                                        VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        VK_ATTACHMENT_STORE_OP_STORE,
                                        VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                        VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                        layout,
                                        layout};
  VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                  .pColorAttachments = &(VkAttachmentReference){0, layout}};
  lun_use use = LUN_USE_DRAW_TO;
  VkSubpassDependency after_last_pass = {VK_SUBPASS_EXTERNAL, 0,          use.stages, use.stages,
                                         use.access,          use.access, 0};
  VkRenderPassCreateInfo info = {
      VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, 1, &attachment, 1, &subpass, 1, &after_last_pass};
  return LUN_CREATE(gpu, RenderPass, &info, pass, "create a render pass", error);
}

void lun_clearing_pass_begin(const lun_gpu *gpu, VkCommandBuffer commands, VkRenderPass pass,
                             const lun_resource *image, VkRect2D area, float alpha) {
  VkClearValue black = {.color.float32 = {0, 0, 0, alpha}};
  gpu->CmdBeginRenderPass(commands,
                          &(VkRenderPassBeginInfo){VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, pass,
                                                   image->framebuffer, area, 1, &black},
                          VK_SUBPASS_CONTENTS_INLINE);
}
