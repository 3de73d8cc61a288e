// A host that loads a workload as a mod, through the public API, and plays its frames. A workload is named
// NAME for workloads/NAME.lua, or FOLDER/NAME. After a colon may come a variant, which it reads in ui.data.
#pragma once

#include "harness.h"

#include <lunette/lunette.h>

enum { BENCH_WIDTH = 1920, BENCH_HEIGHT = 1080, BENCH_SLOTS = 1000 };

typedef struct bench_host {
  lun_ui *ui;
  bool hovers, resizes;
  bool opens;    // a step is two frames: one shows a screen, and the next frees it
  bool shuffles; // a step follows an untimed frame
  lun_stats opened;
  struct bench_player *player; // NULL unless the workload asks for input
} bench_host;

bench_host bench_host_load(const char *name, bool trusted);
// `prepare` is given the instance while that is still empty.
bench_host bench_host_load_after(void (*prepare)(lun_ui *ui), const char *name, bool trusted);
void bench_host_load_another(const bench_host *host, const char *name, const char *id);
void bench_host_update(const bench_host *host);
// These two take the host.
void bench_host_play(void *user, int frame);
bench_output bench_host_output(void *user);
lun_offscreen *bench_host_offscreen(const bench_host *host);
