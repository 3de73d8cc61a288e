// The conversation with the host's input method.
#pragma once

#include "input/dispatcher.h"

// Typed, composed or replacing text. Returns whether the UI took it.
bool lun_text_input_send(lun_dispatcher *dispatcher, const lun_input *input);
// Tells the host what has changed since it was last told. Bounds must be current; `scale` is pixels a unit.
void lun_text_input_report(lun_dispatcher *dispatcher, float scale);
void lun_text_input_stop(lun_dispatcher *dispatcher);
