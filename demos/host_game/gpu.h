// The game's own Vulkan device, and buffers and images on it.
#pragma once

#include <stdbool.h>
#include <vulkan/vulkan.h>

typedef struct gpu {
  VkInstance instance;
  VkDebugUtilsMessengerEXT messenger;
  VkPhysicalDevice physical;
  VkDevice device;
  uint32_t queue_family;
  VkQueue queue;
  VkCommandPool pool;
  int messages; // from the validation layer
} gpu;

// It is mapped, and coherent.
typedef struct buffer {
  VkBuffer handle;
  VkDeviceMemory memory;
  void *bytes;
} buffer;

typedef struct image {
  VkImage handle;
  VkDeviceMemory memory;
  VkImageView view;
} image;

// Ends the game on an error.
void gpu_check(VkResult result, const char *call);
#define GPU_CHECK(call) gpu_check(call, #call)

// With LUNETTE_VALIDATE in the environment, the validation layer is on.
void gpu_open_instance(gpu *self, uint32_t version, const char *const *extensions, uint32_t extension_count);
// `surface` and `features` may be null.
void gpu_open_device(gpu *self, VkSurfaceKHR surface, const void *features);
void gpu_close_device(gpu *self);
void gpu_close_instance(gpu *self);

buffer buffer_create(const gpu *owner, VkDeviceSize size, VkBufferUsageFlags usage);
void buffer_destroy(const gpu *owner, buffer self);
VkImageView view_create(const gpu *owner, VkImage handle, VkFormat format);
image image_create(const gpu *owner, VkExtent2D size, VkFormat format, VkSampleCountFlagBits samples,
                   VkImageUsageFlags usage);
// Of four bytes a pixel, ready for sampling. It waits for the device.
image image_upload(const gpu *owner, VkExtent2D size, VkFormat format, const void *pixels);
void image_destroy(const gpu *owner, image self);
// Orders all that came before it against all that follows.
void image_transition(VkCommandBuffer commands, VkImage handle, VkImageAspectFlags aspect, VkImageLayout from,
                      VkImageLayout to);
VkCommandBuffer commands_create(const gpu *owner);
void commands_begin(VkCommandBuffer commands);

// Sets of one binding, for a fragment shader, from a pool of their own.
typedef struct descriptors {
  VkDescriptorSetLayout layout;
  VkDescriptorPool pool;
  VkDescriptorSet sets[3];
} descriptors;

descriptors descriptors_create(const gpu *owner, VkDescriptorType type);
void descriptors_destroy(const gpu *owner, descriptors self);
// Give a buffer, or else a view with its sampler.
void descriptor_write(const gpu *owner, VkDescriptorSet set, VkBuffer uniforms, VkImageView view,
                      VkSampler sampler);

// Its attachments are colour, depth, and with several samples the image that the colour resolves to. The
// colour, or that image, ends in `final_layout`.
VkRenderPass pass_create(const gpu *owner, VkFormat format, VkSampleCountFlagBits samples,
                         VkImageLayout final_layout);
#define DEPTH_FORMAT VK_FORMAT_D16_UNORM
// `multisampled` is null with one sample.
VkFramebuffer framebuffer_create(const gpu *owner, VkRenderPass pass, VkExtent2D size, VkImageView shown,
                                 VkImageView depth, VkImageView multisampled);
void pass_begin(VkCommandBuffer commands, VkRenderPass pass, VkFramebuffer framebuffer, VkExtent2D size,
                VkClearColorValue color);
