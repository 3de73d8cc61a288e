#include "base/pool.h"

#include "base/os.h"

#include <string.h>

typedef struct lun_pool_chunk {
  lun_pool_link link; // in one of the pool's three lists
  lun_pool_link *free_pages;
  char *first_page;
  uint32_t used_pages;
  uint32_t touched_pages; // the rest have never been written, and so take no real memory
} chunk;

enum {
  PAGES_IN_CHUNK = 24, // which keeps a chunk below the size for which malloc asks the system each time
  PAGES_TOUCHED_AT_ONCE = 8,
  // The allocator does not align to pages, so one more is needed.
  CHUNK_SIZE = sizeof(chunk) + (size_t)(PAGES_IN_CHUNK + 1) * LUN_POOL_PAGE_SIZE,
  PAGE_HEADER_SIZE = (sizeof(lun_pool_page) + LUN_POOL_STEP - 1) / LUN_POOL_STEP * LUN_POOL_STEP,
  // So many empty chunks are always kept, for the menu that is opened again.
  SPARE_CHUNKS = 40
};

static void join(lun_pool_link **list, lun_pool_link *link) {
  *link = (lun_pool_link){.next = *list, .place = list};
  if (link->next) link->next->place = &link->next;
  *list = link;
}

static void leave(lun_pool_link *link) {
  assert(*link->place == link);
  *link->place = link->next;
  if (link->next) link->next->place = link->place;
}

static void move(lun_pool_link **list, lun_pool_link *link) {
  leave(link);
  join(list, link);
}

static void free_first_chunk(lun_pool *pool, lun_pool_link **list) {
  lun_pool_link *first = *list;
  leave(first);
  pool->chunk_count--;
  pool->allocator->resize(pool->allocator->user, first, CHUNK_SIZE, 0);
}

void lun_pool_close(lun_pool *pool) {
  while (pool->partial_chunks) free_first_chunk(pool, &pool->partial_chunks);
  while (pool->empty_chunks) free_first_chunk(pool, &pool->empty_chunks);
  while (pool->full_chunks) free_first_chunk(pool, &pool->full_chunks);
  assert(pool->chunk_count == 0);
}

static size_t used_chunk_count(const lun_pool *pool) { return pool->chunk_count - pool->empty_chunk_count; }

size_t lun_pool_bytes(const lun_pool *pool) { return used_chunk_count(pool) * CHUNK_SIZE; }

static bool add_empty_chunk(lun_pool *pool) {
  chunk *added = pool->allocator->resize(pool->allocator->user, NULL, 0, CHUNK_SIZE);
  if (!added) return false;
  char *start = (char *)(added + 1);
  *added = (chunk){.first_page = start + LUN_POOL_PAGE_SIZE - (uintptr_t)start % LUN_POOL_PAGE_SIZE};
  join(&pool->empty_chunks, &added->link);
  pool->chunk_count++;
  pool->empty_chunk_count++;
  return true;
}

// Chunks that are in use are filled first, so that the empty ones can go back.
static chunk *chunk_with_room(lun_pool *pool) {
  if (pool->partial_chunks) return (chunk *)pool->partial_chunks;
  if (!pool->empty_chunks && !add_empty_chunk(pool)) return NULL;
  move(&pool->partial_chunks, pool->empty_chunks);
  pool->empty_chunk_count--;
  return (chunk *)pool->partial_chunks;
}

static lun_pool_page *take_page(chunk *from) {
  if (from->free_pages) {
    lun_pool_link *page = from->free_pages;
    leave(page);
    return (lun_pool_page *)page;
  }
  assert(from->touched_pages < PAGES_IN_CHUNK);
  char *page = from->first_page + (size_t)from->touched_pages * LUN_POOL_PAGE_SIZE;
  if (from->touched_pages % PAGES_TOUCHED_AT_ONCE == 0)
    lun_os_expect_writes(page, (size_t)PAGES_TOUCHED_AT_ONCE * LUN_POOL_PAGE_SIZE);
  from->touched_pages++;
  lun_pool_page *fresh = (lun_pool_page *)(void *)page;
  *fresh = (lun_pool_page){.chunk = from};
  return fresh;
}

// The blocks are listed by address, so that things which are made together lie together.
static void cut_into_blocks(lun_pool_page *page, uint32_t size_class) {
  size_t size = (size_t)size_class * LUN_POOL_STEP;
  char *block = (char *)page + PAGE_HEADER_SIZE;
  const char *last = (char *)page + LUN_POOL_PAGE_SIZE - size;
  page->size_class = size_class;
  page->free_blocks = (lun_free_block *)(void *)block;
  for (; block + size <= last; block += size)
    ((lun_free_block *)(void *)block)->next = (lun_free_block *)(void *)(block + size);
  ((lun_free_block *)(void *)block)->next = NULL;
}

lun_pool_page *lun_pool_add_page(lun_pool *pool, uint32_t size_class) {
  chunk *from = chunk_with_room(pool);
  if (!from) return NULL;
  lun_pool_page *page = take_page(from);
  from->used_pages++;
  if (from->used_pages == PAGES_IN_CHUNK) move(&pool->full_chunks, &from->link);
  if (page->size_class != size_class) cut_into_blocks(page, size_class);
  join(&pool->pages[size_class], &page->link);
  return page;
}

void lun_pool_page_filled(lun_pool_page *page) { leave(&page->link); }

// A collector's heap swings between what is alive and twice that, so as many chunks are kept as are in use.
static void trim(lun_pool *pool) {
  while (pool->empty_chunk_count > SPARE_CHUNKS + used_chunk_count(pool)) {
    free_first_chunk(pool, &pool->empty_chunks);
    pool->empty_chunk_count--;
  }
}

static void give_back_page(lun_pool *pool, lun_pool_page *page) {
  chunk *owner = page->chunk;
  move(&owner->free_pages, &page->link);
  if (owner->used_pages == PAGES_IN_CHUNK) move(&pool->partial_chunks, &owner->link);
  owner->used_pages--;
  if (owner->used_pages > 0) return;
  move(&pool->empty_chunks, &owner->link);
  pool->empty_chunk_count++;
  trim(pool);
}

void lun_pool_page_changed(lun_pool *pool, lun_pool_page *page, bool was_full) {
  lun_pool_link **pages = &pool->pages[page->size_class];
  if (was_full) join(pages, &page->link);
  // The last page with room stays, or one block that comes and goes would take a page each time.
  bool is_only_page = *pages == &page->link && !page->link.next;
  if (page->used_blocks == 0 && !is_only_page) give_back_page(pool, page);
}

void lun_pool_shrink(lun_pool *pool) {
  for (uint32_t size_class = 1; size_class <= LUN_POOL_CLASSES; size_class++) {
    for (lun_pool_link *link = pool->pages[size_class], *next; link; link = next) {
      next = link->next;
      lun_pool_page *page = (lun_pool_page *)link;
      if (page->used_blocks == 0) give_back_page(pool, page);
    }
  }
  for (; pool->empty_chunks; pool->empty_chunk_count--) free_first_chunk(pool, &pool->empty_chunks);
}

void *lun_pool_resize(lun_pool *pool, void *block, size_t old_size, size_t new_size) {
  assert(block && old_size > 0 && new_size > 0);
  if (!lun_is_pooled(old_size) && !lun_is_pooled(new_size))
    return pool->allocator->resize(pool->allocator->user, block, old_size, new_size);
  void *moved = lun_pool_take(pool, new_size);
  if (!moved) return NULL;
  memcpy(moved, block, old_size < new_size ? old_size : new_size);
  lun_pool_give_back(pool, block, old_size);
  return moved;
}
