// Records the commands that carry out a frame. It plans nothing, never submits and never waits.
#pragma once

#include "vulkan/host_pipelines.h"
#include "vulkan/mirror.h"

// It must stay where it is, since its parts point to each other.
typedef struct lun_renderer {
  const lun_gpu *gpu;
  lun_heap heap; // its own, since a render thread cannot use the instance's
  lun_shaders shaders;
  lun_mirror mirror;
  LUN_ARRAY(lun_host_pipeline) host_pipelines; // a draw's handle counts from 1
  lun_render_pass screen_pass, layer_pass;
  LUN_ARRAY(VkDescriptorSet) picture_sets; // for each draw of the prepared frame's passes, in order
  // What a pipeline's `bind` threw. Drawing cannot fail, so that draw is left out, and the next frame fails.
  lun_error bind_error;
} lun_renderer;

// `screen_pass` is one that the caller will draw in. On failure the renderer must still be destroyed.
bool lun_renderer_init(lun_renderer *renderer, const lun_gpu *gpu, lun_render_pass screen_pass,
                       uint32_t frames_in_flight, lun_error *error);
// The device must be idle.
void lun_renderer_destroy(lun_renderer *renderer);
// After lun_mirror_begin_frame, and outside any render pass: records the uploads and the layer passes. After
// a failure the next frame must start over.
bool lun_renderer_prepare(lun_renderer *renderer, const lun_frame *frame, VkCommandBuffer commands,
                          lun_error *error);
// Inside the caller's render pass: records the draws of the prepared frame's screen pass with that index.
void lun_renderer_draw(lun_renderer *renderer, const lun_frame *frame, uint32_t index,
                       VkCommandBuffer commands);

// A render pass that clears its render area and keeps the rest. Its image must be ready for LUN_USE_DRAW_TO.
bool lun_clearing_pass_create(const lun_gpu *gpu, VkFormat format, VkRenderPass *pass, lun_error *error);
// It clears to black with that alpha.
void lun_clearing_pass_begin(const lun_gpu *gpu, VkCommandBuffer commands, VkRenderPass pass,
                             const lun_resource *image, lun_pixel_rect area, float alpha);
