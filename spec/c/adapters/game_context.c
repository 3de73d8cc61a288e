// A screenshot with OpenGL, while the context of the game's window is current. On X11 that is one of GLX's.
#include "../host.h"

#include <lunette/opengl.h>

#include <GLFW/glfw3.h>

enum { SIDE = 16 };

static bool draws_in_window(lun_opengl *renderer) {
  enum { RGBA = 0x1908, UNSIGNED_BYTE = 0x1401 };
  typedef void (*read_function)(int x, int y, int width, int height, unsigned format, unsigned type,
                                void *pixels);
  uint8_t pixel[4] = {0};
  CHECK(lun_opengl_draw(renderer, NULL));
  ((read_function)glfwGetProcAddress("glReadPixels"))(1, 1, 1, 1, RGBA, UNSIGNED_BYTE, pixel);
  return pixel[0] == 0 && pixel[1] == 255;
}

int main(void) {
  CHECK(glfwInit());
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  GLFWwindow *window = glfwCreateWindow(SIDE, SIDE, "", NULL, NULL);
  CHECK(window);
  glfwMakeContextCurrent(window);
  test_host host;
  host_open(&host, SIDE, SIDE);
  lun_opengl *renderer =
      lun_opengl_create(host.ui, &(lun_opengl_config){.get_proc_address = glfwGetProcAddress}, NULL);
  host_load(
      &host, "hud",
      UI
      "ui.overlay { view = function() return ui.view { width = 16, height = 16, background = '#0f0' } end }");

  lun_offscreen *offscreen =
      lun_offscreen_create_on(host.ui, &(lun_offscreen_device){.renderer = "opengl"}, NULL, NULL);
  const uint8_t *pixels = lun_offscreen_pixels(offscreen, NULL);
  CHECK(pixels && pixels[0] == 0 && pixels[1] == 255 && draws_in_window(renderer));
  lun_offscreen_destroy(offscreen);
  CHECK(draws_in_window(renderer));

  lun_opengl_destroy(renderer);
  host_close(&host);
  glfwTerminate();
  return EXIT_SUCCESS;
}
