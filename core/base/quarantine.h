// Memory for handles that the host may still hold after they have ended. A freed block reads as zeros and is
// not given back, so a stale handle can be told from a live one, and never points at freed memory.
#pragma once

#include "base/heap.h"

// A block is used again only once this many others have been freed after it.
enum { LUN_QUARANTINED_BLOCKS = 64 };

// All its blocks have one size, which each call must give.
typedef struct lun_quarantine {
  struct lun_quarantine_link *oldest, *newest;
  uint32_t count;
} lun_quarantine;

// Zeroed. NULL when out of memory.
void *lun_quarantine_allocate(lun_quarantine *quarantine, lun_allocator allocator, size_t size);
void lun_quarantine_free(lun_quarantine *quarantine, void *block, size_t size);
// Gives the freed blocks back.
void lun_quarantine_close(lun_quarantine *quarantine, lun_allocator allocator, size_t size);
