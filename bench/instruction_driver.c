// Plays a fixed number of one workload's frames for callgrind to count, and prints that number. With no
// argument it lists the workloads. instructions.lua runs it.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "lunette_host.h"

#include "host/ui.h"
#include "view/tree.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <valgrind/callgrind.h>

#define SANDBOXED "sandboxed/"
#define REPLACES_LIBC __attribute__((visibility("default"), used))

enum { FROZEN_SECONDS = 1000, JSON_SEED = 1, SLOT_PITCH = 42 };

typedef struct workload {
  const char *name;
  int warm_up, frames;
  const char *screen; // that of another workload, or NULL
  int stride;         // how many of that workload's frames each of this one's moves on by
} workload;

// There are enough frames to take in the collector's work, and few enough for callgrind's pace.
static const workload workloads[] = {
    {.name = "idle", .warm_up = 20, .frames = 1000},
    {.name = "one", .warm_up = 20, .frames = 1000},
    {.name = "all", .warm_up = 20, .frames = 40},
    {.name = "all_bound", .warm_up = 20, .frames = 40},
    {.name = "hover", .warm_up = 20, .frames = 1000},
    {.name = "resize", .warm_up = 20, .frames = 200},
    // Few frames of `resize` wrap the rows anew, but those have a target too. Here all do.
    {.name = "rewrap", .warm_up = 20, .frames = 50, .screen = "resize", .stride = SLOT_PITCH},
    {.name = "open", .warm_up = 3, .frames = 10},
    {.name = "open_function", .warm_up = 3, .frames = 10},
    {.name = "hud", .warm_up = 20, .frames = 200},
    {.name = "hud_bound", .warm_up = 20, .frames = 200},
    {.name = "scroll", .warm_up = 20, .frames = 500},
    {.name = "scroll_open", .warm_up = 3, .frames = 50},
    {.name = "chat", .warm_up = 20, .frames = 400},
    {.name = "sort", .warm_up = 20, .frames = 50},
    {.name = "animate", .warm_up = 20, .frames = 300},
    {.name = "tree_resize", .warm_up = 4, .frames = 10},
    {.name = "tree_leaf", .warm_up = 20, .frames = 500},
    {.name = "cold"},
    {.name = "everyday/raid", .warm_up = 20, .frames = 30},
    {.name = "everyday/plates", .warm_up = 20, .frames = 30},
    {.name = "everyday/floaters", .warm_up = 80, .frames = 60},
    {.name = "everyday/auction", .warm_up = 80, .frames = 100},
    {.name = "everyday/talents", .warm_up = 260, .frames = 250},
    {.name = "everyday/purses", .warm_up = 20, .frames = 30},
    {.name = "everyday/graph", .warm_up = 20, .frames = 30},
    {.name = "everyday/shop", .warm_up = 5, .frames = 20},
    {.name = "everyday/bag", .warm_up = 5, .frames = 10},
    {.name = "art/open_icons", .warm_up = 3, .frames = 5},
    {.name = "art/rings", .warm_up = 20, .frames = 10},
    {.name = "art/wheel", .warm_up = 20, .frames = 20},
    {.name = "art/chart", .warm_up = 20, .frames = 10},
};
static const workload *const workloads_end = workloads + sizeof workloads / sizeof *workloads;

// Lua seeds its string hashes with the time, so every run must be told the same one.
REPLACES_LIBC time_t time(time_t *result) { // NOLINT(readability-inconsistent-declaration-parameter-name)
  if (result) *result = FROZEN_SECONDS;
  return FROZEN_SECONDS;
}

// A sandbox does more work as its time runs out, and under callgrind it would stop the mod.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
REPLACES_LIBC int clock_gettime(clockid_t clock, struct timespec *now) {
  (void)clock;
  *now = (struct timespec){.tv_sec = FROZEN_SECONDS};
  return 0;
}

// The one that the environment variable LUNETTE_WITHOUT names.
static void turn_off_shortcut(lun_ui *ui) {
  const char *name = getenv("LUNETTE_WITHOUT");
  if (!name) return;
  lun_shortcut shortcut = lun_shortcut_named(name);
  if (shortcut == LUN_SHORTCUT_COUNT) bench_fail("LUNETTE_WITHOUT does not name a shortcut");
  lun_tree_turn_off_shortcuts(lun_instance_tree(ui->instance), 1U << shortcut);
}

// For this workload alone, callgrind collects from the start of the process. The toggle stops it.
static int count_cold_start(bool trusted) {
  bench_host_load("cold", trusted);
  CALLGRIND_TOGGLE_COLLECT;
  return 1;
}

static void play(bench_host *host, int frame, bool is_counted) {
  if (host->shuffles) bench_host_play(host, frame);
  if (is_counted) CALLGRIND_TOGGLE_COLLECT;
  bench_host_play(host, frame);
  if (host->opens) bench_host_update(host);
  if (is_counted) CALLGRIND_TOGGLE_COLLECT;
}

static int count_frames(const workload *chosen, bool trusted) {
  bench_host host =
      bench_host_load_after(turn_off_shortcut, chosen->screen ? chosen->screen : chosen->name, trusted);
  // Images are decoded on other threads, and would otherwise arrive in a different frame each time.
  lun_finish_loading(host.ui);
  int stride = chosen->stride ? chosen->stride : 1;
  for (int frame = 0; frame < chosen->warm_up; frame++) play(&host, frame * stride, false);
  CALLGRIND_START_INSTRUMENTATION;
  for (int i = 0; i < chosen->frames; i++) play(&host, (chosen->warm_up + i) * stride, true);
  return chosen->frames;
}

int main(int count, char **arguments) {
  if (count < 2) {
    for (const workload *each = workloads; each < workloads_end; each++) {
      bool is_always_sandboxed = strchr(each->name, '/');
      if (!is_always_sandboxed) printf("%s\n", each->name);
      printf(SANDBOXED "%s\n", each->name);
    }
    return EXIT_SUCCESS;
  }
  json_object_seed(JSON_SEED);
  const char *name = arguments[1];
  bool trusted = strncmp(name, SANDBOXED, strlen(SANDBOXED)) != 0;
  if (!trusted) name += strlen(SANDBOXED);
  for (const workload *each = workloads; each < workloads_end; each++) {
    if (strcmp(each->name, name) != 0) continue;
    printf("%d\n", each->frames ? count_frames(each, trusted) : count_cold_start(trusted));
    return EXIT_SUCCESS;
  }
  // Any other can be profiled too, though CI does not count it.
  workload other = {.name = name, .warm_up = 20, .frames = 20};
  // What the player does in these screens repeats about once a second.
  if (strstr(name, "screens/")) other.warm_up = other.frames = strstr(name, ":open") ? 4 : 60;
  printf("%d\n", count_frames(&other, trusted));
  return EXIT_SUCCESS;
}
