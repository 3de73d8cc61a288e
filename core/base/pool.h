// A pool of small blocks on top of the host's allocator. A menu, like Lua's collector, makes and frees them
// by the thousand, and the C library's malloc can then stop for a tenth of a second to tidy up.
//
// The pool takes *chunks* from the allocator and cuts them into aligned *pages*. A page holds blocks of one
// size, and is found from a block's address. An empty page can serve any size, and empty chunks go back.
#pragma once

#include "base/compiler.h"

#include <lunette/types.h>

#include <assert.h>

enum { LUN_POOL_STEP = 16, LUN_POOL_CLASSES = 24, LUN_POOL_PAGE_SIZE = 4096 };

// The sanitizers must see each block, and so must an allocator that is to fail each in turn.
#if defined(__SANITIZE_ADDRESS__) || defined(LUN_NO_POOLS)
enum { LUN_LARGEST_POOLED = 0 };
#else
enum { LUN_LARGEST_POOLED = LUN_POOL_STEP * LUN_POOL_CLASSES };
#endif

// A member of a list, which knows the pointer that points to it.
typedef struct lun_pool_link {
  struct lun_pool_link *next, **place;
} lun_pool_link;

typedef struct lun_free_block {
  struct lun_free_block *next;
} lun_free_block;

typedef struct lun_pool_page {
  lun_pool_link link; // among the pages of its class, unless it is full
  lun_free_block *free_blocks;
  struct lun_pool_chunk *chunk;
  uint32_t used_blocks, size_class;
} lun_pool_page;

// Its lists point into it, so it must not be moved once it is in use.
typedef struct lun_pool {
  const lun_allocator *allocator;
  lun_pool_link *pages[LUN_POOL_CLASSES + 1]; // that have room, by size class
  lun_pool_link *partial_chunks, *empty_chunks, *full_chunks;
  size_t chunk_count, empty_chunk_count;
} lun_pool;

// Gives back every chunk. No small block may be used after this.
void lun_pool_close(lun_pool *pool);
// Gives back the chunks that are kept for later use.
void lun_pool_shrink(lun_pool *pool);
// What the chunks that are in use take from the allocator.
size_t lun_pool_bytes(const lun_pool *pool);

// The slow paths of the two functions below.
lun_pool_page *lun_pool_add_page(lun_pool *pool, uint32_t size_class);
void lun_pool_page_filled(lun_pool_page *page);
void lun_pool_page_changed(lun_pool *pool, lun_pool_page *page, bool was_full);

static inline bool lun_is_pooled(size_t size) { return size > 0 && size <= LUN_LARGEST_POOLED; }

static inline uint32_t lun_size_class(size_t size) {
  return (uint32_t)(size + LUN_POOL_STEP - 1) / LUN_POOL_STEP;
}

// Whether a block of that size can be had without a new page.
static inline bool lun_pool_has_room(const lun_pool *pool, size_t size) {
  return lun_is_pooled(size) && pool->pages[lun_size_class(size)];
}

// A larger block comes straight from the allocator. NULL when out of memory.
static inline void *lun_pool_take(lun_pool *pool, size_t size) {
  if (!lun_is_pooled(size)) return pool->allocator->resize(pool->allocator->user, NULL, 0, size);
  uint32_t size_class = lun_size_class(size);
  lun_pool_page *page = (lun_pool_page *)pool->pages[size_class];
  if (!page) page = lun_pool_add_page(pool, size_class);
  if (!page) return NULL;
  lun_free_block *block = page->free_blocks;
  page->free_blocks = block->next;
  LUN_PREFETCH(page->free_blocks);
  page->used_blocks++;
  if (!page->free_blocks) lun_pool_page_filled(page);
  return block;
}

// `size` is what the block was taken with.
static inline void lun_pool_give_back(lun_pool *pool, void *block, size_t size) {
  if (!lun_is_pooled(size)) {
    pool->allocator->resize(pool->allocator->user, block, size, 0);
    return;
  }
  lun_pool_page *page = (lun_pool_page *)(void *)((char *)block - (uintptr_t)block % LUN_POOL_PAGE_SIZE);
  lun_free_block *freed = block;
  assert(page->used_blocks > 0 && size <= (size_t)page->size_class * LUN_POOL_STEP);
  assert(freed != page->free_blocks); // it has not just been freed
  freed->next = page->free_blocks;
  page->free_blocks = freed;
  page->used_blocks--;
  if (!freed->next || !page->used_blocks) lun_pool_page_changed(pool, page, !freed->next);
}

// Both sizes are above 0. On failure it returns NULL, and leaves the block as it was.
void *lun_pool_resize(lun_pool *pool, void *block, size_t old_size, size_t new_size);
