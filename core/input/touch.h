// Fingers. Each goes to the view that it began on; the first that no handler claims is also the pointer.
#pragma once
#include "input/dispatcher.h"

bool lun_touch_send(lun_dispatcher *dispatcher, const lun_input *input);
void lun_touches_cancel(lun_dispatcher *dispatcher);
