// Turns SDL's keys into Lunette's, with what the layout prints on them.
#pragma once

#include "sdl/adapter.h"

// For a press or a release. Returns whether the UI took it.
bool lun_sdl_send_key(lun_sdl *adapter, const SDL_Event *event);
// Tells what is printed at each position in the present layout.
void lun_sdl_tell_layout(lun_ui *ui);
