// A stack of temporary memory. Its blocks are kept, so a steady frame allocates nothing.
#pragma once

#include "base/heap.h"

typedef struct lun_scratch_mark {
  struct lun_scratch_block *block;
  size_t used;
} lun_scratch_mark;

typedef struct lun_scratch {
  struct lun_scratch_block *first;
  lun_scratch_mark top; // save and restore this to give memory back
  size_t once_needed;   // the most that lun_scratch_rest has given back
} lun_scratch;

// Not initialised. NULL when out of memory.
void *lun_scratch_take(lun_heap *heap, lun_scratch *scratch, size_t size);
// Nothing is in use. Memory that has been needed only once goes back; the second time it is kept.
void lun_scratch_rest(lun_heap *heap, lun_scratch *scratch);
void lun_scratch_free(lun_heap *heap, lun_scratch *scratch);
