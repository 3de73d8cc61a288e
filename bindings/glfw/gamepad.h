// GLFW has no events for gamepads, so they are polled. All of them act as one.
#pragma once
#include <lunette/lunette.h>

typedef struct lun_glfw_pad {
  bool is_down[LUN_KEY_COUNT];
  float axes[LUN_AXIS_COUNT];
} lun_glfw_pad;

// A window without the focus sees them at rest.
void lun_glfw_poll_pads(lun_ui *ui, lun_glfw_pad *pad, bool has_focus);
