// GLFW has no events for gamepads, so they are polled. A pad's slot is its joystick's number.
#pragma once

#include "adapter/pads.h"

#include <GLFW/glfw3.h>

typedef struct lun_glfw_pads {
  lun_pads dealt;
  bool has_trigger[LUN_MOST_PADS][2]; // GLFW gives one that the pad lacks as held half way
  bool holds_guide[LUN_MOST_PADS];    // a button that only the game has a use for
} lun_glfw_pads;

// A window without the focus sees the pads at rest. `ignored` has a bit for each that counts as unplugged.
void lun_glfw_poll_pads(lun_glfw_pads *pads, uint32_t ignored, bool has_focus);
// What is left of a pad for the game.
GLFWgamepadstate lun_glfw_untaken_pad(const lun_glfw_pads *pads, int joystick);
