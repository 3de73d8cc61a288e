// Hover, presses, clicks and drags.
#pragma once

#include "input/dispatcher.h"

bool lun_pointer_send(lun_dispatcher *dispatcher, const lun_input *input);
// Finds what is under a pointer that has not moved.
void lun_pointer_refresh(lun_dispatcher *dispatcher);
