#include "art.h"

#include "night.h"

extern const lun_file lantern_shader[];

static bool upload_night(SDL_GPUDevice *device, SDL_GPUTransferBuffer *staging, SDL_GPUTexture *texture) {
  uint8_t *pixels = SDL_MapGPUTransferBuffer(device, staging, false);
  if (!pixels) return false;
  night_paint(pixels);
  SDL_UnmapGPUTransferBuffer(device, staging);
  SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device);
  if (!commands) return false;
  SDL_GPUTextureTransferInfo from = {.transfer_buffer = staging};
  SDL_GPUTextureRegion to = {.texture = texture, .w = NIGHT_WIDTH, .h = NIGHT_HEIGHT, .d = 1};
  SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
  SDL_UploadToGPUTexture(pass, &from, &to, false);
  SDL_EndGPUCopyPass(pass);
  return SDL_SubmitGPUCommandBuffer(commands);
}

SDL_GPUTexture *art_load(SDL_GPUDevice *device, ui_renderer *renderer) {
  if (!ui_renderer_add_pipeline(renderer, "lantern", lantern_shader->data, lantern_shader->size, 0))
    return NULL;
  SDL_GPUTextureCreateInfo shape = {.format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                    .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER,
                                    .width = NIGHT_WIDTH,
                                    .height = NIGHT_HEIGHT,
                                    .layer_count_or_depth = 1,
                                    .num_levels = 1};
  SDL_GPUTransferBufferCreateInfo room = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                          .size = 4 * NIGHT_WIDTH * NIGHT_HEIGHT};
  SDL_GPUTexture *texture = SDL_CreateGPUTexture(device, &shape);
  SDL_GPUTransferBuffer *staging = SDL_CreateGPUTransferBuffer(device, &room);
  bool is_uploaded = texture && staging && upload_night(device, staging, texture);
  SDL_ReleaseGPUTransferBuffer(device, staging);
  lun_frame_texture description = {.width = NIGHT_WIDTH, .height = NIGHT_HEIGHT};
  if (is_uploaded && ui_renderer_set_texture(renderer, "night", texture, description)) return texture;
  SDL_ReleaseGPUTexture(device, texture);
  return NULL;
}
