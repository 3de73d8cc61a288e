/* For a mod manager: what a folder's mods say of themselves, and loading those that the player has chosen. */
#ifndef LUNETTE_MOD_LIST_H
#define LUNETTE_MOD_LIST_H

#include "data.h"
#include "mods.h"

LUN_BEGIN_API

/* A mod that another needs, or can use. */
typedef struct lun_mod_dependency {
  const char *id;
  const char *versions; /* such as ">= 1.2, < 2"; "" for any */
  bool is_optional;
  uint64_t reserved[2];
} lun_mod_dependency;

/* What one mod says of itself. All of it lasts as long as its list. Its texts are a stranger's, so show them
 * as plain text. */
typedef struct lun_mod_info {
  const char *id;      /* the one in its mod.json, or else the name of its folder or file */
  const char *name;    /* the "name" in its mod.json, or else its id */
  const char *version; /* "" if it states none */
  const char *path;
  const lun_mod_dependency *dependencies;
  size_t dependency_count;
  unsigned permissions; /* each lun_permission that it asks for */
  lun_data manifest;    /* all of its mod.json, for keys such as "author"; nil if it has none */
  const char *problem;  /* why it cannot be loaded, such as a broken mod.json; or NULL */
  /* Why it failed in the last lun_load_listed_mods, or NULL. This text lasts until the next. */
  const char *load_problem;
  uint64_t reserved[8];
} lun_mod_info;

/* The mods that were found in a folder. */
typedef struct lun_mod_list lun_mod_list;

/* Reads the manifest of each folder, zip and .lua file in the folder, and runs no script. `files` is NULL for
 * the disk, or has `read` and `list`; its `user` must outlive the list and the mods that are loaded from it.
 * The list lasts until it is freed, or the instance is destroyed. */
LUN_API lun_mod_list *lun_list_mods(struct lun_ui *ui, const char *folder, const lun_files *files,
                                    lun_error *error);
/* Frees the list. The mods that were loaded from it stay loaded. */
LUN_API void lun_free_mod_list(lun_mod_list *list);
/* How many mods the list has, with those that have a `problem`. */
LUN_API size_t lun_count_listed_mods(const lun_mod_list *list);
/* Gives each mod in the order of their ids, from index 0 on, and then NULL. */
LUN_API const lun_mod_info *lun_get_listed_mod(const lun_mod_list *list, size_t index);

/* Loads the mods with these ids, each after its dependencies, as lun_load_mods would. It passes over those
 * that are loaded already, and loads no dependency that is not named. One that fails is logged and gets a
 * `load_problem`, and the others go on; the call then fails with the first such error. An id that is not in
 * the list fails it before any is loaded. Of `options`, `id`, `bundle` and `files` are not used. */
LUN_API bool lun_load_listed_mods(lun_mod_list *list, const char *const *ids, size_t count,
                                  const lun_mod_options *options, lun_error *error);

LUN_END_API

#endif
