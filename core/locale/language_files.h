// Loads a mod's files into catalogs, as they are needed.
#pragma once

#include "locale/catalog.h"
#include "locale/file_index.h"

typedef struct lun_catalog_asset {
  lun_asset asset; // its path is a language's tag, or the file whose originals it holds
  lun_catalog catalog;
  size_t file_bytes; // that were read for it
} lun_catalog_asset;

// The first call for a mod reports the files that will never be read. It lasts as long as the mod. NULL when
// out of memory.
lun_file_index *lun_locale_files(lun_library *library, lun_package *package);
// All that the mod has in that very language. Counts a user. NULL when out of memory.
lun_catalog_asset *lun_load_language(lun_library *library, lun_package *package, const char *tag);
// The msgids of a gettext file, each as its own text. It lasts as long as the index. NULL when out of memory.
lun_catalog_asset *lun_load_originals(lun_library *library, lun_package *package, lun_locale_file *file);
