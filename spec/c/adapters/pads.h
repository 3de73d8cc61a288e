// What every adapter must do with pads. Each library's test provides the pads.
#pragma once

#include "../host.h"

enum { PAD_COUNT = 3 };

// `pad` is below PAD_COUNT.
void pad_plug_in(int pad, lun_pad_family family, bool has_triggers);
void pad_unplug(int pad);
void pad_set_button(int pad, lun_key button, bool is_down);
void pad_set_axis(int pad, lun_axis axis, float value);
int pad_player(int pad);
// Whether the game has this button down, after the adapter has kept back what the UI took.
bool game_holds(int pad, lun_key button);
// Passes on the events, and updates.
void run_frame(void);

// The adapter must be attached, with no pads.
void test_pads(test_host *host);
