// Where saves are kept: with the host, in a folder for each mod, or in memory.
#pragma once
#include "base/os.h"
#include "reactive/table.h"

#include <lunette/data.h>

typedef struct lun_saves {
  lun_graph *graph;
  lun_storage host;   // comes first, if it is set
  lun_table *memory;  // comes next
  lun_string *folder; // NULL for the default
  lun_table *sizes;   // of each mod's saves, by mod and then by file
} lun_saves;

// NULL keeps them in memory.
bool lun_saves_use_folder(lun_saves *saves, const char *folder, lun_error *error);
void lun_saves_free(lun_saves *saves);

// `text` is NULL if there is no such save; the caller releases it.
bool lun_saves_read(lun_saves *saves, const char *mod, const char *name, lun_string **text, lun_error *error);
bool lun_saves_write(lun_saves *saves, const char *mod, const char *name, lun_string *text, lun_error *error);
