// Lunette's window on SDL 3, which has an input method's composition, touch and Wayland.
#include "adapter/failure.h"
#include "window/placement.h"
#include "window/system.h"

#include <lunette/sdl.h>

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

bool lun_is_sdl_system_wanted(void) {
  const char *wanted = SDL_getenv_unsafe("LUNETTE_WINDOW_SYSTEM");
  return !wanted || SDL_strcmp(wanted, "glfw") != 0;
}

static bool fail(lun_error *error) {
  return lun_adapter_fail(error, LUN_ERROR_DEVICE, "cannot open a window: ", SDL_GetError());
}

static bool start(lun_error *error) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef SDL_PLATFORM_LINUX
  // Otherwise SDL tries Wayland, which complains, and then takes over the console.
  if (!SDL_getenv("WAYLAND_DISPLAY")) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
#endif
  if (!SDL_Init(SDL_INIT_VIDEO)) return fail(error);
  // With no display, SDL falls back to windows that nobody can see.
  if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0) return true;
  SDL_Quit();
  return lun_adapter_fail(error, LUN_ERROR_DEVICE, "cannot open a window: ", "there is no display");
}

static void stop(void) { SDL_Quit(); }

static double seconds(void) { return (double)SDL_GetTicksNS() / SDL_NS_PER_SECOND; }

static int can_present(VkInstance instance, VkPhysicalDevice device, uint32_t queue_family) {
  return SDL_Vulkan_GetPresentationSupport(instance, device, queue_family);
}

static lun_vulkan_device_options vulkan_options(void) {
  lun_vulkan_device_options options = {0};
  if (!SDL_Vulkan_LoadLibrary(NULL)) return options;
  options.can_present = can_present;
  options.extensions = SDL_Vulkan_GetInstanceExtensions(&options.extension_count);
  return options;
}

static SDL_WindowFlags ask_for_api(lun_window_api api) {
  if (api == LUN_WINDOW_VULKAN) return SDL_WINDOW_VULKAN;
  bool is_desktop = api == LUN_WINDOW_OPENGL;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_desktop ? 3 : 0);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                      is_desktop ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  return SDL_WINDOW_OPENGL;
}

// SDL cannot measure the borders before the window is shown, so there is room for the usual ones.
static lun_screen_rect place_on(SDL_DisplayID monitor, lun_display display) {
  float scale = SDL_max(SDL_GetDisplayContentScale(monitor), 1);
  SDL_Rect area = {0};
  SDL_GetDisplayUsableBounds(monitor, &area);
  return lun_place_window((int)((float)display.width * scale), (int)((float)display.height * scale),
                          (lun_window_borders){.top = (int)(40 * scale)},
                          (lun_screen_rect){area.x, area.y, area.w, area.h});
}

// While the system keeps the event loop to itself, SDL marks these events as those of a live resize.
static bool watch_events(void *user, SDL_Event *event) {
  if (event->type != SDL_EVENT_WINDOW_EXPOSED || !event->window.data1) return true;
  lun_native_window *native = user;
  native->is_exposed = true;
  native->on_stall(native);
  return true;
}

static bool open_window(lun_native_window *native, lun_error *error) {
  SDL_DisplayID monitor = SDL_GetPrimaryDisplay();
  lun_screen_rect place = place_on(monitor, lun_get_display(native->ui));
  SDL_WindowFlags flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY | SDL_WINDOW_HIDDEN;
  SDL_Window *window =
      SDL_CreateWindow(native->title, place.width, place.height, flags | ask_for_api(native->api));
  if (!window) return fail(error);
  native->handle = window;
  native->is_on_wayland = SDL_strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0;
  const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(monitor);
  if (mode) native->refresh_rate = mode->refresh_rate;
  SDL_SetWindowPosition(window, place.x, place.y);
  if (native->api != LUN_WINDOW_VULKAN) {
    if (!SDL_GL_CreateContext(window)) return fail(error);
    SDL_GL_SetSwapInterval(native->is_on_wayland ? 0 : 1);
  }
  if (!SDL_ShowWindow(window) || !SDL_AddEventWatch(watch_events, native)) return fail(error);
  native->adapter = lun_sdl_attach(native->ui, window, NULL, error);
  return native->adapter != NULL;
}

static void close_window(lun_native_window *native) {
  SDL_RemoveEventWatch(watch_events, native);
  lun_sdl_detach(native->adapter);
  if (SDL_GL_GetCurrentContext()) SDL_GL_DestroyContext(SDL_GL_GetCurrentContext());
  if (native->handle) SDL_DestroyWindow(native->handle);
}

static void wait_for_events(lun_native_window *native, double timeout) {
  if (timeout > 0) SDL_WaitEventTimeout(NULL, (Sint32)SDL_ceil(timeout * SDL_MS_PER_SECOND));
  SDL_Event event;
  while (SDL_PollEvent(&event)) {
    lun_sdl_event(native->adapter, &event);
    if (event.type == SDL_EVENT_QUIT) native->is_closed = true;
    if (event.type == SDL_EVENT_WINDOW_EXPOSED) native->is_exposed = true;
  }
  native->is_occluded = native->is_on_wayland && SDL_GetWindowFlags(native->handle) & SDL_WINDOW_OCCLUDED;
}

static void update(lun_native_window *native) { lun_sdl_update(native->adapter); }

static bool create_surface(lun_native_window *native, VkInstance instance, VkSurfaceKHR *surface,
                           lun_error *error) {
  return SDL_Vulkan_CreateSurface(native->handle, instance, NULL, surface) || fail(error);
}

static void swap_buffers(lun_native_window *native) { SDL_GL_SwapWindow(native->handle); }

const lun_window_system lun_sdl_system = {.start = start,
                                          .stop = stop,
                                          .seconds = seconds,
                                          .vulkan_options = vulkan_options,
                                          .open = open_window,
                                          .close = close_window,
                                          .wait = wait_for_events,
                                          .update = update,
                                          .create_surface = create_surface,
                                          .get_proc_address = SDL_GL_GetProcAddress,
                                          .swap_buffers = swap_buffers};
