// Turns GLFW's callbacks into input events, and passes each on to the game.
#pragma once

#include "glfw/adapter.h"

// The adapter that listens to the window, or NULL.
lun_glfw *lun_glfw_listener(const GLFWwindow *window);
void lun_glfw_listen(lun_glfw *adapter);
void lun_glfw_stop_listening(lun_glfw *adapter);
// Sends the key that still waits for its character. Call it when GLFW has no more events.
void lun_glfw_finish_key(lun_glfw *adapter);
