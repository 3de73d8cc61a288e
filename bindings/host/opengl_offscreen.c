// An offscreen target in an OpenGL context of Lunette's own.
#include "host/offscreen.h"
#include "host/opengl.h"

#include "opengl/context.h"

typedef struct opengl_offscreen {
  lun_offscreen offscreen;
  lun_gl_context context;
  lun_opengl *renderer;
  LUN_ARRAY(uint32_t) pixels;
} opengl_offscreen;

static lun_heap *heap_of(const opengl_offscreen *self) {
  return &lun_instance_env(self->offscreen.ui->instance)->heap;
}

static bool open_target(lun_offscreen *offscreen, const lun_offscreen_device *wanted,
                        lun_offscreen_options options, lun_error *error) {
  opengl_offscreen *self = LUN_CONTAINER(offscreen, opengl_offscreen, offscreen);
  if (options.timed) return LUN_FAIL(error, "only the Vulkan renderer can be timed");
  if (!lun_gl_context_open(&self->context, wanted, error)) return false;
  if (!lun_gl_context_enter(&self->context, error)) return false;
  lun_opengl_config config = {.get_proc_address = self->context.loader,
                              .color_space = options.srgb ? LUN_COLOR_LINEAR : LUN_COLOR_SRGB,
                              .top_down = true,
                              .own_texture = true,
                              .opaque = !options.transparent};
  self->renderer = lun_opengl_create(offscreen->ui, &config, error);
  lun_gl_context_leave(&self->context);
  if (!self->renderer) return false;
  offscreen->source = lun_opengl_frame_source(self->renderer);
  offscreen->device_name = self->context.device_name;
  return true;
}

static void close_target(lun_offscreen *offscreen) {
  opengl_offscreen *self = LUN_CONTAINER(offscreen, opengl_offscreen, offscreen);
  if (self->renderer && lun_gl_context_enter(&self->context, NULL)) {
    lun_opengl_destroy(self->renderer);
    lun_gl_context_leave(&self->context);
  }
  lun_gl_context_close(&self->context);
  LUN_ARRAY_FREE(heap_of(self), self->pixels);
}

static bool read_back(opengl_offscreen *self, lun_error *error) {
  const lun_gl *gl = &self->renderer->renderer.gl;
  const lun_gl_texture *texture = &self->renderer->renderer.own_texture;
  if (!LUN_RESERVE(heap_of(self), self->pixels, (size_t)texture->width * texture->height))
    return lun_out_of_memory(error);
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, texture->framebuffer);
  gl->ReadPixels(0, 0, (GLsizei)texture->width, (GLsizei)texture->height, GL_RGBA, GL_UNSIGNED_BYTE,
                 self->pixels.items);
  self->offscreen.pixels = (const uint8_t *)self->pixels.items;
  return true;
}

static bool draw_in_context(opengl_offscreen *self, bool everything, bool reads_back, lun_draw_report *report,
                            lun_error *error) {
  const lun_gl_renderer *renderer = &self->renderer->renderer;
  const lun_frame *frame = lun_frame_reader_borrow(&self->renderer->reader, !everything, error);
  if (!frame || !lun_opengl_draw_frame(self->renderer, frame, error)) return false;
  if (reads_back && !read_back(self, error)) return false;
  renderer->gl.Finish();
  GLenum flag = renderer->gl.GetError();
  if (flag != GL_NO_ERROR) {
    self->offscreen.pixels = NULL;
    lun_frame_reader_fail(&self->renderer->reader);
    return LUN_FAIL(error, "OpenGL could not draw a frame (error 0x%x)", flag);
  }
  *report = (lun_draw_report){.draws = lun_count_frame_draws(frame), .uploaded = renderer->mirror.uploaded};
  return true;
}

static bool draw(lun_offscreen *offscreen, bool everything, bool reads_back, lun_draw_report *report,
                 lun_error *error) {
  opengl_offscreen *self = LUN_CONTAINER(offscreen, opengl_offscreen, offscreen);
  if (!lun_gl_context_enter(&self->context, error)) return false;
  bool is_drawn = draw_in_context(self, everything, reads_back, report, error);
  lun_gl_context_leave(&self->context);
  return is_drawn;
}

const lun_offscreen_backend lun_opengl_offscreen = {
    .size = sizeof(opengl_offscreen), .open = open_target, .close = close_target, .draw = draw};
