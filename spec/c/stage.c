#include "stage.h"

#include "check.h"

#include <string.h>

enum { LARGEST_PIXEL = 16 };

static const VkExtent2D SIZE = {STAGE_SIDE, STAGE_SIDE};

void stage_open(stage *self, gpu *device, stage_options options) {
  VkPhysicalDeviceVulkan13Features features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                               .dynamicRendering = VK_TRUE};
  gpu_open_device(device, VK_NULL_HANDLE, options.is_dynamic ? &features : NULL);
  VkImageUsageFlags drawn = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  *self =
      (stage){device, options,
              pass_create(device, options.format, options.samples, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL)};
  self->color = image_create(device, SIZE, options.format, 1, drawn | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  self->depth =
      image_create(device, SIZE, DEPTH_FORMAT, options.samples, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  if (options.samples > 1)
    self->multisampled = image_create(device, SIZE, options.format, options.samples, drawn);
  self->framebuffer = framebuffer_create(device, self->pass, SIZE, self->color.view, self->depth.view,
                                         self->multisampled.view);
  for (int i = 0; i < MOST_FRAMES; i++) {
    self->commands[i] = commands_create(device);
    self->pixels[i] = buffer_create(device, (VkDeviceSize)LARGEST_PIXEL * STAGE_SIDE * STAGE_SIDE,
                                    VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  }
}

void stage_close(const stage *self) {
  for (int i = 0; i < MOST_FRAMES; i++) buffer_destroy(self->device, self->pixels[i]);
  vkDestroyFramebuffer(self->device->device, self->framebuffer, NULL);
  vkDestroyRenderPass(self->device->device, self->pass, NULL);
  image_destroy(self->device, self->color);
  image_destroy(self->device, self->depth);
  image_destroy(self->device, self->multisampled);
  gpu_close_device(self->device);
}

static void forbidden(void) { CHECK(!"the renderer submits or waits"); }

stage_counts stage_counted;

static VKAPI_ATTR VkResult VKAPI_CALL count_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                      const VkGraphicsPipelineCreateInfo *infos,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkPipeline *pipelines) {
  stage_counted.pipelines += (int)count;
  return vkCreateGraphicsPipelines(device, cache, count, infos, allocator, pipelines);
}

static VKAPI_ATTR void VKAPI_CALL count_barriers(VkCommandBuffer commands, VkPipelineStageFlags before,
                                                 VkPipelineStageFlags after, VkDependencyFlags flags,
                                                 uint32_t memory_count, const VkMemoryBarrier *memory,
                                                 uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                                                 uint32_t image_count, const VkImageMemoryBarrier *images) {
  if (before != VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT && after & VK_PIPELINE_STAGE_TRANSFER_BIT)
    stage_counted.waiting_uploads++;
  vkCmdPipelineBarrier(commands, before, after, flags, memory_count, memory, buffer_count, buffers,
                       image_count, images);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_device_function(VkDevice device, const char *name) {
  if (strcmp(name, "vkCreateGraphicsPipelines") == 0) return (PFN_vkVoidFunction)count_pipelines;
  if (strcmp(name, "vkCmdPipelineBarrier") == 0) return (PFN_vkVoidFunction)count_barriers;
  return strstr(name, "Submit") || strstr(name, "Wait") ? forbidden : vkGetDeviceProcAddr(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_function(VkInstance instance, const char *name) {
  return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)find_device_function
                                                  : vkGetInstanceProcAddr(instance, name);
}

lun_vulkan_config stage_config(const stage *self) {
  return (lun_vulkan_config){find_function,
                             self->device->instance,
                             self->device->physical,
                             self->device->device,
                             self->options.frames,
                             self->options.format,
                             self->options.is_dynamic ? VK_NULL_HANDLE : self->pass,
                             .samples = self->options.samples,
                             .depth_format = DEPTH_FORMAT};
}

VkCommandBuffer stage_begin(const stage *self) {
  CHECK(self->recorded - self->finished < (int)self->options.frames);
  commands_begin(self->commands[self->recorded % MOST_FRAMES]);
  return self->commands[self->recorded % MOST_FRAMES];
}

static void begin_rendering(const stage *self, VkCommandBuffer commands) {
  VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
  VkImageLayout tested = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
  VkRenderingAttachmentInfo color = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL, self->color.view,
                                     drawn, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  VkRenderingAttachmentInfo depth = {color.sType, NULL, self->depth.view, tested, .loadOp = color.loadOp};
  image_transition(commands, self->color.handle, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED, drawn);
  image_transition(commands, self->depth.handle, VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_LAYOUT_UNDEFINED,
                   tested);
  if (self->multisampled.handle) {
    image_transition(commands, self->multisampled.handle, VK_IMAGE_ASPECT_COLOR_BIT,
                     VK_IMAGE_LAYOUT_UNDEFINED, drawn);
    color = (VkRenderingAttachmentInfo){color.sType,
                                        NULL,
                                        self->multisampled.view,
                                        drawn,
                                        VK_RESOLVE_MODE_AVERAGE_BIT,
                                        self->color.view,
                                        drawn,
                                        color.loadOp};
  }
  vkCmdBeginRendering(commands, &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO,
                                                   .renderArea.extent = SIZE, 1, 0, 1, &color, &depth});
}

static void draw_renderer(void *renderer, VkCommandBuffer commands) { lun_vulkan_draw(renderer, commands); }

void stage_draw(stage *self, lun_vulkan *renderer) { stage_draw_with(self, draw_renderer, renderer); }

void stage_draw_with(stage *self, void (*draw)(void *user, VkCommandBuffer commands), void *user) {
  int slot = self->recorded++ % MOST_FRAMES;
  VkCommandBuffer commands = self->commands[slot];
  if (self->options.is_dynamic)
    begin_rendering(self, commands);
  else
    pass_begin(commands, self->pass, self->framebuffer, SIZE, (VkClearColorValue){{0}});
  draw(user, commands);
  (self->options.is_dynamic ? vkCmdEndRendering : vkCmdEndRenderPass)(commands);
  VkImageLayout copied = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
  image_transition(commands, self->color.handle, VK_IMAGE_ASPECT_COLOR_BIT,
                   VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, copied);
  VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                            .imageExtent = {STAGE_SIDE, STAGE_SIDE, 1}};
  vkCmdCopyImageToBuffer(commands, self->color.handle, copied, self->pixels[slot].handle, 1, &copy);
  GPU_CHECK(vkEndCommandBuffer(commands));
}

const uint8_t *stage_finish(stage *self) {
  int slot = self->finished++ % MOST_FRAMES;
  VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, &self->commands[slot]};
  GPU_CHECK(vkQueueSubmit(self->device->queue, 1, &submit, VK_NULL_HANDLE));
  GPU_CHECK(vkQueueWaitIdle(self->device->queue));
  return self->pixels[slot].bytes;
}
