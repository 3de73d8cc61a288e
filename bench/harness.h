// Times a workload the same way for each library. docs/performance.md has the method.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_output {
  double draws, bytes;
} bench_output;

typedef struct bench_workload {
  void (*prepare)(void *user, int frame); // untimed; may be NULL
  void (*frame)(void *user, int frame);
  bench_output (*output)(void *user); // untimed: what that frame handed to the renderer
  void *user;
} bench_workload;

// Prints "name median_us p99_us draws bytes".
void bench_measure(const char *name, bench_workload workload);
// Ends the process that bench_main started for `cold`, with the time since it began.
void bench_finish_cold_start(bench_output output);
// Anonymous resident memory, after trimming the heap.
long bench_resident_bytes(void);
void bench_report_memory(long bytes_before, int slots);
__attribute__((noreturn)) void bench_fail(const char *message);
double bench_cpu_microseconds(void); // of this thread
double bench_wall_microseconds(void);
// By nearest rank. It sorts the values.
double bench_quantile(double *values, int count, double share);
// Calls `run` for each argument in a process of its own. For `cold` it starts fresh processes that run
// "cold_child".
int bench_main(int count, char **arguments, void (*run)(const char *name));

#ifdef __cplusplus
}
#endif
