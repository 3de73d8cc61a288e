// Chooses among the fonts of a collection, when no index says which is meant.
#pragma once

#include "text/family.h"

typedef struct lun_collection {
  uint32_t count;
  lun_family_member members[LUN_MAX_MEMBERS]; // with no faces yet
  unsigned numbers[LUN_MAX_MEMBERS];          // their places in the file, from 0
} lun_collection;

// The first font for each weight and slant, of those whose width is nearest to the normal one. A file that is
// no collection counts as one of a single font, whatever it holds.
lun_collection lun_collection_of(const char *file, uint32_t size);
