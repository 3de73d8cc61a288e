// A context is current on one thread at a time, so each of these takes it and gives it back.
#include "backend.h"

#include <lunette/opengl.h>

#include <GLES3/gl3.h>
#include <GLFW/glfw3.h>

static GLFWwindow *window;
static lun_opengl *renderer;
static PFNGLCLEARPROC clear;

static void hint(void) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
}

static lun_frame_source *open_renderer(lun_ui *ui, GLFWwindow *opened, lun_error *error) {
  window = opened;
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  clear = (PFNGLCLEARPROC)glfwGetProcAddress("glClear");
  lun_opengl_config config = {.get_proc_address = glfwGetProcAddress};
  renderer = lun_opengl_create(ui, &config, error);
  glfwMakeContextCurrent(NULL);
  return lun_opengl_frame_source(renderer);
}

static bool draw(const lun_frame *frame, lun_error *error) {
  glfwMakeContextCurrent(window);
  clear(GL_COLOR_BUFFER_BIT);
  bool is_drawn = lun_opengl_draw_frame(renderer, frame, error);
  glfwSwapBuffers(window);
  glfwMakeContextCurrent(NULL);
  return is_drawn;
}

static void close_renderer(void) {
  glfwMakeContextCurrent(window);
  lun_opengl_destroy(renderer);
  glfwMakeContextCurrent(NULL);
}

const backend opengl_backend = {
    .name = "opengl", .hint = hint, .open = open_renderer, .draw = draw, .close = close_renderer};
