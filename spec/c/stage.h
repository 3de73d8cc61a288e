// A game's frames in flight, with no window. Each is submitted only when its slot is needed again, so
// whatever the renderer frees or overwrites too soon is gone by the time that the device reads it.
#pragma once

#include "gpu.h"

#include <lunette/vulkan.h>

enum { STAGE_SIDE = 128, MOST_FRAMES = 8 };

typedef struct stage_options {
  uint32_t frames;
  VkFormat format;
  VkSampleCountFlagBits samples;
  bool is_dynamic;
} stage_options;

typedef struct stage {
  gpu *device;
  stage_options options;
  VkRenderPass pass;
  VkFramebuffer framebuffer;
  image color, depth, multisampled;
  VkCommandBuffer commands[MOST_FRAMES];
  buffer pixels[MOST_FRAMES];
  int recorded, finished;
} stage;

// What renderers have asked of the device, through the loader of stage_config.
typedef struct stage_counts {
  int pipelines;
  int waiting_uploads; // barriers that keep a copy waiting for earlier commands
} stage_counts;

extern stage_counts stage_counted;

// Opens the device too.
void stage_open(stage *self, gpu *device, stage_options options);
void stage_close(const stage *self);
// Through a loader that fails the test if the renderer submits or waits.
lun_vulkan_config stage_config(const stage *self);
VkCommandBuffer stage_begin(const stage *self);
// Records the pass with the UI in it, and the copy of its pixels.
void stage_draw(stage *self, lun_vulkan *renderer);
// The same, where `draw` records the UI.
void stage_draw_with(stage *self, void (*draw)(void *user, VkCommandBuffer commands), void *user);
// Runs the oldest frame that is in flight, and gives its pixels.
const uint8_t *stage_finish(stage *self);
