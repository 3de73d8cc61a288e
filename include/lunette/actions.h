/* Actions and their keys, and what prompts need to know of the player's keyboard and pad. */
#ifndef LUNETTE_ACTIONS_H
#define LUNETTE_ACTIONS_H

#include "input.h"

LUN_BEGIN_API

struct lun_ui;

/* In this file, `action` is a stock action such as "confirm", or "mod:name". `player` is 1 to
   LUN_MAX_PLAYERS, and 0 means 1. */

/* Presses or releases an action whatever its keys are, as Steam Input does. It counts as use of a pad.
   Returns whether the UI took it. */
LUN_API bool lun_send_action(struct lun_ui *ui, const char *action, int player, bool is_down);

/* The most keys that an action has, and the room for the name of one. */
enum { LUN_MOST_KEYS = 8, LUN_KEY_NAME_SIZE = 160 };

/* One of an action's keys, with its modifiers. */
typedef struct lun_key_binding {
  lun_key key; /* it may be LUN_KEY_POSITION plus a character */
  unsigned modifiers;
  char name[LUN_KEY_NAME_SIZE]; /* as scripts write it, such as "ctrl+s" */
  uint64_t reserved[2];
} lun_key_binding;

/* Gives the player's keys for the action, and returns how many there are; or -1 if there is no such action or
   player. */
LUN_API int lun_get_action_keys(struct lun_ui *ui, const char *action, int player,
                                lun_key_binding keys[LUN_MOST_KEYS]);
/* The name of each action, from index 0 on, and then NULL. It is valid until the next call into Lunette. */
LUN_API const char *lun_get_action_name(struct lun_ui *ui, int index);

/* Sets how many players the game wants the pads dealt out to. At first it is 1, and all pads act as one.
 * Lunette's window follows this, and a host that reads pads itself can. */
LUN_API void lun_set_pad_players(struct lun_ui *ui, int count);
/* The count that the game or a script last set. */
LUN_API int lun_get_pad_players(struct lun_ui *ui);

/* The kinds of pad that prompts have glyphs for. */
typedef enum lun_pad_family { LUN_PAD_XBOX, LUN_PAD_PLAYSTATION, LUN_PAD_NINTENDO } lun_pad_family;

/* Sets which glyphs the player's prompts show. LUN_KEY_PAD_A is the lowest face button in every family. */
LUN_API void lun_set_pad_family(struct lun_ui *ui, int player, lun_pad_family family);
/* Says what is printed on the key at a position, for prompts. Lunette also learns this from each press. */
LUN_API void lun_set_printed_key(struct lun_ui *ui, lun_key position, lun_key printed);

LUN_END_API

#endif
