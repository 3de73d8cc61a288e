// All the mods of an instance: loading, reloading and unloading them.
#pragma once

#include "asset/library.h"
#include "locale/locale.h"
#include "mod/mod.h"
#include "mod/staging.h"

// What runs a mod's script. The bindings provide it.
typedef struct lun_runtime {
  // Makes the run's `script`, but runs none of the mod's code. `free` follows even if this fails.
  bool (*create)(void *user, const lun_mod *mod, lun_mod_run *run, lun_error *error);
  // Runs the mod's entry file.
  bool (*start)(const lun_mod *mod, lun_mod_run *run, lun_error *error);
  // The load has worked. The time that it took is not to count against the next frame.
  void (*committed)(lun_mod_run *run);
  // Ends all that the script has made, with its closing hooks and cleanups.
  void (*stop)(lun_mod_run *run);
  // Stops the script if need be, and frees it.
  void (*free)(lun_mod_run *run);
  // Its reactions have taken too much of this frame, so the script is to be halted when the frame ends.
  void (*overran)(lun_mod_run *run);
  // The `watch.shown_problem` of some mod has changed.
  void (*problems_changed)(void *user);
} lun_runtime;

// See reaction_time.c.
typedef struct lun_reaction_clock {
  uint32_t runs;
  double sampled_at;      // by the thread's clock; 0 if there has been no sample since the host's call began
  uint32_t refused_actor; // whose reactions do not run for the rest of this frame; or 0
} lun_reaction_clock;

// What a load may change besides the keys, and one that fails must put back.
typedef struct lun_preferences {
  lun_language language;
  bool reduces_motion;
} lun_preferences;

typedef struct lun_preferences_hook {
  lun_preferences (*get)(void *user);
  void (*set)(void *user, const lun_preferences *preferences);
  void *user;
} lun_preferences_hook;

struct lun_mods {
  lun_env *env;
  lun_graph *graph;
  lun_menus *menus;
  lun_library *library;
  lun_table *store;
  const lun_runtime *runtime;
  void *runtime_user;
  LUN_ARRAY(lun_mod *) list; // in the order of loading
  lun_preferences_hook preferences;
  lun_extensions extensions;
  lun_staging staging;
  lun_reaction_clock reaction_clock;
  uint32_t loads, reloads;
  uint64_t searches; // see dependents.c
  double next_watch; // when the files are polled again
  bool is_busy;      // a mod is being loaded or unloaded, so no other may be
};

// Plugs into the graph and the menus. What it is given must outlive it.
void lun_mods_init(lun_mods *mods, lun_menus *menus, lun_library *library, lun_table *store);
// No mod may be left.
void lun_mods_free(lun_mods *mods);
void lun_mods_use_runtime(lun_mods *mods, const lun_runtime *runtime, void *user);

static inline bool lun_mods_is_loading(const lun_mods *mods) { return mods->staging.loading != NULL; }
// NULL if there is none.
lun_mod *lun_mods_find(const lun_mods *mods, const char *id);

// None of the following may be called from inside a frame or a script.

// These two take over a mod from lun_mod_create: they list it, or free it and return NULL.
// This one runs its script for the first time.
lun_mod *lun_mods_start(lun_mod *mod, lun_error *error);
// For a script that the host runs itself, and that therefore cannot be reloaded. `attach` makes the run's
// `script`.
lun_mod *lun_mods_attach(lun_mod *mod, bool (*attach)(void *user, lun_mod *mod, lun_error *error), void *user,
                         lun_error *error);
// Each mod of the folder is loaded after its dependencies. One that fails is logged, and the others go on.
bool lun_mods_load_folder(lun_mods *mods, const char *folder, const lun_mod_options *options,
                          lun_error *error);
// The mods that depend on it are reloaded after it.
bool lun_mods_reload(lun_mod *mod, lun_reload reason, lun_error *error);
void lun_mods_unload(lun_mod *mod);
// For a script that is closing: closes its package and its menus, and undoes its extensions.
void lun_mods_forget(lun_mods *mods, lun_package *package);
