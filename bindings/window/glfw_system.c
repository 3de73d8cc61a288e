// Lunette's window on GLFW.
#include "adapter/failure.h"
#include "window/placement.h"
#include "window/system.h"

#include <lunette/glfw.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

// This comes after Vulkan's header, so that it declares its Vulkan functions.
#include <GLFW/glfw3.h>

#include <string.h>

static bool fail(lun_error *error) {
  const char *cause = NULL;
  glfwGetError(&cause);
  return lun_adapter_fail(error, LUN_ERROR_DEVICE,
                          "cannot open a window: ", cause ? cause : "GLFW gave no reason");
}

static bool start(lun_error *error) {
  if (!glfwInit()) return fail(error);
#ifdef _WIN32
  // glfwTerminate unloads this, although Wine 8's copy still has a thread running in it.
  HMODULE xinput;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"xinput1_4.dll", &xinput);
#endif
  return true;
}

static void stop(void) { glfwTerminate(); }

// Unlike glfwGetTime, this clock is not one that the game can set.
static double seconds(void) { return (double)glfwGetTimerValue() / (double)glfwGetTimerFrequency(); }

static lun_vulkan_device_options vulkan_options(void) {
  lun_vulkan_device_options options = {.can_present = glfwGetPhysicalDevicePresentationSupport};
  options.extensions = glfwGetRequiredInstanceExtensions(&options.extension_count);
  return options;
}

static bool is_on_wayland(void) {
#ifdef GLFW_PLATFORM_WAYLAND // since GLFW 3.4
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  return strstr(glfwGetVersionString(), "Wayland") != NULL;
#endif
}

static void ask_for_api(lun_window_api api) {
  static const int clients[] = {[LUN_WINDOW_VULKAN] = GLFW_NO_API,
                                [LUN_WINDOW_OPENGL] = GLFW_OPENGL_API,
                                [LUN_WINDOW_OPENGL_ES] = GLFW_OPENGL_ES_API};
  bool is_desktop = api == LUN_WINDOW_OPENGL;
  glfwWindowHint(GLFW_CLIENT_API, clients[api]);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, is_desktop ? 3 : 0);
  glfwWindowHint(GLFW_OPENGL_PROFILE, is_desktop ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_ANY_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, is_desktop); // macOS has no other
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
}

// The size that was asked for, at the density of the window's monitor.
static void get_wanted_size(GLFWwindow *window, lun_display display, int *width, int *height) {
#ifdef _WIN32
  // Windows has already cut each side to the screen's, which loses the shape.
  float scale;
  glfwGetWindowContentScale(window, &scale, NULL);
  *width = (int)((float)display.width * scale);
  *height = (int)((float)display.height * scale);
#else
  (void)display;
  glfwGetWindowSize(window, width, height);
#endif
}

static void fit_work_area(GLFWwindow *window, lun_display display, GLFWmonitor *monitor) {
  lun_screen_rect area;
  glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.width, &area.height);
  // Coming to a monitor of another density changes its size, so it is measured there.
  glfwSetWindowPos(window, area.x, area.y);
  lun_window_borders borders;
  glfwGetWindowFrameSize(window, &borders.left, &borders.top, &borders.right, &borders.bottom);
  int width, height;
  get_wanted_size(window, display, &width, &height);
  lun_screen_rect place = lun_place_window(width, height, borders, area);
  glfwSetWindowSize(window, place.width, place.height);
  glfwSetWindowPos(window, place.x, place.y);
}

static void on_refresh(GLFWwindow *window) {
  lun_native_window *native = glfwGetWindowUserPointer(window);
  native->is_exposed = true;
  native->on_stall(native);
}

static bool open_window(lun_native_window *native, lun_error *error) {
  lun_display display = lun_get_display(native->ui);
  ask_for_api(native->api);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  GLFWwindow *window = glfwCreateWindow(display.width, display.height, native->title, NULL, NULL);
  if (!window) return fail(error);
  native->handle = window;
  native->is_on_wayland = is_on_wayland();
  GLFWmonitor *monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
  if (mode) native->refresh_rate = mode->refreshRate;
  if (monitor) fit_work_area(window, display, monitor);
  glfwShowWindow(window);
  if (native->api != LUN_WINDOW_VULKAN) {
    glfwMakeContextCurrent(window);
    glfwSwapInterval(native->is_on_wayland ? 0 : 1);
  }
  glfwSetWindowUserPointer(window, native);
  glfwSetWindowRefreshCallback(window, on_refresh);
  native->adapter = lun_glfw_attach(native->ui, window, NULL, error);
  return native->adapter != NULL;
}

static void close_window(lun_native_window *native) {
  lun_glfw_detach(native->adapter);
  glfwDestroyWindow(native->handle);
}

static void take_events(double timeout) {
  if (timeout > 0)
    glfwWaitEventsTimeout(timeout);
  else
    glfwPollEvents();
}

#ifdef _WIN32
// While the title bar or an edge is held, Windows runs a message loop of its own. Timers still fire in it.
static lun_native_window *waiting;

static void CALLBACK on_timer(HWND window, UINT message, UINT_PTR timer, DWORD time) {
  (void)window;
  (void)message;
  (void)timer;
  (void)time;
  if (waiting) waiting->on_stall(waiting);
}

static void take_events_with_timer(lun_native_window *native, double timeout) {
  waiting = native;
  UINT_PTR timer = SetTimer(NULL, 0, USER_TIMER_MINIMUM, on_timer);
  take_events(timeout);
  KillTimer(NULL, timer);
  waiting = NULL;
}
#endif

static void wait_for_events(lun_native_window *native, double timeout) {
#ifdef _WIN32
  take_events_with_timer(native, timeout);
#else
  take_events(timeout);
#endif
  native->is_closed = glfwWindowShouldClose(native->handle);
}

static void update(lun_native_window *native) { lun_glfw_update(native->adapter); }

static bool create_surface(lun_native_window *native, VkInstance instance, VkSurfaceKHR *surface,
                           lun_error *error) {
  return lun_vulkan_ok(glfwCreateWindowSurface(instance, native->handle, NULL, surface), "draw in the window",
                       error);
}

static void swap_buffers(lun_native_window *native) { glfwSwapBuffers(native->handle); }

const lun_window_system lun_glfw_system = {.start = start,
                                           .stop = stop,
                                           .seconds = seconds,
                                           .vulkan_options = vulkan_options,
                                           .open = open_window,
                                           .close = close_window,
                                           .wait = wait_for_events,
                                           .update = update,
                                           .create_surface = create_surface,
                                           .get_proc_address = glfwGetProcAddress,
                                           .swap_buffers = swap_buffers};
