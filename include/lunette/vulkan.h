/* Draws an instance with the game's own Vulkan device, into the game's command buffers.
 *
 * It never submits and never waits, and it needs only Vulkan 1.0 with no optional feature. */
#ifndef LUNETTE_VULKAN_H
#define LUNETTE_VULKAN_H

#include "render.h"

#include <vulkan/vulkan.h>

LUN_BEGIN_API

/* A renderer on the game's Vulkan device. */
typedef struct lun_vulkan lun_vulkan;

/* A part of a device's memory. */
typedef struct lun_vulkan_memory {
  VkDeviceMemory memory;
  VkDeviceSize offset;
  void *mapped; /* at that offset, if host-visible memory was required */
  void *handle; /* yours, such as a VmaAllocation */
  uint64_t reserved[2];
} lun_vulkan_memory;

/* The game's allocator of device memory. The thread that draws calls it. Images have optimal tiling. */
typedef struct lun_vulkan_allocator {
  VkResult (*allocate)(void *user, const VkMemoryRequirements *needs, VkMemoryPropertyFlags required,
                       VkMemoryPropertyFlags preferred, bool is_image, lun_vulkan_memory *memory);
  void (*release)(void *user, const lun_vulkan_memory *memory);
  void *user;
  uint64_t reserved[2];
} lun_vulkan_allocator;

/* The device and the target that a renderer draws with. Zero means the default. */
typedef struct lun_vulkan_config {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkInstance instance;
  VkPhysicalDevice physical_device;
  VkDevice device;
  /* 3. When a frame is recorded, the one that many before it must have finished. */
  uint32_t frames_in_flight;
  VkFormat color_format;    /* of the one colour attachment. sRGB and float formats blend in linear light */
  VkRenderPass render_pass; /* one that is compatible with yours; none for dynamic rendering */
  uint32_t subpass;
  VkSampleCountFlagBits samples;         /* 1 */
  VkFormat depth_format, stencil_format; /* for dynamic rendering. The UI neither tests nor writes them */
  VkPipelineCache pipeline_cache;
  bool own_texture;     /* for lun_vulkan_draw_texture, instead of a pass of yours; `color_format` is the
                           texture's */
  bool opaque;          /* that texture is cleared to opaque black, instead of to nothing */
  bool mipmapped;       /* that texture has every mip level, for UI that is seen from afar */
  bool defer_pipelines; /* each is made when a frame first needs it, and none by lun_vulkan_create */
  /* LUN_COLOR_SCRGB or LUN_COLOR_HDR10, if the target is one. Otherwise `color_format` decides. */
  lun_color_space color_space;
  lun_vulkan_allocator allocator; /* vkAllocateMemory, for each buffer and image */
  uint64_t reserved[16];
} lun_vulkan_config;

/* Makes a renderer on the game's device. */
LUN_API lun_vulkan *lun_vulkan_create(lun_ui *ui, const lun_vulkan_config *config, lun_error *error);
/* Frees the renderer. Its frames must have finished, or the device be lost. The instance keeps all its state,
 * and a new renderer on any device shows it as it was. */
LUN_API void lun_vulkan_destroy(lun_vulkan *renderer);

/* Makes every pipeline that it could need, those for layers too, so that no frame waits for one. */
LUN_API bool lun_vulkan_make_pipelines(lun_vulkan *renderer, lun_error *error);
/* What makes its frames: for the viewport, for paper white, and for a render thread. */
LUN_API lun_frame_source *lun_vulkan_frame_source(lun_vulkan *renderer);

/* Once a frame, after lun_update and outside any render pass: records the uploads of what has changed.
 * After a failure the frame has no UI, and the next one tries again; submit or abandon it as usual. */
LUN_API bool lun_vulkan_prepare(lun_vulkan *renderer, VkCommandBuffer commands, lun_error *error);
/* For a render thread, in place of lun_vulkan_prepare or lun_vulkan_draw_texture. It takes each frame of the
 * renderer's source in turn, and does not touch the instance. Release the frame after lun_vulkan_draw. */
LUN_API bool lun_vulkan_prepare_frame(lun_vulkan *renderer, const lun_frame *frame, VkCommandBuffer commands,
                                      lun_error *error);
/* Records the draws, inside the game's pass. Its attachment must have room for the display at the source's
 * viewport. The call leaves its own pipeline, descriptor sets, index buffer, viewport and scissor bound. */
LUN_API void lun_vulkan_draw(lun_vulkan *renderer, VkCommandBuffer commands);
/* Tells it that the commands of the last frame will not be submitted after all. */
LUN_API void lun_vulkan_abandon_frame(lun_vulkan *renderer);

/* With `own_texture`, once a frame and outside any render pass: redraws what has changed in a texture of the
 * display's size. Its alpha is premultiplied, and fragment shaders can sample it in
 * VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL. `view` changes only when that size does, and is null at 0x0. */
LUN_API bool lun_vulkan_draw_texture(lun_vulkan *renderer, VkCommandBuffer commands, VkImageView *view,
                                     lun_error *error);
/* The view of the renderer's own texture, after lun_vulkan_prepare_frame. It is null if the frame has no
 * UI. */
LUN_API VkImageView lun_vulkan_texture_view(const lun_vulkan *renderer);

/* After lun_vulkan_draw_texture has succeeded: copies the whole texture to the top left of an image of yours,
 * such as a swapchain's. That image is at least as large, has one sample and the same bytes a pixel, and is
 * in VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL. At 0x0 it records nothing. */
LUN_API void lun_vulkan_copy_texture(lun_vulkan *renderer, VkCommandBuffer commands, VkImage destination);
/* Whether a frame drawn now could differ from the renderer's last. While it is false, a window that shows
 * only the UI needs to record and submit nothing. */
LUN_API bool lun_vulkan_needs_draw(lun_vulkan *renderer);

/* A Vulkan texture of the game's. */
typedef struct lun_texture {
  VkImageView
      view; /* 2D, and in VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL whenever the UI is prepared or drawn */
  VkFormat format;
  uint32_t width, height;
  lun_alpha_mode alpha;
  uint64_t reserved[4];
} lun_texture;

/* Shows a texture of yours wherever a view has src = "host:<name>", from the next frame, with all the mip
 * levels of its view. NULL takes it away. The view that it replaces must last until the frames that were made
 * with it have finished. */
LUN_API bool lun_vulkan_set_texture(lun_vulkan *renderer, const char *name, const lun_texture *texture,
                                    lun_error *error);
/* Hands over what you draw behind the UI, for views with `backdrop_blur`: see lun_frame_source_set_scene. It
 * is sampled when the UI is prepared, so draw it before that. NULL takes it away. */
LUN_API bool lun_vulkan_set_scene(lun_vulkan *renderer, const lun_texture *scene, lun_error *error);

/* The descriptor set that is free for a shader of the game's. */
enum { LUN_PIPELINE_SET = 3 };

/* A fragment shader that includes <lunette/pipeline.glsl>. Lunette makes its pipelines, so that it is placed,
 * clipped, faded and blended like any view. */
typedef struct lun_pipeline {
  const uint32_t *code; /* SPIR-V */
  size_t size;          /* bytes */
  /* If the shader has descriptors of its own: their layout, and a call before each draw that binds a set from
   * your pool at LUN_PIPELINE_SET. */
  VkDescriptorSetLayout set_layout;
  void (*bind)(void *user, VkCommandBuffer commands, VkPipelineLayout layout);
  void *user;
  uint64_t reserved[4];
} lun_pipeline;

/* Adds a shader for the views that have pipeline = "<name>". It lasts as long as the renderer. */
LUN_API bool lun_vulkan_add_pipeline(lun_vulkan *renderer, const char *name, const lun_pipeline *pipeline,
                                     lun_error *error);

/* For a program that has no device of its own. Zero means the default. */
typedef struct lun_vulkan_device_options {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr; /* that of the system's loader */
  const char *const *extensions;                    /* of the instance, for presenting; at most 16 */
  uint32_t extension_count;
  /* With this, the device has VK_KHR_swapchain and a queue for which it returned nonzero. */
  int (*can_present)(VkInstance instance, VkPhysicalDevice device, uint32_t queue_family);
  const char *name;      /* a part of the device's name; the environment's LUNETTE_DEVICE */
  bool prefers_software; /* so that pictures agree between machines */
  uint64_t reserved[8];
} lun_vulkan_device_options;

/* What lun_vulkan_open_device has opened. */
typedef struct lun_vulkan_device {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkInstance instance;
  VkPhysicalDevice physical_device;
  VkDevice device;
  VkQueue queue; /* for graphics */
  uint32_t queue_family;
  uint64_t reserved[4];
} lun_vulkan_device;

/* Opens the fastest kind of device that works, with validation if the instance has `validate_vulkan`.
 * `options` may be NULL. Close it after all that was made on it, and before the instance is destroyed. */
LUN_API lun_vulkan_device *lun_vulkan_open_device(lun_ui *ui, const lun_vulkan_device_options *options,
                                                  lun_error *error);
/* Closes a device that lun_vulkan_open_device opened. */
LUN_API void lun_vulkan_close_device(lun_vulkan_device *device);

/* Returns whether the result is a success. If not, the error is "Vulkan could not <action>: <cause>". */
LUN_API bool lun_vulkan_ok(VkResult result, const char *action, lun_error *error);

LUN_END_API

#endif
