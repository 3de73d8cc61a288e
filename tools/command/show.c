// `lunette run` and `lunette shot`.
#include "command.h"

#include <lunette/window.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHOT_FRAMES = 120 };

extern const lun_file demo_files[];

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) { interrupted = signal_number; }

typedef struct journal {
  int error_count;
  char last_error[sizeof(lun_error)];
} journal;

static void write_log(void *user, lun_log_level level, const char *message) {
  journal *log = user;
  bool is_error = level == LUN_LOG_ERROR;
  // A failing on_update would say the same in every frame.
  if (is_error && strcmp(message, log->last_error) == 0) return;
  snprintf(log->last_error, sizeof log->last_error, "%s", is_error ? message : "");
  log->error_count += is_error;
  fprintf(is_error ? stderr : stdout, "%s%s\n", is_error ? "error: " : "", message);
  fflush(stdout);
}

static int finish(lun_ui *ui, bool ok, const lun_error *error) {
  if (!ok) fprintf(stderr, "error: %s\n", error->message);
  lun_destroy(ui);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

// In a checkout the demo comes from its folder, so that saving it reloads it.
static bool has_demo_folder(void) {
  FILE *file = fopen(DEMO_FOLDER "/init.lua", "rb");
  return file && fclose(file) == 0;
}

static bool start(const options *given, bool watch, journal *log, lun_ui **ui, lun_error *error) {
  const char *validate = getenv("LUNETTE_VALIDATE");
  lun_config config = {.display = given->display,
                       .logger = {write_log, log},
                       .watch_files = watch,
                       .validate_vulkan = validate && *validate};
  lun_mod_options mod = {.trusted = given->trusted};
  if (!given->path) {
    if (config.display.design_width == 0)
      config.display.design_width = 1280, config.display.design_height = 720;
    mod.id = "camp";
    mod.bundle = has_demo_folder() ? NULL : demo_files;
    if (watch && !mod.bundle)
      write_log(log, LUN_LOG_INFO, "Edit " DEMO_FOLDER "/init.lua and save it: the window follows.");
  }
  return (*ui = lun_create(&config, error)) &&
         lun_load_mod(*ui, given->path ? given->path : DEMO_FOLDER, &mod, error);
}

int command_run(const options *given) {
  lun_ui *ui;
  lun_error error;
  journal log = {0};
  lun_window *window = start(given, true, &log, &ui, &error) ? lun_window_open(ui, "Lunette", &error) : NULL;
  lun_window_status status = window ? LUN_WINDOW_OPEN : LUN_WINDOW_FAILED;
  signal(SIGINT, interrupt);
  signal(SIGTERM, interrupt);
  while (status == LUN_WINDOW_OPEN && !interrupted) {
    lun_stats before = lun_get_stats(ui);
    status = lun_window_frame(window, &error);
    lun_stats after = lun_get_stats(ui);
    // Closing the last menu ends the run, unless a reload did it.
    if (status == LUN_WINDOW_OPEN && before.menus && !after.menus && before.reloads == after.reloads)
      status = LUN_WINDOW_CLOSED;
  }
  lun_window_close(window);
  return finish(ui, status != LUN_WINDOW_FAILED, &error);
}

int command_shot(const options *given) {
  lun_ui *ui;
  lun_error error;
  journal log = {0};
  if (!start(given, false, &log, &ui, &error)) return finish(ui, false, &error);
  for (int frame = 0; frame < SHOT_FRAMES && (frame == 0 || lun_is_animating(ui)); frame++) {
    lun_finish_loading(ui);
    lun_update(ui, 1.0 / 60);
  }
  lun_finish_loading(ui);
  lun_offscreen *offscreen = lun_offscreen_create(ui, NULL, &error);
  bool ok = offscreen && lun_offscreen_save_png(offscreen, given->output, &error);
  lun_offscreen_destroy(offscreen);
  return finish(ui, ok, &error) || log.error_count ? EXIT_FAILURE : EXIT_SUCCESS;
}
