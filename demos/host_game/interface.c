#include "interface.h"

#include "minimap.h"

#include <math.h>
#include <stdio.h>

static const float HEAD_HEIGHT = 1.45F;

static void write_log(void *user, lun_log_level level, const char *message) {
  ((game *)user)->errors += level == LUN_LOG_ERROR;
  printf("%s%s\n", level == LUN_LOG_ERROR ? "error: " : "", message);
  fflush(stdout);
}

static void note_cursor(void *kept, lun_cursor_shape shape) { *(lun_cursor_shape *)kept = shape; }

// A script may pass anything, so its arguments are checked.
static bool read_choice(lun_host_call *call, int count, int *choice) {
  bool ok = call->count == 1 && call->arguments->type == LUN_DATA_INTEGER && call->arguments->integer >= 1 &&
            call->arguments->integer <= count;
  if (ok)
    *choice = (int)call->arguments->integer - 1;
  else
    snprintf(call->error.message, sizeof call->error.message, "expected a whole number from 1 to %d", count);
  return ok;
}

static bool choose_spell(void *user, lun_host_call *call) {
  int choice;
  if (!read_choice(call, SPELL_COUNT, &choice)) return false;
  game *self = user;
  self->fight.spell = (spell_kind)choice;
  return true;
}

static bool give_order(void *user, lun_host_call *call) {
  int choice;
  if (!read_choice(call, ORDER_COUNT, &choice)) return false;
  game *self = user;
  self->fight.order = (order)choice;
  return true;
}

static bool refill_mana(void *user, lun_host_call *call) {
  battle *fight = &((game *)user)->fight;
  call->result = lun_data_integer((int64_t)(FULL_MANA - fight->mana));
  fight->mana = FULL_MANA;
  return true;
}

static bool restart(void *user, lun_host_call *call) {
  game *self = user;
  battle_start(&self->fight);
  return lun_emit_event(self->hud, "battle_started", NULL, 0, &call->error);
}

static bool quit(void *user, lun_host_call *call) {
  (void)call;
  game *self = user;
  self->quits = true;
  return true;
}

bool interface_open(game *self, bool watches_files, lun_error *error) {
  lun_config config = {.display = {.width = 1280, .height = 720, .design_width = 1280, .design_height = 720},
                       .logger = {.write = write_log, .user = self},
                       .watch_files = watches_files};
  self->hud = lun_create(&config, error);
  if (!self->hud) return false;
  config.display = (lun_display){.width = BOARD_WIDTH, .height = BOARD_HEIGHT};
  self->board = lun_create(&config, error);
  if (!self->board) return false;
  lun_set_cursor_hook(self->hud, (lun_cursor_hook){.set = note_cursor, .user = &self->hud_cursor});
  lun_set_cursor_hook(self->board, (lun_cursor_hook){.set = note_cursor, .user = &self->board_cursor});
  const char *const only_game[] = {"game", NULL};
  const char *const only_supplies[] = {"supplies", NULL};
  if (!lun_register_view_type(self->hud, "blips", &MINIMAP_BLIPS, error)) return false;
  if (!lun_register_function(self->hud, "choose_spell", choose_spell, self, NULL, error)) return false;
  if (!lun_register_function(self->hud, "restart", restart, self, only_game, error)) return false;
  if (!lun_register_function(self->hud, "quit", quit, self, only_game, error)) return false;
  if (!lun_register_function(self->hud, "refill_mana", refill_mana, self, only_supplies, error)) return false;
  return lun_register_function(self->board, "give_order", give_order, self, NULL, error);
}

// In the HUD's units, which are not pixels.
static vec3 above(const game *self, const unit *fighter) {
  vec3 at = camera_project(&self->view, (vec3){fighter->x, HEAD_HEIGHT, fighter->z});
  float scale = fminf(self->view.width / 1280, self->view.height / 720);
  return (vec3){at.x / scale, at.y / scale, at.z};
}

// Field by field, so that only what has changed wakes its bindings.
static bool show_unit(const game *self, int index, lun_error *error) {
  const unit *fighter = &self->fight.units[index];
  vec3 at = above(self, fighter);
  lun_data fields[] = {lun_data_keyed("name", lun_data_text(fighter->name)),
                       lun_data_keyed("side", lun_data_text(side_names[fighter->side])),
                       lun_data_keyed("health", lun_data_number((double)fighter->health / FULL_HEALTH)),
                       lun_data_keyed("screen_x", lun_data_number(at.x)),
                       lun_data_keyed("screen_y", lun_data_number(at.y)),
                       lun_data_keyed("x", lun_data_number(fighter->x)),
                       lun_data_keyed("z", lun_data_number(fighter->z))};
  enum { COUNT = sizeof fields / sizeof *fields };
  char paths[COUNT][32];
  for (int i = 0; i < COUNT; i++) {
    snprintf(paths[i], sizeof paths[i], "units.%d.%s", index + 1, fields[i].key);
    fields[i].key = paths[i];
  }
  return lun_set_many(self->hud, fields, COUNT, error);
}

static bool show_battle(const game *self, lun_error *error) {
  const battle *fight = &self->fight;
  const lun_data values[] = {lun_data_keyed("goal", lun_data_integer(GOAL)),
                             lun_data_keyed("score.wardens", lun_data_integer(fight->felled[RAIDERS])),
                             lun_data_keyed("score.raiders", lun_data_integer(fight->felled[WARDENS])),
                             lun_data_keyed("mana", lun_data_integer((int64_t)fight->mana)),
                             lun_data_keyed("spell", lun_data_integer(fight->spell + 1)),
                             lun_data_keyed("order", lun_data_integer(fight->order + 1))};
  size_t count = sizeof values / sizeof *values;
  bool ok = lun_set_many(self->hud, values, count, error) && lun_set_many(self->board, values, count, error);
  for (int i = 0; ok && i < UNITS; i++) ok = show_unit(self, i, error);
  return ok;
}

static bool show_spells(const game *self, lun_error *error) {
  lun_data fields[SPELL_COUNT][3], list[SPELL_COUNT];
  for (int i = 0; i < SPELL_COUNT; i++) {
    fields[i][0] = lun_data_keyed("name", lun_data_text(spells[i].name));
    fields[i][1] = lun_data_keyed("cost", lun_data_integer(spells[i].cost));
    fields[i][2] = lun_data_keyed("damage", lun_data_integer(spells[i].damage));
    list[i] = lun_data_record(fields[i], 3);
  }
  return lun_set_data(self->hud, "spells", lun_data_list(list, SPELL_COUNT), error);
}

bool interface_load(game *self, const char *mods, lun_error *error) {
  if (!show_spells(self, error)) return false;
  if (!show_battle(self, error)) return false;
  if (!lun_load_mod(self->hud, GAME_FOLDER "/ui/game", NULL, error)) return false;
  if (!lun_load_mod(self->board, GAME_FOLDER "/ui/board.lua", NULL, error)) return false;
  return lun_load_mods(self->hud, mods, NULL, error);
}

// Before the units are shown, since one that has fallen is back at its shore by then.
static bool tell_hits(game *self, lun_error *error) {
  bool ok = true;
  for (const hit *blow = self->fight.hits; ok && blow < self->fight.hits + self->fight.hit_count; blow++) {
    const lun_data fields[] = {lun_data_keyed("unit", lun_data_integer(blow->unit + 1)),
                               lun_data_keyed("damage", lun_data_integer(blow->damage)),
                               lun_data_keyed("is_spell", lun_data_boolean(blow->is_spell)),
                               lun_data_keyed("fell", lun_data_boolean(blow->fell))};
    lun_data details = lun_data_record(fields, sizeof fields / sizeof *fields);
    ok = lun_emit_event(self->hud, "hit", &details, 1, error);
  }
  self->fight.hit_count = 0;
  return ok;
}

void interface_update(game *self, double dt) {
  lun_error error;
  bool ends = battle_is_over(&self->fight) && !lun_is_menu_open(self->hud, "game:result");
  bool ok = tell_hits(self, &error);
  if (ok) ok = show_battle(self, &error);
  if (ok && ends) ok = lun_push_menu(self->hud, "game:result", lun_data_nil(), &error);
  if (!ok) write_log(self, LUN_LOG_ERROR, error.message);
  lun_set_game_speed(self->hud, game_is_paused(self) ? 0 : 1);
  lun_update(self->hud, dt);
  lun_update(self->board, dt);
}

void interface_close(game *self) {
  lun_destroy(self->hud);
  lun_destroy(self->board);
}
