#include "glfw/callbacks.h"

#include "adapter/utf8.h"
#include "glfw/cursor.h"
#include "glfw/keyboard.h"

#include <assert.h>
#include <stdlib.h>

// GLFW gives a callback only its window, whose user pointer is the game's.
static lun_glfw_listener *listeners;

static lun_glfw_listener *listener_of(const GLFWwindow *window) {
  lun_glfw_listener *listener = listeners;
  while (listener && listener->window != window) listener = listener->next;
  return listener;
}

bool lun_glfw_is_attached(const GLFWwindow *window, const lun_ui *ui) {
  const lun_glfw_listener *listener = listener_of(window);
  const lun_glfw *adapter = listener ? listener->adapters : NULL;
  while (adapter && adapter->surface.ui != ui) adapter = adapter->next;
  return adapter != NULL;
}

// The game may compare the modifiers as a whole, so it gets the locks only if it asked for them.
static int modifiers_for_game(const lun_glfw_listener *listener, int modifiers) {
  return listener->game_hears_locks ? modifiers : modifiers & ~(GLFW_MOD_CAPS_LOCK | GLFW_MOD_NUM_LOCK);
}

static void send_typing(const lun_glfw_listener *listener, const lun_input *input) {
  for (lun_glfw *adapter = listener->adapters; adapter; adapter = adapter->next)
    adapter->took = lun_surface_send_typing(&adapter->surface, input);
}

static void tell_of_window(const lun_glfw_listener *listener, lun_input input) {
  for (lun_glfw *adapter = listener->adapters; adapter; adapter = adapter->next)
    lun_surface_tell_of_window(&adapter->surface, &input);
}

static void tell_layout(const lun_glfw_listener *listener) {
  for (lun_glfw *adapter = listener->adapters; adapter; adapter = adapter->next)
    lun_glfw_tell_layout(adapter->surface.ui);
}

void lun_glfw_finish_key(lun_glfw_listener *listener) {
  lun_glfw_key_event event = listener->key;
  if (!event.is_waiting) return;
  listener->key.is_waiting = false;
  send_typing(listener, &event.input);
  int modifiers = modifiers_for_game(listener, event.modifiers);
  if (listener->game.key)
    listener->game.key(listener->window, event.key, event.scancode, event.action, modifiers);
}

static lun_glfw_listener *begin_event(GLFWwindow *window) {
  lun_glfw_listener *listener = listener_of(window);
  assert(listener && "what chains these callbacks must be removed before the adapter is");
  lun_glfw_finish_key(listener);
  for (lun_glfw *adapter = listener->adapters; adapter; adapter = adapter->next) adapter->took = false;
  return listener;
}

static lun_input input_of(const lun_glfw_listener *listener, lun_input_type type) {
  return (lun_input){.type = type, .modifiers = listener->modifiers, .time = glfwGetTime()};
}

static void note_modifiers(lun_glfw_listener *listener, int modifiers) {
  _Static_assert(GLFW_MOD_SHIFT == LUN_SHIFT && GLFW_MOD_CONTROL == LUN_CTRL && GLFW_MOD_ALT == LUN_ALT &&
                     GLFW_MOD_SUPER == LUN_SUPER,
                 "the bits agree");
  listener->modifiers = (unsigned)modifiers & (LUN_SHIFT | LUN_CTRL | LUN_ALT | LUN_SUPER);
}

static void send_mouse(const lun_glfw_listener *listener, lun_input input) {
  bool is_captured = glfwGetInputMode(listener->window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
  lun_window_metrics metrics = lun_glfw_measure(listener->window);
  for (lun_glfw *adapter = listener->adapters; adapter; adapter = adapter->next) {
    adapter->took = lun_surface_send_mouse(&adapter->surface, metrics, input, is_captured);
    lun_glfw_give_up_cursor(adapter);
  }
}

static void on_move(GLFWwindow *window, double x, double y) {
  lun_glfw_listener *listener = begin_event(window);
  for (lun_glfw *adapter = listener->adapters; adapter; adapter = adapter->next)
    adapter->surface.mouse = (lun_surface_point){.x = (float)x, .y = (float)y};
  send_mouse(listener, input_of(listener, LUN_POINTER_MOVE));
  if (listener->game.move) listener->game.move(window, x, y);
}

static void on_enter(GLFWwindow *window, int entered) {
  lun_glfw_listener *listener = begin_event(window);
  if (!entered) tell_of_window(listener, input_of(listener, LUN_POINTER_LEAVE));
  if (listener->game.enter) listener->game.enter(window, entered);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
  lun_glfw_listener *listener = begin_event(window);
  note_modifiers(listener, modifiers);
  lun_input input = input_of(listener, LUN_POINTER_DOWN);
  if (lun_describe_mouse_button(&input, button, action == GLFW_PRESS)) send_mouse(listener, input);
  if (listener->game.button)
    listener->game.button(window, button, action, modifiers_for_game(listener, modifiers));
}

static void on_wheel(GLFWwindow *window, double x, double y) {
  lun_glfw_listener *listener = begin_event(window);
  lun_input input = input_of(listener, LUN_WHEEL);
  input.wheel_x = (float)-x;
  input.wheel_y = (float)-y;
  send_mouse(listener, input);
  if (listener->game.wheel) listener->game.wheel(window, x, y);
}

// X11 reports the modifiers as they were before the event.
static int modifiers_after(int key, int action, int modifiers) {
  if (key < GLFW_KEY_LEFT_SHIFT || key > GLFW_KEY_RIGHT_SUPER) return modifiers;
  int bit = 1 << (key - GLFW_KEY_LEFT_SHIFT) % 4;
  return action == GLFW_RELEASE ? modifiers & ~bit : modifiers | bit;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
  lun_glfw_listener *listener = begin_event(window);
  note_modifiers(listener, modifiers_after(key, action, modifiers));
  lun_input input = input_of(listener, action == GLFW_RELEASE ? LUN_KEY_RELEASE : LUN_KEY_PRESS);
  input.key = lun_keypad_translate(&listener->keypad, lun_glfw_key(key, scancode),
                                   modifiers & GLFW_MOD_NUM_LOCK, action == GLFW_PRESS);
  input.position = lun_glfw_key_position(key);
  listener->key = (lun_glfw_key_event){.is_waiting = true,
                                       .input = input,
                                       .key = key,
                                       .scancode = scancode,
                                       .action = action,
                                       .modifiers = modifiers};
  // The keypad's digits are not those of the digit row, so they have no symbol.
  bool has_symbol = key < GLFW_KEY_ESCAPE && action != GLFW_RELEASE;
  if (!has_symbol) lun_glfw_finish_key(listener);
  // GLFW does not tell of a new layout, which the player chooses with modifier keys.
  if (action == GLFW_RELEASE && key >= GLFW_KEY_LEFT_SHIFT) tell_layout(listener);
}

// Unlike on_character, this is also called while Ctrl or Alt is held. The game is told that the UI took it if
// it took the key.
static void on_symbol(GLFWwindow *window, unsigned character, int modifiers) {
  lun_glfw_listener *listener = listener_of(window);
  assert(listener);
  listener->key.input.symbol = LUN_CHARACTER_KEY(character);
  lun_glfw_finish_key(listener);
  if (listener->game.symbol)
    listener->game.symbol(window, character, modifiers_for_game(listener, modifiers));
}

static void on_character(GLFWwindow *window, unsigned character) {
  lun_glfw_listener *listener = begin_event(window);
  char text[LUN_MOST_UTF8_BYTES + 1] = "";
  lun_adapter_encode_utf8(character, text);
  lun_input input = input_of(listener, LUN_TEXT);
  input.text = text;
  send_typing(listener, &input);
  if (listener->game.character) listener->game.character(window, character);
}

static void on_focus(GLFWwindow *window, int focused) {
  lun_glfw_listener *listener = begin_event(window);
  if (focused) tell_layout(listener);
  tell_of_window(listener, input_of(listener, focused ? LUN_WINDOW_FOCUS : LUN_WINDOW_BLUR));
  if (listener->game.focus) listener->game.focus(window, focused);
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

// NULL when out of memory.
static lun_glfw_listener *open_listener(GLFWwindow *window) {
  static const lun_glfw_callbacks own = {.move = on_move,
                                         .enter = on_enter,
                                         .button = on_button,
                                         .wheel = on_wheel,
                                         .key = on_key,
                                         .character = on_character,
                                         .symbol = on_symbol,
                                         .focus = on_focus};
  lun_glfw_listener *listener = malloc(sizeof *listener);
  if (!listener) return NULL;
  *listener = (lun_glfw_listener){.next = listeners, .window = window};
  listeners = listener;
  listener->game = set_callbacks(window, own);
  listener->game_hears_locks = glfwGetInputMode(window, GLFW_LOCK_KEY_MODS);
  glfwSetInputMode(window, GLFW_LOCK_KEY_MODS, GLFW_TRUE);
  return listener;
}

static void close_listener(lun_glfw_listener *listener) {
  set_callbacks(listener->window, listener->game);
  glfwSetInputMode(listener->window, GLFW_LOCK_KEY_MODS, listener->game_hears_locks);
  lun_glfw_listener **link = &listeners;
  while (*link != listener) link = &(*link)->next;
  *link = listener->next;
  free(listener);
}

bool lun_glfw_listen(lun_glfw *adapter) {
  lun_glfw_listener *listener = listener_of(adapter->window);
  if (!listener) listener = open_listener(adapter->window);
  if (!listener) return false;
  adapter->listener = listener;
  adapter->next = listener->adapters;
  listener->adapters = adapter;
  lun_glfw_tell_layout(adapter->surface.ui);
  return true;
}

void lun_glfw_stop_listening(lun_glfw *adapter) {
  lun_glfw_listener *listener = adapter->listener;
  lun_glfw_finish_key(listener);
  lun_glfw **link = &listener->adapters;
  while (*link && *link != adapter) link = &(*link)->next;
  *link = adapter->next;
  if (!listener->adapters) close_listener(listener);
}
