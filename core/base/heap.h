// Counted allocation through the host's allocator, and growable arrays.
#pragma once

#include "base/pool.h"

struct lun_heap;

// Decides whether the heap may grow while a sandboxed mod runs. Asking for each block would be slow, so it is
// asked every few kilobytes.
typedef struct lun_heap_guard {
  bool (*admit)(struct lun_heap_guard *guard, const struct lun_heap *heap, size_t growth);
  size_t bytes_seen;
  size_t unasked; // the bytes that have been allocated since it was last asked
} lun_heap_guard;

typedef struct lun_heap {
  lun_allocator allocator;
  size_t bytes;       // in use
  size_t pixel_bytes; // the part of `bytes` that is pixels, which no guard is asked about
  uint64_t allocations;
  lun_heap_guard *guard;
  lun_pool pool;
  bool exhausted; // an allocation failed since this was last cleared
} lun_heap;

void lun_heap_init(lun_heap *heap, lun_allocator allocator);
// Gives the pool's memory back. No small block may be used after this.
void lun_heap_close(lun_heap *heap);

// For a block that holds a heap, or outlives one, and so comes straight from the allocator. It is zeroed.
void *lun_allocate_unpooled(lun_allocator allocator, size_t size);
void lun_free_unpooled(lun_allocator allocator, void *block, size_t size);

// The heap does not record sizes, so each call must give the size that the block was allocated with.
// On failure these return NULL and leave `block` as it was.
void *lun_reallocate(lun_heap *heap, void *block, size_t old_size, size_t new_size);
void *lun_allocate(lun_heap *heap, size_t size); // zeroed
void lun_free(lun_heap *heap, void *block, size_t size);

#define LUN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define LUN_CONTAINER(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

#define LUN_ARRAY(type)                                                                                      \
  struct {                                                                                                   \
    type *items;                                                                                             \
    uint32_t count, capacity;                                                                                \
  }

bool lun_array_grow(lun_heap *heap, void *items, uint32_t *capacity, size_t wanted, size_t item_size);

// These macros evaluate `array` more than once. The first two are false when out of memory. After
// LUN_RESERVE, `items` is not NULL even if nothing was wanted.
#define LUN_RESERVE(heap, array, wanted)                                                                     \
  (((array).items && (wanted) <= (array).capacity) ||                                                        \
   lun_array_grow(heap, &(array).items, &(array).capacity, wanted, sizeof *(array).items))
#define LUN_PUSH(heap, array, item)                                                                          \
  (LUN_RESERVE(heap, array, (size_t)(array).count + 1) && ((array).items[(array).count++] = (item), true))
#define LUN_ARRAY_FREE(heap, array)                                                                          \
  (lun_free(heap, (array).items, (array).capacity * sizeof *(array).items), (array).items = NULL,            \
   (array).count = (array).capacity = 0)

typedef LUN_ARRAY(char) lun_bytes;

// False when out of memory.
bool lun_append(lun_heap *heap, lun_bytes *bytes, const char *text, size_t size);
