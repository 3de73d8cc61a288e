/* What each mod costs the game. */
#ifndef LUNETTE_COSTS_H
#define LUNETTE_COSTS_H

#include "mods.h"

LUN_BEGIN_API

/* What one mod costs. The times are those of its scripts, its bindings, and the layout and paint of a
 * stranger's views. */
typedef struct lun_mod_cost {
  double average_seconds;    /* a frame, over the last two to four seconds */
  double last_frame_seconds; /* up to the end of the latest lun_update */
  size_t lua_bytes;          /* 0 for a state of the game's own */
  size_t core_bytes;         /* that it makes Lunette hold outside Lua, but for images; 0 if it is trusted */
  size_t texture_bytes;      /* of its decoded images */
  size_t views;
  bool is_over_budget; /* it has been named in the log, and has not recovered yet */
  bool is_slowed;
  bool is_halted; /* until it is reloaded */
  uint64_t reserved[8];
} lun_mod_cost;

/* Tells what a mod costs. Trusted mods are timed only from the first call of this on, and only their scripts
 * are. */
LUN_API lun_mod_cost lun_get_mod_cost(const lun_mod *mod);

LUN_END_API

#endif
