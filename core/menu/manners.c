#include "menu/manners.h"

static const double INSISTENT_SECONDS = 3, FOLLOW_UP_SECONDS = 0.5;

// The player's topmost menu that is not closing, or NULL.
static lun_menu *top_open(const lun_menus *menus, int player) {
  for (uint32_t i = menus->stack.count; i--;) {
    lun_menu *menu = menus->stack.items[i];
    if (menu->phase < LUN_CLOSING && lun_is_menu_of(menu, player)) return menu;
  }
  return NULL;
}

bool lun_menus_has_protected(const lun_menus *menus, int player) {
  for (uint32_t i = 0; i < menus->stack.count; i++) {
    const lun_menu *menu = menus->stack.items[i];
    if (!menu->is_restricted && !menu->is_modeless && lun_is_menu_of(menu, player)) return true;
  }
  return false;
}

// A dialog that the player has answered may be followed by the next, though a task opens that a frame later.
void lun_menus_note_closing(lun_menus *menus, const lun_menu *menu) {
  const lun_player *player = lun_acting_player(menus->input);
  if (!menu->is_restricted || player->gesture != LUN_GESTURE_CHOICE) return;
  menus->follow_up_player = player->number;
  menus->follow_up_rank = menu->author->rank;
  menus->follow_up_until = menus->time + menu->wait + FOLLOW_UP_SECONDS;
}

static bool may_open_unasked(const lun_menus *menus, const lun_menu *menu, lun_error *error) {
  const lun_package *author = menu->author;
  const lun_package *owner = menu->definition->package;
  if (!lun_is_restricted(owner))
    return lun_package_require(author, LUN_MAY_CONTROL_MENUS,
                               "open the game's menu unless the player has chosen that", error);
  LUN_EACH_PLAYER (player, menus->input) {
    if (!lun_is_menu_of(menu, player->number)) continue;
    if (lun_is_secret_from(lun_focused(player), author))
      return lun_package_require(author, LUN_MAY_CONTROL_MENUS, "open a menu while a password is typed",
                                 error);
    const lun_menu *top = top_open(menus, player->number);
    bool is_over_own = top && top->author->id == author->id && !menus->is_cancelling;
    if (!is_over_own && lun_menus_has_protected(menus, player->number))
      return lun_package_require(author, LUN_MAY_CONTROL_MENUS,
                                 "open a menu above the game's unless the player has chosen that, as by an "
                                 "item that ui.extend has added",
                                 error);
  }
  return true;
}

// Any key may open a menu over the game, but only a choice may open one over the game's menu. A player
// invites no menu onto another's stack, nor over the game's menu that another has to themself.
static bool is_invited(const lun_menus *menus, const lun_menu *menu, bool follows_up) {
  const lun_player *acting = lun_acting_player(menus->input);
  int inviter = follows_up ? menus->follow_up_player : acting->number;
  if (!lun_is_menu_of(menu, inviter)) return false;
  lun_handle own_layer = lun_player_numbered(menus->input, inviter)->modal;
  LUN_EACH_PLAYER (other, menus->input) {
    bool is_elsewhere = other->is_modal_protected && other->modal != own_layer;
    if (is_elsewhere && lun_is_menu_of(menu, other->number)) return false;
  }
  return follows_up ||
         acting->gesture >= (acting->is_modal_protected ? LUN_GESTURE_CHOICE : LUN_GESTURE_PRESS);
}

bool lun_menus_admit(lun_menus *menus, lun_menu *menu, lun_error *error) {
  lun_player *player = lun_acting_player(menus->input);
  bool follows_up = menus->time < menus->follow_up_until && menus->follow_up_rank == menu->author->rank;
  bool is_for_absent =
      menu->placement.player && !lun_player_numbered(menus->input, menu->placement.player)->is_present;
  if (is_for_absent && !lun_package_require(menu->author, LUN_MAY_CONTROL_MENUS,
                                            "open a menu for a player who is not present", error))
    return false;
  menu->is_invited = is_invited(menus, menu, follows_up);
  menu->is_insistent = !menu->is_invited && menus->time < menus->insistent_until;
  if (!menu->is_invited && lun_is_restricted(menu->author) && !may_open_unasked(menus, menu, error))
    return false;
  player->is_gesture_used |= player->gesture != LUN_NO_GESTURE;
  player->gesture = LUN_NO_GESTURE;
  menus->follow_up_until = 0;
  return true;
}

void lun_menus_end_restricted_waits(lun_menus *menus) {
  // From the top, since the last hooks of a menu may push or close others.
  for (uint32_t i = menus->stack.count; i--;) {
    lun_menu *menu = i < menus->stack.count ? menus->stack.items[i] : NULL;
    if (menu && menu->is_restricted && menu->phase == LUN_CLOSING) lun_menus_discard(menus, menu);
  }
}

// Closes the topmost menu that the player asked for, with all that its mod has piled on it.
static void cancel_above_protected(lun_menus *menus, int player) {
  menus->is_cancelling = true;
  for (lun_menu *menu = top_open(menus, player); menu && menu->is_restricted;
       menu = top_open(menus, player)) {
    // A mod that reopens its menu as it closes is refused only while a protected menu is left.
    if (!lun_menus_has_protected(menus, player)) break;
    lun_menus_close(menus, menu, LUN_NIL_VALUE);
    if (menu->is_invited) break;
  }
  menus->is_cancelling = false;
}

lun_cancel_result lun_menus_cancel(lun_menus *menus) {
  assert(!menus->diversion);
  int player = lun_acting_player(menus->input)->number;
  lun_menu *menu = top_open(menus, player);
  if (!menu) return LUN_NOT_CANCELLED;
  menus->follow_up_until = 0;
  menus->waited = 0;
  if (menu->is_restricted && lun_menus_has_protected(menus, player)) {
    cancel_above_protected(menus, player);
    return LUN_CANCELLED;
  }
  if (!menu->cancelable) return LUN_NOT_CANCELLED;
  if (menu->is_restricted) menus->insistent_until = menus->time + INSISTENT_SECONDS;
  lun_menus_close(menus, menu, LUN_NIL_VALUE);
  if (!menu->is_restricted || menu->is_invited) return LUN_CANCELLED;
  const lun_menu *next = top_open(menus, player);
  bool has_more = next && next->is_restricted && !next->is_invited;
  if (!has_more && !menu->is_insistent) return LUN_CANCELLED;
  lun_menus_end_restricted_waits(menus);
  return LUN_CANCELLED_IN_VAIN;
}
