// The edit that is being typed in. text_input.js keeps a hidden field of the page's like it.
#pragma once

#include "web/adapter.h"

void lun_web_connect_text_input(lun_web *adapter);
// These return whether the UI took the event that is being received.
bool lun_web_send_text(const lun_web *adapter, lun_input_type type);
bool lun_web_send_soft_keyboard(const lun_web *adapter);
