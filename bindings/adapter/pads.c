#include "adapter/pads.h"

#include <assert.h>
#include <math.h>

// Past this a trigger is pressed, and a stick is being used rather than drifting.
static const float HALF_WAY = 0.5F;

// The player's pads as one. Of each axis, the one that is pushed furthest counts.
static lun_pad merge(const lun_pads *pads, int player) {
  lun_pad all = {0};
  for (const lun_pad *pad = pads->slots; pad < pads->slots + LUN_MOST_PADS; pad++) {
    if (pad->player != player) continue;
    all.sent |= pad->sent;
    all.taken |= pad->taken & pad->sent;
    for (int axis = 0; axis < LUN_AXIS_COUNT; axis++)
      if (fabsf(pad->axes[axis]) > fabsf(all.axes[axis])) all.axes[axis] = pad->axes[axis];
  }
  return all;
}

static bool send_key(const lun_pads *pads, lun_input_type type, lun_key button, int player) {
  return lun_send_input(pads->ui, &(lun_input){.type = type, .key = button, .player = player});
}

static void press(lun_pads *pads, lun_pad *pad, lun_key button) {
  unsigned bit = LUN_PAD_HELD(button);
  lun_pad others = merge(pads, pad->player);
  pad->sent |= bit;
  lun_set_pad_family(pads->ui, pad->player, pad->family);
  bool is_taken =
      others.sent & bit ? (others.taken & bit) != 0 : send_key(pads, LUN_KEY_PRESS, button, pad->player);
  if (is_taken) pad->taken |= bit;
}

static void release(lun_pads *pads, lun_pad *pad, lun_key button) {
  unsigned bit = LUN_PAD_HELD(button);
  if (!(pad->sent & bit)) return;
  pad->sent &= ~bit;
  if (!(merge(pads, pad->player).sent & bit)) send_key(pads, LUN_KEY_RELEASE, button, pad->player);
}

bool lun_pads_set_button(lun_pads *pads, int slot, lun_key button, bool is_down) {
  lun_pad *pad = &pads->slots[slot];
  assert(pad->player && button >= LUN_KEY_PAD_A && button <= LUN_KEY_PAD_START);
  unsigned bit = LUN_PAD_HELD(button);
  bool was_down = (pad->down & bit) != 0;
  if (is_down && !was_down) press(pads, pad, button);
  if (!is_down) release(pads, pad, button);
  bool is_taken = (pad->taken & bit) != 0;
  pad->down = is_down ? pad->down | bit : pad->down & ~bit;
  pad->taken &= pad->down;
  return is_taken;
}

static bool move_axis(lun_pads *pads, lun_pad *pad, lun_axis axis, float value) {
  if (value == pad->axes[axis]) return false;
  bool is_newly_used = fabsf(value) > HALF_WAY && fabsf(pad->axes[axis]) <= HALF_WAY;
  if (is_newly_used) lun_set_pad_family(pads->ui, pad->player, pad->family);
  pad->axes[axis] = value;
  lun_input input = {.type = LUN_PAD_AXIS,
                     .axis = axis,
                     .value = merge(pads, pad->player).axes[axis],
                     .player = pad->player};
  return lun_send_input(pads->ui, &input);
}

bool lun_pads_set_axis(lun_pads *pads, int slot, lun_axis axis, float value) {
  assert(pads->slots[slot].player && axis < LUN_AXIS_COUNT);
  bool is_taken = move_axis(pads, &pads->slots[slot], axis, value);
  if (axis < LUN_LEFT_TRIGGER) return is_taken;
  lun_key button = axis == LUN_LEFT_TRIGGER ? LUN_KEY_PAD_L2 : LUN_KEY_PAD_R2;
  return lun_pads_set_button(pads, slot, button, value > HALF_WAY) || is_taken;
}

static int count_pads(const lun_pads *pads, int player) {
  int count = 0;
  for (int slot = 0; slot < LUN_MOST_PADS; slot++) count += pads->slots[slot].player == player;
  return count;
}

// The pad goes to the first player who has none. Once all have one, it is another of player 1's.
static void join(lun_pads *pads, lun_pad *pad) {
  int player = 1;
  while (player <= pads->player_count && count_pads(pads, player)) player++;
  if (player > pads->player_count) player = 1;
  if (!count_pads(pads, player)) lun_set_pad_family(pads->ui, player, pad->family);
  pad->player = player;
  lun_set_player_present(pads->ui, player, true, NULL);
}

static void leave(lun_pads *pads, lun_pad *pad) {
  for (lun_key button = LUN_KEY_PAD_A; button <= LUN_KEY_PAD_START; button++) release(pads, pad, button);
  for (lun_axis axis = LUN_LEFT_X; axis < LUN_AXIS_COUNT; axis++) move_axis(pads, pad, axis, 0);
  int player = pad->player;
  pad->player = 0;
  // Player 1 still has the keyboard.
  if (player > 1 && !count_pads(pads, player)) lun_set_player_present(pads->ui, player, false, NULL);
}

void lun_pads_follow_players(lun_pads *pads) {
  if (pads->player_count == lun_get_pad_players(pads->ui)) return;
  pads->player_count = lun_get_pad_players(pads->ui);
  // A player who stays keeps the first of their pads.
  bool is_free[LUN_MOST_PADS] = {0};
  for (int slot = LUN_MOST_PADS - 1; slot >= 0; slot--) {
    int player = pads->slots[slot].player;
    is_free[slot] = player > pads->player_count || (player && count_pads(pads, player) > 1);
    if (is_free[slot]) leave(pads, &pads->slots[slot]);
  }
  for (int slot = 0; slot < LUN_MOST_PADS; slot++)
    if (is_free[slot]) join(pads, &pads->slots[slot]);
}

void lun_pads_plug_in(lun_pads *pads, int slot, lun_pad_family family) {
  assert(!pads->slots[slot].player);
  lun_pads_follow_players(pads);
  pads->slots[slot] = (lun_pad){.family = family};
  join(pads, &pads->slots[slot]);
}

void lun_pads_unplug(lun_pads *pads, int slot) {
  if (pads->slots[slot].player) leave(pads, &pads->slots[slot]);
}
