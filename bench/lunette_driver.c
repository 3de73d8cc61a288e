// Lunette's side of the benchmarks: a host that loads workloads/NAME.lua as a mod, through the public API.
// "sandboxed/NAME" runs it untrusted. "damage/NAME" and "full/NAME" time the Vulkan redraw of its frames.
#include "harness.h"

#include <lunette/lunette.h>
#include <lunette/vulkan.h>

#include <stdio.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, SLOTS = 1000, COLUMNS = 45, PITCH = 42 };

typedef struct host {
  lun_ui *ui;
  bool hovers, resizes;
  lun_stats opened; // for `open`, whose last frame is empty
  lun_offscreen *offscreen;
  bool redraws_everything;
  lun_draw_report drawn;
} host;

static void fail_on_error(void *user, lun_log_level level, const char *message) {
  (void)user;
  if (level == LUN_LOG_ERROR) bench_fail(message);
}

static void update(const host *game) { lun_update(game->ui, 1.0 / 60); }

static void play_frame(void *user, int frame) {
  const host *game = user;
  if (game->resizes) lun_set_display(game->ui, (lun_display){.width = WIDTH - frame % 200, .height = HEIGHT});
  if (game->hovers) {
    int slot = frame * 7 % SLOTS, x = slot % COLUMNS * PITCH + 20, y = slot / COLUMNS * PITCH + 20;
    if (!lun_send_input(game->ui, &(lun_input){.type = LUN_POINTER_MOVE, .x = (float)x, .y = (float)y}))
      bench_fail("the pointer missed its slot");
  }
  update(game);
}

static bench_output frame_output(void *user) {
  const host *game = user;
  lun_stats stats = game->opened.views ? game->opened : lun_get_stats(game->ui);
  return (bench_output){stats.draws, (double)stats.bytes};
}

static void open_and_close(void *user, int frame) {
  host *game = user;
  update(game);
  if (frame == 0) game->opened = lun_get_stats(game->ui);
  update(game);
}

static void redraw(void *user, int frame) {
  (void)frame;
  host *game = user;
  lun_error error;
  if (!lun_offscreen_draw(game->offscreen, game->redraws_everything, &game->drawn, &error))
    bench_fail(error.message);
}

static bench_output redraw_output(void *user) {
  return (bench_output){((host *)user)->drawn.draws, (double)((host *)user)->drawn.uploaded};
}

static void measure_redraw(host *game, const char *label) {
  lun_error error;
  if (!(game->offscreen = lun_offscreen_create(game->ui, NULL, &error))) bench_fail(error.message);
  printf("# device %s\n", lun_offscreen_device_name(game->offscreen));
  bench_measure(label, (bench_workload){play_frame, redraw, redraw_output, game, true});
}

// The script takes one step in each frame; see workloads/memory.lua.
static void measure_memory(const host *game) {
  for (int step = 0; step < 3; step++) update(game);
  long before = bench_resident_bytes();
  for (int step = 0; step < 2; step++) update(game);
  bench_report_memory(before, SLOTS);
}

static bool has_prefix(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void run(const char *label) {
  const char *name = strchr(label, '/') ? strchr(label, '/') + 1 : label;
  bool cold = strcmp(name, "cold_child") == 0;
  char path[4096];
  snprintf(path, sizeof path, WORKLOAD_FOLDER "/%s.lua",
           cold                                                        ? "cold"
           : strcmp(name, "hover") == 0 || strcmp(name, "resize") == 0 ? "idle"
                                                                       : name);
  lun_error error;
  host game = {.ui = lun_create(&(lun_config){.display = {.width = WIDTH, .height = HEIGHT},
                                              .logger = {fail_on_error, NULL}},
                                &error),
               .hovers = strcmp(name, "hover") == 0,
               .resizes = strcmp(name, "resize") == 0,
               .redraws_everything = has_prefix(label, "full/")};
  if (!game.ui || (cold && !lun_declare_texture(game.ui, "icons", 256, 256, &error)) ||
      !lun_load_mod(game.ui, path, &(lun_mod_options){.trusted = !has_prefix(label, "sandboxed/")}, &error))
    bench_fail(error.message);
  lun_update(game.ui, 0);
  if (cold)
    bench_finish_cold_start(frame_output(&game));
  else if (strcmp(name, "memory") == 0)
    measure_memory(&game);
  else if (game.redraws_everything || has_prefix(label, "damage/"))
    measure_redraw(&game, label);
  else
    bench_measure(label, (bench_workload){strcmp(name, "sort") == 0 ? play_frame : NULL,
                                          strstr(name, "open") ? open_and_close : play_frame, frame_output,
                                          &game, false});
}

int main(int count, char **arguments) { return bench_main(count, arguments, run); }
