// The window's swapchain, when it goes out of date at either end of a frame.
#include "host.h"

#include "glfw/swapchain.h"
#include "host/ui.h"

#include <GLFW/glfw3.h>

enum { SIDE = 64, FRAMES = 30 };

static PFN_vkAcquireNextImageKHR real_acquire;
static PFN_vkQueuePresentKHR real_present;
static int acquires, presents;

static VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                                              VkSemaphore semaphore, VkFence fence, uint32_t *index) {
  return ++acquires % 3 ? real_acquire(device, swapchain, timeout, semaphore, fence, index)
                        : VK_ERROR_OUT_OF_DATE_KHR;
}

static VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR *info) {
  VkResult result = real_present(queue, info);
  return ++presents % 5 ? result : VK_ERROR_OUT_OF_DATE_KHR;
}

int main(void) {
  test_host host;
  lun_error error;
  lun_device device = {0};
  lun_swapchain swapchain = {0};
  lun_target target = {0};
  VkSurfaceKHR surface;
  host_open(&host, SIDE, SIDE);
  host_load(&host, "clock",
            UI "ui.push { view = function() return ui.text { text = ui.bind('frame') } end }");
  CHECK(glfwInit());
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  GLFWwindow *window = glfwCreateWindow(SIDE, SIDE, "Swapchain", NULL, NULL);
  lun_device_options options = {.validate = true, .can_present = glfwGetPhysicalDevicePresentationSupport};
  options.extensions = glfwGetRequiredInstanceExtensions(&options.extension_count);
  CHECK(window && lun_device_open(&device, &host.ui->instance.env, &options, &error) &&
        glfwCreateWindowSurface(device.gpu.instance, window, NULL, &surface) == VK_SUCCESS &&
        lun_swapchain_init(&swapchain, &device, surface, &error) &&
        lun_target_init(&target, &device, swapchain.target_format, false, &error));
  real_acquire = swapchain.AcquireNextImageKHR, swapchain.AcquireNextImageKHR = acquire;
  real_present = swapchain.QueuePresentKHR, swapchain.QueuePresentKHR = present;
  for (int frame = 0; frame < FRAMES; frame++) {
    CHECK(lun_set_data(host.ui, "frame", lun_data_integer(frame), &error));
    lun_update(host.ui, 0.01);
    CHECK(lun_swapchain_present(&swapchain, &target, lun_ui_display_list(host.ui), &error));
  }
  CHECK(acquires == FRAMES && presents == FRAMES - FRAMES / 3);
  lun_target_destroy(&target);
  lun_swapchain_destroy(&swapchain);
  glfwTerminate();
  lun_device_close(&device);
  host_close(&host);
  return EXIT_SUCCESS;
}
