// The game's thread makes frame N + 1 while a render thread draws frame N, with no lock around Lunette.
#include "backend.h"
#include "mailbox.h"

#include <lunette/glfw.h>

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720 };

typedef struct render_thread {
  const backend *graphics;
  mailbox frames;
  bool has_failed;
  lun_error error;
} render_thread;

static void *render(void *data) {
  render_thread *self = data;
  while (!self->has_failed) {
    const lun_frame *frame = mailbox_take(&self->frames);
    if (!frame) break;
    self->has_failed = !self->graphics->draw(frame, &self->error);
    lun_frame_release(frame);
  }
  mailbox_close(&self->frames);
  return NULL;
}

// Until the window or the last menu is closed, or the render thread ends.
static bool make_frames(lun_ui *ui, GLFWwindow *window, lun_frame_source *source, mailbox *frames,
                        lun_error *error) {
  lun_glfw *input = lun_glfw_attach(ui, window, NULL, error);
  bool is_well = input != NULL;
  double last = glfwGetTime();
  while (is_well && !glfwWindowShouldClose(window) && lun_is_menu_open(ui, NULL)) {
    // Nothing is presented while the window is minimised, so nothing else would slow this loop.
    if (glfwGetWindowAttrib(window, GLFW_ICONIFIED)) glfwWaitEventsTimeout(0.1);
    glfwPollEvents();
    lun_glfw_update(input);
    double now = glfwGetTime();
    lun_update(ui, now - last);
    last = now;
    const lun_frame *frame = lun_frame_source_next(source, error);
    is_well = frame != NULL;
    if (frame && !mailbox_put(frames, frame)) break;
  }
  lun_glfw_detach(input);
  return is_well;
}

static bool play(lun_ui *ui, GLFWwindow *window, const backend *graphics, lun_error *error) {
  lun_frame_source *source = graphics->open(ui, window, error);
  if (!source) return false;
  render_thread renderer = {.graphics = graphics, .frames = MAILBOX_INITIALIZER};
  pthread_t thread;
  if (pthread_create(&thread, NULL, render, &renderer) != 0) {
    lun_set_error(error, LUN_ERROR_MEMORY, "cannot start a thread");
    return false;
  }
  bool are_made = make_frames(ui, window, source, &renderer.frames, error);
  mailbox_close(&renderer.frames);
  pthread_join(thread, NULL);
  if (renderer.has_failed) *error = renderer.error;
  return are_made && !renderer.has_failed;
}

static bool run(const backend *graphics, const char *mod, lun_error *error) {
  GLFWwindow *window = NULL;
  if (glfwInit()) {
    graphics->hint();
    window = glfwCreateWindow(WIDTH, HEIGHT, "Render thread", NULL, NULL);
  }
  if (!window) {
    lun_set_error(error, LUN_ERROR_DEVICE, "cannot open a window");
    return false;
  }
  lun_config config = {
      .display = {.width = WIDTH, .height = HEIGHT, .design_width = WIDTH, .design_height = HEIGHT}};
  lun_ui *ui = lun_create(&config, error);
  bool has_played = false;
  if (ui && lun_load_mod(ui, mod, NULL, error)) {
    has_played = play(ui, window, graphics, error);
    graphics->close();
  }
  lun_destroy(ui);
  return has_played;
}

static const backend *find_backend(const char *name) {
  if (strcmp(name, vulkan_backend.name) == 0) return &vulkan_backend;
  return strcmp(name, opengl_backend.name) == 0 ? &opengl_backend : NULL;
}

int main(int count, char **arguments) {
  const backend *graphics = count > 1 ? find_backend(arguments[1]) : &vulkan_backend;
  if (!graphics || count > 3) {
    fputs("usage: render_thread [vulkan|opengl] [MOD]\n", stderr);
    return 2;
  }
  lun_error error;
  bool has_played = run(graphics, count > 2 ? arguments[2] : DEFAULT_MOD, &error);
  if (!has_played) fprintf(stderr, "error: %s\n", error.message);
  glfwTerminate();
  if (graphics->unload) graphics->unload();
  return has_played ? EXIT_SUCCESS : EXIT_FAILURE;
}
