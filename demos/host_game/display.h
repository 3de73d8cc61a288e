// The game's swapchain, its render pass, and its frames in flight.
#pragma once

#include "gpu.h"

enum { FRAMES_IN_FLIGHT = 2, MOST_IMAGES = 8 };

typedef struct display {
  const gpu *owner;
  VkSurfaceKHR surface;
  VkSurfaceFormatKHR format;
  VkSampleCountFlagBits samples;
  VkRenderPass pass;
  VkSwapchainKHR swapchain;
  VkExtent2D size;
  image depth, multisampled;
  VkImageView views[MOST_IMAGES];
  VkFramebuffer framebuffers[MOST_IMAGES];
  VkSemaphore drawn[MOST_IMAGES], acquired[FRAMES_IN_FLIGHT];
  VkFence finished[FRAMES_IN_FLIGHT];
  VkCommandBuffer commands[FRAMES_IN_FLIGHT];
  uint32_t image_count, index, frame;
  bool is_stale, is_lost; // the swapchain; the device
} display;

void display_open(display *self, const gpu *owner, VkSurfaceKHR surface, VkSampleCountFlagBits samples);
// The device must be idle, or lost.
void display_close(display *self);
// Gives the frame's commands, outside the pass; or null if there is nothing to draw into this time.
VkCommandBuffer display_begin(display *self, VkExtent2D window);
void display_begin_pass(const display *self, VkClearColorValue color);
void display_present(display *self);
