/* What a game tells the UI of its own state, and what the UI asks the game to play and say. */
#ifndef LUNETTE_PLAY_H
#define LUNETTE_PLAY_H

#include "types.h"

LUN_BEGIN_API

struct lun_ui;

/* How fast `clock = "game"` runs: 0 while the game is paused, and 1 at first. Menus keep real time. */
LUN_API void lun_set_game_speed(struct lun_ui *ui, double speed);
/* While this is on, whatever would move or change size goes to its end at once. Fades still play. */
LUN_API void lun_set_reduced_motion(struct lun_ui *ui, bool reduced);

/* Players are 1 to LUN_MAX_PLAYERS, and 0 means player 1. Only player 1 is present at first. */

/* Whether a menu or a focused view has the player's keys and pad, as of the last input or frame. */
LUN_API bool lun_wants_keyboard(const struct lun_ui *ui, int player);
/* Whether the player's pointer is the UI's: a menu or a popup is open, or it is on a view or dragging one. */
LUN_API bool lun_wants_pointer(const struct lun_ui *ui, int player);

/* Says that a player has joined or left, as when a pad is plugged in or out. Pressing anything also joins.
 * One who leaves lets go of all that they hold, and keeps their own menus. It fails inside a callback. */
LUN_API bool lun_set_player_present(struct lun_ui *ui, int player, bool is_present, lun_error *error);
/* Whether the player has joined, and has not left. */
LUN_API bool lun_is_player_present(const struct lun_ui *ui, int player);

/* A part of the display, in fractions from 0 to 1. The struct is fixed. */
typedef struct lun_area {
  float x, y, width, height;
} lun_area;

/* Sets where the player's own menus are laid out. A zeroed area restores the even split. */
LUN_API bool lun_set_player_area(struct lun_ui *ui, int player, lun_area area, lun_error *error);
/* Where the player's own menus are laid out now. */
LUN_API lun_area lun_get_player_area(const struct lun_ui *ui, int player);

/* The control that has the focus; or, with the role "message", a dialog, a toast or what a script gives
   ui.speak, which the next words should not cut short. It is valid during the call that is given it. */
typedef struct lun_spoken {
  const char *role, *label, *value; /* UTF-8; the last two may be empty */
  bool has_moved;                   /* false if the focus is where it was, and only the words changed */
  uint64_t reserved[4];
} lun_spoken;

/* The hooks by which the game plays sounds and speaks. Either may be NULL. */
typedef struct lun_feedback {
  void (*cue)(void *user, const char *name); /* "move", "select", "cancel", or what a script gives ui.cue */
  void (*speak)(void *user, const lun_spoken *control); /* a control: at the end of lun_update */
  void *user;
  uint64_t reserved[4];
} lun_feedback;

/* Replaces the hooks that play sounds and speak. */
LUN_API void lun_set_feedback(struct lun_ui *ui, lun_feedback feedback);

LUN_END_API

#endif
