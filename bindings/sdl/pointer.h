// The mouse and the fingers. Each of these returns whether the UI took the event.
#pragma once

#include "sdl/adapter.h"

bool lun_sdl_send_motion(lun_sdl *adapter, const SDL_Event *event);
bool lun_sdl_send_button(lun_sdl *adapter, const SDL_Event *event);
bool lun_sdl_send_wheel(lun_sdl *adapter, const SDL_Event *event);
bool lun_sdl_send_finger(lun_sdl *adapter, const SDL_Event *event);
