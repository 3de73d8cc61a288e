/* What a game tells the UI of its own state, and what the UI asks the game to play and say. */
#ifndef LUNETTE_PLAY_H
#define LUNETTE_PLAY_H

#include "types.h"

LUN_BEGIN_API

struct lun_ui;

/* How fast `clock = "game"` runs: 0 while the game is paused, and 1 at first. Menus keep real time. */
LUN_API void lun_set_game_speed(struct lun_ui *ui, double speed);
/* Whatever would move or change size goes to its end at once. Fades still play. */
LUN_API void lun_set_reduced_motion(struct lun_ui *ui, bool reduced);

/* The control that has the focus; or, with the role "message", a dialog, a toast or what a script gives
   ui.speak, which the next words should not cut short. It is valid during the call that is given it. */
typedef struct lun_spoken {
  const char *role, *label, *value; /* UTF-8; the last two may be empty */
  bool has_moved;                   /* false if the focus is where it was, and only the words changed */
} lun_spoken;

/* Either may be NULL. */
typedef struct lun_feedback {
  void (*cue)(void *user, const char *name); /* "move", "select", "cancel", or what a script gives ui.cue */
  void (*speak)(void *user, const lun_spoken *control); /* a control: at the end of lun_update */
  void *user;
} lun_feedback;

LUN_API void lun_set_feedback(struct lun_ui *ui, lun_feedback feedback);

LUN_END_API

#endif
