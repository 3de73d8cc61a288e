#include "glfw/keyboard.h"

#include "adapter/utf8.h"

#include <GLFW/glfw3.h>
#include <string.h>

static const lun_key named[GLFW_KEY_LAST + 1] = {[GLFW_KEY_SPACE] = LUN_KEY_SPACE,
                                                 [GLFW_KEY_ENTER] = LUN_KEY_ENTER,
                                                 [GLFW_KEY_ESCAPE] = LUN_KEY_ESCAPE,
                                                 [GLFW_KEY_TAB] = LUN_KEY_TAB,
                                                 [GLFW_KEY_BACKSPACE] = LUN_KEY_BACKSPACE,
                                                 [GLFW_KEY_DELETE] = LUN_KEY_DELETE,
                                                 [GLFW_KEY_INSERT] = LUN_KEY_INSERT,
                                                 [GLFW_KEY_LEFT] = LUN_KEY_LEFT,
                                                 [GLFW_KEY_RIGHT] = LUN_KEY_RIGHT,
                                                 [GLFW_KEY_UP] = LUN_KEY_UP,
                                                 [GLFW_KEY_DOWN] = LUN_KEY_DOWN,
                                                 [GLFW_KEY_HOME] = LUN_KEY_HOME,
                                                 [GLFW_KEY_END] = LUN_KEY_END,
                                                 [GLFW_KEY_PAGE_UP] = LUN_KEY_PAGE_UP,
                                                 [GLFW_KEY_PAGE_DOWN] = LUN_KEY_PAGE_DOWN,
                                                 [GLFW_KEY_LEFT_SHIFT] = LUN_KEY_SHIFT,
                                                 [GLFW_KEY_RIGHT_SHIFT] = LUN_KEY_SHIFT,
                                                 [GLFW_KEY_LEFT_CONTROL] = LUN_KEY_CTRL,
                                                 [GLFW_KEY_RIGHT_CONTROL] = LUN_KEY_CTRL,
                                                 [GLFW_KEY_LEFT_ALT] = LUN_KEY_ALT,
                                                 [GLFW_KEY_RIGHT_ALT] = LUN_KEY_ALT,
                                                 [GLFW_KEY_LEFT_SUPER] = LUN_KEY_SUPER,
                                                 [GLFW_KEY_RIGHT_SUPER] = LUN_KEY_SUPER,
                                                 [GLFW_KEY_CAPS_LOCK] = LUN_KEY_CAPS_LOCK,
                                                 [GLFW_KEY_NUM_LOCK] = LUN_KEY_NUM_LOCK,
                                                 [GLFW_KEY_SCROLL_LOCK] = LUN_KEY_SCROLL_LOCK,
                                                 [GLFW_KEY_PRINT_SCREEN] = LUN_KEY_PRINT_SCREEN,
                                                 [GLFW_KEY_PAUSE] = LUN_KEY_PAUSE,
                                                 [GLFW_KEY_MENU] = LUN_KEY_MENU,
                                                 [GLFW_KEY_KP_DIVIDE] = LUN_KEY_KEYPAD_DIVIDE,
                                                 [GLFW_KEY_KP_MULTIPLY] = LUN_KEY_KEYPAD_MULTIPLY,
                                                 [GLFW_KEY_KP_SUBTRACT] = LUN_KEY_KEYPAD_SUBTRACT,
                                                 [GLFW_KEY_KP_ADD] = LUN_KEY_KEYPAD_ADD,
                                                 [GLFW_KEY_KP_EQUAL] = LUN_KEY_KEYPAD_EQUAL,
                                                 [GLFW_KEY_KP_ENTER] = LUN_KEY_ENTER};

static lun_key printed_on(int key, int scancode) {
  uint32_t character = lun_adapter_only_character(glfwGetKeyName(key, scancode));
  return LUN_CHARACTER_KEY(character);
}

lun_key lun_glfw_key(int key, int scancode) {
  if (key >= 0 && key <= GLFW_KEY_LAST && named[key]) return named[key];
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return (lun_key)(LUN_KEY_F1 + key - GLFW_KEY_F1);
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_DECIMAL)
    return (lun_key)(LUN_KEY_KEYPAD_0 + key - GLFW_KEY_KP_0);
  return printed_on(key, scancode);
}

// GLFW's codes are the capitals and signs of a US keyboard.
lun_key lun_glfw_key_position(int key) {
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return (lun_key)(key - GLFW_KEY_A + 'a');
  bool is_sign =
      key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT && strchr("0123456789`-=[]\\;',./", key);
  return is_sign ? (lun_key)key : LUN_KEY_NONE;
}

void lun_glfw_tell_layout(lun_ui *ui) {
  for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_GRAVE_ACCENT; key++) {
    lun_key position = lun_glfw_key_position(key);
    if (position && glfwGetKeyScancode(key) >= 0) lun_set_printed_key(ui, position, printed_on(key, 0));
  }
}
