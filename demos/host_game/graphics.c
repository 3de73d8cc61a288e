#include "graphics.h"

static void bind_clock(void *user, VkCommandBuffer commands, VkPipelineLayout layout) {
  const graphics *self = user;
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, LUN_PIPELINE_SET, 1,
                          &self->clock_sets.sets[self->screen.frame], 0, NULL);
}

static void make_map_and_clocks(graphics *self) {
  uint32_t pixels[MAP_WIDTH * MAP_HEIGHT];
  model_map(pixels);
  self->map =
      image_upload(self->device, (VkExtent2D){MAP_WIDTH, MAP_HEIGHT}, VK_FORMAT_B8G8R8A8_UNORM, pixels);
  self->clock_sets = descriptors_create(self->device, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
  for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
    self->clocks[i] = buffer_create(self->device, 4 * sizeof(float), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    descriptor_write(self->device, self->clock_sets.sets[i], self->clocks[i].handle, VK_NULL_HANDLE,
                     VK_NULL_HANDLE);
  }
}

bool graphics_open(graphics *self, gpu *device, VkSurfaceKHR surface, VkSampleCountFlagBits samples,
                   const game *state, lun_error *error) {
  *self = (graphics){.device = device};
  gpu_open_device(device, surface, NULL);
  display_open(&self->screen, device, surface, samples);
  scene_open(&self->world, &self->screen);
  snapshot_open(&self->paused_world, &self->screen);
  make_map_and_clocks(self);

  lun_vulkan_config for_hud = {.get_instance_proc_addr = vkGetInstanceProcAddr,
                               .instance = device->instance,
                               .physical_device = device->physical,
                               .device = device->device,
                               .frames_in_flight = FRAMES_IN_FLIGHT};
  lun_vulkan_config for_board = for_hud;
  for_hud.color_format = self->screen.format.format;
  for_hud.render_pass = self->screen.pass;
  for_hud.samples = samples;
  for_board.color_format = VK_FORMAT_R8G8B8A8_UNORM;
  for_board.own_texture = true;
  const lun_file *orb = shader_file("orb.frag.spv");
  lun_texture map = {.view = self->map.view,
                     .format = VK_FORMAT_B8G8R8A8_UNORM,
                     .width = MAP_WIDTH,
                     .height = MAP_HEIGHT,
                     .alpha = LUN_ALPHA_OPAQUE};
  lun_pipeline pipeline = {.code = (const void *)orb->data,
                           .size = orb->size,
                           .set_layout = self->clock_sets.layout,
                           .bind = bind_clock,
                           .user = self};
  self->hud = lun_vulkan_create(state->hud, &for_hud, error);
  if (!self->hud) return false;
  self->board = lun_vulkan_create(state->board, &for_board, error);
  if (!self->board) return false;
  lun_frame_source_set_scene_still(lun_vulkan_frame_source(self->hud), true);
  if (!lun_vulkan_set_texture(self->hud, "map", &map, error)) return false;
  return lun_vulkan_add_pipeline(self->hud, "orb", &pipeline, error);
}

// The world stands still while a menu is open, so its picture is taken once, and Lunette blurs it once.
static bool hand_over_world(graphics *self, const game *state, VkCommandBuffer commands, lun_error *error) {
  VkExtent2D size = game_is_paused(state) ? self->screen.size : (VkExtent2D){0};
  if (size.width == self->paused_size.width && size.height == self->paused_size.height) return true;
  self->paused_size = size;
  if (!size.width) return lun_vulkan_set_scene(self->hud, NULL, error);
  snapshot_take(&self->paused_world, commands, &self->world, &state->view);
  lun_texture world = {.view = self->paused_world.color.view,
                       .format = self->screen.format.format,
                       .width = SNAPSHOT_WIDTH,
                       .height = SNAPSHOT_HEIGHT};
  return lun_vulkan_set_scene(self->hud, &world, error);
}

bool graphics_draw(graphics *self, const game *state, VkExtent2D size, lun_error *error) {
  VkCommandBuffer commands = display_begin(&self->screen, size);
  VkImageView board;
  if (!commands) return true;
  *(float *)self->clocks[self->screen.frame].bytes = state->fight.time;
  if (!lun_vulkan_draw_texture(self->board, commands, &board, error)) return false;
  scene_update(&self->world, &state->fight, board);
  if (!hand_over_world(self, state, commands, error)) return false;
  if (!lun_vulkan_prepare(self->hud, commands, error)) return false;
  display_begin_pass(&self->screen, SEA_COLOR);
  scene_draw(&self->world, commands, &state->view, size);
  lun_vulkan_draw(self->hud, commands);
  display_present(&self->screen);
  return true;
}

void graphics_close(graphics *self) {
  vkDeviceWaitIdle(self->device->device);
  lun_vulkan_destroy(self->hud);
  lun_vulkan_destroy(self->board);
  for (int i = 0; i < FRAMES_IN_FLIGHT; i++) buffer_destroy(self->device, self->clocks[i]);
  descriptors_destroy(self->device, self->clock_sets);
  image_destroy(self->device, self->map);
  snapshot_close(&self->paused_world);
  scene_close(&self->world);
  display_close(&self->screen);
  gpu_close_device(self->device);
}
