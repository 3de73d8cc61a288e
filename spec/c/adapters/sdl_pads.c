// SDL's virtual gamepads.
#include "sdl.h"

#ifdef LUN_SDL2
#define SDL_SetJoystickVirtualButton SDL_JoystickSetVirtualButton
#define SDL_SetJoystickVirtualAxis SDL_JoystickSetVirtualAxis
#define SDL_CloseJoystick SDL_JoystickClose
#endif

enum { BUTTON_COUNT = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1, STICK_AXES = 4 };

static struct {
  SDL_Joystick *joystick;
  SDL_JoystickID id;
  lun_pad_family family;
  bool game_holds[BUTTON_COUNT];
} pads[PAD_COUNT];

// The USB numbers of an Xbox 360 pad, a DualShock 4 and a Switch Pro pad.
static const Uint16 vendors[] = {0x045e, 0x054c, 0x057e}, products[] = {0x028e, 0x09cc, 0x2009};

static int button_of(int pad, lun_key key) {
  static const int buttons[LUN_KEY_COUNT] = {
      [LUN_KEY_PAD_X] = 2, [LUN_KEY_PAD_Y] = 3, [LUN_KEY_PAD_R3] = 8, [LUN_KEY_PAD_L1] = 9};
#ifdef LUN_SDL2
  // SDL 2 goes by the label, and Nintendo's left button says Y.
  if (pads[pad].family == LUN_PAD_NINTENDO && key == LUN_KEY_PAD_X) return SDL_CONTROLLER_BUTTON_Y;
#endif
  (void)pad;
  return buttons[key];
}

void pad_plug_in(int pad, lun_pad_family family, bool has_triggers) {
  SDL_VirtualJoystickDesc description = {.naxes = has_triggers ? LUN_AXIS_COUNT : STICK_AXES,
                                         .nbuttons = BUTTON_COUNT,
                                         .vendor_id = vendors[family],
                                         .product_id = products[family]};
#ifdef LUN_SDL2
  description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
  description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
  pads[pad].joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
  pads[pad].id = SDL_JoystickInstanceID(pads[pad].joystick);
#else
  description.version = sizeof description;
  description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
  pads[pad].id = SDL_AttachVirtualJoystick(&description);
  pads[pad].joystick = SDL_OpenJoystick(pads[pad].id);
#endif
  CHECK(pads[pad].joystick);
  pads[pad].family = family;
  if (!has_triggers) return;
  pad_set_axis(pad, LUN_LEFT_TRIGGER, 0);
  pad_set_axis(pad, LUN_RIGHT_TRIGGER, 0);
}

void pad_unplug(int pad) {
#ifdef LUN_SDL2
  for (int index = 0; index < SDL_NumJoysticks(); index++)
    if (SDL_JoystickGetDeviceInstanceID(index) == pads[pad].id) SDL_JoystickDetachVirtual(index);
#else
  SDL_DetachVirtualJoystick(pads[pad].id);
#endif
  SDL_CloseJoystick(pads[pad].joystick);
}

void pad_set_button(int pad, lun_key button, bool is_down) {
  SDL_SetJoystickVirtualButton(pads[pad].joystick, button_of(pad, button), is_down);
}

void pad_set_axis(int pad, lun_axis axis, float value) {
  float full_range = axis < LUN_LEFT_TRIGGER ? value : 2 * value - 1;
  float end = full_range < 0 ? -SDL_JOYSTICK_AXIS_MIN : SDL_JOYSTICK_AXIS_MAX;
  SDL_SetJoystickVirtualAxis(pads[pad].joystick, (int)axis, (Sint16)(full_range * end));
}

int pad_player(int pad) { return lun_sdl_pad_player(adapter, (uint32_t)pads[pad].id); }

bool game_holds(int pad, lun_key button) { return pads[pad].game_holds[button_of(pad, button)]; }

void give_game_pad_event(const SDL_Event *event) {
  bool is_down = event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN;
  if (!is_down && event->type != SDL_EVENT_GAMEPAD_BUTTON_UP) return;
  for (int pad = 0; pad < PAD_COUNT; pad++)
    if (pads[pad].id == event->gbutton.which) pads[pad].game_holds[event->gbutton.button] = is_down;
}
