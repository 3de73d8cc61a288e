// The public API as a host uses it: on two threads, and with an allocator that fails.
#include "check.h"

#include <lunette/lunette.h>

#include <pthread.h>
#include <string.h>

static const char script[] =
    "local ui = require 'lunette'\n"
    "ui.theme { styles = { big = { font_size = 30 } } }\n"
    "ui.push(ui.menu { name = 'main', state = { count = 0, list = { 'a' } }, view = function(self)\n"
    "  return ui.grid { columns = 1, width = '100%', height = '100%', background = { '$surface', '#000' },\n"
    "    ui.button { style = 'big', text = function() return self.state.count .. ' é' end,\n"
    "      on_click = function() self.state.count = self.state.count + 1 print(self.state.count) end },\n"
    "    ui.scroll { ui.edit { text = ui.bind(self.state, 'list.1') } } }\n"
    "end })\n";
static const lun_file bundle[] = {{"init.lua", (const unsigned char *)script, sizeof script - 1}, {0}};

typedef struct host {
  long bytes, allocations, fail_at; // 0 never fails
  int errors;
  char printed[16];
} host;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  host *game = user;
  if (new_size > old_size && ++game->allocations == game->fail_at) return NULL;
  game->bytes += (long)new_size - (long)old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static void write_log(void *user, lun_log_level level, const char *message) {
  host *game = user;
  if (level == LUN_LOG_ERROR)
    game->errors++;
  else
    snprintf(game->printed, sizeof game->printed, "%s", message);
}

static void click(lun_ui *ui) {
  lun_send_input(ui, &(lun_input){.type = LUN_POINTER_DOWN, .x = 50, .y = 20});
  lun_send_input(ui, &(lun_input){.type = LUN_POINTER_UP, .x = 50, .y = 20});
  lun_update(ui, 0.01);
}

static void *play(void *user) {
  host *game = user;
  lun_error error = {""};
  lun_ui *ui = lun_create(&(lun_config){.display = {.width = 200, .height = 200},
                                        .allocator = {resize, game},
                                        .logger = {write_log, game}},
                          &error);
  lun_mod *mod =
      ui ? lun_load_mod(ui, "test", &(lun_mod_options){.bundle = bundle, .time_limit = 60}, &error) : NULL;
  if (mod) {
    click(ui);
    game->errors += !lun_reload_mod(mod, &error);
    click(ui);
    lun_send_input(ui, &(lun_input){.type = LUN_KEY_PRESS, .key = LUN_KEY_TAB});
    lun_send_input(ui, &(lun_input){.type = LUN_TEXT, .text = "typed"});
    lun_update(ui, 0.01);
  }
  CHECK(mod || error.message[0]);
  game->errors += !mod;
  lun_destroy(ui);
  CHECK(game->bytes == 0);
  return NULL;
}

int main(void) {
  host games[2] = {0};
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) CHECK(pthread_create(&threads[i], NULL, play, &games[i]) == 0);
  for (int i = 0; i < 2; i++)
    CHECK(pthread_join(threads[i], NULL) == 0 && games[i].errors == 0 && strcmp(games[i].printed, "2") == 0);

  // Each allocation fails in turn. The game then either hears of it, or loses nothing.
  int failures = 0;
  for (long at = 1; at <= games[0].allocations; at++) {
    host game = {.fail_at = at};
    play(&game);
    CHECK(game.errors || strcmp(game.printed, "2") == 0);
    failures += game.errors > 0;
  }
  CHECK(failures > 100);
  return EXIT_SUCCESS;
}
