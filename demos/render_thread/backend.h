// One of Lunette's renderers, with what it needs to draw in a window.
#pragma once

#include <lunette/render.h>

struct GLFWwindow;

typedef struct backend {
  const char *name;
  // On the game's thread, before the window is made.
  void (*hint)(void);
  // On the game's thread, before the render thread starts. Returns the source of its frames, or NULL.
  lun_frame_source *(*open)(lun_ui *ui, struct GLFWwindow *window, lun_error *error);
  // On the render thread: draws the frame and presents it.
  bool (*draw)(const lun_frame *frame, lun_error *error);
  // On the game's thread, after the render thread has ended. It is called even if `open` failed.
  void (*close)(void);
  // After GLFW has ended, since some drivers hook the closing of the display. It may be NULL.
  void (*unload)(void);
} backend;

extern const backend opengl_backend, vulkan_backend;
