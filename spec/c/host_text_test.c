// Languages and input methods through the public API, and the same with an allocator that fails.
#include "check.h"

#include <lunette/lunette.h>

#include <string.h>

static const char script[] =
    "local ui = require 'lunette'\n"
    "ui.push(ui.menu { view = function() return ui.column { width = 120,\n"
    "  ui.edit { multiline = true, text = 'ab', on_change = function(event) print(event.text) end },\n"
    "  ui.text { ui.markup(ui.tr('hi', { who = 'אב' })), ui.view { width = 5 }, ui.fold('É'), outline = 1,\n"
    "    text_shadow = { blur = 1 }, max_lines = 1, overflow = 'ellipsis' } } end })\n",
                  german[] = "{ \"hi\": \"Guten Tag, <u>{{who}}</u>, wie geht es?\" }";
static const lun_file bundle[] = {{"init.lua", (const unsigned char *)script, sizeof script - 1},
                                  {"locale/de.json", (const unsigned char *)german, sizeof german - 1},
                                  {0}};

typedef struct host {
  long bytes, allocations, fail_at; // 0 never fails
  int errors, starts, stops;
  char printed[16], field[16];
  uint32_t caret;
} host;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  host *game = user;
  if (new_size > old_size && game->allocations && ++game->allocations == game->fail_at) return NULL;
  game->bytes += (long)new_size - (long)old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static void write_log(void *user, lun_log_level level, const char *message) {
  host *game = user;
  game->errors += level == LUN_LOG_ERROR;
  snprintf(game->printed, sizeof game->printed, "%s", message);
}

static void update_field(void *user, const lun_text_field *field) {
  host *game = user;
  snprintf(game->field, sizeof game->field, "%.*s", (int)field->size, field->text);
  game->caret = field->selection_end;
}

static void start(void *user, const lun_text_field *field) {
  ((host *)user)->starts++;
  update_field(user, field);
}

static void stop(void *user) { ((host *)user)->stops++; }

static void play(host *game) {
  static const lun_input inputs[] = {{LUN_COMPOSE, .text = "e", .cursor = 1},
                                     {LUN_TEXT, .text = "é\n"},
                                     {LUN_KEY_PRESS, .key = LUN_KEY_UP, .modifiers = LUN_SHIFT},
                                     {LUN_REPLACE, .text = "A", .start = 0, .end = 1},
                                     {LUN_SOFT_KEYBOARD, .y = 20, .width = 200, .height = 180}};
  lun_error error;
  lun_ui *ui = lun_create(&(lun_config){.display = {.width = 200, .height = 200},
                                        .allocator = {resize, game},
                                        .logger = {write_log, game}},
                          &error);
  CHECK(ui && strcmp(lun_get_language(ui), "en") == 0 && !lun_set_language(ui, "German", &error));
  CHECK(lun_set_language(ui, "de_AT", &error) && strcmp(lun_get_language(ui), "de-AT") == 0);
  lun_set_text_input(ui, (lun_text_input){start, update_field, stop, game});
  game->errors += !lun_load_mod(ui, "test", &(lun_mod_options){.bundle = bundle, .time_limit = 60}, &error);
  game->allocations = 1;
  for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
    lun_update(ui, 0.01);
    lun_send_input(ui, &inputs[i]);
  }
  lun_update(ui, 0.01);
  lun_destroy(ui);
  CHECK(game->bytes == 0 && game->starts == game->stops);
}

static bool went_well(const host *game) {
  return strcmp(game->printed, "Abé\n") == 0 && strcmp(game->field, "Abé\n") == 0 && game->caret == 1 &&
         game->starts == 1;
}

int main(void) {
  host whole = {0};
  play(&whole);
  CHECK(went_well(&whole) && !whole.errors && whole.allocations > 10);
  for (long at = 2; at <= whole.allocations; at++) {
    host game = {.fail_at = at};
    play(&game);
    CHECK(game.errors || went_well(&game));
  }
  return EXIT_SUCCESS;
}
