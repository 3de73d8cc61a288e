#include "opengl/texture.h"

bool lun_gl_check_memory(const lun_gl *gl, lun_error *error) {
  // There is a flag for each kind of error, and a lost context may never clear its own.
  enum { MOST_FLAGS = 8 };
  for (int i = 0; i < MOST_FLAGS; i++) {
    GLenum flag = gl->GetError();
    if (flag == GL_OUT_OF_MEMORY)
      return LUN_FAIL_AS(error, LUN_ERROR_DEVICE, "OpenGL could not allocate: out of device memory");
    if (flag == GL_NO_ERROR) break;
  }
  return true;
}

typedef struct texel_format {
  GLenum layout, type;
  size_t bytes;
} texel_format;

static texel_format texel_format_of(GLenum format) {
  if (format == GL_RGBA32UI)
    return (texel_format){.layout = GL_RGBA_INTEGER, .type = GL_UNSIGNED_INT, .bytes = 16};
  if (format == GL_RGBA16F) return (texel_format){.layout = GL_RGBA, .type = GL_HALF_FLOAT, .bytes = 8};
  return (texel_format){.layout = GL_RGBA, .type = GL_UNSIGNED_BYTE, .bytes = 4};
}

static bool add_framebuffer(const lun_gl *gl, lun_gl_texture *texture, lun_error *error) {
  gl->GenFramebuffers(1, &texture->framebuffer);
  gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, texture->framebuffer);
  gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
  GLenum status = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
  if (status == GL_FRAMEBUFFER_COMPLETE) return true;
  return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED,
                     "OpenGL cannot draw into a texture of that format (status 0x%x)", status);
}

static bool make_texture(const lun_gl *gl, lun_gl_texture *texture, const lun_texture_change *shape,
                         GLenum format, lun_error *error) {
  GLenum kind = shape->pages ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
  texel_format texel = texel_format_of(format);
  GLsizei width = (GLsizei)shape->width;
  GLsizei height = (GLsizei)shape->height;
  texture->kind = kind;
  gl->GenTextures(1, &texture->name);
  gl->BindTexture(kind, texture->name);
  if (shape->pages)
    gl->TexImage3D(kind, 0, (GLint)format, width, height, (GLsizei)shape->pages, 0, texel.layout, texel.type,
                   NULL);
  else
    gl->TexImage2D(kind, 0, (GLint)format, width, height, 0, texel.layout, texel.type, NULL);
  if (!lun_gl_check_memory(gl, error)) return false;
  // A texture of integers is incomplete if it is filtered.
  GLint filter = format == GL_RGBA32UI ? GL_NEAREST : GL_LINEAR;
  gl->TexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
  gl->TexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
  gl->TexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  texture->bytes = texel.bytes * shape->width * shape->height * (shape->pages ? shape->pages : 1);
  // The instance's thread reads the count while a render thread changes it.
  atomic_fetch_add_explicit(&gl->env->device_bytes, texture->bytes, memory_order_relaxed);
  return !shape->is_target || add_framebuffer(gl, texture, error);
}

bool lun_gl_texture_create(const lun_gl *gl, lun_gl_texture *texture, const lun_texture_change *shape,
                           GLenum format, lun_error *error) {
  lun_gl_texture_destroy(gl, texture);
  if (shape->width > gl->largest_side || shape->height > gl->largest_side)
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED,
                       "an image of %ux%u is beyond this device's limit of %u a side", shape->width,
                       shape->height, gl->largest_side);
  *texture = (lun_gl_texture){.width = shape->width, .height = shape->height};
  if (make_texture(gl, texture, shape, format, error)) return true;
  lun_gl_texture_destroy(gl, texture);
  return false;
}

void lun_gl_texture_destroy(const lun_gl *gl, lun_gl_texture *texture) {
  if (texture->framebuffer) gl->DeleteFramebuffers(1, &texture->framebuffer);
  if (texture->name) gl->DeleteTextures(1, &texture->name);
  if (texture->bytes) atomic_fetch_sub_explicit(&gl->env->device_bytes, texture->bytes, memory_order_relaxed);
  *texture = (lun_gl_texture){0};
}
