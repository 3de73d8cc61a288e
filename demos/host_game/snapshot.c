#include "snapshot.h"

static const VkExtent2D SIZE = {SNAPSHOT_WIDTH, SNAPSHOT_HEIGHT};
static const VkImageLayout DRAWN = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;

void snapshot_open(snapshot *self, const display *like) {
  const gpu *owner = like->owner;
  VkFormat format = like->format.format;
  VkImageUsageFlags target = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  *self = (snapshot){.owner = owner, .pass = pass_create(owner, format, like->samples, DRAWN)};
  self->color = image_create(owner, SIZE, format, 1, target | VK_IMAGE_USAGE_SAMPLED_BIT);
  self->depth =
      image_create(owner, SIZE, DEPTH_FORMAT, like->samples, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  if (like->samples > 1) self->multisampled = image_create(owner, SIZE, format, like->samples, target);
  self->framebuffer = framebuffer_create(owner, self->pass, SIZE, self->color.view, self->depth.view,
                                         self->multisampled.view);
}

void snapshot_close(const snapshot *self) {
  vkDestroyFramebuffer(self->owner->device, self->framebuffer, NULL);
  image_destroy(self->owner, self->color);
  image_destroy(self->owner, self->depth);
  image_destroy(self->owner, self->multisampled);
  vkDestroyRenderPass(self->owner->device, self->pass, NULL);
}

void snapshot_take(const snapshot *self, VkCommandBuffer commands, const scene *world, const camera *view) {
  // A frame in flight may still sample the last one.
  image_transition(commands, self->color.handle, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED, DRAWN);
  pass_begin(commands, self->pass, self->framebuffer, SIZE, SEA_COLOR);
  scene_draw(world, commands, view, SIZE);
  vkCmdEndRenderPass(commands);
  image_transition(commands, self->color.handle, VK_IMAGE_ASPECT_COLOR_BIT, DRAWN,
                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}
