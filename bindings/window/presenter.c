#include "presenter.h"

#include <assert.h>

static bool create_commands(lun_presenter *presenter, lun_error *error) {
  const lun_window_functions *vk = &presenter->swapchain->vk;
  const lun_vulkan_device *device = presenter->swapchain->device;
  VkCommandPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                  .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                  .queueFamilyIndex = device->queue_family};
  VkCommandPool pool;
  if (!lun_vulkan_ok(vk->CreateCommandPool(device->device, &info, NULL, &pool), "create a command pool",
                     error))
    return false;
  presenter->pool = pool;
  VkCommandBufferAllocateInfo buffers = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                         .commandPool = pool,
                                         .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                         .commandBufferCount = LUN_WINDOW_FRAMES};
  VkResult result = vk->AllocateCommandBuffers(device->device, &buffers, presenter->commands);
  return lun_vulkan_ok(result, "allocate command buffers", error);
}

static bool create_fences(lun_presenter *presenter, lun_error *error) {
  const lun_swapchain *swapchain = presenter->swapchain;
  VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  for (int i = 0; i < LUN_WINDOW_FRAMES; i++) {
    VkFence fence;
    VkResult result = swapchain->vk.CreateFence(swapchain->device->device, &info, NULL, &fence);
    if (!lun_vulkan_ok(result, "create a fence", error)) return false;
    presenter->fences[i] = fence;
  }
  return true;
}

bool lun_presenter_init(lun_presenter *presenter, lun_ui *ui, lun_swapchain *swapchain, lun_error *error) {
  *presenter = (lun_presenter){.ui = ui, .swapchain = swapchain};
  if (!create_commands(presenter, error)) return false;
  if (!create_fences(presenter, error)) return false;
  const lun_vulkan_device *device = swapchain->device;
  lun_vulkan_config config = {.get_instance_proc_addr = device->get_instance_proc_addr,
                              .instance = device->instance,
                              .physical_device = device->physical_device,
                              .device = device->device,
                              .frames_in_flight = LUN_WINDOW_FRAMES,
                              .color_format = swapchain->texture_format,
                              .own_texture = true,
                              .opaque = true};
  presenter->renderer = lun_vulkan_create(ui, &config, error);
  return presenter->renderer != NULL;
}

void lun_presenter_destroy(lun_presenter *presenter) {
  if (!presenter->swapchain) return;
  const lun_window_functions *vk = &presenter->swapchain->vk;
  VkDevice device = presenter->swapchain->device->device;
  vk->DeviceWaitIdle(device);
  lun_vulkan_destroy(presenter->renderer);
  for (int i = 0; i < LUN_WINDOW_FRAMES; i++) vk->DestroyFence(device, presenter->fences[i], NULL);
  vk->DestroyCommandPool(device, presenter->pool, NULL);
  *presenter = (lun_presenter){0};
}

bool lun_presenter_needs_frame(const lun_presenter *presenter) {
  return presenter->swapchain->is_stale || lun_vulkan_needs_draw(presenter->renderer);
}

// Waits for the frame that last had this command buffer, and starts to record it.
static bool begin_commands(lun_presenter *presenter, lun_error *error) {
  const lun_window_functions *vk = &presenter->swapchain->vk;
  VkDevice device = presenter->swapchain->device->device;
  uint32_t frame = presenter->frame;
  if (presenter->is_in_flight[frame]) {
    const VkFence *fence = &presenter->fences[frame];
    if (!lun_vulkan_ok(vk->WaitForFences(device, 1, fence, VK_TRUE, UINT64_MAX), "finish a frame", error))
      return false;
    if (!lun_vulkan_ok(vk->ResetFences(device, 1, fence), "reset a fence", error)) return false;
    presenter->is_in_flight[frame] = false;
  }
  VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                    .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  if (!lun_vulkan_ok(vk->ResetCommandBuffer(presenter->commands[frame], 0), "start a frame", error))
    return false;
  return lun_vulkan_ok(vk->BeginCommandBuffer(presenter->commands[frame], &begin), "start a frame", error);
}

static void copy_to_window(const lun_presenter *presenter, VkImage image) {
  const lun_window_functions *vk = &presenter->swapchain->vk;
  VkCommandBuffer commands = presenter->commands[presenter->frame];
  VkImageMemoryBarrier before = {
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
      .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
      .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = image,
      .subresourceRange = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1}};
  VkImageMemoryBarrier after = before;
  after.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
  after.dstAccessMask = 0;
  after.oldLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
  after.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
  VkPipelineStageFlags copying = VK_PIPELINE_STAGE_TRANSFER_BIT;
  vk->CmdPipelineBarrier(commands, copying, copying, 0, 0, NULL, 0, NULL, 1, &before);
  lun_vulkan_copy_texture(presenter->renderer, commands, image);
  vk->CmdPipelineBarrier(commands, copying, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, NULL, 0, NULL, 1,
                         &after);
}

// A stale swapchain gave no image. The frame is still submitted, to keep the renderer's texture up to date.
static bool submit(lun_presenter *presenter, uint32_t image, lun_error *error) {
  const lun_swapchain *swapchain = presenter->swapchain;
  uint32_t frame = presenter->frame;
  assert(!presenter->is_in_flight[frame]);
  VkPipelineStageFlags waiting_stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
  VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                       .commandBufferCount = 1,
                       .pCommandBuffers = &presenter->commands[frame]};
  if (!swapchain->is_stale) {
    copy_to_window(presenter, swapchain->images[image]);
    info.waitSemaphoreCount = 1;
    info.pWaitSemaphores = &swapchain->acquired[frame];
    info.pWaitDstStageMask = &waiting_stage;
    info.signalSemaphoreCount = 1;
    info.pSignalSemaphores = &swapchain->copied[image];
  }
  if (!lun_vulkan_ok(swapchain->vk.EndCommandBuffer(presenter->commands[frame]), "record a frame", error))
    return false;
  VkResult result = swapchain->vk.QueueSubmit(swapchain->device->queue, 1, &info, presenter->fences[frame]);
  if (!lun_vulkan_ok(result, "submit a frame", error)) return false;
  presenter->is_in_flight[frame] = true;
  presenter->frame = (frame + 1) % LUN_WINDOW_FRAMES;
  return true;
}

// Drawing is recorded first, since an image that has been acquired cannot be given back.
static bool draw_and_submit(lun_presenter *presenter, uint32_t *image, lun_error *error) {
  VkImageView texture;
  if (!lun_vulkan_draw_texture(presenter->renderer, presenter->commands[presenter->frame], &texture, error))
    return false;
  assert(texture && "the display has pixels");
  if (!lun_swapchain_acquire(presenter->swapchain, presenter->frame, image, error)) return false;
  return submit(presenter, *image, error);
}

static bool show_frame(lun_presenter *presenter, lun_error *error) {
  lun_swapchain *swapchain = presenter->swapchain;
  lun_display display = lun_get_display(presenter->ui);
  if (!lun_swapchain_fit(swapchain, (VkExtent2D){(uint32_t)display.width, (uint32_t)display.height}, error))
    return false;
  if (swapchain->is_stale) return true;
  if (!begin_commands(presenter, error)) return false;
  uint32_t image = 0;
  if (!draw_and_submit(presenter, &image, error)) {
    lun_vulkan_abandon_frame(presenter->renderer);
    return false;
  }
  if (swapchain->is_stale) return true;
  return lun_swapchain_present(swapchain, image, error);
}

bool lun_presenter_show_frame(lun_presenter *presenter, lun_error *error) {
  if (show_frame(presenter, error)) return true;
  // It may be left with an image that is held, and a semaphore that nothing waits for.
  presenter->swapchain->is_stale = true;
  return false;
}
