#include "glfw/callbacks.h"

#include "adapter/utf8.h"
#include "glfw/keyboard.h"

#include <assert.h>

// GLFW gives a callback only its window, whose user pointer is the game's.
static lun_glfw *listeners;

lun_glfw *lun_glfw_listener(const GLFWwindow *window) {
  lun_glfw *adapter = listeners;
  while (adapter && adapter->window != window) adapter = adapter->next;
  return adapter;
}

// The game may compare the modifiers as a whole, so it gets the locks only if it asked for them.
static int modifiers_for_game(const lun_glfw *adapter, int modifiers) {
  return adapter->game_hears_locks ? modifiers : modifiers & ~(GLFW_MOD_CAPS_LOCK | GLFW_MOD_NUM_LOCK);
}

void lun_glfw_finish_key(lun_glfw *adapter) {
  lun_glfw_key_event event = adapter->key;
  if (!event.is_waiting) return;
  adapter->key.is_waiting = false;
  adapter->took = lun_send_input(adapter->surface.ui, &event.input);
  int modifiers = modifiers_for_game(adapter, event.modifiers);
  if (adapter->game.key)
    adapter->game.key(adapter->window, event.key, event.scancode, event.action, modifiers);
}

static lun_glfw *begin_event(GLFWwindow *window) {
  lun_glfw *adapter = lun_glfw_listener(window);
  assert(adapter && "what chains these callbacks must be removed before the adapter is");
  lun_glfw_finish_key(adapter);
  adapter->took = false;
  return adapter;
}

static lun_input input_of(const lun_glfw *adapter, lun_input_type type) {
  return (lun_input){.type = type, .modifiers = adapter->modifiers, .time = glfwGetTime()};
}

static void note_modifiers(lun_glfw *adapter, int modifiers) {
  _Static_assert(GLFW_MOD_SHIFT == LUN_SHIFT && GLFW_MOD_CONTROL == LUN_CTRL && GLFW_MOD_ALT == LUN_ALT &&
                     GLFW_MOD_SUPER == LUN_SUPER,
                 "the bits agree");
  adapter->modifiers = (unsigned)modifiers & (LUN_SHIFT | LUN_CTRL | LUN_ALT | LUN_SUPER);
}

static void send_mouse(lun_glfw *adapter, lun_input input) {
  bool is_captured = glfwGetInputMode(adapter->window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
  adapter->took = lun_surface_send_mouse(&adapter->surface, input, is_captured);
}

static void on_move(GLFWwindow *window, double x, double y) {
  lun_glfw *adapter = begin_event(window);
  lun_surface_place_mouse(&adapter->surface, lun_glfw_measure(window), x, y);
  send_mouse(adapter, input_of(adapter, LUN_POINTER_MOVE));
  if (adapter->game.move) adapter->game.move(window, x, y);
}

static void on_enter(GLFWwindow *window, int entered) {
  lun_glfw *adapter = begin_event(window);
  lun_input input = input_of(adapter, LUN_POINTER_LEAVE);
  if (!entered) lun_send_input(adapter->surface.ui, &input);
  if (adapter->game.enter) adapter->game.enter(window, entered);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
  lun_glfw *adapter = begin_event(window);
  note_modifiers(adapter, modifiers);
  lun_input input = input_of(adapter, LUN_POINTER_DOWN);
  if (lun_describe_mouse_button(&input, button, action == GLFW_PRESS)) send_mouse(adapter, input);
  if (adapter->game.button)
    adapter->game.button(window, button, action, modifiers_for_game(adapter, modifiers));
}

static void on_wheel(GLFWwindow *window, double x, double y) {
  lun_glfw *adapter = begin_event(window);
  lun_input input = input_of(adapter, LUN_WHEEL);
  input.wheel_x = (float)-x;
  input.wheel_y = (float)-y;
  send_mouse(adapter, input);
  if (adapter->game.wheel) adapter->game.wheel(window, x, y);
}

// X11 reports the modifiers as they were before the event.
static int modifiers_after(int key, int action, int modifiers) {
  if (key < GLFW_KEY_LEFT_SHIFT || key > GLFW_KEY_RIGHT_SUPER) return modifiers;
  int bit = 1 << (key - GLFW_KEY_LEFT_SHIFT) % 4;
  return action == GLFW_RELEASE ? modifiers & ~bit : modifiers | bit;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
  lun_glfw *adapter = begin_event(window);
  note_modifiers(adapter, modifiers_after(key, action, modifiers));
  lun_input input = input_of(adapter, action == GLFW_RELEASE ? LUN_KEY_RELEASE : LUN_KEY_PRESS);
  input.key = lun_keypad_translate(&adapter->keypad, lun_glfw_key(key, scancode),
                                   modifiers & GLFW_MOD_NUM_LOCK, action == GLFW_PRESS);
  input.position = lun_glfw_key_position(key);
  adapter->key = (lun_glfw_key_event){.is_waiting = true,
                                      .input = input,
                                      .key = key,
                                      .scancode = scancode,
                                      .action = action,
                                      .modifiers = modifiers};
  // The keypad's digits are not those of the digit row, so they have no symbol.
  bool has_symbol = key < GLFW_KEY_ESCAPE && action != GLFW_RELEASE;
  if (!has_symbol) lun_glfw_finish_key(adapter);
  // GLFW does not tell of a new layout, which the player chooses with modifier keys.
  if (action == GLFW_RELEASE && key >= GLFW_KEY_LEFT_SHIFT) lun_glfw_tell_layout(adapter->surface.ui);
}

// Unlike on_character, this is also called while Ctrl or Alt is held. The game is told that the UI took it if
// it took the key.
static void on_symbol(GLFWwindow *window, unsigned character, int modifiers) {
  lun_glfw *adapter = lun_glfw_listener(window);
  assert(adapter);
  adapter->key.input.symbol = LUN_CHARACTER_KEY(character);
  lun_glfw_finish_key(adapter);
  if (adapter->game.symbol) adapter->game.symbol(window, character, modifiers_for_game(adapter, modifiers));
}

static void on_character(GLFWwindow *window, unsigned character) {
  lun_glfw *adapter = begin_event(window);
  char text[LUN_MOST_UTF8_BYTES + 1] = "";
  lun_adapter_encode_utf8(character, text);
  lun_input input = input_of(adapter, LUN_TEXT);
  input.text = text;
  adapter->took = lun_send_input(adapter->surface.ui, &input);
  if (adapter->game.character) adapter->game.character(window, character);
}

static void on_focus(GLFWwindow *window, int focused) {
  lun_glfw *adapter = begin_event(window);
  if (focused) lun_glfw_tell_layout(adapter->surface.ui);
  lun_input input = input_of(adapter, focused ? LUN_WINDOW_FOCUS : LUN_WINDOW_BLUR);
  lun_send_input(adapter->surface.ui, &input);
  if (adapter->game.focus) adapter->game.focus(window, focused);
}

// Returns those that it replaces.
static lun_glfw_callbacks set_callbacks(GLFWwindow *window, lun_glfw_callbacks callbacks) {
  return (lun_glfw_callbacks){.move = glfwSetCursorPosCallback(window, callbacks.move),
                              .enter = glfwSetCursorEnterCallback(window, callbacks.enter),
                              .button = glfwSetMouseButtonCallback(window, callbacks.button),
                              .wheel = glfwSetScrollCallback(window, callbacks.wheel),
                              .key = glfwSetKeyCallback(window, callbacks.key),
                              .character = glfwSetCharCallback(window, callbacks.character),
                              .symbol = glfwSetCharModsCallback(window, callbacks.symbol),
                              .focus = glfwSetWindowFocusCallback(window, callbacks.focus)};
}

void lun_glfw_listen(lun_glfw *adapter) {
  static const lun_glfw_callbacks own = {.move = on_move,
                                         .enter = on_enter,
                                         .button = on_button,
                                         .wheel = on_wheel,
                                         .key = on_key,
                                         .character = on_character,
                                         .symbol = on_symbol,
                                         .focus = on_focus};
  adapter->next = listeners;
  listeners = adapter;
  adapter->game = set_callbacks(adapter->window, own);
  adapter->game_hears_locks = glfwGetInputMode(adapter->window, GLFW_LOCK_KEY_MODS);
  glfwSetInputMode(adapter->window, GLFW_LOCK_KEY_MODS, GLFW_TRUE);
  lun_glfw_tell_layout(adapter->surface.ui);
}

void lun_glfw_stop_listening(lun_glfw *adapter) {
  lun_glfw_finish_key(adapter);
  set_callbacks(adapter->window, adapter->game);
  glfwSetInputMode(adapter->window, GLFW_LOCK_KEY_MODS, adapter->game_hears_locks);
  lun_glfw **link = &listeners;
  while (*link != adapter) link = &(*link)->next;
  *link = adapter->next;
}
