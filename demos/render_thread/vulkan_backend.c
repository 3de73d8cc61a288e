// The device and the swapchain are made by the host game's code.
#include "backend.h"
#include "display.h"

#include <lunette/vulkan.h>

#include <GLFW/glfw3.h>

static gpu device;
static VkSurfaceKHR surface;
static display screen;
static lun_vulkan *renderer;

static void hint(void) { glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API); }

static lun_frame_source *open_renderer(lun_ui *ui, GLFWwindow *window, lun_error *error) {
  uint32_t extension_count = 0;
  const char **extensions = glfwGetRequiredInstanceExtensions(&extension_count);
  gpu_open_instance(&device, VK_API_VERSION_1_0, extensions, extension_count);
  GPU_CHECK(glfwCreateWindowSurface(device.instance, window, NULL, &surface));
  gpu_open_device(&device, surface, NULL);
  display_open(&screen, &device, surface, VK_SAMPLE_COUNT_1_BIT);
  lun_vulkan_config config = {.get_instance_proc_addr = vkGetInstanceProcAddr,
                              .instance = device.instance,
                              .physical_device = device.physical,
                              .device = device.device,
                              .frames_in_flight = FRAMES_IN_FLIGHT,
                              .color_format = screen.format.format,
                              .render_pass = screen.pass};
  renderer = lun_vulkan_create(ui, &config, error);
  return lun_vulkan_frame_source(renderer);
}

static bool draw(const lun_frame *frame, lun_error *error) {
  VkCommandBuffer commands = display_begin(&screen, (VkExtent2D){frame->width, frame->height});
  if (screen.is_lost) return lun_vulkan_ok(VK_ERROR_DEVICE_LOST, "draw a frame", error);
  // The window has changed size since the frame was made. The renderer will notice the gap, and start over.
  if (!commands) return true;
  bool is_prepared = lun_vulkan_prepare_frame(renderer, frame, commands, error);
  display_begin_pass(&screen, (VkClearColorValue){.float32 = {0, 0, 0, 1}});
  lun_vulkan_draw(renderer, commands);
  display_present(&screen);
  return is_prepared;
}

static void close_renderer(void) {
  vkDeviceWaitIdle(device.device);
  lun_vulkan_destroy(renderer);
  display_close(&screen);
  gpu_close_device(&device);
  vkDestroySurfaceKHR(device.instance, surface, NULL);
}

static void unload(void) { gpu_close_instance(&device); }

const backend vulkan_backend = {.name = "vulkan",
                                .hint = hint,
                                .open = open_renderer,
                                .draw = draw,
                                .close = close_renderer,
                                .unload = unload};
