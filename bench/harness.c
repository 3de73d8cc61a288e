#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "harness.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_FRAMES = 1000, COLD_STARTS = 21 };
static const double BUDGET_US = 1e6;

static double microseconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec * 1e-3;
}

double bench_cpu_microseconds(void) { return microseconds_on(CLOCK_THREAD_CPUTIME_ID); }
double bench_wall_microseconds(void) { return microseconds_on(CLOCK_MONOTONIC); }

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_quantile(double *values, int count, double share) {
  qsort(values, (size_t)count, sizeof *values, ascending);
  return values[(int)ceil(share * count) - 1];
}

static double clock_cost(void) {
  double pairs[MOST_FRAMES];
  for (int i = 0; i < MOST_FRAMES; i++) {
    double start = bench_cpu_microseconds();
    pairs[i] = bench_cpu_microseconds() - start;
  }
  return bench_quantile(pairs, MOST_FRAMES, 0.5);
}

void bench_fail(const char *message) {
  fprintf(stderr, "error: %s\n", message);
  _exit(EXIT_FAILURE);
}

void bench_measure(const char *name, bench_workload workload) {
  int warm_up = 20;
  int least = 100;
  int count = 0;
  if (strstr(name, "open")) {
    warm_up = 3;
    least = 20;
  }
  // Some of these screens take a second to fill.
  if (strstr(name, "everyday/")) warm_up = 80;
  if (strstr(name, "scroll_open")) {
    warm_up = 1;
    least = 5;
  }
  double times[MOST_FRAMES];
  double draws[MOST_FRAMES];
  double bytes[MOST_FRAMES];
  double spent = 0;
  double overhead = clock_cost();
  for (int frame = 0; count < MOST_FRAMES && (count < least || spent < BUDGET_US); frame++) {
    if (workload.prepare) workload.prepare(workload.user, frame);
    double start = bench_cpu_microseconds();
    workload.frame(workload.user, frame);
    times[count] = fmax(bench_cpu_microseconds() - start - overhead, 0);
    bench_output output = workload.output(workload.user);
    draws[count] = output.draws;
    bytes[count] = output.bytes;
    if (frame < warm_up) continue;
    spent += times[count];
    count++;
  }
  printf("%s %.3f %.3f %.0f %.0f\n", name, bench_quantile(times, count, 0.5),
         bench_quantile(times, count, 0.99), bench_quantile(draws, count, 0.5),
         bench_quantile(bytes, count, 0.5));
}

void bench_finish_cold_start(bench_output output) {
  printf("%f %f %f\n", bench_cpu_microseconds(), output.draws, output.bytes);
}

static void wait_for(pid_t child) {
  int status;
  if (child < 0 || waitpid(child, &status, 0) < 0 || status) bench_fail("a workload's process failed");
}

static void measure_cold_start(const char *name) {
  char child_name[64];
  snprintf(child_name, sizeof child_name, "%s_child", name);
  double times[COLD_STARTS];
  bench_output output;
  for (int i = 0; i < COLD_STARTS; i++) {
    int ends[2];
    if (pipe(ends)) bench_fail("cannot make a pipe");
    pid_t child = fork();
    if (child == 0 && dup2(ends[1], STDOUT_FILENO) >= 0)
      execl("/proc/self/exe", "driver", "--here", child_name, (char *)NULL);
    close(ends[1]);
    wait_for(child);
    char line[128] = "";
    char *rest;
    if (read(ends[0], line, sizeof line - 1) <= 0) bench_fail("a cold start printed nothing");
    close(ends[0]);
    times[i] = strtod(line, &rest);
    output.draws = strtod(rest, &rest);
    output.bytes = strtod(rest, NULL);
  }
  printf("%s %.3f %.3f %.0f %.0f\n", name, bench_quantile(times, COLD_STARTS, 0.5),
         bench_quantile(times, COLD_STARTS, 0.99), output.draws, output.bytes);
}

long bench_resident_bytes(void) {
  static const char label[] = "Anonymous:";
  malloc_trim(0);
  long kilobytes = 0;
  FILE *file = fopen("/proc/self/smaps_rollup", "r");
  for (char line[256]; file && fgets(line, sizeof line, file);)
    if (strncmp(line, label, strlen(label)) == 0) kilobytes = strtol(line + strlen(label), NULL, 10);
  if (file) fclose(file);
  return kilobytes * 1024;
}

void bench_report_memory(long bytes_before, int slots) {
  printf("# memory rss_per_slot=%ld\n", (bench_resident_bytes() - bytes_before) / slots);
}

int bench_main(int count, char **arguments, void (*run)(const char *name)) {
  // Without a fork, which suits a profiler too.
  bool here = count > 1 && strcmp(arguments[1], "--here") == 0;
  for (int i = 1 + here; i < count; i++) {
    pid_t child = here ? 0 : fork();
    if (child) {
      wait_for(child);
      continue;
    }
    const char *cold = strstr(arguments[i], "cold");
    if (cold && strcmp(cold, "cold") == 0)
      measure_cold_start(arguments[i]);
    else
      run(arguments[i]);
    fflush(stdout);
    _exit(EXIT_SUCCESS);
  }
  return EXIT_SUCCESS;
}
