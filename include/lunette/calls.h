/* How the game and its mods call each other: events, functions and menus. All of these, and those of data.h,
 * may be used from inside a callback. What a callback is given lasts until it returns. */
#ifndef LUNETTE_CALLS_H
#define LUNETTE_CALLS_H

#include "data.h"

LUN_BEGIN_API

/* Is given the arguments of an event. */
typedef void (*lun_event_listener)(void *user, const lun_data *arguments, size_t count);

/* Sends an event, with up to 16 arguments, to each ui.on and lun_listen_event of that name. */
LUN_API bool lun_emit_event(struct lun_ui *ui, const char *name, const lun_data *arguments, size_t count,
                            lun_error *error);
/* Calls the listener for each event of that name. Any mod can send any event, so check what arrives. */
LUN_API lun_subscription *lun_listen_event(struct lun_ui *ui, const char *name, lun_event_listener listener,
                                           void *user, lun_error *error);

/* One call that a script makes to a function of the game's. */
typedef struct lun_host_call {
  const char *mod; /* the id of the caller */
  const lun_data *arguments;
  size_t count;
  /* Nil at first. It is copied after the function returns, so point it at nothing on the stack. */
  lun_data result;
  lun_error error; /* raised in the script, if the function returns false */
  uint64_t reserved[4];
} lun_host_call;

/* A function of the game's that scripts can call. It returns false if it fails. */
typedef bool (*lun_host_function)(void *user, lun_host_call *call);

/* Makes ui.host.<name>, in the place of any before it. `mods` are the ids that may call it, ending with NULL;
 * if it is NULL itself, all may. */
LUN_API lun_subscription *lun_register_function(struct lun_ui *ui, const char *name,
                                                lun_host_function function, void *user,
                                                const char *const *mods, lun_error *error);

/* Opens a menu that a mod has defined. A name is "mod:menu", or the menu's alone. `args` become its
 * self.args. */
LUN_API bool lun_push_menu(struct lun_ui *ui, const char *name, lun_data args, lun_error *error);
/* Closes the topmost menu of that name, or (NULL) the top one, and returns whether there was one. */
LUN_API bool lun_close_menu(struct lun_ui *ui, const char *name);
/* Whether a menu of that name is open. NULL asks about any menu. */
LUN_API bool lun_is_menu_open(const struct lun_ui *ui, const char *name);

/* As lun_push_menu, for one player from 1 to LUN_MAX_PLAYERS. The menu is that player's own, and is laid out
 * in their area. In this call and the next two, player 0 is as in the calls above. */
LUN_API bool lun_push_player_menu(struct lun_ui *ui, int player, const char *name, lun_data args,
                                  lun_error *error);
/* As lun_close_menu, among the player's own menus and those that are everyone's. */
LUN_API bool lun_close_player_menu(struct lun_ui *ui, int player, const char *name);
/* As lun_is_menu_open, among the player's own menus and those that are everyone's. */
LUN_API bool lun_is_player_menu_open(const struct lun_ui *ui, int player, const char *name);

/* Says that a menu has opened, or is closing. */
typedef struct lun_menu_change {
  const char *mod, *name; /* a menu without a name has one that starts with "#" */
  int player;             /* whose own it is, or 0 for everyone's */
  bool is_open;
  uint64_t reserved[4];
} lun_menu_change;

/* Is called once a menu has opened, and as it begins to close. It hears nothing of the popups of overlays, of
 * a load that fails, or of a menu that a reload rebuilds. */
typedef struct lun_menu_hook {
  void (*changed)(void *user, const lun_menu_change *change);
  void *user;
  uint64_t reserved[4];
} lun_menu_hook;

/* Replaces the hook that hears menus open and close. */
LUN_API void lun_set_menu_hook(struct lun_ui *ui, lun_menu_hook hook);

LUN_END_API

#endif
