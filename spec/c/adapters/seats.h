// What every adapter must do in a window that two instances share. Each library's test provides the window.
#pragma once

#include "pads.h"

#include <lunette/seat.h>

// `side` is 0 or 1. The window is 320x240.
void side_attach(int side, lun_ui *ui, bool keeps_display);
bool side_set_seat(int side, const lun_seat *seat, lun_error *error);
void side_detach(int side);
// These reach both adapters, and return a bit for each that took the event.
unsigned move_mouse(short x, short y);
unsigned set_mouse_button(bool is_down);
unsigned set_key_m(bool is_down);
// Passes on what the pads did, and updates both adapters.
void update_sides(void);
// Whether the cursor is the one that the game had set.
bool shows_game_cursor(void);

// No other adapter may be attached, and no pad plugged in.
void test_seats(void);
