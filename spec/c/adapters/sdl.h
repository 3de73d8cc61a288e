// What the parts of the SDL adapter's test share.
#pragma once

#include "pads.h"
#include "sdl/versions.h"

#include <lunette/sdl.h>

extern lun_sdl *adapter;

// For each event that the UI did not take.
void give_game_pad_event(const SDL_Event *event);
// It must have no adapter.
void test_shared_window(SDL_Window *shared);
