// What Lunette's window needs of a window library. GLFW and SDL 3 each provide it, with their adapter.
#pragma once

#include "window/functions.h"

#include <lunette/opengl.h>

typedef enum lun_window_api { LUN_WINDOW_VULKAN, LUN_WINDOW_OPENGL, LUN_WINDOW_OPENGL_ES } lun_window_api;

typedef struct lun_native_window {
  const struct lun_window_system *system;
  lun_ui *ui;
  const char *title;
  lun_window_api api;
  // Called from inside `wait`, when the system may be keeping that from returning.
  void (*on_stall)(struct lun_native_window *native);

  // The system sets the rest.
  void *handle, *adapter;
  bool is_closed;
  bool is_exposed;  // it must be shown again, though nothing in it changed
  bool is_occluded; // none of it can be seen
  // Wayland tells a hidden window of no refresh of the display, so waiting for one there could last for ever.
  bool is_on_wayland;
  double refresh_rate; // 0 if it is not known
} lun_native_window;

typedef struct lun_window_system {
  bool (*start)(lun_error *error);
  void (*stop)(void);
  double (*seconds)(void);
  // With no driver there are no extensions, and opening the device says so.
  lun_vulkan_device_options (*vulkan_options)(void);

  // With OpenGL, it leaves a context current. On failure it must still be closed.
  bool (*open)(lun_native_window *native, lun_error *error);
  void (*close)(lun_native_window *native);
  // Passes on the events, after waiting up to that long for the first.
  void (*wait)(lun_native_window *native, double seconds);
  void (*update)(lun_native_window *native);

  bool (*create_surface)(lun_native_window *native, VkInstance instance, VkSurfaceKHR *surface,
                         lun_error *error);
  lun_opengl_loader get_proc_address;
  void (*swap_buffers)(lun_native_window *native);
} lun_window_system;

extern const lun_window_system lun_glfw_system;
// Only in a build with LUN_WINDOW_SDL.
extern const lun_window_system lun_sdl_system;
// True unless the environment has LUNETTE_WINDOW_SYSTEM=glfw.
bool lun_is_sdl_system_wanted(void);
