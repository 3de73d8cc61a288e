// All that lives on the device. A lost device takes only this with it.
#pragma once

#include "game.h"
#include "snapshot.h"

#include <lunette/vulkan.h>

typedef struct graphics {
  gpu *device;
  display screen;
  scene world;
  snapshot paused_world;
  VkExtent2D paused_size; // of the window that it was taken for; 0 while the game runs
  lun_vulkan *hud, *board;
  image map;
  descriptors clock_sets; // for the shader of the mana orb
  buffer clocks[FRAMES_IN_FLIGHT];
} graphics;

// It must be closed even if this fails.
bool graphics_open(graphics *self, gpu *device, VkSurfaceKHR surface, VkSampleCountFlagBits samples,
                   const game *state, lun_error *error);
bool graphics_draw(graphics *self, const game *state, VkExtent2D size, lun_error *error);
void graphics_close(graphics *self);
