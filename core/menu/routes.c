#include "menu/routes.h"

#include "input/presence.h"
#include "menu/areas.h"
#include "menu/manners.h"

lun_menu *lun_stack_top(const lun_stack *stack, int player) {
  for (uint32_t i = stack->count; i--;)
    if (lun_is_menu_of(stack->items[i], player)) return stack->items[i];
  return NULL;
}

bool lun_menus_is_covered(const lun_menus *menus, const lun_stack *stack, const lun_menu *menu) {
  if (menu->placement.player) return lun_stack_top(stack, menu->placement.player) != menu;
  if (lun_stack_top(stack, 0) == menu) return false;
  LUN_EACH_PLAYER (player, menus->input)
    if (player->is_present && lun_stack_top(stack, player->number) == menu) return false;
  return true;
}

// Whether a menu that is waiting to close keeps the player's input from the others.
static bool is_waiting(const lun_stack *stack, int player) {
  bool is_under_protected = false;
  for (uint32_t i = stack->count; i--;) {
    const lun_menu *menu = stack->items[i];
    if (menu->is_modeless || !lun_is_menu_of(menu, player)) continue;
    if (menu->phase == LUN_CLOSING && !(menu->is_restricted && is_under_protected)) return true;
    is_under_protected |= !menu->is_restricted;
  }
  return false;
}

// The player's topmost menu that is modal, or else their topmost popup that is not closing; or NULL.
static lun_menu *menu_with_input(const lun_stack *stack, int player) {
  lun_menu *popup = NULL;
  for (uint32_t i = stack->count; i--;) {
    lun_menu *menu = stack->items[i];
    if (!lun_is_menu_of(menu, player)) continue;
    if (!menu->is_modeless) return menu;
    if (!popup && menu->phase < LUN_CLOSING) popup = menu;
  }
  return popup;
}

lun_input_route lun_menus_route(const lun_menus *menus, const lun_player *player) {
  const lun_menu *top = player->is_present ? menu_with_input(&menus->stack, player->number) : NULL;
  if (!top) return (lun_input_route){0};
  if (top->is_modeless) return (lun_input_route){.popup = top->layer, .popup_takes_keys = top->takes_keys};
  return (lun_input_route){.layer = top->layer,
                           .is_blocked = is_waiting(&menus->stack, player->number),
                           .is_protected = !top->is_restricted,
                           .has_protected_menu = lun_menus_has_protected(menus, player->number),
                           .shares_cursor = !top->definition->has_cursor_each};
}

static void direct(lun_menus *menus, lun_player *player) {
  lun_input_route route = lun_menus_route(menus, player);
  player->has_protected_menu = route.has_protected_menu;
  menus->is_waiting |= route.is_blocked;
  bool is_same_layer = route.layer == player->modal && route.popup == player->popup;
  if (is_same_layer && route.is_blocked == player->is_blocked) return;
  int index = player->number - 1;
  lun_menu *old = lun_menus_at_layer(menus, player->modal ? player->modal : player->popup);
  // The one cursor of a menu comes back to where the last player left it.
  lun_handle focus = player->focus ? player->focus : player->lost_focus;
  for (int i = 0; old && focus && i < LUN_MAX_PLAYERS; i++)
    if (i == index || player->shares_cursor) old->focus[i] = focus;
  const lun_menu *top = menu_with_input(&menus->stack, player->number);
  lun_focus_enter_layer(player, route, top ? top->focus[index] : 0);
}

void lun_menus_direct_input(lun_menus *menus) {
  lun_trigger_notify(menus->tree->graph, menus->trigger);
  if (menus->diversion) return;
  menus->has_cursors = false;
  for (uint32_t i = 0; i < menus->stack.count; i++) {
    const lun_menu *menu = menus->stack.items[i];
    menus->has_cursors |= menu->definition->has_cursor_each;
    // Opening a menu for a player says that they are there.
    bool is_new = menu->phase == LUN_OPEN && !menu->is_announced;
    if (is_new && menu->placement.player)
      lun_player_mark_present(lun_player_numbered(menus->input, menu->placement.player), true);
  }
  lun_menus_hide_covered(menus);
  lun_menus_fit_areas(menus);
  menus->is_waiting = false;
  LUN_EACH_PLAYER (player, menus->input) direct(menus, player);
}
