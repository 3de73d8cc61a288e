// Follows the steps of docs/renderers.md. SDL keeps what is released until the frames that use it have
// finished, and orders uploads and draws by itself.
#include "renderer.h"

enum { FRAMES_IN_FLIGHT = 3, MOST_HOST_PIPELINES = 64 };
// Every device of SDL's can make a texture this large.
enum { LARGEST_TEXTURE = 4096 };
// Direct3D 12 copies to a texture fastest from an offset that is a multiple of this.
enum { STAGING_ALIGNMENT = 512 };
// The vertex stage reads the buffers that come before the indices, and the fragment stage only the first.
enum { VERTEX_BUFFERS = LUN_BUFFER_INDICES, FRAGMENT_BUFFERS = 1 };

#define TEXTURE_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM

typedef struct host_pipeline {
  SDL_GPUGraphicsPipeline *for_screen, *for_textures;
} host_pipeline;

struct ui_renderer {
  SDL_GPUDevice *device;
  SDL_GPUTextureFormat format;
  lun_color_space color_space;
  lun_frame_source *source;
  SDL_GPUSampler *sampler;
  SDL_GPUGraphicsPipeline *pipelines[LUN_MAX_PROGRAMS];
  host_pipeline host_pipelines[MOST_HOST_PIPELINES]; // a draw's handle counts from 1
  Uint32 host_pipeline_count;

  SDL_GPUBuffer *buffers[FRAMES_IN_FLIGHT][LUN_BUFFER_COUNT];
  SDL_GPUTexture *textures[LUN_MAX_FRAME_TEXTURES];
  SDL_GPUTransferBuffer *staging;
  Uint32 staging_size;

  uint64_t next_number;      // of the frame that builds on what the device has; 0 if none does
  const lun_frame *prepared; // NULL if the last frame has nothing to draw
};

static bool pass_on(const lun_error *error) { return SDL_SetError("%s", error->message); }

// Pipelines

static SDL_GPUShader *create_shader(const ui_renderer *self, lun_shader_stage stage, const void *code,
                                    size_t size, Uint32 own_uniform_buffers) {
  bool is_vertex = stage == LUN_STAGE_VERTEX;
  SDL_GPUShaderCreateInfo info = {.code = code,
                                  .code_size = size,
                                  .entrypoint = "main",
                                  .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                  .stage =
                                      is_vertex ? SDL_GPU_SHADERSTAGE_VERTEX : SDL_GPU_SHADERSTAGE_FRAGMENT,
                                  .num_samplers = is_vertex ? 0 : LUN_DRAW_TEXTURES,
                                  .num_storage_buffers = is_vertex ? VERTEX_BUFFERS : FRAGMENT_BUFFERS,
                                  .num_uniform_buffers = 1 + own_uniform_buffers};
  return SDL_CreateGPUShader(self->device, &info);
}

static SDL_GPUShader *load_shader(const ui_renderer *self, lun_shader_stage stage, uint32_t program) {
  size_t size = lun_get_shader(LUN_SHADER_SPIRV, stage, program, NULL, 0);
  void *code = SDL_malloc(size);
  if (!code) return NULL;
  lun_get_shader(LUN_SHADER_SPIRV, stage, program, code, size);
  SDL_GPUShader *shader = create_shader(self, stage, code, size, 0);
  SDL_free(code);
  return shader;
}

static SDL_GPUGraphicsPipeline *create_pipeline(const ui_renderer *self, bool for_textures, uint32_t program,
                                                SDL_GPUShader *fragment) {
  static const SDL_GPUBlendFactor FACTORS[] = {
      [LUN_FACTOR_ZERO] = SDL_GPU_BLENDFACTOR_ZERO,
      [LUN_FACTOR_ONE] = SDL_GPU_BLENDFACTOR_ONE,
      [LUN_FACTOR_ONE_MINUS_SOURCE_ALPHA] = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
      [LUN_FACTOR_ONE_MINUS_SOURCE_COLOR] = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
      [LUN_FACTOR_TARGET_COLOR] = SDL_GPU_BLENDFACTOR_DST_COLOR,
      [LUN_FACTOR_ONE_MINUS_TARGET_ALPHA] = SDL_GPU_BLENDFACTOR_ONE_MINUS_DST_ALPHA};
  lun_blend_state blend = lun_get_blend_state(program);
  SDL_GPUShader *vertex = load_shader(self, LUN_STAGE_VERTEX, program);
  if (!vertex) return NULL;
  SDL_GPUColorTargetDescription target = {
      .format = for_textures ? TEXTURE_FORMAT : self->format,
      .blend_state = {.enable_blend = true,
                      .src_color_blendfactor = FACTORS[blend.source_color],
                      .dst_color_blendfactor = FACTORS[blend.target_color],
                      .color_blend_op = SDL_GPU_BLENDOP_ADD,
                      .src_alpha_blendfactor = FACTORS[blend.source_alpha],
                      .dst_alpha_blendfactor = FACTORS[blend.target_alpha],
                      .alpha_blend_op = SDL_GPU_BLENDOP_ADD}};
  SDL_GPUGraphicsPipelineCreateInfo info = {
      .vertex_shader = vertex,
      .fragment_shader = fragment,
      .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
      .rasterizer_state.enable_depth_clip = true,
      .target_info = {.color_target_descriptions = &target, .num_color_targets = 1}};
  SDL_GPUGraphicsPipeline *pipeline = SDL_CreateGPUGraphicsPipeline(self->device, &info);
  SDL_ReleaseGPUShader(self->device, vertex);
  return pipeline;
}

static bool create_own_pipelines(ui_renderer *self, bool for_textures) {
  uint32_t programs[LUN_MAX_PROGRAMS];
  uint32_t count = lun_frame_source_list_programs(self->source, for_textures, programs);
  for (uint32_t i = 0; i < count; i++) {
    SDL_GPUShader *fragment = load_shader(self, LUN_STAGE_FRAGMENT, programs[i]);
    if (!fragment) return false;
    self->pipelines[programs[i]] = create_pipeline(self, for_textures, programs[i], fragment);
    SDL_ReleaseGPUShader(self->device, fragment);
    if (!self->pipelines[programs[i]]) return false;
  }
  return true;
}

static SDL_GPUGraphicsPipeline *create_host_pipeline(const ui_renderer *self, bool for_textures,
                                                     SDL_GPUShader *fragment) {
  uint32_t programs[LUN_MAX_PROGRAMS];
  lun_frame_source_list_programs(self->source, for_textures, programs);
  return create_pipeline(self, for_textures, programs[0], fragment);
}

bool ui_renderer_add_pipeline(ui_renderer *self, const char *name, const void *code, size_t size,
                              Uint32 own_uniform_buffers) {
  if (self->color_space != LUN_COLOR_SRGB) return SDL_SetError("the game's pipelines need LUN_COLOR_SRGB");
  if (self->host_pipeline_count == MOST_HOST_PIPELINES)
    return SDL_SetError("the game may add at most %d pipelines", MOST_HOST_PIPELINES);
  SDL_GPUShader *fragment = create_shader(self, LUN_STAGE_FRAGMENT, code, size, own_uniform_buffers);
  if (!fragment) return false;
  host_pipeline *added = &self->host_pipelines[self->host_pipeline_count++];
  added->for_screen = create_host_pipeline(self, false, fragment);
  added->for_textures = create_host_pipeline(self, true, fragment);
  SDL_ReleaseGPUShader(self->device, fragment);
  if (!added->for_screen || !added->for_textures) return false;
  lun_error error;
  return lun_frame_source_set_pipeline(self->source, name, self->host_pipeline_count, &error) ||
         pass_on(&error);
}

// Buffers and textures

bool ui_renderer_set_texture(ui_renderer *self, const char *name, SDL_GPUTexture *texture,
                             lun_frame_texture description) {
  lun_error error;
  description.handle = (uintptr_t)texture;
  return lun_frame_source_set_texture(self->source, name, texture ? &description : NULL, &error) ||
         pass_on(&error);
}

bool ui_renderer_set_scene(ui_renderer *self, SDL_GPUTexture *texture, lun_frame_texture description) {
  lun_error error;
  description.handle = (uintptr_t)texture;
  return lun_frame_source_set_scene(self->source, texture ? &description : NULL, &error) || pass_on(&error);
}

static void drop_resources(ui_renderer *self) {
  for (int set = 0; set < FRAMES_IN_FLIGHT; set++)
    for (int i = 0; i < LUN_BUFFER_COUNT; i++) SDL_ReleaseGPUBuffer(self->device, self->buffers[set][i]);
  for (int i = 0; i < LUN_MAX_FRAME_TEXTURES; i++) SDL_ReleaseGPUTexture(self->device, self->textures[i]);
  SDL_zeroa(self->buffers);
  SDL_zeroa(self->textures);
}

static bool replace_buffers(ui_renderer *self, const lun_frame *frame) {
  SDL_GPUBuffer **buffers = self->buffers[frame->buffer_set];
  for (int i = 0; i < LUN_BUFFER_COUNT; i++) {
    if (!frame->buffers[i]->new_size) continue;
    SDL_GPUBufferCreateInfo info = {.usage = i == LUN_BUFFER_INDICES
                                                 ? SDL_GPU_BUFFERUSAGE_INDEX
                                                 : SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ,
                                    .size = frame->buffers[i]->new_size};
    SDL_ReleaseGPUBuffer(self->device, buffers[i]);
    buffers[i] = SDL_CreateGPUBuffer(self->device, &info);
    if (!buffers[i]) return false;
  }
  return true;
}

static bool change_texture(ui_renderer *self, const lun_texture_change *change) {
  SDL_GPUTexture **texture = &self->textures[change->texture];
  SDL_ReleaseGPUTexture(self->device, *texture);
  *texture = NULL;
  if (!change->width) return true;
  SDL_GPUTextureCreateInfo info = {
      .type = change->pages ? SDL_GPU_TEXTURETYPE_2D_ARRAY : SDL_GPU_TEXTURETYPE_2D,
      .format = TEXTURE_FORMAT,
      .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | (change->is_target ? SDL_GPU_TEXTUREUSAGE_COLOR_TARGET : 0),
      .width = change->width,
      .height = change->height,
      .layer_count_or_depth = change->pages ? change->pages : 1,
      .num_levels = 1};
  *texture = SDL_CreateGPUTexture(self->device, &info);
  return *texture != NULL;
}

// Uploads. The staging buffer has each texture's pixels, and then each range of each buffer.

static Uint32 staged_size(const lun_texture_upload *upload) {
  Uint32 size = upload->area.width * upload->area.height * (Uint32)sizeof *upload->pixels;
  return (size + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
}

static Uint32 count_staged_bytes(const lun_frame *frame) {
  Uint32 size = 0;
  for (uint32_t i = 0; i < frame->texture_upload_count; i++) size += staged_size(frame->texture_uploads[i]);
  for (int buffer = 0; buffer < LUN_BUFFER_COUNT; buffer++)
    for (uint32_t i = 0; i < frame->buffers[buffer]->range_count; i++)
      size += frame->buffers[buffer]->ranges[i].size;
  return size;
}

// One that was made for a large image is not kept.
static bool fit_staging(ui_renderer *self, Uint32 size) {
  enum { SPARE = 256 << 10, MOST_UNUSED = 8 << 20 };
  if (self->staging && size <= self->staging_size && self->staging_size - size <= MOST_UNUSED) return true;
  SDL_ReleaseGPUTransferBuffer(self->device, self->staging);
  self->staging_size = size + SPARE;
  SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                          .size = self->staging_size};
  self->staging = SDL_CreateGPUTransferBuffer(self->device, &info);
  return self->staging != NULL;
}

static bool fill_staging(const ui_renderer *self, const lun_frame *frame) {
  // Cycling gives fresh memory while earlier frames still read theirs.
  Uint8 *bytes = SDL_MapGPUTransferBuffer(self->device, self->staging, true);
  if (!bytes) return false;
  for (uint32_t i = 0; i < frame->texture_upload_count; i++) {
    const lun_texture_upload *upload = frame->texture_uploads[i];
    size_t row_size = upload->area.width * sizeof *upload->pixels;
    for (size_t row = 0; row < upload->area.height; row++)
      SDL_memcpy(bytes + row * row_size, upload->pixels + row * upload->row_length, row_size);
    bytes += staged_size(upload);
  }
  for (int buffer = 0; buffer < LUN_BUFFER_COUNT; buffer++) {
    for (uint32_t i = 0; i < frame->buffers[buffer]->range_count; i++) {
      lun_buffer_range range = frame->buffers[buffer]->ranges[i];
      SDL_memcpy(bytes, range.bytes, range.size);
      bytes += range.size;
    }
  }
  SDL_UnmapGPUTransferBuffer(self->device, self->staging);
  return true;
}

// The destinations are not cycled, since an upload changes only a part of each.
static void record_copies(const ui_renderer *self, const lun_frame *frame, SDL_GPUCopyPass *pass) {
  Uint32 offset = 0;
  for (uint32_t i = 0; i < frame->texture_upload_count; i++) {
    const lun_texture_upload *upload = frame->texture_uploads[i];
    SDL_GPUTextureTransferInfo from = {.transfer_buffer = self->staging, .offset = offset};
    SDL_GPUTextureRegion to = {.texture = self->textures[upload->texture],
                               .layer = upload->page,
                               .x = upload->area.x,
                               .y = upload->area.y,
                               .w = upload->area.width,
                               .h = upload->area.height,
                               .d = 1};
    SDL_UploadToGPUTexture(pass, &from, &to, false);
    offset += staged_size(upload);
  }
  for (int buffer = 0; buffer < LUN_BUFFER_COUNT; buffer++) {
    for (uint32_t i = 0; i < frame->buffers[buffer]->range_count; i++) {
      lun_buffer_range range = frame->buffers[buffer]->ranges[i];
      SDL_GPUTransferBufferLocation from = {.transfer_buffer = self->staging, .offset = offset};
      SDL_GPUBufferRegion to = {
          .buffer = self->buffers[frame->buffer_set][buffer], .offset = range.offset, .size = range.size};
      SDL_UploadToGPUBuffer(pass, &from, &to, false);
      offset += range.size;
    }
  }
}

static bool upload(ui_renderer *self, const lun_frame *frame, SDL_GPUCommandBuffer *commands) {
  Uint32 size = count_staged_bytes(frame);
  if (!size) return true;
  if (!fit_staging(self, size) || !fill_staging(self, frame)) return false;
  SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
  record_copies(self, frame, pass);
  SDL_EndGPUCopyPass(pass);
  return true;
}

// Passes

static SDL_GPUGraphicsPipeline *pipeline_of(const ui_renderer *self, const lun_frame_pass *pass,
                                            const lun_frame_draw *draw) {
  if (!draw->host_pipeline) return self->pipelines[draw->program];
  const host_pipeline *host = &self->host_pipelines[draw->host_pipeline - 1];
  return pass->target ? host->for_textures : host->for_screen;
}

static void bind_textures(const ui_renderer *self, const lun_frame_draw *draw, SDL_GPURenderPass *recorded) {
  SDL_GPUTextureSamplerBinding bindings[LUN_DRAW_TEXTURES];
  for (int i = 0; i < LUN_DRAW_TEXTURES; i++) {
    lun_draw_texture wanted = draw->textures[i];
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ui_renderer_set_texture made the handle from a pointer
    SDL_GPUTexture *games = (SDL_GPUTexture *)(uintptr_t)wanted.host_handle;
    bindings[i].texture = wanted.texture ? self->textures[wanted.texture] : games;
    bindings[i].sampler = self->sampler;
  }
  SDL_BindGPUFragmentSamplers(recorded, 0, bindings, LUN_DRAW_TEXTURES);
}

static void record_draws(const ui_renderer *self, const lun_frame *frame, const lun_frame_pass *pass,
                         SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *recorded) {
  SDL_GPUBuffer *const *buffers = self->buffers[frame->buffer_set];
  SDL_GPUViewport viewport = {.x = (float)pass->viewport.x,
                              .y = (float)pass->viewport.y,
                              .w = (float)pass->viewport.width,
                              .h = (float)pass->viewport.height,
                              .max_depth = 1};
  SDL_Rect scissor = {.x = (int)pass->scissor.x,
                      .y = (int)pass->scissor.y,
                      .w = (int)pass->scissor.width,
                      .h = (int)pass->scissor.height};
  SDL_GPUBufferBinding indices = {.buffer = buffers[LUN_BUFFER_INDICES]};
  SDL_SetGPUViewport(recorded, &viewport);
  SDL_SetGPUScissor(recorded, &scissor);
  for (uint32_t i = 0; i < pass->draw_count; i++) {
    const lun_frame_draw *draw = pass->draws[i];
    SDL_BindGPUGraphicsPipeline(recorded, pipeline_of(self, pass, draw));
    SDL_BindGPUIndexBuffer(recorded, &indices, SDL_GPU_INDEXELEMENTSIZE_32BIT);
    SDL_BindGPUVertexStorageBuffers(recorded, 0, buffers, VERTEX_BUFFERS);
    SDL_BindGPUFragmentStorageBuffers(recorded, 0, buffers, FRAGMENT_BUFFERS);
    bind_textures(self, draw, recorded);
    SDL_PushGPUVertexUniformData(commands, 0, draw->uniforms, draw->uniform_size);
    SDL_PushGPUFragmentUniformData(commands, 0, draw->uniforms, draw->uniform_size);
    SDL_DrawGPUIndexedPrimitives(recorded, draw->index_count, 1, draw->first_index, 0, 0);
  }
}

static bool carry_out(ui_renderer *self, const lun_frame *frame, SDL_GPUCommandBuffer *commands) {
  if (frame->starts_over) drop_resources(self);
  if (!replace_buffers(self, frame)) return false;
  for (uint32_t i = 0; i < frame->texture_change_count; i++)
    if (!change_texture(self, frame->texture_changes[i])) return false;
  if (!upload(self, frame, commands)) return false;
  for (uint32_t i = 0; i < frame->texture_pass_count; i++) {
    const lun_frame_pass *pass = frame->texture_passes[i];
    SDL_GPUColorTargetInfo target = {.texture = self->textures[pass->target],
                                     .load_op = SDL_GPU_LOADOP_CLEAR,
                                     .store_op = SDL_GPU_STOREOP_STORE};
    SDL_GPURenderPass *recorded = SDL_BeginGPURenderPass(commands, &target, 1, NULL);
    record_draws(self, frame, pass, commands, recorded);
    SDL_EndGPURenderPass(recorded);
  }
  return true;
}

bool ui_renderer_prepare(ui_renderer *self, const lun_frame *frame, SDL_GPUCommandBuffer *commands) {
  self->prepared = NULL;
  if (!frame->width) return true;
  bool follows = frame->starts_over || frame->number == self->next_number;
  if (follows && carry_out(self, frame, commands)) {
    self->next_number = frame->number + 1;
    self->prepared = frame;
    return true;
  }
  self->next_number = 0;
  lun_frame_source_restart(self->source);
  // It is no failure to skip a frame that builds on a lost one.
  return !follows;
}

void ui_renderer_draw(const ui_renderer *self, SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass) {
  const lun_frame *frame = self->prepared;
  for (uint32_t i = 0; frame && i < frame->screen_pass_count; i++)
    record_draws(self, frame, frame->screen_passes[i], commands, pass);
}

// The renderer's life

static bool init(ui_renderer *self, lun_ui *ui) {
  lun_frame_source_config config = {
      .largest_texture = LARGEST_TEXTURE, .buffer_sets = FRAMES_IN_FLIGHT, .color_space = self->color_space};
  lun_error error;
  self->source = lun_frame_source_create(ui, &config, &error);
  if (!self->source) return pass_on(&error);
  SDL_GPUSamplerCreateInfo sampler = {.min_filter = SDL_GPU_FILTER_LINEAR,
                                      .mag_filter = SDL_GPU_FILTER_LINEAR,
                                      .mipmap_mode = SDL_GPU_SAMPLERMIPMAPMODE_LINEAR,
                                      .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                      .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                      .max_lod = 1000};
  self->sampler = SDL_CreateGPUSampler(self->device, &sampler);
  return self->sampler && create_own_pipelines(self, false) && create_own_pipelines(self, true);
}

ui_renderer *ui_renderer_create(lun_ui *ui, SDL_GPUDevice *device, SDL_GPUTextureFormat format,
                                lun_color_space color_space) {
  ui_renderer *self = SDL_calloc(1, sizeof *self);
  if (!self) return NULL;
  self->device = device;
  self->format = format;
  self->color_space = color_space;
  if (init(self, ui)) return self;
  ui_renderer_destroy(self);
  return NULL;
}

void ui_renderer_destroy(ui_renderer *self) {
  if (!self) return;
  drop_resources(self);
  for (int i = 0; i < LUN_MAX_PROGRAMS; i++) SDL_ReleaseGPUGraphicsPipeline(self->device, self->pipelines[i]);
  for (Uint32 i = 0; i < self->host_pipeline_count; i++) {
    SDL_ReleaseGPUGraphicsPipeline(self->device, self->host_pipelines[i].for_screen);
    SDL_ReleaseGPUGraphicsPipeline(self->device, self->host_pipelines[i].for_textures);
  }
  SDL_ReleaseGPUTransferBuffer(self->device, self->staging);
  SDL_ReleaseGPUSampler(self->device, self->sampler);
  lun_frame_source_destroy(self->source);
  SDL_free(self);
}

lun_frame_source *ui_renderer_source(const ui_renderer *self) { return self->source; }
