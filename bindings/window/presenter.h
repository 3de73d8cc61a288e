// Shows an instance in a swapchain. The renderer redraws what changed in its own texture, and each frame
// copies that texture to the window.
#pragma once

#include "swapchain.h"

typedef struct lun_presenter {
  lun_ui *ui;
  lun_swapchain *swapchain;
  lun_vulkan *renderer;
  VkCommandPool pool;
  VkCommandBuffer commands[LUN_WINDOW_FRAMES];
  VkFence fences[LUN_WINDOW_FRAMES];
  bool is_in_flight[LUN_WINDOW_FRAMES];
  uint32_t frame; // which of those the next frame takes
} lun_presenter;

// On failure it must still be destroyed.
bool lun_presenter_init(lun_presenter *presenter, lun_ui *ui, lun_swapchain *swapchain, lun_error *error);
void lun_presenter_destroy(lun_presenter *presenter);
// Whether the window lacks something that the instance shows.
bool lun_presenter_needs_frame(const lun_presenter *presenter);
// The display must have pixels. If the window has just changed, this may leave the swapchain stale instead of
// presenting. After a failure it can be tried again.
bool lun_presenter_show_frame(lun_presenter *presenter, lun_error *error);
