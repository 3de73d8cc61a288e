// Runs the system's input method, or its soft keyboard, while an edit has the focus.
#pragma once

#include "sdl/adapter.h"

void lun_sdl_connect_text_input(lun_sdl *adapter);
void lun_sdl_disconnect_text_input(lun_sdl *adapter);
// Tells the input method where the caret is in the window, so that its list of candidates opens there.
void lun_sdl_place_caret(const lun_sdl *adapter);
// For text that is typed or being composed. Returns whether the UI took it.
bool lun_sdl_send_text(lun_sdl *adapter, const SDL_Event *event);
