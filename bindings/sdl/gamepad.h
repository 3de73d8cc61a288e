// Opens SDL's gamepads as they come, and passes on their events.
#pragma once

#include "sdl/adapter.h"

bool lun_sdl_open_pads(lun_sdl *adapter, lun_error *error);
void lun_sdl_close_pads(lun_sdl *adapter);
// Gives the instance each open pad that its seat does not ignore, and takes the others away.
void lun_sdl_deal_pads(lun_sdl *adapter);
// -1 if the pad is not open.
int lun_sdl_slot_of(const lun_sdl *adapter, SDL_JoystickID joystick);
// For any event of a gamepad. Returns whether the UI took it.
bool lun_sdl_send_pad(lun_sdl *adapter, const SDL_Event *event);
