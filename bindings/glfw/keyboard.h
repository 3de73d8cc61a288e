// Turns GLFW's keys into Lunette's, with what the layout prints on them.
#pragma once

#include <lunette/lunette.h>

// LUN_KEY_NONE if Lunette has no name for it.
lun_key lun_glfw_key(int key, int scancode);
// What the key prints on a US keyboard, or LUN_KEY_NONE.
lun_key lun_glfw_key_position(int key);
// Tells what is printed at each position in the present layout.
void lun_glfw_tell_layout(lun_ui *ui);
