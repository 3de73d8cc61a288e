// Input goes to the HUD first, then to the war board, and what is left is the game's.
#pragma once

#include "game.h"

#include <GLFW/glfw3.h>

typedef struct controls {
  game *state;
  float x, y, turn; // the pointer; which way the camera is going
  GLFWcursor *hand, *aim, *shown;
} controls;

void controls_listen(controls *self, GLFWwindow *window, game *state);
// Once a frame, after the UI's update.
void controls_show_cursor(controls *self, GLFWwindow *window);
