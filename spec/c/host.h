// A host for the tests of the public API: it keeps what is logged, and serves one script.
#pragma once

#include "check.h"

#include <lunette/lunette.h>

#include <string.h>

typedef struct test_host {
  lun_ui *ui;
  char printed[1024], errors[2048]; // a line each
} test_host;

static inline void keep_log(void *user, lun_log_level level, const char *message) {
  test_host *host = user;
  char *log = level == LUN_LOG_ERROR ? host->errors : host->printed;
  snprintf(log + strlen(log), sizeof host->printed - strlen(log), "%s\n", message);
}

static inline void host_open(test_host *host, int width, int height) {
  *host = (test_host){lun_create(
      &(lun_config){{width, height}, .logger = {keep_log, host}, .validate_vulkan = VALIDATES_VULKAN}, NULL)};
  CHECK(host->ui && lun_set_storage_folder(host->ui, NULL, NULL));
}

static inline void host_close(test_host *host) {
  lun_destroy(host->ui);
  fputs(host->errors, stderr);
  CHECK(!*host->errors);
}

// Whether just this has been printed since it was last asked.
static inline bool host_heard(test_host *host, const char *expected) {
  bool same = strcmp(host->printed, expected) == 0;
  if (!same) fprintf(stderr, "printed:\n%serrors:\n%s", host->printed, host->errors);
  *host->printed = '\0';
  return same;
}

static inline bool host_was_warned(test_host *host, const char *part) {
  bool found = strstr(host->errors, part) != NULL;
  if (found) *host->errors = '\0';
  return found;
}

static inline bool read_script(void *text, const char *path, const void **data, size_t *size,
                               lun_error *error) {
  (void)error;
  if (strcmp(path, "init.lua") == 0) *size = strlen(*data = text);
  return true;
}

static inline lun_mod *host_load(test_host *host, const char *id, const char *script) {
  lun_error error;
  lun_mod *mod = lun_load_mod(
      host->ui, id, &(lun_mod_options){.time_limit = 60, .files = {read_script, (void *)script}}, &error);
  if (!mod) fprintf(stderr, "%s\n", error.message);
  CHECK(mod);
  lun_update(host->ui, 0);
  return mod;
}

static inline bool host_point(test_host *host, lun_input_type type, float x, float y) {
  bool taken = lun_send_input(host->ui, &(lun_input){type, x, y});
  lun_update(host->ui, 0.01);
  return taken;
}

#define UI "local ui = require 'lunette' "
