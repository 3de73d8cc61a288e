#include "opengl/renderer.h"

#include "base/host_call.h"
#include "opengl/state.h"

static GLuint create_sampler(const lun_gl *gl, GLint shrinking_filter) {
  GLuint sampler = 0;
  gl->GenSamplers(1, &sampler);
  gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrinking_filter);
  gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return sampler;
}

bool lun_gl_renderer_init(lun_gl_renderer *renderer, lun_env *env, const lun_opengl_config *config,
                          lun_error *error) {
  *renderer = (lun_gl_renderer){.config = *config, .mirror = {.gl = &renderer->gl, .heap = &renderer->heap}};
  if (!lun_gl_load(&renderer->gl, env, config->get_proc_address, error)) return false;
  lun_heap_init(&renderer->heap, env->heap.allocator);
  renderer->sampler = create_sampler(&renderer->gl, GL_LINEAR);
  renderer->mip_sampler = create_sampler(&renderer->gl, GL_LINEAR_MIPMAP_LINEAR);
  return true;
}

void lun_gl_host_pipeline_destroy(const lun_gl *gl, const lun_gl_host_pipeline *pipeline) {
  gl->DeleteProgram(pipeline->for_screen.name);
  gl->DeleteProgram(pipeline->for_layers.name);
}

void lun_gl_renderer_destroy(lun_gl_renderer *renderer) {
  const lun_gl *gl = &renderer->gl;
  for (uint32_t i = 0; i < renderer->host_pipelines.count; i++)
    lun_gl_host_pipeline_destroy(gl, &renderer->host_pipelines.items[i]);
  for (int i = 0; i < LUN_MAX_PROGRAMS; i++) gl->DeleteProgram(renderer->programs[i].name);
  gl->DeleteSamplers(1, &renderer->sampler);
  gl->DeleteSamplers(1, &renderer->mip_sampler);
  lun_gl_texture_destroy(gl, &renderer->own_texture);
  lun_gl_mirror_destroy(&renderer->mirror);
  LUN_ARRAY_FREE(&renderer->heap, renderer->host_pipelines);
  lun_heap_close(&renderer->heap);
}

bool lun_gl_renderer_add_program(lun_gl_renderer *renderer, uint32_t program, lun_error *error) {
  assert(program < LUN_MAX_PROGRAMS);
  if (renderer->programs[program].name) return true;
  return lun_gl_program_create(&renderer->gl, &renderer->heap, program, NULL, &renderer->programs[program],
                               error);
}

// `last` is the draw before this one in its pass, if there is one.
static void bind_textures(const lun_gl_renderer *renderer, const lun_frame_draw *draw,
                          const lun_frame_draw *last) {
  const lun_gl *gl = &renderer->gl;
  for (GLuint unit = 0; unit < LUN_DRAW_TEXTURES; unit++) {
    lun_draw_texture wanted = draw->textures[unit];
    if (last && lun_is_same_texture(wanted, last->textures[unit])) continue;
    GLuint name =
        wanted.texture ? renderer->mirror.textures.items[wanted.texture].name : (GLuint)wanted.host_handle;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(unit == 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, name);
    gl->BindSampler(unit,
                    wanted.host_handle & LUN_OPENGL_MIPMAPPED ? renderer->mip_sampler : renderer->sampler);
  }
}

typedef struct bind_call {
  const lun_gl_host_pipeline *host;
  GLuint program;
} bind_call;

static void run_bind(void *data) {
  const bind_call *call = data;
  call->host->bind(call->host->user, call->program);
}

static bool issue_draw(const lun_gl_renderer *renderer, const lun_frame_pass *pass,
                       const lun_frame_draw *draw, lun_error *error) {
  const lun_gl *gl = &renderer->gl;
  const lun_gl_host_pipeline *host = NULL;
  lun_gl_program program = renderer->programs[draw->program];
  if (draw->host_pipeline) {
    assert(draw->host_pipeline <= renderer->host_pipelines.count);
    host = &renderer->host_pipelines.items[draw->host_pipeline - 1];
    program = pass->target ? host->for_layers : host->for_screen;
  }
  gl->UseProgram(program.name);
  gl->Uniform4fv(program.uniforms, (GLsizei)(draw->uniform_size / sizeof(float[4])), draw->uniforms);
  if (host && host->bind) {
    gl->ActiveTexture(GL_TEXTURE0 + LUN_OPENGL_FIRST_FREE_UNIT);
    bind_call call = {.host = host, .program = program.name};
    if (!lun_try_host(gl->env->guard, run_bind, &call, error))
      return LUN_FAIL_IN(error, "a pipeline's `bind`: ");
  }
  uintptr_t offset = draw->first_index * sizeof(uint32_t);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
  gl->DrawElements(GL_TRIANGLES, (GLsizei)draw->index_count, GL_UNSIGNED_INT, (const void *)offset);
  return true;
}

static void set_blending(const lun_gl *gl, uint32_t program) {
  static const GLenum FACTORS[] = {[LUN_FACTOR_ZERO] = GL_ZERO,
                                   [LUN_FACTOR_ONE] = GL_ONE,
                                   [LUN_FACTOR_ONE_MINUS_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
                                   [LUN_FACTOR_ONE_MINUS_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
                                   [LUN_FACTOR_TARGET_COLOR] = GL_DST_COLOR,
                                   [LUN_FACTOR_ONE_MINUS_TARGET_ALPHA] = GL_ONE_MINUS_DST_ALPHA};
  lun_blend_state state = lun_get_blend_state(program);
  gl->BlendFuncSeparate(FACTORS[state.source_color], FACTORS[state.target_color], FACTORS[state.source_alpha],
                        FACTORS[state.target_alpha]);
}

static void set_scissor(const lun_gl *gl, lun_pixel_rect area) {
  gl->Scissor((GLint)area.x, (GLint)area.y, (GLsizei)area.width, (GLsizei)area.height);
}

static void clear(const lun_gl *gl, lun_pixel_rect area, float alpha) {
  const GLfloat black[] = {0, 0, 0, alpha};
  set_scissor(gl, area);
  gl->ClearBufferfv(GL_COLOR, 0, black);
}

static bool draw_pass(lun_gl_renderer *renderer, const lun_frame_pass *pass, lun_error *error) {
  const lun_gl *gl = &renderer->gl;
  for (uint32_t i = 0; i < pass->draw_count; i++)
    if (!pass->draws[i]->host_pipeline &&
        !lun_gl_renderer_add_program(renderer, pass->draws[i]->program, error))
      return false;
  lun_pixel_rect viewport = pass->viewport;
  gl->Viewport((GLint)viewport.x, (GLint)viewport.y, (GLsizei)viewport.width, (GLsizei)viewport.height);
  set_scissor(gl, pass->scissor);
  for (uint32_t i = 0; i < pass->draw_count; i++) {
    bind_textures(renderer, pass->draws[i], i ? pass->draws[i - 1] : NULL);
    if (i == 0 || pass->draws[i]->program != pass->draws[i - 1]->program)
      set_blending(gl, pass->draws[i]->program);
    if (!issue_draw(renderer, pass, pass->draws[i], error)) return false;
  }
  return true;
}

static bool fit_own_texture(lun_gl_renderer *renderer, const lun_frame *frame, lun_error *error) {
  // HDR10's usual format has two bits of alpha, which is too few for a texture that is blended later.
  static const GLenum FORMATS[] = {[LUN_COLOR_SRGB] = GL_RGBA8,
                                   [LUN_COLOR_LINEAR] = GL_SRGB8_ALPHA8,
                                   [LUN_COLOR_SCRGB] = GL_RGBA16F,
                                   [LUN_COLOR_HDR10] = GL_RGBA16F};
  lun_gl_texture *texture = &renderer->own_texture;
  if (texture->width == frame->width && texture->height == frame->height) return true;
  assert(!frame->is_partial && "a new texture has no pixels to keep");
  lun_texture_change shape = {.width = frame->width, .height = frame->height, .is_target = true};
  if (!lun_gl_texture_create(&renderer->gl, texture, &shape, FORMATS[renderer->config.color_space], error))
    return false;
  if (renderer->config.mipmapped)
    renderer->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  return true;
}

static bool carry_out(lun_gl_renderer *renderer, const lun_frame *frame, GLuint framebuffer,
                      lun_error *error) {
  const lun_gl *gl = &renderer->gl;
  const lun_opengl_config *config = &renderer->config;
  if (!lun_gl_mirror_update(&renderer->mirror, frame, error)) return false;
  if (config->own_texture && !fit_own_texture(renderer, frame, error)) return false;
  for (uint32_t i = 0; i < frame->texture_pass_count; i++) {
    const lun_gl_texture *target = &renderer->mirror.textures.items[frame->texture_passes[i]->target];
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    clear(gl, (lun_pixel_rect){.width = target->width, .height = target->height}, 0);
    if (!draw_pass(renderer, frame->texture_passes[i], error)) return false;
  }

  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                      config->own_texture ? renderer->own_texture.framebuffer : framebuffer);
  // ES always encodes what is written to an sRGB framebuffer.
  if (!gl->is_es && config->color_space == LUN_COLOR_LINEAR) gl->Enable(LUN_GL_FRAMEBUFFER_SRGB);
  for (uint32_t i = 0; i < frame->screen_pass_count; i++) {
    if (config->own_texture) clear(gl, frame->screen_passes[i]->scissor, config->opaque ? 1 : 0);
    if (!draw_pass(renderer, frame->screen_passes[i], error)) return false;
  }
  if (config->mipmapped && frame->screen_pass_count) {
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, renderer->own_texture.name);
    gl->GenerateMipmap(GL_TEXTURE_2D);
  }
  return true;
}

bool lun_gl_renderer_draw(lun_gl_renderer *renderer, const lun_frame *frame, lun_error *error) {
  lun_gl_state saved;
  lun_gl_enter(&renderer->gl, &saved);
  GLuint old_texture = renderer->own_texture.name;
  bool is_drawn = carry_out(renderer, frame, (GLuint)saved.framebuffer, error);
  // The game may have left the renderer's texture bound. Once that is deleted, binding it again is an error.
  for (int unit = 0; unit < LUN_OPENGL_FIRST_FREE_UNIT; unit++)
    if (old_texture && (GLuint)saved.textures[unit] == old_texture)
      saved.textures[unit] = (GLint)renderer->own_texture.name;
  lun_gl_leave(&renderer->gl, &saved);
  return is_drawn;
}
