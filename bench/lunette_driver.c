// Lunette's side of the benchmarks. "sandboxed/NAME" runs a workload untrusted.
#include "lunette_host.h"

#include <string.h>

static void open_and_close(void *user, int frame) {
  bench_host *host = user;
  bench_host_update(host);
  if (frame == 0) host->opened = lun_get_stats(host->ui);
  bench_host_update(host);
}

// The script takes one step in each frame; see workloads/memory.lua.
static void measure_memory(const bench_host *host) {
  for (int step = 0; step < 3; step++) bench_host_update(host);
  long before = bench_resident_bytes();
  for (int step = 0; step < 2; step++) bench_host_update(host);
  bench_report_memory(before, BENCH_SLOTS);
}

static void run(const char *label) {
  static const char sandboxed[] = "sandboxed/";
  bool trusted = strncmp(label, sandboxed, strlen(sandboxed)) != 0;
  bool cold = strstr(label, "cold_child");
  const char *name = trusted ? label : label + strlen(sandboxed);
  if (cold) name = "cold";
  bench_host host = bench_host_load(name, trusted);
  if (cold)
    bench_finish_cold_start(bench_host_output(&host));
  else if (strstr(name, "memory"))
    measure_memory(&host);
  else
    bench_measure(label, (bench_workload){.prepare = host.shuffles ? bench_host_play : NULL,
                                          .frame = host.opens ? open_and_close : bench_host_play,
                                          .output = bench_host_output,
                                          .user = &host});
}

int main(int count, char **arguments) { return bench_main(count, arguments, run); }
