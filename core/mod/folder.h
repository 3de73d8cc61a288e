// Finds the mods in a folder, on the disk or in the game's file system.
#pragma once

#include "base/intern.h"

// `problem` is NULL unless the path is a folder that is no mod.
typedef void (*lun_mod_finder)(void *user, const char *path, const lun_error *problem);

// Tells of each in no order. `files` is zero for the disk.
bool lun_folder_find_mods(lun_env *env, const char *folder, const lun_files *files, lun_mod_finder found,
                          void *user, lun_error *error);
// The id of one that was found, but whose manifest cannot be read. NULL when out of memory.
lun_string *lun_mod_id_from_path(lun_env *env, const char *path);
