// Textures, and the framebuffers of those that are drawn into. All of this needs the state of lun_gl_enter.
#pragma once

#include "opengl/gl.h"

// Zero is none.
typedef struct lun_gl_texture {
  GLuint name, framebuffer;
  GLenum kind; // GL_TEXTURE_2D or GL_TEXTURE_2D_ARRAY
  uint32_t width, height;
  size_t bytes;
} lun_gl_texture;

// `format` is GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F or GL_RGBA32UI. It replaces the texture that was there,
// and is left bound. After a failure the texture is none.
bool lun_gl_texture_create(const lun_gl *gl, lun_gl_texture *texture, const lun_texture_change *shape,
                           GLenum format, lun_error *error);
void lun_gl_texture_destroy(const lun_gl *gl, lun_gl_texture *texture);
// Fails if the last call ran out of memory. OpenGL has no way to ask that leaves the game's own errors
// queued.
bool lun_gl_check_memory(const lun_gl *gl, lun_error *error);
