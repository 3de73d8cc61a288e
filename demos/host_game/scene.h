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
} scene;

// The compiled shader of that name.
const lun_file *shader_file(const char *name);
void scene_open(scene *self, const display *target);
void scene_close(const scene *self);
// Starts the display's pass.
void scene_draw(const scene *self, VkCommandBuffer commands, const camera *view, const battle *fight,
                VkImageView board);
