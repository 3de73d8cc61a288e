// Lunette's window, drawn with Vulkan.
#include "window/output.h"
#include "window/presenter.h"

typedef struct vulkan_output {
  lun_vulkan_device *device;
  lun_swapchain swapchain;
  lun_presenter presenter;
} vulkan_output;

static bool open_output(void *state, lun_native_window *native, lun_error *error) {
  vulkan_output *output = state;
  lun_vulkan_device_options options = native->system->vulkan_options();
  output->device = lun_vulkan_open_device(native->ui, &options, error);
  if (!output->device || !native->system->open(native, error)) return false;
  VkSurfaceKHR surface;
  if (!native->system->create_surface(native, output->device->instance, &surface, error)) return false;
  if (!lun_swapchain_init(&output->swapchain, output->device, surface, error)) return false;
  // Vulkan promises this mode on Wayland, and it waits for no refresh.
  if (native->is_on_wayland) output->swapchain.present_mode = VK_PRESENT_MODE_MAILBOX_KHR;
  return lun_presenter_init(&output->presenter, native->ui, &output->swapchain, error);
}

static void close_output(void *state, lun_native_window *native) {
  vulkan_output *output = state;
  lun_presenter_destroy(&output->presenter);
  lun_swapchain_destroy(&output->swapchain);
  native->system->close(native);
  // Some drivers hook the closing of the display, so it must close while they are still loaded.
  native->system->stop();
  lun_vulkan_close_device(output->device);
}

static bool needs_frame(const void *state) {
  const vulkan_output *output = state;
  return lun_presenter_needs_frame(&output->presenter);
}

static bool show_frame(void *state, lun_native_window *native, lun_error *error) {
  (void)native;
  vulkan_output *output = state;
  return lun_presenter_show_frame(&output->presenter, error);
}

const lun_window_output lun_vulkan_output = {.size = sizeof(vulkan_output),
                                             .open = open_output,
                                             .close = close_output,
                                             .needs_frame = needs_frame,
                                             .show_frame = show_frame};
