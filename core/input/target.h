// Which view an event starts from.
#pragma once

#include "input/dispatcher.h"

// What the pointer would get there: a view above the menus, or else one that takes input.
lun_view *lun_input_at(const lun_dispatcher *dispatcher, lun_point point);
// Where an event with no position starts: the focus, or else the root on top. It may be NULL.
lun_view *lun_key_target(const lun_dispatcher *dispatcher);
// Sends a click, and cues its sound if anything listens.
void lun_click(lun_dispatcher *dispatcher, lun_view *view, lun_event event);
