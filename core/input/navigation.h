// Where Tab and the arrows take the focus.
#pragma once

#include "input/dispatcher.h"

// These return whether there was anything to move to. Layout must be current.
bool lun_focus_cycle(lun_dispatcher *dispatcher, bool forward);
bool lun_focus_move(lun_dispatcher *dispatcher, int axis, bool forward);
