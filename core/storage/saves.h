// Where saves are kept: with the host, in a folder for each mod, or in memory.
#pragma once
#include "base/os.h"
#include "reactive/table.h"
#include "storage/disk_name.h"

#include <lunette/data.h>

typedef struct lun_saves {
  lun_graph *graph;
  // Saves go to the first of these four that is set.
  lun_storage host;
  lun_table *memory; // texts by path
  lun_string *folder;
  lun_string *default_folder; // NULL until it has been found
  lun_table *sizes;           // of each mod's saves, by mod and then by file
} lun_saves;

// NULL keeps them in memory.
bool lun_saves_use_folder(lun_saves *saves, const char *folder, lun_error *error);
// The default folder is named for the executable, which an update may rename while the game runs. So it is
// found once, by this call or by the first use.
bool lun_saves_find_default_folder(lun_saves *saves, lun_error *error);
void lun_saves_free(lun_saves *saves);

// `text` is NULL if there is no such save; the caller releases it.
bool lun_saves_read(lun_saves *saves, const char *mod, const char *name, lun_string **text, lun_error *error);
bool lun_saves_write(lun_saves *saves, const char *mod, const char *name, lun_string *text, lun_error *error);

// Makes other games that use the same folder wait, so that a save can be read and then written as one step.
// No script may run until it is unlocked. The host's storage and memory have nothing to lock.
typedef struct lun_saves_lock {
  bool is_held;
  lun_os_lock folder;
} lun_saves_lock;

bool lun_saves_lock_mod(lun_saves *saves, const char *mod, lun_saves_lock *lock, lun_error *error);
void lun_saves_unlock(lun_saves_lock lock);

enum { LUN_COPY_NAME_SIZE = LUN_LONGEST_SAVE_NAME + 16 };

// The text of a save that could not be read, and is about to be replaced.
typedef struct lun_damaged_save {
  const char *mod, *name;
  lun_string *text;
  bool omits_first_number;            // the first copy is "<name>.damaged", and not "<name>.damaged-1"
  char copy_name[LUN_COPY_NAME_SIZE]; // is filled in
} lun_damaged_save;

// Keeps it under the first name that is free, unless a copy holds it already. The caller holds the lock.
bool lun_saves_keep_copy(lun_saves *saves, lun_damaged_save *damaged, lun_error *error);
