// What the GLFW adapter keeps for a window, and for each instance in it.
#pragma once

#include "adapter/keypad.h"
#include "adapter/surface.h"
#include "glfw/gamepad.h"

#include <lunette/glfw.h>

#include <GLFW/glfw3.h>

// Those that the game had set. Any may be NULL.
typedef struct lun_glfw_callbacks {
  GLFWcursorposfun move;
  GLFWcursorenterfun enter;
  GLFWmousebuttonfun button;
  GLFWscrollfun wheel;
  GLFWkeyfun key;
  GLFWcharfun character;
  GLFWcharmodsfun symbol;
  GLFWwindowfocusfun focus;
} lun_glfw_callbacks;

// GLFW tells what a key types in a second callback, so its press waits for that.
typedef struct lun_glfw_key_event {
  bool is_waiting;
  lun_input input;
  int key, scancode, action, modifiers; // for the game's callback
} lun_glfw_key_event;

// What the adapters of one window share.
typedef struct lun_glfw_listener {
  struct lun_glfw_listener *next;
  GLFWwindow *window;
  lun_glfw *adapters; // the first of a list
  lun_glfw_callbacks game;
  bool game_hears_locks; // it had set GLFW_LOCK_KEY_MODS
  unsigned modifiers;
  lun_keypad keypad;
  lun_glfw_key_event key;
} lun_glfw_listener;

struct lun_glfw {
  lun_glfw *next; // of the same window
  lun_glfw_listener *listener;
  GLFWwindow *window;
  lun_glfw_options options;
  lun_surface surface;
  bool took; // the event that the game is being told of
  lun_glfw_pads pads;
  GLFWcursor *cursors[LUN_CURSOR_COUNT]; // made when first needed
  lun_cursor_shape cursor;               // that the adapter has set
  lun_cursor_shape wanted_cursor;        // for while the seat has the mouse
  lun_clipboard old_clipboard;
};

static inline lun_window_metrics lun_glfw_measure(GLFWwindow *window) {
  lun_window_metrics metrics = {0};
  glfwGetWindowSize(window, &metrics.width, &metrics.height);
  glfwGetFramebufferSize(window, &metrics.pixel_width, &metrics.pixel_height);
  glfwGetWindowContentScale(window, &metrics.density, NULL);
  metrics.is_minimized = glfwGetWindowAttrib(window, GLFW_ICONIFIED);
  return metrics;
}
