// The mouse, its wheel and fingers. Each call returns whether the UI took the event that is being received.
#pragma once

#include "web/adapter.h"

bool lun_web_send_mouse(lun_web *adapter, lun_web_event event);
bool lun_web_send_touch(const lun_web *adapter, lun_touch_phase phase);
