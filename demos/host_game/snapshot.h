// A picture of the world for the glass of the pause screen. The UI cannot read the screen that it is drawn
// on, so the game draws the world once more, into this. Glass blurs it, so it can be small and need not
// follow the window's size.
#pragma once

#include "scene.h"

enum { SNAPSHOT_WIDTH = 640, SNAPSHOT_HEIGHT = 360 };

typedef struct snapshot {
  const gpu *owner;
  VkRenderPass pass; // compatible with the display's, so the world's pipelines draw in both
  image color, depth, multisampled;
  VkFramebuffer framebuffer;
} snapshot;

void snapshot_open(snapshot *self, const display *like);
void snapshot_close(const snapshot *self);
// Outside any pass, after scene_update. It leaves `color` ready to be sampled.
void snapshot_take(const snapshot *self, VkCommandBuffer commands, const scene *world, const camera *view);
