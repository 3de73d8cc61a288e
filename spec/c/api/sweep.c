// Calls every public function with NULL and stale arguments. None may crash, and each failure must have a
// code and a message. write_sweep.lua makes the cases from the headers, and each runs in a process of its
// own.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)

#include "../host.h"

#include <lunette/lookup.h>
#include <lunette/mod_list.h>
#include <lunette/render.h>

#include <lauxlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct sweep_case {
  const char *call;
  void (*run)(void);
} sweep_case;

static test_host host;
static lun_error error;
static lun_custom_view *custom_view;

static void check_error(bool ok) { CHECK(ok || (error.code != LUN_ERROR_NONE && *error.message)); }

static void *zeros(void) { return calloc(1, 1 << 16); }

static void ignore_value(void *user, lun_data value) {
  (void)user;
  (void)value;
}

static void ignore_event(void *user, const lun_data *arguments, size_t count) {
  (void)user;
  (void)arguments;
  (void)count;
}

static bool ignore_call(void *user, lun_host_call *call) {
  (void)user;
  (void)call;
  return true;
}

static lun_ui *live_ui(void) { return host.ui; }

static lun_mod_list *live_mod_list(void) {
  lun_mod_list *list = lun_list_mods(host.ui, "spec/c/api", NULL, NULL);
  CHECK(list);
  return list;
}

static lun_view_id stale_view(void) {
  lun_view_id view = lun_find_view(host.ui, 0, NULL, "name", NULL);
  CHECK(view && lun_unload_mod(lun_find_mod(host.ui, "game"), NULL));
  lun_update(host.ui, 0);
  return view;
}

static lun_mod *stale_mod(void) {
  lun_mod *mod = host_load(&host, "gone", "");
  CHECK(lun_unload_mod(mod, NULL));
  return mod;
}

static lun_subscription *stale_subscription(void) {
  lun_subscription *subscription = lun_listen_event(host.ui, "name", ignore_event, NULL, NULL);
  CHECK(subscription);
  lun_unsubscribe(subscription);
  return subscription;
}

static void keep_view(lun_custom_view *view) { custom_view = view; }

static lun_custom_view *live_view(void) { return custom_view; }

static lun_frame_source *live_frame_source(void) {
  lun_frame_source *source = lun_frame_source_create(host.ui, NULL, NULL);
  CHECK(source);
  return source;
}

static lun_offscreen *live_offscreen(void) {
  lun_offscreen *offscreen = lun_offscreen_create(host.ui, NULL, NULL);
  CHECK(offscreen);
  return offscreen;
}

#include "sweep_cases.h"

static bool survives(const sweep_case *each) {
  pid_t child = fork();
  CHECK(child >= 0);
  if (child == 0) {
    each->run();
    _Exit(EXIT_SUCCESS);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child);
  return status == 0;
}

int main(void) {
  host.ui = lun_create(&(lun_config){.display = {64, 64}, .logger = {keep_log, &host}}, NULL);
  CHECK(host.ui && lun_set_storage_folder(host.ui, NULL, NULL));
  CHECK(lun_register_view_type(host.ui, "custom", &(lun_view_type){.create = keep_view}, NULL));
  host_load(&host, "game",
            UI "ui.push(ui.menu { name = 'name', view = function() "
               "return ui.view { ui.create('host:custom', { name = 'name' }) } end })");
  size_t count = sizeof CASES / sizeof *CASES;
  size_t broken = 0;
  for (size_t i = 0; i < count; i++) {
    if (survives(&CASES[i])) continue;
    fprintf(stderr, "broken: %s\n", CASES[i].call);
    broken++;
  }
  printf("%zu calls, %zu broken\n", count, broken);
  host_close(&host);
  return broken > 0;
}
