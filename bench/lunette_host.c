#include "lunette_host.h"

#include "player.h"

#include <lunette/vulkan.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 45, PITCH = 42, ATLAS_SIDE = 256 };

static void fail_on_error(void *user, lun_log_level level, const char *message) {
  (void)user;
  if (level == LUN_LOG_ERROR) bench_fail(message);
}

static void load_script(lun_ui *ui, const char *name, const lun_mod_options *options) {
  lun_error error;
  int length = (int)strcspn(name, ":");
  if (name[length] && !lun_set_data(ui, "variant", lun_data_text(name + length + 1), &error))
    bench_fail(error.message);
  const char *folder = strchr(name, '/') ? "" : "workloads/";
  char path[4096];
  snprintf(path, sizeof path, BENCH_FOLDER "/%s%.*s.lua", folder, length, name);
  if (!lun_load_mod(ui, path, options, &error)) bench_fail(error.message);
}

void bench_host_load_another(const bench_host *host, const char *name, const char *id) {
  load_script(host->ui, name, &(lun_mod_options){.id = id});
}

bench_host bench_host_load(const char *name, bool trusted) {
  return bench_host_load_after(NULL, name, trusted);
}

bench_host bench_host_load_after(void (*prepare)(lun_ui *ui), const char *name, bool trusted) {
  lun_error error;
  lun_config config = {.display = {.width = BENCH_WIDTH, .height = BENCH_HEIGHT},
                       .logger = {fail_on_error, NULL}};
  bench_host host = {.ui = lun_create(&config, &error),
                     .hovers = strcmp(name, "hover") == 0,
                     .resizes = strcmp(name, "resize") == 0,
                     .opens = strstr(name, "open") || strstr(name, "/shop") || strstr(name, "/bag"),
                     .shuffles = strcmp(name, "sort") == 0};
  if (!host.ui) bench_fail(error.message);
  if (prepare) prepare(host.ui);
  if (strstr(name, "screens/")) {
    if (!lun_set_storage_folder(host.ui, NULL, &error)) bench_fail(error.message);
    host.player = bench_player_for(host.ui);
  }
  bool is_cold = strcmp(name, "cold") == 0;
  if (is_cold && !lun_declare_texture(host.ui, "icons", ATLAS_SIDE, ATLAS_SIDE, &error))
    bench_fail(error.message);
  const char *script = host.hovers || host.resizes ? "idle" : name;
  load_script(host.ui, script, &(lun_mod_options){.trusted = trusted});
  lun_update(host.ui, 0);
  return host;
}

void bench_host_update(const bench_host *host) { lun_update(host->ui, 1.0 / 60); }

void bench_host_play(void *user, int frame) {
  const bench_host *host = user;
  if (host->resizes)
    lun_set_display(host->ui, (lun_display){.width = BENCH_WIDTH - frame % 200, .height = BENCH_HEIGHT});
  if (host->player) bench_player_act(host->player, host->ui);
  if (host->hovers) {
    int slot = frame * 7 % BENCH_SLOTS;
    int x = slot % COLUMNS * PITCH + 20;
    int y = slot / COLUMNS * PITCH + 20;
    if (!lun_send_input(host->ui, &(lun_input){.type = LUN_POINTER_MOVE, .x = (float)x, .y = (float)y}))
      bench_fail("the pointer missed its slot");
  }
  bench_host_update(host);
}

bench_output bench_host_output(void *user) {
  const bench_host *host = user;
  lun_stats stats = host->opens ? host->opened : lun_get_stats(host->ui);
  return (bench_output){stats.draws, (double)stats.bytes};
}

lun_offscreen *bench_host_offscreen(const bench_host *host) {
  lun_error error;
  lun_offscreen *offscreen = lun_offscreen_create(host->ui, &(lun_offscreen_options){.timed = true}, &error);
  if (!offscreen) bench_fail(error.message);
  return offscreen;
}
