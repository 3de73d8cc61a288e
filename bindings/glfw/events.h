// Turns GLFW's callbacks into input events.
#pragma once

#include <lunette/lunette.h>

typedef struct lun_glfw_events {
  lun_ui *ui;
  float x, y;
  unsigned modifiers;
  bool exposed; // the window must be shown again, though nothing in it changed
} lun_glfw_events;

struct GLFWwindow;
void lun_glfw_listen(struct GLFWwindow *window, lun_glfw_events *events);
