// What Lunette's window needs of a graphics API.
#pragma once

#include "window/system.h"

typedef struct lun_window_output {
  size_t size; // of its state, which is zero at first
  // Opens the native window too. On failure it must still be closed.
  bool (*open)(void *state, lun_native_window *native, lun_error *error);
  // Closes the native window too, and stops its system, since the API decides the order of those.
  void (*close)(void *state, lun_native_window *native);
  // Whether the window lacks something that the instance shows.
  bool (*needs_frame)(const void *state);
  bool (*show_frame)(void *state, lun_native_window *native, lun_error *error);
} lun_window_output;

extern const lun_window_output lun_vulkan_output;
// Only in a build with LUN_OPENGL.
extern const lun_window_output lun_opengl_output;
