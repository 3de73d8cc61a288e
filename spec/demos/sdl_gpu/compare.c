// compare_sdl_gpu MOD [STEP...] plays a mod in two instances, one drawn by the demo's SDL_GPU renderer and
// one by Lunette's Vulkan renderer. A step is X,Y for a click, or the seconds of a frame. For each frame it
// prints the greatest difference in a channel, the layers that were drawn, and a hash of SDL_GPU's picture.
// Both hand over the demo's night as the game's scene.
// If SHADER_FOLDER is set, SDL_GPU draws everything with the SPIR-V in its vert.spv and frag.spv.
#include "art.h"
#include "gpu.h"
#include "host.h"
#include "night.h"

#include <lunette/vulkan.h>

enum { WIDTH = 640, HEIGHT = 360, BYTES = 4 * WIDTH * HEIGHT };

extern const lun_file vulkan_lantern_shader[];

typedef struct sdl_side {
  test_host host;
  SDL_GPUDevice *device;
  ui_renderer *renderer;
  SDL_GPUTexture *night, *target;
  SDL_GPUTransferBuffer *readback;
} sdl_side;

typedef struct vulkan_side {
  test_host host;
  gpu device;
  lun_vulkan *renderer;
  image night, target;
  buffer readback;
  VkCommandBuffer commands;
} vulkan_side;

// The linker sends the renderer's calls of lun_get_shader here.
// NOLINTNEXTLINE
size_t __real_lun_get_shader(lun_shader_language language, lun_shader_stage stage, uint32_t program,
                             void *code, size_t capacity);
// NOLINTNEXTLINE
size_t __wrap_lun_get_shader(lun_shader_language language, lun_shader_stage stage, uint32_t program,
                             void *code, size_t capacity) {
  const char *folder = SDL_getenv("SHADER_FOLDER");
  if (!folder) return __real_lun_get_shader(language, stage, program, code, capacity);
  char path[1024];
  snprintf(path, sizeof path, "%s/%s.spv", folder, stage == LUN_STAGE_VERTEX ? "vert" : "frag");
  size_t size;
  void *loaded = SDL_LoadFile(path, &size);
  CHECK(loaded);
  if (capacity >= size) memcpy(code, loaded, size);
  SDL_free(loaded);
  return size;
}

static void open_host(test_host *host) {
  host_open(host, WIDTH, HEIGHT);
  lun_set_display(host->ui, (lun_display){.width = WIDTH, .height = HEIGHT, .density = 0.5F});
}

static void open_sdl(sdl_side *self) {
  open_host(&self->host);
  CHECK(SDL_Init(SDL_INIT_VIDEO));
  self->device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, true, NULL);
  CHECK(self->device);
  SDL_GPUTextureCreateInfo shape = {.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                    .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                    .width = WIDTH,
                                    .height = HEIGHT,
                                    .layer_count_or_depth = 1,
                                    .num_levels = 1};
  SDL_GPUTransferBufferCreateInfo room = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, .size = BYTES};
  self->target = SDL_CreateGPUTexture(self->device, &shape);
  self->readback = SDL_CreateGPUTransferBuffer(self->device, &room);
  self->renderer = ui_renderer_create(self->host.ui, self->device, shape.format, LUN_COLOR_SRGB);
  CHECK(self->target && self->readback && self->renderer);
  self->night = art_load(self->device, self->renderer);
  CHECK(self->night);
  lun_frame_texture scene = {.width = NIGHT_WIDTH, .height = NIGHT_HEIGHT};
  CHECK(ui_renderer_set_scene(self->renderer, self->night, scene));
}

static void close_sdl(sdl_side *self) {
  ui_renderer_destroy(self->renderer);
  SDL_ReleaseGPUTexture(self->device, self->night);
  SDL_ReleaseGPUTexture(self->device, self->target);
  SDL_ReleaseGPUTransferBuffer(self->device, self->readback);
  SDL_DestroyGPUDevice(self->device);
  SDL_Quit();
  host_close(&self->host);
}

// Returns how many layers it drew.
static uint32_t draw_with_sdl(const sdl_side *self, uint8_t *pixels) {
  const lun_frame *frame = lun_frame_source_next(ui_renderer_source(self->renderer), NULL);
  SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(self->device);
  CHECK(frame && commands && ui_renderer_prepare(self->renderer, frame, commands));
  SDL_GPUColorTargetInfo target = {
      .texture = self->target, .clear_color.a = 1, .load_op = SDL_GPU_LOADOP_CLEAR};
  SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &target, 1, NULL);
  ui_renderer_draw(self->renderer, commands, pass);
  SDL_EndGPURenderPass(pass);
  uint32_t layers = frame->texture_pass_count;
  lun_frame_release(frame);

  SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
  SDL_GPUTextureRegion whole = {.texture = self->target, .w = WIDTH, .h = HEIGHT, .d = 1};
  SDL_DownloadFromGPUTexture(copy, &whole, &(SDL_GPUTextureTransferInfo){.transfer_buffer = self->readback});
  SDL_EndGPUCopyPass(copy);
  CHECK(SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(self->device));
  memcpy(pixels, SDL_MapGPUTransferBuffer(self->device, self->readback, false), BYTES);
  SDL_UnmapGPUTransferBuffer(self->device, self->readback);
  return layers;
}

static void open_vulkan(vulkan_side *self) {
  static uint8_t night[4 * NIGHT_WIDTH * NIGHT_HEIGHT];
  const VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  gpu *device = &self->device;
  open_host(&self->host);
  gpu_open_instance(device, VK_API_VERSION_1_0, NULL, 0);
  gpu_open_device(device, VK_NULL_HANDLE, NULL);
  night_paint(night);
  self->night = image_upload(device, (VkExtent2D){NIGHT_WIDTH, NIGHT_HEIGHT}, format, night);
  self->target = image_create(device, (VkExtent2D){WIDTH, HEIGHT}, format, 1,
                              VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                  VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  self->readback = buffer_create(device, BYTES, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  self->commands = commands_create(device);
  lun_vulkan_config config = {.get_instance_proc_addr = vkGetInstanceProcAddr,
                              .instance = device->instance,
                              .physical_device = device->physical,
                              .device = device->device,
                              .color_format = format,
                              .own_texture = true,
                              .opaque = true,
                              .defer_pipelines = true};
  self->renderer = lun_vulkan_create(self->host.ui, &config, NULL);
  lun_texture texture = {
      .view = self->night.view, .format = format, .width = NIGHT_WIDTH, .height = NIGHT_HEIGHT};
  lun_pipeline lantern = {.code = (const void *)vulkan_lantern_shader->data,
                          .size = vulkan_lantern_shader->size};
  CHECK(lun_vulkan_set_texture(self->renderer, "night", &texture, NULL));
  CHECK(lun_vulkan_set_scene(self->renderer, &texture, NULL));
  CHECK(lun_vulkan_add_pipeline(self->renderer, "lantern", &lantern, NULL));
}

static void close_vulkan(vulkan_side *self) {
  lun_vulkan_destroy(self->renderer);
  image_destroy(&self->device, self->night);
  image_destroy(&self->device, self->target);
  buffer_destroy(&self->device, self->readback);
  gpu_close_device(&self->device);
  gpu_close_instance(&self->device);
  host_close(&self->host);
}

static const uint8_t *draw_with_vulkan(const vulkan_side *self) {
  const VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
  const VkImageLayout read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
  VkCommandBuffer commands = self->commands;
  VkImageView view;
  commands_begin(commands);
  CHECK(lun_vulkan_draw_texture(self->renderer, commands, &view, NULL));
  image_transition(commands, self->target.handle, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED,
                   written);
  lun_vulkan_copy_texture(self->renderer, commands, self->target.handle);
  image_transition(commands, self->target.handle, VK_IMAGE_ASPECT_COLOR_BIT, written, read);
  VkBufferImageCopy copy = {.imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
                            .imageExtent = {WIDTH, HEIGHT, 1}};
  vkCmdCopyImageToBuffer(commands, self->target.handle, read, self->readback.handle, 1, &copy);
  GPU_CHECK(vkEndCommandBuffer(commands));
  VkSubmitInfo submit = {
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  GPU_CHECK(vkQueueSubmit(self->device.queue, 1, &submit, VK_NULL_HANDLE));
  GPU_CHECK(vkQueueWaitIdle(self->device.queue));
  return self->readback.bytes;
}

static void take_step(test_host *host, const char *step) {
  char *rest;
  float first = strtof(step, &rest);
  if (*rest == ',') {
    float y = strtof(rest + 1, NULL);
    host_point(host, LUN_POINTER_DOWN, first, y);
    host_point(host, LUN_POINTER_UP, first, y);
  } else {
    lun_update(host->ui, first);
  }
  lun_finish_loading(host->ui);
}

static void compare_frame(const sdl_side *sdl, const vulkan_side *vulkan) {
  static uint8_t pixels[BYTES];
  uint32_t layers = draw_with_sdl(sdl, pixels);
  const uint8_t *expected = draw_with_vulkan(vulkan);
  int greatest = 0;
  for (size_t i = 0; i < BYTES; i++) greatest = SDL_max(greatest, abs(pixels[i] - expected[i]));
  printf("%d %u %08x\n", greatest, layers, SDL_murmur3_32(pixels, BYTES, 0));
}

int main(int count, char **arguments) {
  CHECK(count >= 2);
  static sdl_side sdl;
  static vulkan_side vulkan;
  open_sdl(&sdl);
  open_vulkan(&vulkan);
  lun_mod_options options = {.time_limit = 60};
  CHECK(lun_load_mod(sdl.host.ui, arguments[1], &options, NULL));
  CHECK(lun_load_mod(vulkan.host.ui, arguments[1], &options, NULL));
  for (int i = 2; i < count; i++) {
    take_step(&sdl.host, arguments[i]);
    take_step(&vulkan.host, arguments[i]);
    compare_frame(&sdl, &vulkan);
  }
  fputs(sdl.host.printed, stdout);
  close_sdl(&sdl);
  close_vulkan(&vulkan);
  return vulkan.device.messages ? EXIT_FAILURE : EXIT_SUCCESS;
}
