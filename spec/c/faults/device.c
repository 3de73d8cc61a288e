// Each Vulkan call fails in turn, and then each allocation of the renderer's own, with validation on.
#include "driver.h"
#include "faults.h"

#include "base/os.h"
#include "host/renderer.h"
#include "image/codec.h"
#include "vulkan/submitter.h"
#include "window/presenter.h"

#include <GLFW/glfw3.h>

enum { SIDE = 64, FRAMES = 3, BYTES = 4 * SIDE * SIDE, USUAL_STRIDE = 10 };

// Glyphs, a picture of its own and a layer, and a change in each frame.
static const char SCRIPT[] =
    UI "ui.push { view = function() return ui.view { ui.text { text = ui.bind('frame') },"
       "  ui.view { layer = true, opacity = 0.5, width = 20, height = 20, background = '#f80' },"
       "  ui.text { text = 'W', font_size = 600, position = 'absolute', left = -90, top = -300 } } end }";

static struct {
  test_host host;
  lun_device device;
  lun_vulkan_device handles; // of that device
  GLFWwindow *window;
  lun_allocator allocator; // the real one
  long failures;           // that came back in this trial
  uint8_t expected[BYTES];
} rig;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  if (user && new_size > old_size && !driver.is_out_of_date && ++driver.calls == driver.fail_at) {
    driver.failed = "an allocation";
    return NULL;
  }
  return rig.allocator.resize(rig.allocator.user, block, old_size, new_size);
}

// Only one call fails, so the second try must work.
#define TRY_TWICE(call)                                                                                      \
  do {                                                                                                       \
    if (call) break;                                                                                         \
    CHECK(strstr(error.message, "Vulkan could not") || strstr(error.message, "out of memory"));              \
    rig.failures++;                                                                                          \
    CHECK(call);                                                                                             \
  } while (0)

// Memory runs out only between this and the next frame.
static void next_frame(int frame) {
  lun_heap *heap = &lun_instance_env(rig.host.ui->instance)->heap;
  heap->allocator = (lun_allocator){resize, NULL};
  heap->exhausted = false;
  CHECK(lun_set_data(rig.host.ui, "frame", lun_data_integer(frame), NULL));
  lun_update(rig.host.ui, 1);
  heap->allocator.user = &rig;
}

static bool open_submitter(lun_submitter *submitter, lun_error *error) {
  if (lun_submitter_init(submitter, &rig.device, false, error)) return true;
  lun_submitter_destroy(submitter);
  return false;
}

static bool open_presenter(lun_presenter *presenter, lun_swapchain *swapchain, lun_error *error) {
  if (lun_presenter_init(presenter, rig.host.ui, swapchain, error)) return true;
  lun_presenter_destroy(presenter);
  return false;
}

static bool open_renderer(lun_vulkan **renderer, lun_error *error) {
  lun_vulkan_config config = {.get_instance_proc_addr = rig.handles.get_instance_proc_addr,
                              .instance = rig.handles.instance,
                              .physical_device = rig.handles.physical_device,
                              .device = rig.handles.device,
                              .frames_in_flight = 2,
                              .color_format = VK_FORMAT_R8G8B8A8_UNORM,
                              .own_texture = true,
                              .defer_pipelines = true};
  *renderer = lun_vulkan_create(rig.host.ui, &config, error);
  return *renderer != NULL;
}

// As a game that throws away the commands of a frame that failed. `readback` may be NULL.
static bool draw_texture(lun_vulkan *renderer, lun_submitter *submitter, lun_resource *readback,
                         lun_error *error) {
  if (!lun_submitter_begin(submitter, error)) return false;
  VkImageView view;
  bool ok = lun_vulkan_draw_texture(renderer, submitter->commands, &view, error);
  CHECK(ok == (view != VK_NULL_HANDLE));
  if (ok && readback)
    ok = lun_target_read_back(&renderer->target, &rig.device.gpu, submitter->commands, readback, error);
  if (ok) ok = lun_submitter_run(submitter, error);
  if (!ok) lun_vulkan_abandon_frame(renderer);
  return ok;
}

static void read_pixels(lun_vulkan *renderer, void *pixels) {
  lun_error error;
  lun_submitter submitter;
  lun_resource readback = {0};
  CHECK(rig.device.gpu.DeviceWaitIdle(rig.device.gpu.device) == VK_SUCCESS);
  TRY_TWICE(open_submitter(&submitter, &error));
  TRY_TWICE(draw_texture(renderer, &submitter, &readback, &error));
  memcpy(pixels, readback.mapped, BYTES);
  lun_submitter_destroy(&submitter);
  lun_resource_destroy(&rig.device.gpu, &readback);
}

// The first trial of a sweep has no failure, and the others must end with its picture.
static void check_pixels(lun_vulkan *renderer) {
  uint8_t pixels[BYTES];
  read_pixels(renderer, pixels);
  if (!driver.fail_at) memcpy(rig.expected, pixels, BYTES);
  CHECK(memcmp(rig.expected, pixels, BYTES) == 0);
}

static void draw_in_window(void) {
  lun_error error;
  lun_swapchain swapchain;
  lun_presenter presenter;
  VkSurfaceKHR surface;
  CHECK(glfwCreateWindowSurface(rig.handles.instance, rig.window, NULL, &surface) == VK_SUCCESS);
  CHECK(lun_swapchain_init(&swapchain, &rig.handles, surface, &error));
  TRY_TWICE(open_presenter(&presenter, &swapchain, &error));
  for (int frame = 0; frame < FRAMES; frame++) {
    next_frame(frame);
    CHECK(lun_presenter_needs_frame(&presenter));
    TRY_TWICE(lun_presenter_show_frame(&presenter, &error));
    if (swapchain.is_stale) {
      rig.failures++;
      CHECK(lun_presenter_show_frame(&presenter, &error));
    }
    CHECK(!lun_presenter_needs_frame(&presenter));
  }
  check_pixels(presenter.renderer);
  lun_presenter_destroy(&presenter);
  lun_swapchain_destroy(&swapchain);
}

static void draw_in_game(void) {
  lun_error error;
  lun_submitter submitter;
  lun_vulkan *renderer;
  TRY_TWICE(open_submitter(&submitter, &error));
  TRY_TWICE(open_renderer(&renderer, &error));
  for (int frame = 0; frame < FRAMES; frame++) {
    next_frame(frame);
    TRY_TWICE(draw_texture(renderer, &submitter, NULL, &error));
  }
  check_pixels(renderer);
  lun_submitter_destroy(&submitter);
  lun_vulkan_destroy(renderer);
}

static void sweep(const char *name, void (*draw)(void), bool is_out_of_date, long stride) {
  long trials = 0;
  long heard = 0;
  for (long at = 0;; at += 1 + random_below(2 * stride - 1)) {
    driver = (failing_driver){.fail_at = at, .is_out_of_date = is_out_of_date};
    rig.failures = 0;
    draw();
    if (*rig.host.errors) fprintf(stderr, "call %ld, %s:\n%s", at, driver.failed, rig.host.errors);
    CHECK(!*rig.host.errors && !driver.objects && !lun_instance_env(rig.host.ui->instance)->device_bytes);
    if (at && !driver.failed) break;
    // There may be another type of memory to try.
    CHECK(rig.failures == (at > 0) || strcmp(driver.failed, "AllocateMemory") == 0);
    trials += at > 0;
    heard += rig.failures;
  }
  printf("%s: %ld trials, %ld came back\n", name, trials, heard);
  CHECK(heard > 0);
}

static void open_rig(const char *script) {
  lun_error error;
  host_open(&rig.host, SIDE, SIDE);
  host_load(&rig.host, "scene", script);
  CHECK(glfwInit());
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  lun_vulkan_device_options options = {.can_present = glfwGetPhysicalDevicePresentationSupport};
  options.extensions = glfwGetRequiredInstanceExtensions(&options.extension_count);
  rig.window = glfwCreateWindow(SIDE, SIDE, "Faults", NULL, NULL);
  CHECK(rig.window);
  CHECK(lun_device_open(&rig.device, lun_instance_env(rig.host.ui->instance), &options, true, &error));
  driver_insert(&rig.device.gpu);
  rig.handles = lun_device_handles(&rig.device);
  rig.allocator = lun_instance_env(rig.host.ui->instance)->heap.allocator;
}

static void close_rig(void) {
  glfwTerminate();
  lun_device_close(&rig.device);
  host_close(&rig.host);
}

void fail_vulkan_calls(void) {
  long stride = setting("LUNETTE_FAULT_STRIDE", USUAL_STRIDE);
  open_rig(SCRIPT);
  sweep("out of date", draw_in_window, true, 1);
  sweep("window", draw_in_window, false, stride);
  sweep("game", draw_in_game, false, stride);
  close_rig();
}

static void check_memory_is_refused(lun_gpu gpu) {
  lun_resource buffer = {0};
  lun_error error;
  CHECK(!lun_buffer_create(&gpu, &buffer, BYTES, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, &error) &&
        strstr(error.message, "out of device memory"));
}

static void lack_memory_types(void) {
  lun_gpu small = rig.device.gpu;
  lun_gpu special = small;
  for (size_t i = 0; i < VK_MAX_MEMORY_HEAPS; i++) small.memory.memoryHeaps[i].size = BYTES - 1;
  for (size_t i = 0; i < VK_MAX_MEMORY_TYPES; i++)
    special.memory.memoryTypes[i].propertyFlags |= VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD;
  check_memory_is_refused(small);
  check_memory_is_refused(special);
}

static void load_wide_image(void) {
  lun_color row[LUN_PAGE_SIDE + 1];
  memset(row, 0xff, sizeof row);
  CHECK(lun_os_replace_file("art", "init.lua", "", 0) &&
        lun_png_write("art/wide.png", row, LUN_COUNT(row), 1, NULL) &&
        lun_load_mod(rig.host.ui, "art", NULL, NULL));
}

// What is beyond the device is left out, with a report, and the rest is drawn.
void lack_device_limits(void) {
  lun_error error;
  open_rig(
      UI "ui.menu { name = 'crowd', view = function() "
         "  local all = ui.view { width = 64, height = 64, background = '#00f' }"
         "  all:add(ui.image { position = 'absolute', src = 'art:wide.png' })"
         "  for i = 0, 599 do all:add(ui.view { position = 'absolute', left = i % 30 * 2, top = i // 30 * 2,"
         "    width = 1, height = 1, layer = true, background = '#f00' }) end"
         "  return all end }");
  lack_memory_types();
  load_wide_image();
  CHECK(lun_push_menu(rig.host.ui, "crowd", lun_data_nil(), &error));
  lun_finish_loading(rig.host.ui);
  lun_update(rig.host.ui, 1);
  driver.largest_image = LUN_PAGE_SIDE;
  lun_vulkan *renderer;
  CHECK(open_renderer(&renderer, &error));
  lun_color pixels[SIDE * SIDE];
  read_pixels(renderer, pixels);
  CHECK(pixels[0] == 0xff0000ff && pixels[1] == 0xffff0000 && pixels[(size_t)38 * SIDE] == 0xff0000ff);
  CHECK(strstr(rig.host.errors, "limit is 1024 a side") &&
        host_was_warned(&rig.host, "more than 512 views with `layer`"));
  lun_vulkan_destroy(renderer);
  close_rig();
}
