// Lunette's renderers each draw on a second thread while the next frames are made, and every picture is
// checked. spec/install runs this under ThreadSanitizer too.
#include "host.h"
#include "stage.h"

#include <lunette/opengl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { FRAMES = 24, LOST_FRAME = 9, CELL = 16 };

// Every frame has a colour of its own in a box, in a layer and in a glyph of a new size, and a longer list.
static const char SCRIPT[] = UI
    "local function color() return ('#%02x8040'):format(ui.data.step * 8) end "
    "ui.push { view = function() return ui.column { width = '100%', height = '100%', ui.row {"
    "  ui.view { width = 16, height = 16, background = color },"
    "  ui.view { width = 16, height = 16, layer = true, ui.view { grow = 1, background = color } },"
    "  ui.view { width = 16, height = 16, clip = true, ui.text { position = 'absolute', left = -4, top = -8,"
    "    text = '\\u{2588}', color = color, font_size = function() return 40 + ui.data.step end } } },"
    "  ui.show { when = ui.bind('step'), keyed = true, view = function() local all = ui.row { wrap = true }"
    "    for i = 1, ui.data.step * 20 do all:add(ui.view { width = 2, height = 2, background = '#fff' }) end"
    "    return all end } } end }";

typedef struct run {
  // Both are called on the render thread. The first returns rows of RGBA, from the top.
  const uint8_t *(*draw)(const lun_frame *frame);
  void (*finish)(void);
  const lun_frame *frames[FRAMES];
  atomic_int made;
  // Its accesses are relaxed, so nothing but Lunette orders what the renderer does before what the game does.
  atomic_int drawn;
} run;

static void check_picture(const uint8_t *pixels, int step) {
  const int wanted[] = {step * 8, 0x80, 0x40};
  for (size_t cell = 0; cell < 3; cell++) {
    const uint8_t *pixel = &pixels[4 * (CELL / 2 * (STAGE_SIDE + (size_t)1) + cell * CELL)];
    for (int channel = 0; channel < 3; channel++) CHECK(abs(pixel[channel] - wanted[channel]) <= 1);
  }
}

static void *render(void *data) {
  run *self = data;
  bool is_in_step = false;
  for (int i = 0; i < FRAMES; i++) {
    // It stays a frame behind, so the instance has always moved on.
    while (atomic_load(&self->made) < i + 2 && atomic_load(&self->made) < FRAMES) sched_yield();
    const lun_frame *frame = self->frames[i];
    is_in_step = i != LOST_FRAME && (is_in_step || frame->starts_over);
    const uint8_t *pixels = i == LOST_FRAME ? NULL : self->draw(frame);
    if (is_in_step) check_picture(pixels, i);
    lun_frame_release(frame);
    atomic_store_explicit(&self->drawn, i + 1, memory_order_relaxed);
  }
  CHECK(is_in_step);
  if (self->finish) self->finish();
  return NULL;
}

static void play(test_host *host, lun_frame_source *source, run *self) {
  CHECK(source && lun_set_data(host->ui, "step", lun_data_integer(0), NULL));
  host_load(host, "scene", SCRIPT);
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, render, self) == 0);
  for (int i = 0; i < FRAMES; i++) {
    while (atomic_load_explicit(&self->drawn, memory_order_relaxed) < i - 2) sched_yield();
    CHECK(lun_set_data(host->ui, "step", lun_data_integer(i), NULL));
    lun_update(host->ui, 1);
    // The render thread has made its buffers by now, and goes on making more.
    CHECK(lun_get_stats(host->ui).device_bytes > 0 || i < LOST_FRAME + FRAMES / 3);
    self->frames[i] = lun_frame_source_next(source, NULL);
    CHECK(self->frames[i]);
    atomic_store(&self->made, i + 1);
  }
  CHECK(pthread_join(thread, NULL) == 0);
}

static stage vulkan_stage;
static lun_vulkan *vulkan;

static const uint8_t *draw_with_vulkan(const lun_frame *frame) {
  CHECK(lun_vulkan_prepare_frame(vulkan, frame, stage_begin(&vulkan_stage), NULL));
  stage_draw(&vulkan_stage, vulkan);
  return stage_finish(&vulkan_stage);
}

static void play_with_vulkan(void) {
  test_host host;
  gpu device = {0};
  host_open(&host, STAGE_SIDE, STAGE_SIDE);
  gpu_open_instance(&device, VK_API_VERSION_1_0, NULL, 0);
  stage_open(&vulkan_stage, &device,
             (stage_options){.frames = 2, .format = VK_FORMAT_R8G8B8A8_UNORM, .samples = 1});
  lun_vulkan_config config = stage_config(&vulkan_stage);
  config.defer_pipelines = true;
  vulkan = lun_vulkan_create(host.ui, &config, NULL);
  play(&host, lun_vulkan_frame_source(vulkan), &(run){.draw = draw_with_vulkan});
  lun_vulkan_destroy(vulkan);
  stage_close(&vulkan_stage);
  gpu_close_instance(&device);
  host_close(&host);
  CHECK(device.messages == 0);
}

static EGLDisplay display;
static EGLSurface surface;
static EGLContext context;
static lun_opengl *opengl;

static void take_context(void) { CHECK(eglMakeCurrent(display, surface, surface, context)); }

static void leave_context(void) { CHECK(eglReleaseThread()); }

static const uint8_t *draw_with_opengl(const lun_frame *frame) {
  static uint8_t pixels[4 * STAGE_SIDE * STAGE_SIDE];
  take_context();
  glClear(GL_COLOR_BUFFER_BIT);
  CHECK(lun_opengl_draw_frame(opengl, frame, NULL));
  glReadPixels(0, 0, STAGE_SIDE, STAGE_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  CHECK(glGetError() == GL_NO_ERROR);
  return pixels;
}

static void create_context(void) {
  const EGLint wanted[] = {EGL_SURFACE_TYPE,
                           EGL_PBUFFER_BIT,
                           EGL_RENDERABLE_TYPE,
                           EGL_OPENGL_ES3_BIT,
                           EGL_RED_SIZE,
                           8,
                           EGL_ALPHA_SIZE,
                           8,
                           EGL_NONE};
  const EGLint size[] = {EGL_WIDTH, STAGE_SIDE, EGL_HEIGHT, STAGE_SIDE, EGL_NONE};
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLConfig config;
  EGLint count = 0;
  display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  CHECK(eglInitialize(display, NULL, NULL) && eglChooseConfig(display, wanted, &config, 1, &count) &&
        count == 1);
  surface = eglCreatePbufferSurface(display, config, size);
  context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
}

static void play_with_opengl(void) {
  test_host host;
  host_open(&host, STAGE_SIDE, STAGE_SIDE);
  create_context();
  take_context();
  opengl = lun_opengl_create(
      host.ui, &(lun_opengl_config){.get_proc_address = eglGetProcAddress, .top_down = true}, NULL);
  leave_context();
  play(&host, lun_opengl_frame_source(opengl), &(run){.draw = draw_with_opengl, .finish = leave_context});
  take_context();
  lun_opengl_destroy(opengl);
  leave_context();
  CHECK(eglDestroyContext(display, context) && eglDestroySurface(display, surface) && eglTerminate(display));
  host_close(&host);
}

int main(void) {
  play_with_vulkan();
  play_with_opengl();
  return EXIT_SUCCESS;
}
