#include "vulkan/target.h"

bool lun_target_init(lun_target *target, lun_device *device, VkFormat format, bool transparent,
                     lun_error *error) {
  const lun_gpu *gpu = &device->gpu;
  *target = (lun_target){.device = device, .transparent = transparent};
  VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                  VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, device->queue_family};
  if (!LUN_CREATE(gpu, CommandPool, &pool, &target->pool, "create a command pool", error)) return false;
  VkCommandBufferAllocateInfo buffers = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, target->pool,
                                         VK_COMMAND_BUFFER_LEVEL_PRIMARY, LUN_TARGET_FRAMES};
  bool ok = lun_vulkan_ok(gpu->AllocateCommandBuffers(gpu->device, &buffers, target->commands),
                          "allocate command buffers", error);
  for (int i = 0; i < LUN_TARGET_FRAMES && ok; i++)
    ok = LUN_CREATE(gpu, Fence, &(VkFenceCreateInfo){.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                    &target->fences[i], "create a fence", error);
  return ok && lun_clearing_pass_create(gpu, format, &target->pass, error) &&
         lun_renderer_init(&target->renderer, gpu, (lun_pass){.handle = target->pass, .format = format},
                           LUN_TARGET_FRAMES, error);
}

void lun_target_destroy(lun_target *target) {
  if (!target->device) return;
  const lun_gpu *gpu = &target->device->gpu;
  gpu->DeviceWaitIdle(gpu->device);
  lun_renderer_destroy(&target->renderer);
  lun_resource_destroy(gpu, &target->image);
  lun_resource_destroy(gpu, &target->readback);
  gpu->DestroyRenderPass(gpu->device, target->pass, NULL);
  for (int i = 0; i < LUN_TARGET_FRAMES; i++) gpu->DestroyFence(gpu->device, target->fences[i], NULL);
  gpu->DestroyQueryPool(gpu->device, target->timestamps, NULL);
  gpu->DestroyCommandPool(gpu->device, target->pool, NULL);
  *target = (lun_target){0};
}

bool lun_target_start_timing(lun_target *target, lun_error *error) {
  const lun_gpu *gpu = &target->device->gpu;
  VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                .queryCount = 2};
  if (!gpu->properties.limits.timestampComputeAndGraphics)
    return LUN_FAIL(error, "the Vulkan device has no timestamps");
  return LUN_CREATE(gpu, QueryPool, &info, &target->timestamps, "create a query pool", error);
}

double lun_target_seconds(const lun_target *target) {
  const lun_gpu *gpu = &target->device->gpu;
  uint64_t ticks[2];
  if (!target->timestamps ||
      gpu->GetQueryPoolResults(gpu->device, target->timestamps, 0, 2, sizeof ticks, ticks, sizeof *ticks,
                               VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT) != VK_SUCCESS)
    return 0;
  return (double)(ticks[1] - ticks[0]) * gpu->properties.limits.timestampPeriod * 1e-9;
}

static bool wait_for(lun_target *target, uint32_t slot, lun_error *error) {
  const lun_gpu *gpu = &target->device->gpu;
  if (!target->in_flight[slot]) return true;
  bool has_finished =
      lun_vulkan_ok(gpu->WaitForFences(gpu->device, 1, &target->fences[slot], VK_TRUE, UINT64_MAX),
                    "finish a frame", error) &&
      lun_vulkan_ok(gpu->ResetFences(gpu->device, 1, &target->fences[slot]), "reset a fence", error);
  target->in_flight[slot] = !has_finished;
  return has_finished;
}

bool lun_target_finish(lun_target *target, lun_error *error) {
  bool ok = true;
  for (uint32_t slot = 0; slot < LUN_TARGET_FRAMES; slot++) ok &= wait_for(target, slot, error);
  return ok;
}

static bool follows(const lun_target *target, const lun_display_list *list) {
  return target->has_pixels && list->reader == &target->renderer.mirror &&
         target->image.width == (uint32_t)list->width && target->image.height == (uint32_t)list->height;
}

bool lun_target_is_current(const lun_target *target, const lun_display_list *list) {
  return follows(target, list) && !list->damage_count;
}

static bool fit_image(lun_target *target, const lun_display_list *list, lun_error *error) {
  const lun_gpu *gpu = &target->device->gpu;
  VkExtent3D size = {(uint32_t)list->width, (uint32_t)list->height, 0};
  if (target->image.width == size.width && target->image.height == size.height) return true;
  if (!lun_target_finish(target, error)) return false;
  lun_resource_destroy(gpu, &target->image);
  return lun_image_create(gpu, &target->image, size, target->renderer.screen_pass.format,
                          VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, target->pass,
                          error);
}

VkCommandBuffer lun_target_begin(lun_target *target, lun_display_list *list, bool everything,
                                 lun_error *error) {
  const lun_gpu *gpu = &target->device->gpu;
  lun_renderer *renderer = &target->renderer;
  VkCommandBuffer commands = target->commands[target->slot];
  VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                    .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  bool keeps = follows(target, list) && !everything;
  // After a frame that failed half way, nothing on the device can be trusted.
  if (!target->has_pixels) {
    if (!lun_target_finish(target, error)) return NULL;
    list->reader = NULL;
  }
  target->has_pixels = false;
  if (!wait_for(target, target->slot, error) || !fit_image(target, list, error) ||
      !lun_vulkan_ok(gpu->ResetCommandBuffer(commands, 0), "start a frame", error) ||
      !lun_vulkan_ok(gpu->BeginCommandBuffer(commands, &begin), "start a frame", error))
    return NULL;
  if (target->timestamps) {
    gpu->CmdResetQueryPool(commands, target->timestamps, 0, 2);
    gpu->CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, target->timestamps, 0);
  }
  if (!lun_renderer_prepare(renderer, list, commands, keeps, error)) return NULL;
  lun_renderer_redraw(renderer, commands, &target->image, LUN_USE_COPY_FROM, keeps,
                      target->transparent ? 0 : 1);
  if (target->timestamps)
    gpu->CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, target->timestamps, 1);
  return commands;
}

bool lun_target_submit(lun_target *target, VkSemaphore wait, VkSemaphore signal, lun_error *error) {
  const lun_gpu *gpu = &target->device->gpu;
  uint32_t slot = target->slot;
  VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         NULL,
                         wait ? 1 : 0,
                         &wait,
                         &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
                         1,
                         &target->commands[slot],
                         signal ? 1 : 0,
                         &signal};
  if (!lun_vulkan_ok(gpu->EndCommandBuffer(target->commands[slot]), "record a frame", error) ||
      !lun_vulkan_ok(gpu->QueueSubmit(target->device->queue, 1, &submit, target->fences[slot]),
                     "submit a frame", error))
    return false;
  target->in_flight[slot] = target->has_pixels = true;
  target->slot = (slot + 1) % LUN_TARGET_FRAMES;
  return true;
}

bool lun_target_read_back(lun_target *target, lun_error *error) {
  const lun_gpu *gpu = &target->device->gpu;
  VkCommandBuffer commands = target->commands[target->slot];
  VkDeviceSize size = (VkDeviceSize)target->image.width * target->image.height * sizeof(lun_color);
  if (size != target->readback.size) {
    lun_resource_destroy(gpu, &target->readback);
    if (!lun_buffer_create(gpu, &target->readback, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, error))
      return false;
  }
  VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                            .imageExtent = {target->image.width, target->image.height, 1}};
  gpu->CmdCopyImageToBuffer(commands, target->image.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                            target->readback.buffer, 1, &copy);
  lun_barrier(gpu, commands, VK_NULL_HANDLE, LUN_USE_COPY_TO,
              (lun_use){VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT, VK_IMAGE_LAYOUT_UNDEFINED});
  return true;
}
