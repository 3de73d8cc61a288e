// The public calls about players: who is there, where, and whether the UI has their input.
#include "host/ui.h"

#include "input/focus.h"
#include "input/presence.h"
#include "menu/areas.h"

// NULL without an instance, or for a number that no player has.
static lun_player *find_player(const lun_ui *ui, int number, lun_error *error) {
  if (!ui || !lun_check_player_number(number, error)) return NULL;
  return lun_player_numbered(lun_instance_shared_input(ui->instance), number);
}

bool lun_wants_keyboard(const lun_ui *ui, int number) {
  const lun_player *player = find_player(ui, number, NULL);
  return player && (player->modal || lun_focused(player));
}

bool lun_wants_pointer(const lun_ui *ui, int number) {
  const lun_player *player = find_player(ui, number, NULL);
  if (!player) return false;
  // A press stays with whoever got it, wherever the pointer goes.
  for (int button = 0; button < LUN_BUTTON_COUNT; button++)
    if (player->pointer.presses[button].is_down) return player->pointer.presses[button].is_ours;
  return player->modal || player->popup || lun_resolve(player->tree, lun_hovered(player));
}

bool lun_set_player_present(lun_ui *ui, int number, bool is_present, lun_error *error) {
  if (!LUN_GIVEN(ui, error)) return false;
  lun_player *player = find_player(ui, number, error);
  if (!player || !lun_ui_is_free(ui, error)) return false;
  lun_ui_entry entry = lun_ui_enter(ui);
  lun_player_set_present(player, is_present);
  lun_ui_leave(ui, entry);
  return true;
}

bool lun_is_player_present(const lun_ui *ui, int number) {
  const lun_player *player = find_player(ui, number, NULL);
  return player && player->is_present;
}

bool lun_set_player_area(lun_ui *ui, int number, lun_area area, lun_error *error) {
  if (!LUN_GIVEN(ui, error)) return false;
  const lun_player *player = find_player(ui, number, error);
  return player && lun_menus_set_area(lun_instance_menus(ui->instance), player->number, area, error);
}

lun_area lun_get_player_area(const lun_ui *ui, int number) {
  const lun_player *player = find_player(ui, number, NULL);
  if (!player) return (lun_area){0};
  lun_box box = lun_menus_area(lun_instance_menus(ui->instance), player->number);
  return (lun_area){.x = box.x0, .y = box.y0, .width = box.x1 - box.x0, .height = box.y1 - box.y0};
}
