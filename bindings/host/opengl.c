// The public calls of the renderer in the game's own OpenGL context.
#include "host/opengl.h"

static bool check_config(const lun_opengl_config *config, lun_error *error) {
  if (!config->get_proc_address) return LUN_FAIL(error, "the renderer needs get_proc_address");
  if ((config->opaque || config->mipmapped) && !config->own_texture)
    return LUN_FAIL(error, "%s is for a renderer with own_texture", config->opaque ? "opaque" : "mipmapped");
  return true;
}

lun_opengl *lun_opengl_create(lun_ui *ui, const lun_opengl_config *config, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(config, error)) return NULL;
  if (!check_config(config, error)) return NULL;
  lun_env *env = lun_instance_env(ui->instance);
  lun_opengl *self = lun_allocate(&env->heap, sizeof *self);
  if (!self) {
    lun_out_of_memory(error);
    return NULL;
  }
  if (!lun_gl_renderer_init(&self->renderer, env, config, error)) {
    lun_free(&env->heap, self, sizeof *self);
    return NULL;
  }
  lun_frame_source_config wanted = {.largest_texture = self->renderer.gl.largest_side,
                                    .buffer_sets = LUN_GL_BUFFER_SETS,
                                    .color_space = config->color_space,
                                    .keeps_pixels = config->own_texture,
                                    .bottom_up = !config->top_down,
                                    .opaque = config->opaque};
  self->reader.source = lun_frame_source_create(ui, &wanted, error);
  if (self->reader.source) return self;
  lun_opengl_destroy(self);
  return NULL;
}

void lun_opengl_destroy(lun_opengl *self) {
  if (!self) return;
  lun_gl_renderer_destroy(&self->renderer);
  lun_frame_source_destroy(self->reader.source);
  lun_free(&self->renderer.gl.env->heap, self, sizeof *self);
}

lun_frame_source *lun_opengl_frame_source(lun_opengl *self) {
  if (!self) return NULL;
  return self->reader.source;
}

uint32_t lun_opengl_own_texture(const lun_opengl *self) {
  if (!self) return 0;
  return self->renderer.own_texture.name;
}

static bool add_programs(lun_opengl *self, bool for_layers, lun_error *error) {
  uint32_t programs[LUN_MAX_PROGRAMS];
  uint32_t count = lun_frame_source_list_programs(self->reader.source, for_layers, programs);
  for (uint32_t i = 0; i < count; i++)
    if (!lun_gl_renderer_add_program(&self->renderer, programs[i], error)) return false;
  return true;
}

bool lun_opengl_make_pipelines(lun_opengl *self, lun_error *error) {
  if (!LUN_GIVEN(self, error)) return false;
  const lun_gl *gl = &self->renderer.gl;
  GLint games_program = lun_gl_integer(gl, GL_CURRENT_PROGRAM);
  bool are_made = add_programs(self, false, error) && add_programs(self, true, error);
  gl->UseProgram((GLuint)games_program);
  return are_made;
}

bool lun_opengl_draw_frame(lun_opengl *self, const lun_frame *frame, lun_error *error) {
  if (!LUN_GIVEN(self, error) || !LUN_GIVEN(frame, error)) return false;
  if (!frame->width || !lun_frame_reader_accept(&self->reader, frame)) return true;
  if (lun_gl_renderer_draw(&self->renderer, frame, error)) return true;
  lun_frame_reader_fail(&self->reader);
  return false;
}

bool lun_opengl_draw(lun_opengl *self, lun_error *error) {
  if (!LUN_GIVEN(self, error)) return false;
  const lun_frame *frame = lun_frame_reader_borrow(&self->reader, true, error);
  return frame && lun_opengl_draw_frame(self, frame, error);
}

static lun_frame_texture describe(const lun_opengl_texture *texture) {
  return (lun_frame_texture){.handle = texture->name | (texture->mipmapped ? LUN_OPENGL_MIPMAPPED : 0),
                             .width = texture->width,
                             .height = texture->height,
                             .alpha = texture->alpha,
                             .is_linear = texture->is_linear,
                             .bottom_up = texture->bottom_up};
}

bool lun_opengl_set_scene(lun_opengl *self, const lun_opengl_texture *scene, lun_error *error) {
  if (!LUN_GIVEN(self, error)) return false;
  if (!scene) return lun_frame_source_set_scene(self->reader.source, NULL, error);
  if (!scene->name) return LUN_FAIL(error, "cannot set the scene: it needs a name of OpenGL's");
  lun_frame_texture described = describe(scene);
  return lun_frame_source_set_scene(self->reader.source, &described, error);
}

bool lun_opengl_set_texture(lun_opengl *self, const char *name, const lun_opengl_texture *texture,
                            lun_error *error) {
  if (!LUN_GIVEN(self, error) || !LUN_GIVEN(name, error)) return false;
  if (!texture) return lun_frame_source_set_texture(self->reader.source, name, NULL, error);
  if (!texture->name)
    return LUN_FAIL(error, "cannot set the texture '%.200s': it needs a name of OpenGL's", name);
  lun_frame_texture described = describe(texture);
  return lun_frame_source_set_texture(self->reader.source, name, &described, error);
}

static bool compile_shade(lun_opengl *self, const char *source, bool for_layers, lun_gl_program *made,
                          lun_error *error) {
  const lun_gl *gl = &self->renderer.gl;
  uint32_t programs[LUN_MAX_PROGRAMS];
  lun_frame_source_list_programs(self->reader.source, for_layers, programs);
  GLint games_program = lun_gl_integer(gl, GL_CURRENT_PROGRAM);
  bool is_made = lun_gl_program_create(gl, &self->renderer.heap, programs[0], source, made, error);
  gl->UseProgram((GLuint)games_program);
  return is_made;
}

// On failure `pipeline` must still be destroyed.
static bool add_pipeline(lun_opengl *self, const char *name, const lun_opengl_pipeline *given,
                         lun_gl_host_pipeline *pipeline, lun_error *error) {
  lun_gl_renderer *renderer = &self->renderer;
  if (!given->source) return LUN_FAIL(error, "it needs a source");
  if (lun_frame_source_has_pipeline(self->reader.source, name))
    return LUN_FAIL_AS(error, LUN_ERROR_EXISTS, "there is one of that name already");
  uint32_t handle = renderer->host_pipelines.count + 1;
  if (!LUN_RESERVE(&renderer->heap, renderer->host_pipelines, handle)) return lun_out_of_memory(error);
  pipeline->bind = given->bind;
  pipeline->user = given->user;
  if (!compile_shade(self, given->source, false, &pipeline->for_screen, error)) return false;
  if (!compile_shade(self, given->source, true, &pipeline->for_layers, error)) return false;
  if (!lun_frame_source_set_pipeline(self->reader.source, name, handle, error)) return false;
  renderer->host_pipelines.items[renderer->host_pipelines.count++] = *pipeline;
  return true;
}

bool lun_opengl_add_pipeline(lun_opengl *self, const char *name, const lun_opengl_pipeline *given,
                             lun_error *error) {
  if (!LUN_GIVEN(self, error) || !LUN_GIVEN(name, error) || !LUN_GIVEN(given, error)) return false;
  lun_gl_host_pipeline pipeline = {0};
  if (add_pipeline(self, name, given, &pipeline, error)) return true;
  lun_gl_host_pipeline_destroy(&self->renderer.gl, &pipeline);
  return LUN_FAIL_IN(error, "cannot add the pipeline '%.200s': ", name);
}
