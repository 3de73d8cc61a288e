// Carries out a frame with OpenGL. It plans nothing.
#pragma once

#include "opengl/mirror.h"
#include "opengl/program.h"

typedef struct lun_gl_host_pipeline {
  lun_gl_program for_screen, for_layers;
  void (*bind)(void *user, uint32_t program);
  void *user;
} lun_gl_host_pipeline;

// It must stay where it is, since its parts point to each other.
typedef struct lun_gl_renderer {
  lun_gl gl;
  lun_opengl_config config;
  lun_heap heap; // its own, since a render thread cannot use the instance's
  lun_gl_mirror mirror;
  lun_gl_program programs[LUN_MAX_PROGRAMS];      // none until it is needed
  LUN_ARRAY(lun_gl_host_pipeline) host_pipelines; // a draw's handle counts from 1
  GLuint sampler, mip_sampler;
  lun_gl_texture own_texture;
} lun_gl_renderer;

// After a failure there is nothing to destroy.
bool lun_gl_renderer_init(lun_gl_renderer *renderer, lun_env *env, const lun_opengl_config *config,
                          lun_error *error);
void lun_gl_renderer_destroy(lun_gl_renderer *renderer);
// Compiles it, unless the renderer has it. That changes the program in use.
bool lun_gl_renderer_add_program(lun_gl_renderer *renderer, uint32_t program, lun_error *error);
// The frame has pixels. After a failure the next frame must start over.
bool lun_gl_renderer_draw(lun_gl_renderer *renderer, const lun_frame *frame, lun_error *error);
void lun_gl_host_pipeline_destroy(const lun_gl *gl, const lun_gl_host_pipeline *pipeline);
