// Draws a workload's frames through Vulkan: "full/NAME" redraws everything, and "damage/NAME" what changed.
#include "lunette_host.h"

#include <stdio.h>
#include <string.h>

enum { WARM_UP = 5, FRAMES = 60, MOST_DRAWS = 8 };
enum { DEVICE_TIME, WALL_TIME, DRAWS, BYTES, COLUMNS };

static void run(const char *label) {
  const char *name = strchr(label, '/');
  if (!name) bench_fail("expected full/NAME or damage/NAME");
  bench_host host = bench_host_load(name + 1, true);
  lun_offscreen *offscreen = bench_host_offscreen(&host);
  bool has_effects = strstr(name, "/effects") != NULL; // whose passes each take draws
  double samples[COLUMNS][WARM_UP + FRAMES];
  for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
    if (host.shuffles) bench_host_update(&host);
    bench_host_play(&host, frame);
    lun_draw_report report;
    lun_error error;
    double start = bench_wall_microseconds();
    if (!lun_offscreen_draw(offscreen, label[0] == 'f', &report, &error)) bench_fail(error.message);
    samples[WALL_TIME][frame] = bench_wall_microseconds() - start;
    if (report.draws > MOST_DRAWS && !has_effects) bench_fail("a frame took too many draw calls");
    samples[DEVICE_TIME][frame] = report.device_seconds * 1e6;
    samples[DRAWS][frame] = report.draws;
    samples[BYTES][frame] = (double)report.uploaded;
  }
  printf("# %s: name device_us wall_us draws bytes\n%s", lun_offscreen_device_name(offscreen), label);
  for (int column = 0; column < COLUMNS; column++)
    printf(" %.0f", bench_quantile(samples[column] + WARM_UP, FRAMES, 0.5));
  putchar('\n');
}

int main(int count, char **arguments) { return bench_main(count, arguments, run); }
