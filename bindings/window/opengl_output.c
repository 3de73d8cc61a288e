// Lunette's window, drawn with OpenGL.
#include "window/output.h"

#define GL_GLES_PROTOTYPES 0
#include <GLES3/gl3.h>

typedef struct opengl_output {
  lun_opengl *renderer;
  PFNGLCLEARBUFFERFVPROC clear_buffer;
} opengl_output;

static bool open_output(void *state, lun_native_window *native, lun_error *error) {
  opengl_output *output = state;
  if (!native->system->open(native, error)) return false;
  lun_opengl_config config = {.get_proc_address = native->system->get_proc_address};
  output->renderer = lun_opengl_create(native->ui, &config, error);
  output->clear_buffer = (PFNGLCLEARBUFFERFVPROC)config.get_proc_address("glClearBufferfv");
  return output->renderer != NULL;
}

static void close_output(void *state, lun_native_window *native) {
  opengl_output *output = state;
  lun_opengl_destroy(output->renderer);
  native->system->close(native);
  native->system->stop();
}

static bool needs_frame(const void *state) {
  const opengl_output *output = state;
  return lun_frame_source_needs_frame(lun_opengl_frame_source(output->renderer));
}

static bool show_frame(void *state, lun_native_window *native, lun_error *error) {
  static const GLfloat black[] = {0, 0, 0, 1};
  opengl_output *output = state;
  output->clear_buffer(GL_COLOR, 0, black);
  if (!lun_opengl_draw(output->renderer, error)) return false;
  native->system->swap_buffers(native);
  return true;
}

const lun_window_output lun_opengl_output = {.size = sizeof(opengl_output),
                                             .open = open_output,
                                             .close = close_output,
                                             .needs_frame = needs_frame,
                                             .show_frame = show_frame};
