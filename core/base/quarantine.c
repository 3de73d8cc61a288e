#include "base/quarantine.h"

#include <string.h>

// It lies behind its block.
typedef struct lun_quarantine_link {
  struct lun_quarantine_link *newer;
} trailer;

static void *take_oldest(lun_quarantine *quarantine, size_t size) {
  trailer *oldest = quarantine->oldest;
  quarantine->oldest = oldest->newer;
  quarantine->count--;
  return (char *)oldest - size;
}

void *lun_quarantine_allocate(lun_quarantine *quarantine, lun_allocator allocator, size_t size) {
  assert(size % _Alignof(trailer) == 0);
  if (quarantine->count > LUN_QUARANTINED_BLOCKS) return take_oldest(quarantine, size);
  return lun_allocate_unpooled(allocator, size + sizeof(trailer));
}

void lun_quarantine_free(lun_quarantine *quarantine, void *block, size_t size) {
  memset(block, 0, size + sizeof(trailer));
  trailer *added = (void *)((char *)block + size);
  if (quarantine->count)
    quarantine->newest->newer = added;
  else
    quarantine->oldest = added;
  quarantine->newest = added;
  quarantine->count++;
}

void lun_quarantine_close(lun_quarantine *quarantine, lun_allocator allocator, size_t size) {
  while (quarantine->count)
    lun_free_unpooled(allocator, take_oldest(quarantine, size), size + sizeof(trailer));
}
