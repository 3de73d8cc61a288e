// Draws the world: its boxes, and the war board.
#pragma once

#include "display.h"
#include "models.h"

#include <lunette/types.h>

typedef struct scene {
  const display *target;
  descriptors faces;
  VkSampler sampler;
  VkPipelineLayout layout;
  VkPipeline box_pipeline, board_pipeline;
  buffer boxes[FRAMES_IN_FLIGHT];
  uint32_t box_count;
} scene;

extern const VkClearColorValue SEA_COLOR;

// The compiled shader of that name.
const lun_file *shader_file(const char *name);
void scene_open(scene *self, const display *target);
void scene_close(const scene *self);
// Once in each frame, before it is drawn.
void scene_update(scene *self, const battle *fight, VkImageView board);
// In a pass that is compatible with the display's, and was cleared to SEA_COLOR.
void scene_draw(const scene *self, VkCommandBuffer commands, const camera *view, VkExtent2D size);
