#include "opengl/state.h"

// lun_gl_enter turns the first two on and the rest off. ES lacks the last three.
static const GLenum CAPABILITIES[LUN_GL_CAPABILITIES] = {GL_BLEND,
                                                         GL_SCISSOR_TEST,
                                                         GL_CULL_FACE,
                                                         GL_DEPTH_TEST,
                                                         GL_STENCIL_TEST,
                                                         GL_DITHER,
                                                         GL_RASTERIZER_DISCARD,
                                                         GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                         GL_SAMPLE_COVERAGE,
                                                         GL_POLYGON_OFFSET_FILL,
                                                         LUN_GL_FRAMEBUFFER_SRGB,
                                                         LUN_GL_PRIMITIVE_RESTART,
                                                         LUN_GL_COLOR_LOGIC_OP};
enum { ENABLED_CAPABILITIES = 2, DESKTOP_CAPABILITIES = 3 };

static const GLenum UNPACK_SETTINGS[LUN_GL_UNPACK_SETTINGS] = {GL_UNPACK_ALIGNMENT,    GL_UNPACK_ROW_LENGTH,
                                                               GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                                                               GL_UNPACK_SKIP_ROWS,    GL_UNPACK_SKIP_IMAGES};
// In the order in which glBlendFuncSeparate and glBlendEquationSeparate take them.
static const GLenum BLEND_SETTINGS[LUN_GL_BLEND_SETTINGS] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                                             GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                                             GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static int capability_count(const lun_gl *gl) {
  return gl->is_es ? LUN_GL_CAPABILITIES - DESKTOP_CAPABILITIES : LUN_GL_CAPABILITIES;
}

static void save(const lun_gl *gl, lun_gl_state *saved) {
  for (int i = 0; i < capability_count(gl); i++) saved->enabled[i] = gl->IsEnabled(CAPABILITIES[i]);
  for (int i = 0; i < LUN_GL_UNPACK_SETTINGS; i++) saved->unpack[i] = lun_gl_integer(gl, UNPACK_SETTINGS[i]);
  for (int i = 0; i < LUN_GL_BLEND_SETTINGS; i++) saved->blend[i] = lun_gl_integer(gl, BLEND_SETTINGS[i]);
  saved->active_texture = lun_gl_integer(gl, GL_ACTIVE_TEXTURE);
  for (int unit = LUN_OPENGL_FIRST_FREE_UNIT - 1; unit >= 0; unit--) {
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    saved->textures[unit] = lun_gl_integer(gl, GL_TEXTURE_BINDING_2D);
    saved->samplers[unit] = lun_gl_integer(gl, GL_SAMPLER_BINDING);
  }
  saved->array_texture = lun_gl_integer(gl, GL_TEXTURE_BINDING_2D_ARRAY);
  saved->program = lun_gl_integer(gl, GL_CURRENT_PROGRAM);
  saved->vertex_array = lun_gl_integer(gl, GL_VERTEX_ARRAY_BINDING);
  saved->unpack_buffer = lun_gl_integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
  saved->framebuffer = lun_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
  gl->GetIntegerv(GL_VIEWPORT, saved->viewport);
  gl->GetIntegerv(GL_SCISSOR_BOX, saved->scissor);
  gl->GetBooleanv(GL_COLOR_WRITEMASK, saved->color_mask);
  if (!gl->is_es) gl->GetIntegerv(LUN_GL_POLYGON_MODE, saved->polygon_mode);
}

void lun_gl_enter(const lun_gl *gl, lun_gl_state *saved) {
  save(gl, saved);
  for (int i = 0; i < capability_count(gl); i++)
    lun_gl_set_enabled(gl, CAPABILITIES[i], i < ENABLED_CAPABILITIES);
  for (int i = 0; i < LUN_GL_UNPACK_SETTINGS; i++)
    gl->PixelStorei(UNPACK_SETTINGS[i], UNPACK_SETTINGS[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
  gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
  gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  if (!gl->is_es) gl->PolygonMode(GL_FRONT_AND_BACK, LUN_GL_FILL);
}

void lun_gl_leave(const lun_gl *gl, const lun_gl_state *saved) {
  for (int i = 0; i < capability_count(gl); i++) lun_gl_set_enabled(gl, CAPABILITIES[i], saved->enabled[i]);
  for (int i = 0; i < LUN_GL_UNPACK_SETTINGS; i++) gl->PixelStorei(UNPACK_SETTINGS[i], saved->unpack[i]);
  const GLint *blend = saved->blend;
  gl->BlendFuncSeparate((GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
  gl->BlendEquationSeparate((GLenum)blend[4], (GLenum)blend[5]);
  for (int unit = LUN_OPENGL_FIRST_FREE_UNIT - 1; unit >= 0; unit--) {
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(GL_TEXTURE_2D, (GLuint)saved->textures[unit]);
    gl->BindSampler((GLuint)unit, (GLuint)saved->samplers[unit]);
  }
  gl->BindTexture(GL_TEXTURE_2D_ARRAY, (GLuint)saved->array_texture);
  gl->ActiveTexture((GLenum)saved->active_texture);
  gl->UseProgram((GLuint)saved->program);
  gl->BindVertexArray((GLuint)saved->vertex_array);
  gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)saved->unpack_buffer);
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)saved->framebuffer);
  gl->Viewport(saved->viewport[0], saved->viewport[1], saved->viewport[2], saved->viewport[3]);
  gl->Scissor(saved->scissor[0], saved->scissor[1], saved->scissor[2], saved->scissor[3]);
  gl->ColorMask(saved->color_mask[0], saved->color_mask[1], saved->color_mask[2], saved->color_mask[3]);
  if (!gl->is_es) gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_mode[0]);
}
