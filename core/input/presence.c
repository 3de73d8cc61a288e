#include "input/presence.h"

#include "input/focus.h"
#include "input/keys.h"
#include "input/pointer.h"
#include "input/touch.h"

static bool publish_device(lun_graph *graph, lun_table *status, lun_input_device device) {
  static const char *const names[] = {"keyboard", "mouse", "gamepad", "touch"};
  lun_string *name = lun_intern_text(graph->env, names[device]);
  return name && lun_table_put(graph, status, "device", lun_wrap(LUN_STRING, name));
}

bool lun_player_use_device(lun_player *player, lun_input_device device) {
  lun_graph *graph = player->tree->graph;
  player->device = device;
  player->shared->last_device = device;
  return publish_device(graph, player->status, device) &&
         publish_device(graph, player->shared->status, device);
}

static bool publish_rest(lun_player *player) {
  bool ok = true;
  for (lun_axis axis = 0; axis < LUN_AXIS_COUNT; axis++)
    ok &= lun_table_put(player->tree->graph, player->status, lun_axis_names[axis], lun_from_float(0));
  return ok;
}

static bool open_player(lun_player *player, lun_table *list) {
  lun_graph *graph = player->tree->graph;
  player->status = lun_table_create(graph);
  if (!player->status) return false;
  player->status->read_only = true;
  if (!lun_table_put(graph, player->status, "present", lun_boolean(player->is_present))) return false;
  if (!publish_device(graph, player->status, player->device) || !publish_rest(player)) return false;
  lun_value number = lun_integer(player->number);
  lun_value status = lun_wrap(LUN_TABLE, player->status);
  return lun_table_set(graph, list, number, status, NULL);
}

bool lun_players_open(lun_shared_input *shared) {
  lun_graph *graph = shared->tree->graph;
  lun_table *list = lun_table_create(graph);
  if (!list) return false;
  list->read_only = true;
  if (!lun_table_put(graph, shared->status, "players", lun_wrap(LUN_TABLE, list))) return false;
  for (int i = 0; i < LUN_MAX_PLAYERS; i++)
    if (!open_player(&shared->players[i], list)) return false;
  return true;
}

void lun_players_free(lun_shared_input *shared) {
  for (int i = 0; i < LUN_MAX_PLAYERS; i++)
    lun_release(shared->tree->graph, lun_wrap(LUN_TABLE, shared->players[i].status));
}

void lun_player_let_go(lun_player *player) {
  int outer = lun_begin_acting(player);
  lun_touches_cancel(player);
  lun_pointer_cancel(player);
  lun_keys_let_go(player);
  player->tree->acting_player = outer;
}

void lun_player_mark_present(lun_player *player, bool is_present) {
  lun_shared_input *shared = player->shared;
  player->is_present = is_present;
  unsigned bit = 1U << (player->number - 1);
  shared->present_players = (shared->present_players & ~bit) | (is_present ? bit : 0);
  if (is_present && player > shared->last_player) shared->last_player = player;
  lun_table_put(player->tree->graph, player->status, "present", lun_boolean(is_present));
}

void lun_player_set_present(lun_player *player, bool is_present) {
  if (player->is_present == is_present) return;
  lun_player_mark_present(player, is_present);
  if (!is_present) {
    lun_player_let_go(player);
    lun_focus_set(player, NULL);
  }
  int outer = lun_begin_acting(player);
  player->shared->host.players_changed(player->shared->host.user);
  player->tree->acting_player = outer;
}
