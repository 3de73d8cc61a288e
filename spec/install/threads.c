// Two instances on two threads, each playing the mods that are named.
#include "../c/check.h"

#include <lunette/lunette.h>

#include <pthread.h>

static void refuse_errors(void *user, lun_log_level level, const char *message) {
  (void)user;
  if (level == LUN_LOG_ERROR) fputs(message, stderr);
  CHECK(level != LUN_LOG_ERROR);
}

static void *play(void *paths) {
  static const lun_key keys[] = {LUN_KEY_DOWN, LUN_KEY_ENTER, LUN_KEY_TAB, LUN_KEY_RIGHT};
  lun_ui *ui =
      lun_create(&(lun_config){{1280, 720}, .logger = {refuse_errors, NULL}, .watch_files = true}, NULL);
  CHECK(ui && lun_set_storage_folder(ui, NULL, NULL));
  for (char **path = paths; *path; path++) {
    lun_mod *mod = lun_load_mod(ui, *path, &(lun_mod_options){.time_limit = 60}, NULL);
    CHECK(mod);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
      lun_send_input(ui, &(lun_input){LUN_KEY_PRESS, .key = keys[i]});
      lun_send_input(ui, &(lun_input){LUN_KEY_RELEASE, .key = keys[i]});
      lun_update(ui, 0.1);
    }
    lun_finish_loading(ui);
    CHECK(lun_reload_mod(mod, NULL));
    lun_update(ui, 0.1);
    CHECK(lun_get_stats(ui).views > 10 && lun_unload_mod(mod, NULL));
  }
  lun_destroy(ui);
  return NULL;
}

int main(int count, char **arguments) {
  pthread_t threads[2];
  CHECK(count > 1);
  for (int i = 0; i < 2; i++) CHECK(pthread_create(&threads[i], NULL, play, arguments + 1) == 0);
  for (int i = 0; i < 2; i++) CHECK(pthread_join(threads[i], NULL) == 0);
  return EXIT_SUCCESS;
}
