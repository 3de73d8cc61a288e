// Turns GLFW's callbacks into input events, and passes each on to the game.
#pragma once

#include "glfw/adapter.h"

bool lun_glfw_is_attached(const GLFWwindow *window, const lun_ui *ui);
// False when out of memory.
bool lun_glfw_listen(lun_glfw *adapter);
void lun_glfw_stop_listening(lun_glfw *adapter);
// Sends the key that still waits for its character. Call it when GLFW has no more events.
void lun_glfw_finish_key(lun_glfw_listener *listener);
