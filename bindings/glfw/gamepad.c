#include "glfw/gamepad.h"

#include <string.h>

// The shoulders come first, so that a chord works when both of its buttons go down in one frame.
static const struct {
  int button;
  lun_key key;
} buttons[] = {{GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, LUN_KEY_PAD_L1},
               {GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, LUN_KEY_PAD_R1},
               {GLFW_GAMEPAD_BUTTON_LEFT_THUMB, LUN_KEY_PAD_L3},
               {GLFW_GAMEPAD_BUTTON_RIGHT_THUMB, LUN_KEY_PAD_R3},
               {GLFW_GAMEPAD_BUTTON_BACK, LUN_KEY_PAD_BACK},
               {GLFW_GAMEPAD_BUTTON_START, LUN_KEY_PAD_START},
               {GLFW_GAMEPAD_BUTTON_A, LUN_KEY_PAD_A},
               {GLFW_GAMEPAD_BUTTON_B, LUN_KEY_PAD_B},
               {GLFW_GAMEPAD_BUTTON_X, LUN_KEY_PAD_X},
               {GLFW_GAMEPAD_BUTTON_Y, LUN_KEY_PAD_Y},
               {GLFW_GAMEPAD_BUTTON_DPAD_LEFT, LUN_KEY_PAD_LEFT},
               {GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, LUN_KEY_PAD_RIGHT},
               {GLFW_GAMEPAD_BUTTON_DPAD_UP, LUN_KEY_PAD_UP},
               {GLFW_GAMEPAD_BUTTON_DPAD_DOWN, LUN_KEY_PAD_DOWN}};
enum { BUTTON_COUNT = sizeof buttons / sizeof *buttons };

_Static_assert(GLFW_GAMEPAD_AXIS_LEFT_X == LUN_LEFT_X && GLFW_GAMEPAD_AXIS_RIGHT_Y == LUN_RIGHT_Y &&
                   GLFW_GAMEPAD_AXIS_LEFT_TRIGGER == LUN_LEFT_TRIGGER,
               "the axes agree");
_Static_assert(GLFW_JOYSTICK_LAST + 1 == LUN_MOST_PADS, "each joystick has a slot");

// The ninth to twelfth digits of the GUID are the maker's USB number, with its low byte first.
static lun_pad_family family_of(int joystick) {
  const char *guid = glfwGetJoystickGUID(joystick);
  if (!guid || strlen(guid) < 12) return LUN_PAD_XBOX;
  if (strncmp(guid + 8, "4c05", 4) == 0) return LUN_PAD_PLAYSTATION;
  return strncmp(guid + 8, "7e05", 4) == 0 ? LUN_PAD_NINTENDO : LUN_PAD_XBOX;
}

static void send_pad(lun_glfw_pads *pads, int joystick, const GLFWgamepadstate *state) {
  // The triggers are shoulders too.
  for (int side = 0; side < 2; side++) {
    // A trigger goes from -1 to 1, so one that has only ever read 0 is not there.
    float value = state->axes[LUN_LEFT_TRIGGER + side];
    pads->has_trigger[joystick][side] |= value != 0;
    float pulled = pads->has_trigger[joystick][side] ? (value + 1) / 2 : 0;
    lun_pads_set_axis(&pads->dealt, joystick, (lun_axis)(LUN_LEFT_TRIGGER + side), pulled);
  }
  for (int i = 0; i < BUTTON_COUNT; i++)
    lun_pads_set_button(&pads->dealt, joystick, buttons[i].key, state->buttons[buttons[i].button]);
  for (lun_axis axis = LUN_LEFT_X; axis < LUN_LEFT_TRIGGER; axis++)
    lun_pads_set_axis(&pads->dealt, joystick, axis, state->axes[axis]);
}

static void rest_pad(lun_glfw_pads *pads, int joystick) {
  for (int i = 0; i < BUTTON_COUNT; i++) lun_pads_set_button(&pads->dealt, joystick, buttons[i].key, false);
  for (lun_axis axis = LUN_LEFT_X; axis < LUN_AXIS_COUNT; axis++)
    lun_pads_set_axis(&pads->dealt, joystick, axis, 0);
}

void lun_glfw_poll_pads(lun_glfw_pads *pads, uint32_t ignored, bool has_focus) {
  lun_pads_follow_players(&pads->dealt);
  for (int joystick = 0; joystick < LUN_MOST_PADS; joystick++) {
    GLFWgamepadstate state;
    if (ignored & 1U << joystick || !glfwGetGamepadState(joystick, &state)) {
      lun_pads_unplug(&pads->dealt, joystick);
      memset(pads->has_trigger[joystick], 0, sizeof pads->has_trigger[joystick]);
      continue;
    }
    if (!pads->dealt.slots[joystick].player) lun_pads_plug_in(&pads->dealt, joystick, family_of(joystick));
    pads->holds_guide[joystick] = has_focus && state.buttons[GLFW_GAMEPAD_BUTTON_GUIDE];
    if (has_focus)
      send_pad(pads, joystick, &state);
    else
      rest_pad(pads, joystick);
  }
}

GLFWgamepadstate lun_glfw_untaken_pad(const lun_glfw_pads *pads, int joystick) {
  const lun_pad *pad = &pads->dealt.slots[joystick];
  GLFWgamepadstate state = {.buttons[GLFW_GAMEPAD_BUTTON_GUIDE] = pads->holds_guide[joystick]};
  for (int i = 0; i < BUTTON_COUNT; i++)
    state.buttons[buttons[i].button] = (pad->down & ~pad->taken & LUN_PAD_HELD(buttons[i].key)) != 0;
  bool has_axes = !lun_wants_keyboard(pads->dealt.ui, pad->player);
  for (int axis = 0; axis < LUN_LEFT_TRIGGER; axis++) state.axes[axis] = has_axes ? pad->axes[axis] : 0;
  for (int side = 0; side < 2; side++) {
    bool is_taken = !has_axes || pad->taken & LUN_PAD_HELD(LUN_KEY_PAD_L2 + side);
    state.axes[LUN_LEFT_TRIGGER + side] = is_taken ? -1 : 2 * pad->axes[LUN_LEFT_TRIGGER + side] - 1;
  }
  return state;
}
