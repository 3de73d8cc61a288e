// Buffers and images, each with the memory and the views that are made for it.
#pragma once

#include "vulkan/gpu.h"

// A buffer, an image, or only a descriptor set. Zero is none.
typedef struct lun_resource {
  lun_vulkan_memory allocation;
  VkDeviceSize memory_size;
  VkBuffer buffer;
  VkDeviceSize size;
  void *mapped;
  VkImage image;
  VkImageView view;
  VkImageView first_level; // for the framebuffer of an image that has more
  VkFramebuffer framebuffer;
  uint32_t width, height, levels;
  bool is_undefined; // a frame has just made it, and no barrier has given it a layout yet
  VkDescriptorPool pool;
  VkDescriptorSet set;
} lun_resource;

typedef struct lun_image_info {
  uint32_t width, height;
  uint32_t array_layers; // 0 for a plain 2D image
  bool is_mipmapped;
  VkFormat format;
  VkImageUsageFlags usage;
  VkRenderPass pass; // if there is one, the image gets a framebuffer for it
} lun_image_info;

// After a failure of these two, the resource is none.
// A buffer that is only the source or only the destination of copies is mapped, and coherent.
bool lun_buffer_create(const lun_gpu *gpu, lun_resource *buffer, VkDeviceSize size, VkBufferUsageFlags usage,
                       lun_error *error);
bool lun_image_create(const lun_gpu *gpu, lun_resource *image, const lun_image_info *info, lun_error *error);
// Gives the resource a descriptor set of its own. After a failure the whole resource is destroyed.
bool lun_resource_add_set(const lun_gpu *gpu, lun_resource *resource, VkDescriptorSetLayout layout,
                          VkDescriptorPoolSize contents, lun_error *error);
void lun_resource_destroy(const lun_gpu *gpu, lun_resource *resource);
bool lun_descriptor_set_allocate(const lun_gpu *gpu, VkDescriptorPool pool, VkDescriptorSetLayout layout,
                                 VkDescriptorSet *set, lun_error *error);
