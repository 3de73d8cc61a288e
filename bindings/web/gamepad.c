#include "web/gamepad.h"

// In the order of the Gamepad API's standard mapping. The triggers are among its buttons.
static const lun_key BUTTONS[] = {LUN_KEY_PAD_A,    LUN_KEY_PAD_B,     LUN_KEY_PAD_X,    LUN_KEY_PAD_Y,
                                  LUN_KEY_PAD_L1,   LUN_KEY_PAD_R1,    LUN_KEY_PAD_L2,   LUN_KEY_PAD_R2,
                                  LUN_KEY_PAD_BACK, LUN_KEY_PAD_START, LUN_KEY_PAD_L3,   LUN_KEY_PAD_R3,
                                  LUN_KEY_PAD_UP,   LUN_KEY_PAD_DOWN,  LUN_KEY_PAD_LEFT, LUN_KEY_PAD_RIGHT};
enum { BUTTON_COUNT = sizeof BUTTONS / sizeof *BUTTONS, STICK_AXES = LUN_LEFT_TRIGGER };
enum { SONY = 0x054c, NINTENDO = 0x057e };

// gamepad.js writes it as an array of floats.
typedef struct reading {
  float is_connected, vendor;
  float buttons[BUTTON_COUNT], axes[STICK_AXES];
} reading;

void lun_js_read_pads(reading *pads, int count);

static lun_pad_family family_of(const reading *pad) {
  if (pad->vendor == SONY) return LUN_PAD_PLAYSTATION;
  return pad->vendor == NINTENDO ? LUN_PAD_NINTENDO : LUN_PAD_XBOX;
}

static void send_pad(lun_pads *pads, int slot, const reading *pad) {
  if (!pads->slots[slot].player) lun_pads_plug_in(pads, slot, family_of(pad));
  // A, B, X and Y go last, so that a chord such as L1 + A works when both are pressed between two readings.
  const int FACE_BUTTONS = 4;
  for (int turn = 0; turn < BUTTON_COUNT; turn++) {
    int i = (FACE_BUTTONS + turn) % BUTTON_COUNT;
    if (BUTTONS[i] == LUN_KEY_PAD_L2)
      lun_pads_set_axis(pads, slot, LUN_LEFT_TRIGGER, pad->buttons[i]);
    else if (BUTTONS[i] == LUN_KEY_PAD_R2)
      lun_pads_set_axis(pads, slot, LUN_RIGHT_TRIGGER, pad->buttons[i]);
    else
      lun_pads_set_button(pads, slot, BUTTONS[i], pad->buttons[i] > 0.5F);
  }
  for (int axis = 0; axis < STICK_AXES; axis++)
    lun_pads_set_axis(pads, slot, (lun_axis)axis, pad->axes[axis]);
}

void lun_web_read_pads(lun_web *adapter) {
  reading pads[LUN_MOST_PADS] = {0};
  lun_js_read_pads(pads, LUN_MOST_PADS);
  lun_pads_follow_players(&adapter->pads);
  for (int slot = 0; slot < LUN_MOST_PADS; slot++) {
    bool is_ignored = adapter->surface.seat.ignored_pads & 1U << slot;
    if (pads[slot].is_connected != 0 && !is_ignored)
      send_pad(&adapter->pads, slot, &pads[slot]);
    else
      lun_pads_unplug(&adapter->pads, slot);
  }
}
