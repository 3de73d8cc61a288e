// Lifts the layer of the focused edit clear of an on-screen keyboard, in step with it.
#pragma once

#include "input/dispatcher.h"

bool lun_soft_keyboard_send(lun_dispatcher *dispatcher, const lun_input *input);
// Works out where the layer must go. Bounds must be current.
void lun_soft_keyboard_aim(lun_dispatcher *dispatcher);
void lun_soft_keyboard_step(lun_dispatcher *dispatcher);

static inline bool lun_soft_keyboard_is_moving(const lun_dispatcher *dispatcher) {
  return dispatcher->keyboard.lift != dispatcher->keyboard.to;
}
