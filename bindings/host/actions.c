#include "host/ui.h"

#include "input/key_labels.h"

#include <lunette/actions.h>

static lun_actions *actions_of(lun_ui *ui) { return &lun_instance_shared_input(ui->instance)->actions; }

// From 1; or 0 if there is no instance or no such player. The latter is reported.
static int check_player(lun_ui *ui, int player, const char *caller) {
  if (!ui) return 0;
  if (player >= 0 && player <= LUN_MAX_PLAYERS) return player ? player : 1;
  lun_report(ui->mods->env, "%s: players are 1 to %d, not %d", caller, LUN_MAX_PLAYERS, player);
  return 0;
}

bool lun_send_action(lun_ui *ui, const char *action, int player, bool is_down) {
  if (!action || !check_player(ui, player, __func__)) return false;
  lun_input input = {.type = is_down ? LUN_KEY_PRESS : LUN_KEY_RELEASE,
                     .key = LUN_KEY_PAD_A, // which makes the pad the device in use
                     .action = action,
                     .player = player};
  return lun_send_input(ui, &input);
}

int lun_get_action_keys(lun_ui *ui, const char *action, int player, lun_key_binding keys[LUN_MOST_KEYS]) {
  int number = check_player(ui, player, __func__);
  const lun_action *found = action && keys && number ? lun_action_named(actions_of(ui), action) : NULL;
  if (!found) return -1;
  const lun_chords *chords = lun_action_keys(found, number);
  for (uint32_t i = 0; i < chords->count; i++) {
    keys[i] = (lun_key_binding){.key = chords->items[i].key, .modifiers = chords->items[i].modifiers};
    lun_chord_name(keys[i].key, keys[i].modifiers, keys[i].name);
  }
  return (int)chords->count;
}

const char *lun_get_action_name(lun_ui *ui, int index) {
  if (!ui) return NULL;
  lun_actions *actions = actions_of(ui);
  if (!lun_actions_open(actions)) return NULL;
  for (uint32_t i = 0; i < actions->all.count; i++) {
    const lun_action *action = actions->all.items[i];
    if (lun_action_is_hidden(action)) continue;
    if (index == 0) return action->name->text;
    index--;
  }
  return NULL;
}

void lun_set_pad_players(lun_ui *ui, int count) {
  if (check_player(ui, count, __func__)) actions_of(ui)->pad_players = count;
}

int lun_get_pad_players(lun_ui *ui) {
  if (!ui) return 0;
  int count = actions_of(ui)->pad_players;
  return count ? count : 1;
}

void lun_set_pad_family(lun_ui *ui, int player, lun_pad_family family) {
  if (!ui) return;
  int number = check_player(ui, player, __func__);
  if ((unsigned)family > LUN_PAD_NINTENDO)
    lun_report(ui->mods->env, "%s: %d is no family of pads", __func__, (int)family);
  else if (number)
    lun_pad_family_set(actions_of(ui), number, family);
}

void lun_set_printed_key(lun_ui *ui, lun_key position, lun_key printed) {
  if (!ui) return;
  lun_printed_key_set(actions_of(ui), position, printed);
}
