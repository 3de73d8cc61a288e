// Shows the shape that the instance wants, while its seat has the mouse.
#pragma once

#include "glfw/adapter.h"

void lun_glfw_connect_cursor(lun_glfw *adapter);
void lun_glfw_disconnect_cursor(lun_glfw *adapter);
// A seat that has lost the mouse gives the cursor up at once, and one that has gained it takes the cursor in
// its update, so the order of the adapters does not matter.
void lun_glfw_give_up_cursor(lun_glfw *adapter);
void lun_glfw_take_cursor(lun_glfw *adapter);
