// The public calls of the renderer on the game's own device.
#include "host/renderer.h"

enum { USUAL_FRAMES_IN_FLIGHT = 3 };

static bool check_config(const lun_vulkan_config *config, lun_error *error) {
  if (!config || !config->get_instance_proc_addr || !config->instance || !config->physical_device ||
      !config->device)
    return LUN_FAIL(error, "the renderer needs get_instance_proc_addr, instance, physical_device and device");
  if (!config->color_format)
    return LUN_FAIL(error, "the renderer needs color_format, even with a render pass");
  if (config->opaque && !config->own_texture)
    return LUN_FAIL(error, "opaque is for a renderer with own_texture");
  if (config->mipmapped && !config->own_texture)
    return LUN_FAIL(error, "mipmapped is for a renderer with own_texture");
  if (!config->allocator.allocate != !config->allocator.release)
    return LUN_FAIL(error, "the allocator needs both `allocate` and `release`");
  bool is_linear = lun_is_linear_format(config->color_format);
  if (config->color_space == LUN_COLOR_HDR10 && is_linear)
    return LUN_FAIL(error, "HDR10 needs a UNORM color_format");
  bool writes_linear = config->color_space == LUN_COLOR_SCRGB || config->color_space == LUN_COLOR_LINEAR;
  if (writes_linear && !is_linear) return LUN_FAIL(error, "that color_space needs a float color_format");
  return true;
}

static bool create_source(lun_vulkan *self, lun_ui *ui, const lun_vulkan_config *config, lun_error *error) {
  lun_frame_source_config wanted = {.largest_texture = lun_gpu_largest_side(&self->gpu),
                                    .buffer_sets = config->frames_in_flight ? config->frames_in_flight
                                                                            : USUAL_FRAMES_IN_FLIGHT,
                                    .color_space = config->color_space,
                                    .keeps_pixels = config->own_texture,
                                    .opaque = config->opaque};
  if (!wanted.color_space && lun_is_linear_format(config->color_format))
    wanted.color_space = LUN_COLOR_LINEAR;
  self->reader.source = lun_frame_source_create(ui, &wanted, error);
  return self->reader.source != NULL;
}

static bool make_pipelines(lun_vulkan *self, bool for_layers, bool with_effects, lun_error *error) {
  lun_renderer *renderer = &self->renderer;
  const lun_render_pass *pass = for_layers ? &renderer->layer_pass : &renderer->screen_pass;
  uint32_t programs[LUN_MAX_PROGRAMS];
  uint32_t count = lun_frame_source_list_programs(self->reader.source, for_layers, programs);
  for (uint32_t i = 0; i < count; i++) {
    if (programs[i] & LUN_DRAWS_JOB && !with_effects) continue;
    if (!lun_shaders_add_program(&self->gpu, &renderer->shaders, pass, programs[i], error)) return false;
  }
  return true;
}

bool lun_vulkan_make_pipelines(lun_vulkan *self, lun_error *error) {
  if (!LUN_GIVEN(self, error)) return false;
  return make_pipelines(self, false, true, error) && make_pipelines(self, true, true, error);
}

static bool init_renderer(lun_vulkan *self, const lun_vulkan_config *config, lun_error *error) {
  lun_render_pass pass = {.handle = config->render_pass,
                          .format = config->color_format,
                          .depth_format = config->depth_format,
                          .stencil_format = config->stencil_format,
                          .subpass = config->subpass,
                          .samples = config->samples};
  if (config->own_texture) {
    if (!lun_clearing_pass_create(&self->gpu, config->color_format, &self->target.pass, error)) return false;
    self->target.is_opaque = config->opaque;
    self->target.is_mipmapped = config->mipmapped;
    pass = (lun_render_pass){.handle = self->target.pass, .format = config->color_format};
  }
  uint32_t frames_in_flight = self->reader.source->config.buffer_sets;
  if (!lun_renderer_init(&self->renderer, &self->gpu, pass, frames_in_flight, error)) return false;
  // Pipelines that are made now hold up no frame, and show a bad config at once.
  return config->defer_pipelines || make_pipelines(self, false, false, error);
}

lun_vulkan *lun_vulkan_create(lun_ui *ui, const lun_vulkan_config *config, lun_error *error) {
  if (!LUN_GIVEN(ui, error)) return NULL;
  if (!check_config(config, error)) return NULL;
  lun_env *env = lun_instance_env(ui->instance);
  lun_vulkan *self = lun_allocate(&env->heap, sizeof *self);
  if (!self) {
    lun_out_of_memory(error);
    return NULL;
  }
  self->gpu = (lun_gpu){.env = env,
                        .find_function = config->get_instance_proc_addr,
                        .instance = config->instance,
                        .physical = config->physical_device,
                        .device = config->device,
                        .pipeline_cache = config->pipeline_cache,
                        .allocator = config->allocator};
  lun_gpu_load_instance(&self->gpu);
  lun_gpu_load_device(&self->gpu);
  if (create_source(self, ui, config, error) && init_renderer(self, config, error)) return self;
  lun_vulkan_destroy(self);
  return NULL;
}

void lun_vulkan_destroy(lun_vulkan *self) {
  if (!self) return;
  lun_renderer_destroy(&self->renderer);
  lun_target_destroy(&self->target, &self->gpu);
  lun_frame_source_destroy(self->reader.source);
  lun_free(&self->gpu.env->heap, self, sizeof *self);
}

lun_frame_source *lun_vulkan_frame_source(lun_vulkan *self) {
  if (!self) return NULL;
  return self->reader.source;
}

bool lun_vulkan_needs_draw(lun_vulkan *self) {
  if (!self) return false;
  return lun_frame_source_needs_frame(self->reader.source);
}

static bool carry_out(lun_vulkan *self, const lun_frame *frame, VkCommandBuffer commands, lun_error *error) {
  if (!lun_renderer_prepare(&self->renderer, frame, commands, error)) return false;
  return !self->target.pass || lun_target_draw(&self->target, &self->renderer, frame, commands, error);
}

bool lun_vulkan_prepare_frame(lun_vulkan *self, const lun_frame *frame, VkCommandBuffer commands,
                              lun_error *error) {
  if (!LUN_GIVEN(self, error) || !LUN_GIVEN(frame, error) || !LUN_GIVEN(commands, error)) return false;
  self->frame = NULL;
  self->has_slot = frame->width > 0;
  if (!self->has_slot) return true;
  lun_mirror_begin_frame(&self->renderer.mirror);
  if (!lun_frame_reader_accept(&self->reader, frame)) return true;
  if (!carry_out(self, frame, commands, error)) {
    lun_frame_reader_fail(&self->reader);
    return false;
  }
  self->frame = frame;
  return true;
}

bool lun_vulkan_record_frame(lun_vulkan *self, VkCommandBuffer commands, bool may_be_partial,
                             lun_error *error) {
  self->frame = NULL;
  self->has_slot = false;
  const lun_frame *frame = lun_frame_reader_borrow(&self->reader, may_be_partial, error);
  return frame && lun_vulkan_prepare_frame(self, frame, commands, error);
}

bool lun_vulkan_prepare(lun_vulkan *self, VkCommandBuffer commands, lun_error *error) {
  if (!LUN_GIVEN(self, error) || !LUN_GIVEN(commands, error)) return false;
  if (self->target.pass)
    return LUN_FAIL(error, "a renderer with own_texture draws with lun_vulkan_draw_texture");
  return lun_vulkan_record_frame(self, commands, false, error);
}

void lun_vulkan_draw(lun_vulkan *self, VkCommandBuffer commands) {
  if (!self || !commands) return;
  if (!self->frame || self->target.pass) return;
  assert(self->frame->screen_pass_count == 1);
  lun_renderer_draw(&self->renderer, self->frame, 0, commands);
}

void lun_vulkan_abandon_frame(lun_vulkan *self) {
  if (!self) return;
  if (!self->has_slot) return;
  self->has_slot = false;
  self->frame = NULL;
  lun_mirror_abandon_frame(&self->renderer.mirror);
  lun_frame_reader_fail(&self->reader);
}

bool lun_vulkan_draw_texture(lun_vulkan *self, VkCommandBuffer commands, VkImageView *view,
                             lun_error *error) {
  if (!LUN_GIVEN(self, error) || !LUN_GIVEN(commands, error) || !LUN_GIVEN(view, error)) return false;
  if (!self->target.pass) return LUN_FAIL(error, "the renderer was not made with own_texture");
  bool is_recorded = lun_vulkan_record_frame(self, commands, true, error);
  *view = lun_vulkan_texture_view(self);
  return is_recorded;
}

VkImageView lun_vulkan_texture_view(const lun_vulkan *self) {
  if (!self) return VK_NULL_HANDLE;
  return self->frame ? self->target.image.view : VK_NULL_HANDLE;
}

void lun_vulkan_copy_texture(lun_vulkan *self, VkCommandBuffer commands, VkImage destination) {
  if (!self || !commands || !destination) return;
  if (!self->target.pass)
    lun_report(self->gpu.env, "%s: the renderer was not made with own_texture", __func__);
  else if (self->frame)
    lun_target_copy_to_image(&self->target, &self->gpu, commands, destination);
}

static lun_frame_texture describe(const lun_texture *texture) {
  lun_frame_texture described = {.width = texture->width,
                                 .height = texture->height,
                                 .alpha = texture->alpha,
                                 .is_linear = lun_is_linear_format(texture->format)};
  // A view has 64 bits everywhere, but it is a pointer on some systems and a number on others.
  memcpy(&described.handle, &texture->view, sizeof described.handle);
  return described;
}

bool lun_vulkan_set_texture(lun_vulkan *self, const char *name, const lun_texture *texture,
                            lun_error *error) {
  if (!LUN_GIVEN(self, error) || !LUN_GIVEN(name, error)) return false;
  if (!texture) return lun_frame_source_set_texture(self->reader.source, name, NULL, error);
  if (!texture->view || !texture->format)
    return LUN_FAIL(error, "cannot set the texture '%.200s': it needs a view and a format", name);
  lun_frame_texture described = describe(texture);
  return lun_frame_source_set_texture(self->reader.source, name, &described, error);
}

bool lun_vulkan_set_scene(lun_vulkan *self, const lun_texture *scene, lun_error *error) {
  if (!LUN_GIVEN(self, error)) return false;
  if (!scene) return lun_frame_source_set_scene(self->reader.source, NULL, error);
  if (!scene->view || !scene->format)
    return LUN_FAIL(error, "cannot set the scene: it needs a view and a format");
  lun_frame_texture described = describe(scene);
  return lun_frame_source_set_scene(self->reader.source, &described, error);
}

static lun_host_pass host_pass(const lun_vulkan *self, bool for_layers) {
  uint32_t programs[LUN_MAX_PROGRAMS];
  lun_frame_source_list_programs(self->reader.source, for_layers, programs);
  return (lun_host_pass){.pass = for_layers ? &self->renderer.layer_pass : &self->renderer.screen_pass,
                         .program = programs[0]};
}

static bool add_pipeline(lun_vulkan *self, const char *name, const lun_pipeline *given, lun_error *error) {
  lun_renderer *renderer = &self->renderer;
  uint32_t handle = renderer->host_pipelines.count + 1;
  if (lun_frame_source_has_pipeline(self->reader.source, name))
    return LUN_FAIL_AS(error, LUN_ERROR_EXISTS, "there is one of that name already");
  if (!LUN_RESERVE(&renderer->heap, renderer->host_pipelines, handle)) return lun_out_of_memory(error);
  lun_host_pipeline pipeline = {.given = *given};
  bool is_made = lun_host_pipeline_create(&self->gpu, &renderer->shaders, host_pass(self, false),
                                          host_pass(self, true), &pipeline, error);
  if (!is_made || !lun_frame_source_set_pipeline(self->reader.source, name, handle, error)) {
    lun_host_pipeline_destroy(&self->gpu, &pipeline);
    return false;
  }
  renderer->host_pipelines.items[renderer->host_pipelines.count++] = pipeline;
  return true;
}

bool lun_vulkan_add_pipeline(lun_vulkan *self, const char *name, const lun_pipeline *pipeline,
                             lun_error *error) {
  if (!LUN_GIVEN(self, error) || !LUN_GIVEN(name, error) || !LUN_GIVEN(pipeline, error)) return false;
  if (add_pipeline(self, name, pipeline, error)) return true;
  return LUN_FAIL_IN(error, "cannot add the pipeline '%.200s': ", name);
}
