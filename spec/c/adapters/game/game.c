/* Prints the size that an adapter gives the display. It is both C and C++. */
#include <lunette/glfw.h>
#include <lunette/sdl.h>

#if defined(WITH_sdl3)
#include <SDL3/SDL.h>
#elif defined(WITH_sdl2)
#include <SDL.h>
#else
#ifndef GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_NONE
#endif
#include <GLFW/glfw3.h>
#endif

#include <stdio.h>

int main(void) {
  lun_ui *ui = lun_create(NULL, NULL);
#if defined(WITH_sdl3)
  SDL_Init(SDL_INIT_VIDEO);
  lun_sdl_detach(lun_sdl_attach(ui, SDL_CreateWindow("", 123, 45, SDL_WINDOW_HIDDEN), NULL, NULL));
#elif defined(WITH_sdl2)
  SDL_Init(SDL_INIT_VIDEO);
  lun_sdl_detach(lun_sdl_attach(ui, SDL_CreateWindow("", 0, 0, 123, 45, SDL_WINDOW_HIDDEN), NULL, NULL));
#else
  glfwInit();
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  lun_glfw_detach(lun_glfw_attach(ui, glfwCreateWindow(123, 45, "", NULL, NULL), NULL, NULL));
#endif
  printf("%dx%d\n", lun_get_display(ui).width, lun_get_display(ui).height);
  lun_destroy(ui);
  return 0;
}
