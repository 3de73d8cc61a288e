/* Mods: the game's own UI, and strangers' additions to it. */
#ifndef LUNETTE_MODS_H
#define LUNETTE_MODS_H

#include "types.h"

LUN_BEGIN_API

struct lun_ui;
struct lua_State;
/* A mod that has been loaded. Once it has been unloaded, calls treat it as they do NULL. */
typedef struct lun_mod lun_mod;

/* Whose a mod is. A trusted mod is always the game's. */
typedef enum lun_mod_role {
  LUN_ROLE_DEFAULT, /* see lun_load_mod */
  LUN_ROLE_GAME,    /* it has every permission, and its menus are protected from strangers */
  LUN_ROLE_STRANGER
} lun_mod_role;

/* What a stranger may do only if its mod.json asks for it and the game grants it. */
typedef enum lun_permission {
  LUN_PERMISSION_MENUS = 1 << 0,      /* close or change others' menus, or take input above the game's */
  LUN_PERMISSION_THEME = 1 << 1,      /* change tokens and styles for others */
  LUN_PERMISSION_PREFERENCES = 1 << 2 /* set the language, reduced motion or others' keys */
} lun_permission;

/* How a mod is loaded, and its limits. Zero means the default. What these point to must outlive the mod,
 * except for `id`. */
typedef struct lun_mod_options {
  const char *id;         /* the one in its mod.json, or else the name of its folder or file */
  bool trusted;           /* the whole standard library, any path, and none of the limits */
  double time_limit;      /* seconds for each call into it; 0.2 */
  size_t memory_limit;    /* bytes of Lua memory; 128 MB */
  const lun_file *bundle; /* its files, if they are in memory */
  lun_files files;        /* or the game's way of reading them */
  size_t core_limit;      /* bytes that it makes Lunette hold outside Lua, but for images; 256 MB */
  size_t view_limit;      /* 200,000 */
  size_t texture_limit;   /* bytes of decoded images; 256 MB */
  size_t storage_limit;   /* bytes of saves; 32 MB */
  /* Runs in each fresh Lua state before the mod's script, to give it C functions. It may raise a Lua error.
   */
  void (*prepare)(void *user, struct lua_State *L);
  void *user; /* for `prepare` and `grant` */
  lun_mod_role role;
  unsigned permissions; /* each lun_permission that a stranger gets if it asks for it; none */
  /* Decides on each other permission that a stranger asks for, at each load and reload. It must not call
   * Lunette. */
  bool (*grant)(void *user, const char *mod, lun_permission permission);
  double frame_budget; /* seconds that a stranger may average in a frame; 0.008 */
  uint64_t reserved[16];
} lun_mod_options;

/* Loads a mod, and runs its script. `path` is a folder or a zip with an init.lua, or one .lua file. Its
 * dependencies must be loaded already. `options` may be NULL. A load or a reload that fails changes nothing.
 * With no `role` it is the game's only if no mod but the inspector is loaded, by this call or by any
 * other. */
LUN_API lun_mod *lun_load_mod(struct lun_ui *ui, const char *path, const lun_mod_options *options,
                              lun_error *error);
/* Loads every mod in the folder, each after its dependencies. One that fails is logged, and the others go on.
 * False only if the folder cannot be read. Of `options`, `id` and `bundle` are not used, and `files` only
 * if it has `list`; the folder is then one of those files. */
LUN_API bool lun_load_mods(struct lun_ui *ui, const char *folder, const lun_mod_options *options,
                           lun_error *error);
/* Reads the mod's files and runs its script again. Its open menus keep their state. The mods that depend on
 * it are reloaded after it. */
LUN_API bool lun_reload_mod(lun_mod *mod, lun_error *error);
/* Unloads this mod alone. Those that need it run on, with a warning, and cannot be reloaded until it is back.
 */
LUN_API bool lun_unload_mod(lun_mod *mod, lun_error *error);
/* Turns a mod off: first unloads each mod that needs it, and afterwards reloads each that has one of those
 * among its optional dependencies. A reload that fails is logged. */
LUN_API bool lun_unload_mod_and_dependents(lun_mod *mod, lun_error *error);
/* Whether `mod` needs `other`, directly or through other loaded mods. Optional dependencies do not count. */
LUN_API bool lun_mod_needs(const lun_mod *mod, const lun_mod *other);

/* Loads the inspector, a trusted mod for development that F12 opens. Load it first, so that it knows the line
 * that made each view. */
LUN_API lun_mod *lun_load_inspector(struct lun_ui *ui, lun_error *error);

/* The loaded mod with that id, or NULL. */
LUN_API lun_mod *lun_find_mod(const struct lun_ui *ui, const char *id);
/* Each loaded mod in the order of loading, from index 0 on, and then NULL. */
LUN_API lun_mod *lun_get_mod(const struct lun_ui *ui, size_t index);
/* The id by which scripts and other mods know it. */
LUN_API const char *lun_mod_id(const lun_mod *mod);
LUN_API const char *lun_mod_version(const lun_mod *mod); /* "" if it states none */

/* Makes require("lunette") work in a Lua 5.4 state of the game's own, as a trusted mod whose images and other
 * files are in `folder`. It ends with the instance, by lun_unload_mod, or with the state; in that last case
 * its closing hooks and cleanups do not run. */
LUN_API lun_mod *lun_open_lua(struct lun_ui *ui, struct lua_State *L, const char *id, const char *folder,
                              lun_error *error);

LUN_END_API

#endif
