#include "sdl/gamepad.h"

#include "adapter/failure.h"

// In the order of SDL's buttons, which is the same in both versions.
static const lun_key keys[SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1] = {
    LUN_KEY_PAD_A,  LUN_KEY_PAD_B,     LUN_KEY_PAD_X,    LUN_KEY_PAD_Y,    LUN_KEY_PAD_BACK,
    LUN_KEY_NONE,   LUN_KEY_PAD_START, LUN_KEY_PAD_L3,   LUN_KEY_PAD_R3,   LUN_KEY_PAD_L1,
    LUN_KEY_PAD_R1, LUN_KEY_PAD_UP,    LUN_KEY_PAD_DOWN, LUN_KEY_PAD_LEFT, LUN_KEY_PAD_RIGHT};
_Static_assert((int)SDL_GAMEPAD_AXIS_LEFT_TRIGGER == (int)LUN_LEFT_TRIGGER, "the axes agree");

static lun_pad_family family_of(SDL_Gamepad *gamepad) {
  switch (SDL_GetGamepadType(gamepad)) {
  case SDL_GAMEPAD_TYPE_PS3:
  case SDL_GAMEPAD_TYPE_PS4:
  case SDL_GAMEPAD_TYPE_PS5: return LUN_PAD_PLAYSTATION;
  case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_PRO:
  case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
  case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
  case SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return LUN_PAD_NINTENDO;
  default: return LUN_PAD_XBOX;
  }
}

int lun_sdl_slot_of(const lun_sdl *adapter, SDL_JoystickID joystick) {
  for (int slot = 0; slot < LUN_MOST_PADS; slot++)
    if (adapter->gamepads[slot] && adapter->joysticks[slot] == joystick) return slot;
  return -1;
}

void lun_sdl_deal_pads(lun_sdl *adapter) {
  for (int slot = 0; slot < LUN_MOST_PADS; slot++) {
    if (!adapter->gamepads[slot]) continue;
    if (adapter->surface.seat.ignored_pads & 1U << slot)
      lun_pads_unplug(&adapter->pads, slot);
    else if (!adapter->pads.slots[slot].player)
      lun_pads_plug_in(&adapter->pads, slot, family_of(adapter->gamepads[slot]));
  }
}

// `device` is as in the event of a new pad: its id in SDL 3, and its index in SDL 2. SDL counts who has
// opened a pad, so the game can open and close the same one.
static void plug_in(lun_sdl *adapter, SDL_JoystickID device) {
  int slot = 0;
  while (slot < LUN_MOST_PADS && adapter->gamepads[slot]) slot++;
#ifdef LUN_SDL2
  SDL_JoystickID joystick = SDL_JoystickGetDeviceInstanceID(device);
#else
  SDL_JoystickID joystick = device;
#endif
  if (slot == LUN_MOST_PADS || lun_sdl_slot_of(adapter, joystick) >= 0) return;
  adapter->gamepads[slot] = SDL_OpenGamepad(device);
  adapter->joysticks[slot] = joystick;
  lun_sdl_deal_pads(adapter);
}

static void unplug(lun_sdl *adapter, int slot) {
  if (slot < 0 || !adapter->gamepads[slot]) return;
  lun_pads_unplug(&adapter->pads, slot);
  SDL_CloseGamepad(adapter->gamepads[slot]);
  adapter->gamepads[slot] = NULL;
}

bool lun_sdl_open_pads(lun_sdl *adapter, lun_error *error) {
  if (!LUN_SDL_SUCCEEDED(SDL_InitSubSystem(SDL_INIT_GAMEPAD)))
    return lun_adapter_fail(error, LUN_ERROR_DEVICE, "SDL cannot read gamepads: ", SDL_GetError());
  adapter->has_pads = true;
  // The game may have taken the events that announced these.
#ifdef LUN_SDL2
  for (int index = 0; index < SDL_NumJoysticks(); index++)
    if (SDL_IsGameController(index)) plug_in(adapter, index);
#else
  int count = 0;
  SDL_JoystickID *joysticks = SDL_GetGamepads(&count);
  for (int i = 0; i < count; i++) plug_in(adapter, joysticks[i]);
  SDL_free(joysticks);
#endif
  return true;
}

void lun_sdl_close_pads(lun_sdl *adapter) {
  if (!adapter->has_pads) return;
  for (int slot = 0; slot < LUN_MOST_PADS; slot++) unplug(adapter, slot);
  SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

// Lunette and SDL 3 name the face buttons by their places. SDL 2 goes by the labels unless it is told not to,
// and Nintendo's have A and B, and X and Y, the other way round.
static lun_key key_of(const lun_pad *pad, int button) {
#ifdef LUN_SDL2
  bool is_swapped = pad->family == LUN_PAD_NINTENDO && button <= SDL_CONTROLLER_BUTTON_Y &&
                    SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE);
  if (is_swapped) return keys[button ^ 1];
#endif
  (void)pad;
  return button <= SDL_GAMEPAD_BUTTON_DPAD_RIGHT ? keys[button] : LUN_KEY_NONE;
}

static bool send_button(lun_sdl *adapter, const SDL_Event *event) {
  int slot = lun_sdl_slot_of(adapter, event->gbutton.which);
  if (slot < 0 || !adapter->pads.slots[slot].player) return false;
  lun_key key = key_of(&adapter->pads.slots[slot], event->gbutton.button);
  return key && lun_pads_set_button(&adapter->pads, slot, key, event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN);
}

static bool send_axis(lun_sdl *adapter, const SDL_Event *event) {
  int slot = lun_sdl_slot_of(adapter, event->gaxis.which);
  if (slot < 0 || !adapter->pads.slots[slot].player || event->gaxis.axis >= LUN_AXIS_COUNT) return false;
  float value = SDL_max((float)event->gaxis.value / SDL_JOYSTICK_AXIS_MAX, -1);
  return lun_pads_set_axis(&adapter->pads, slot, (lun_axis)event->gaxis.axis, value);
}

bool lun_sdl_send_pad(lun_sdl *adapter, const SDL_Event *event) {
  if (!adapter->has_pads) return false;
  switch (event->type) {
  case SDL_EVENT_GAMEPAD_ADDED: plug_in(adapter, event->gdevice.which); return false;
  case SDL_EVENT_GAMEPAD_REMOVED:
    unplug(adapter, lun_sdl_slot_of(adapter, event->gdevice.which));
    return false;
  case SDL_EVENT_GAMEPAD_AXIS_MOTION: return send_axis(adapter, event);
  default: return send_button(adapter, event);
  }
}
