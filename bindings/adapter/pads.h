// Deals the pads out to the players, and sends what they do. The pads of one player act as one.
#pragma once

#include <lunette/lunette.h>

enum { LUN_MOST_PADS = 16 };

typedef struct lun_pad {
  int player; // 0 while it is not plugged in
  lun_pad_family family;
  // A bit of LUN_PAD_HELD for each button.
  unsigned down;
  unsigned sent;  // those that are down, and were pressed since it came to this player
  unsigned taken; // those that are down, and whose press the UI took
  float axes[LUN_AXIS_COUNT];
} lun_pad;

typedef struct lun_pads {
  lun_ui *ui;
  lun_pad slots[LUN_MOST_PADS];
  int player_count; // that they were dealt out to
} lun_pads;

void lun_pads_plug_in(lun_pads *pads, int slot, lun_pad_family family);
// It lets go of all that it holds. Nothing happens if it is not plugged in.
void lun_pads_unplug(lun_pads *pads, int slot);
// Deals them out again if the game has asked for another number of players.
void lun_pads_follow_players(lun_pads *pads);

// These send only what has changed, and return whether the UI took it.
bool lun_pads_set_button(lun_pads *pads, int slot, lun_key button, bool is_down);
bool lun_pads_set_axis(lun_pads *pads, int slot, lun_axis axis, float value);
