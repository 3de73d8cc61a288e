// Keys, from the `code` and the `key` of the browser's events.
#pragma once

#include "web/adapter.h"

// Returns whether the UI took the event that is being received.
bool lun_web_send_key(lun_web *adapter, lun_input_type type);
// The event that is being received tells what is printed on a key.
void lun_web_learn_key(lun_web *adapter);
