// Plays hitches/NAME.lua in the sandbox, and prints "name median_us worst_us" of this thread's time.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "lunette_host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { UNTIMED_FRAMES = 2, CLICK_INTERVAL = 30, PAUSE_NANOSECONDS = 1000000 };

typedef struct hitch {
  const char *name;
  int frames, more_mods;
  bool clicks;
} hitch;

static const hitch hitches[] = {
    {.name = "hitches/collect", .frames = 3000, .more_mods = 49},
    {.name = "hitches/full_atlas", .frames = 5400},
    {.name = "hitches/dropdown", .frames = 300, .clicks = true},
};

static hitch hitch_named(const char *name) {
  for (size_t i = 0; i < sizeof hitches / sizeof *hitches; i++)
    if (strcmp(hitches[i].name, name) == 0) return hitches[i];
  return (hitch){.name = name, .frames = 300};
}

static void click(lun_ui *ui) {
  lun_send_input(ui, &(lun_input){.type = LUN_POINTER_DOWN, .x = 20, .y = 15});
  lun_send_input(ui, &(lun_input){.type = LUN_POINTER_UP, .x = 20, .y = 15});
}

// A game waits for its display, and other threads work meanwhile. This wait is far shorter.
static void pause_between_frames(void) { nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL); }

static void run(const char *name) {
  hitch chosen = hitch_named(name);
  bench_host host = bench_host_load(name, false);
  for (int i = 0; i < chosen.more_mods; i++) {
    char id[32];
    snprintf(id, sizeof id, "copy%d", i);
    bench_host_load_another(&host, name, id);
  }
  for (int i = 0; i < UNTIMED_FRAMES; i++) bench_host_update(&host);
  lun_finish_loading(host.ui);

  double *times = calloc((size_t)chosen.frames, sizeof *times);
  if (!times) bench_fail("out of memory");
  for (int frame = 0; frame < chosen.frames; frame++) {
    double start = bench_cpu_microseconds();
    if (chosen.clicks && frame % CLICK_INTERVAL == 0) click(host.ui);
    bench_host_update(&host);
    times[frame] = bench_cpu_microseconds() - start;
    pause_between_frames();
  }
  double median = bench_quantile(times, chosen.frames, 0.5);
  double worst = bench_quantile(times, chosen.frames, 1);
  printf("%s %.1f %.1f\n", name, median, worst);
  free(times);
}

int main(int count, char **arguments) { return bench_main(count, arguments, run); }
