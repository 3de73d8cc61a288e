#include "vulkan/resource.h"

#include "base/host_call.h"

typedef struct memory_wish {
  VkMemoryPropertyFlags required, preferred;
} memory_wish;

static bool type_suits(const lun_gpu *gpu, uint32_t index, VkMemoryRequirements needs,
                       VkMemoryPropertyFlags wanted) {
  // Any other kind of memory needs a feature that may not be enabled.
  const VkMemoryPropertyFlags plain =
      VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  VkMemoryType type = gpu->memory.memoryTypes[index];
  if (!(needs.memoryTypeBits & 1U << index)) return false;
  if ((type.propertyFlags & wanted) != wanted || type.propertyFlags & ~plain) return false;
  return needs.size <= gpu->memory.memoryHeaps[type.heapIndex].size;
}

// Tries each type that suits, since the heap of one may be full while another's is not.
static VkResult allocate_with(const lun_gpu *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags wanted,
                              VkDeviceMemory *memory) {
  VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  for (uint32_t type = 0; type < gpu->memory.memoryTypeCount && result != VK_SUCCESS; type++) {
    if (!type_suits(gpu, type, needs, wanted)) continue;
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size,
                                 .memoryTypeIndex = type};
    result = gpu->AllocateMemory(gpu->device, &info, NULL, memory);
  }
  return result;
}

typedef struct allocator_call {
  const lun_vulkan_allocator *game;
  VkMemoryRequirements needs;
  memory_wish wish;
  bool is_image;
  lun_vulkan_memory allocation;
  VkResult result;
} allocator_call;

static void run_allocate(void *data) {
  allocator_call *call = data;
  call->result = call->game->allocate(call->game->user, &call->needs, call->wish.required,
                                      call->wish.preferred, call->is_image, &call->allocation);
}

static void run_release(void *data) {
  const allocator_call *call = data;
  call->game->release(call->game->user, &call->allocation);
}

static bool allocate(const lun_gpu *gpu, lun_resource *resource, VkMemoryRequirements needs, memory_wish wish,
                     lun_error *error) {
  const lun_vulkan_allocator *game = &gpu->allocator;
  lun_vulkan_memory allocation = {0};
  VkResult result;
  if (game->allocate) {
    allocator_call call = {
        .game = game, .needs = needs, .wish = wish, .is_image = resource->image != VK_NULL_HANDLE};
    if (!lun_try_host(gpu->env->guard, run_allocate, &call, error))
      return LUN_FAIL_IN(error, "the device allocator: ");
    allocation = call.allocation;
    result = call.result;
  } else {
    result = allocate_with(gpu, needs, wish.required | wish.preferred, &allocation.memory);
    if (result != VK_SUCCESS) result = allocate_with(gpu, needs, wish.required, &allocation.memory);
  }
  if (!lun_vulkan_ok(result, "allocate memory", error)) return false;
  resource->allocation = allocation;
  resource->memory_size = needs.size;
  // The instance's thread reads the count while a render thread changes it.
  atomic_fetch_add_explicit(&gpu->env->device_bytes, needs.size, memory_order_relaxed);
  return true;
}

static void free_memory(const lun_gpu *gpu, const lun_resource *resource) {
  if (!resource->allocation.memory) return;
  allocator_call call = {.game = &gpu->allocator, .allocation = resource->allocation};
  if (gpu->allocator.allocate)
    lun_try_host(gpu->env->guard, run_release, &call, NULL);
  else
    gpu->FreeMemory(gpu->device, resource->allocation.memory, NULL);
  atomic_fetch_sub_explicit(&gpu->env->device_bytes, resource->memory_size, memory_order_relaxed);
}

static memory_wish wish_for_buffer(VkBufferUsageFlags usage) {
  const VkMemoryPropertyFlags mappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  if (usage == VK_BUFFER_USAGE_TRANSFER_SRC_BIT) return (memory_wish){.required = mappable};
  // The CPU reads memory that is not cached very slowly.
  if (usage == VK_BUFFER_USAGE_TRANSFER_DST_BIT)
    return (memory_wish){.required = mappable, .preferred = VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
  return (memory_wish){.preferred = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
}

static bool make_buffer(const lun_gpu *gpu, lun_resource *buffer, VkBufferUsageFlags usage,
                        lun_error *error) {
  VkBufferCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = buffer->size, .usage = usage};
  if (!LUN_CREATE(gpu, Buffer, &info, &buffer->buffer, "create a buffer", error)) return false;
  VkMemoryRequirements needs;
  gpu->GetBufferMemoryRequirements(gpu->device, buffer->buffer, &needs);
  memory_wish wish = wish_for_buffer(usage);
  if (!allocate(gpu, buffer, needs, wish, error)) return false;
  VkResult result = gpu->BindBufferMemory(gpu->device, buffer->buffer, buffer->allocation.memory,
                                          buffer->allocation.offset);
  if (!lun_vulkan_ok(result, "bind a buffer", error)) return false;
  if (!(wish.required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)) return true;
  if (gpu->allocator.allocate) {
    buffer->mapped = buffer->allocation.mapped;
    return buffer->mapped || LUN_FAIL(error, "the game's allocator did not map host-visible memory");
  }
  result = gpu->MapMemory(gpu->device, buffer->allocation.memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped);
  return lun_vulkan_ok(result, "map a buffer", error);
}

bool lun_buffer_create(const lun_gpu *gpu, lun_resource *buffer, VkDeviceSize size, VkBufferUsageFlags usage,
                       lun_error *error) {
  assert(size > 0 && !buffer->allocation.memory);
  *buffer = (lun_resource){.size = size};
  if (make_buffer(gpu, buffer, usage, error)) return true;
  lun_resource_destroy(gpu, buffer);
  return false;
}

static bool add_views(const lun_gpu *gpu, lun_resource *image, const lun_image_info *info, lun_error *error) {
  VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                .image = image->image,
                                .viewType =
                                    info->array_layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                                .format = info->format,
                                .subresourceRange = LUN_WHOLE_IMAGE};
  if (!LUN_CREATE(gpu, ImageView, &view, &image->view, "create an image view", error)) return false;
  if (!info->pass) return true;
  view.subresourceRange.levelCount = 1;
  if (image->levels > 1 &&
      !LUN_CREATE(gpu, ImageView, &view, &image->first_level, "create an image view", error))
    return false;
  VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                         .renderPass = info->pass,
                                         .attachmentCount = 1,
                                         .pAttachments =
                                             image->first_level ? &image->first_level : &image->view,
                                         .width = info->width,
                                         .height = info->height,
                                         .layers = 1};
  return LUN_CREATE(gpu, Framebuffer, &framebuffer, &image->framebuffer, "create a framebuffer", error);
}

static bool make_image(const lun_gpu *gpu, lun_resource *image, const lun_image_info *info,
                       lun_error *error) {
  VkImageCreateInfo create = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              .format = info->format,
                              .extent = {info->width, info->height, 1},
                              .mipLevels = image->levels,
                              .arrayLayers = info->array_layers ? info->array_layers : 1,
                              .samples = VK_SAMPLE_COUNT_1_BIT,
                              .usage = info->usage};
  if (!LUN_CREATE(gpu, Image, &create, &image->image, "create an image", error)) return false;
  VkMemoryRequirements needs;
  gpu->GetImageMemoryRequirements(gpu->device, image->image, &needs);
  if (!allocate(gpu, image, needs, (memory_wish){.preferred = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}, error))
    return false;
  VkResult result =
      gpu->BindImageMemory(gpu->device, image->image, image->allocation.memory, image->allocation.offset);
  if (!lun_vulkan_ok(result, "bind an image", error)) return false;
  return add_views(gpu, image, info, error);
}

bool lun_image_create(const lun_gpu *gpu, lun_resource *image, const lun_image_info *info, lun_error *error) {
  assert(info->width > 0 && info->height > 0 && !image->allocation.memory);
  uint32_t limit = lun_gpu_largest_side(gpu);
  if (info->width > limit || info->height > limit)
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED,
                       "an image of %ux%u is beyond this device's limit of %u a side", info->width,
                       info->height, limit);
  *image = (lun_resource){.width = info->width, .height = info->height, .levels = 1};
  while (info->is_mipmapped && (info->width | info->height) >> image->levels) image->levels++;
  if (make_image(gpu, image, info, error)) return true;
  lun_resource_destroy(gpu, image);
  return false;
}

static bool make_set(const lun_gpu *gpu, lun_resource *resource, VkDescriptorSetLayout layout,
                     VkDescriptorPoolSize contents, lun_error *error) {
  VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                     .maxSets = 1,
                                     .poolSizeCount = 1,
                                     .pPoolSizes = &contents};
  if (!LUN_CREATE(gpu, DescriptorPool, &pool, &resource->pool, "create a descriptor pool", error))
    return false;
  return lun_descriptor_set_allocate(gpu, resource->pool, layout, &resource->set, error);
}

bool lun_descriptor_set_allocate(const lun_gpu *gpu, VkDescriptorPool pool, VkDescriptorSetLayout layout,
                                 VkDescriptorSet *set, lun_error *error) {
  VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                      .descriptorPool = pool,
                                      .descriptorSetCount = 1,
                                      .pSetLayouts = &layout};
  return lun_vulkan_ok(gpu->AllocateDescriptorSets(gpu->device, &info, set), "allocate a descriptor set",
                       error);
}

bool lun_resource_add_set(const lun_gpu *gpu, lun_resource *resource, VkDescriptorSetLayout layout,
                          VkDescriptorPoolSize contents, lun_error *error) {
  assert(!resource->pool);
  if (make_set(gpu, resource, layout, contents, error)) return true;
  lun_resource_destroy(gpu, resource);
  return false;
}

void lun_resource_destroy(const lun_gpu *gpu, lun_resource *resource) {
  gpu->DestroyDescriptorPool(gpu->device, resource->pool, NULL);
  gpu->DestroyFramebuffer(gpu->device, resource->framebuffer, NULL);
  gpu->DestroyImageView(gpu->device, resource->view, NULL);
  gpu->DestroyImageView(gpu->device, resource->first_level, NULL);
  gpu->DestroyImage(gpu->device, resource->image, NULL);
  gpu->DestroyBuffer(gpu->device, resource->buffer, NULL);
  free_memory(gpu, resource);
  *resource = (lun_resource){0};
}
