#include "text/font_pool.h"

#include "base/host_call.h"

#include <hb.h>
#include <stdalign.h>
#include <stdatomic.h>

typedef struct pooled_file {
  struct pooled_file *next;
  lun_font_pool *pool;
  uint64_t digest;
  uint32_t size;
  uint32_t users; // guarded by the pool's lock
  alignas(8) char bytes[];
} pooled_file;

struct lun_font_pool {
  lun_allocator allocator;
  _Atomic(lun_exception_guard) guard;
  atomic_uint refs; // the game's, and one for each instance and each file
  atomic_size_t bytes;
  atomic_bool is_locked;
  pooled_file *files;
};

// It spins, since the lock is taken only when a font is loaded or freed, and held only to walk the list.
static void lock(lun_font_pool *pool) {
  while (atomic_exchange_explicit(&pool->is_locked, true, memory_order_acquire)) continue;
}

static void unlock(lun_font_pool *pool) {
  atomic_store_explicit(&pool->is_locked, false, memory_order_release);
}

lun_font_pool *lun_font_pool_create(const lun_allocator *given, lun_error *error) {
  lun_allocator allocator = given ? *given : (lun_allocator){0};
  lun_font_pool *pool = lun_allocate_unpooled(allocator, sizeof *pool);
  if (!pool) {
    lun_out_of_memory(error);
    return NULL;
  }
  pool->allocator = allocator;
  atomic_init(&pool->refs, 1);
  return pool;
}

lun_font_pool *lun_font_pool_retain(lun_font_pool *pool) {
  if (pool) atomic_fetch_add(&pool->refs, 1);
  return pool;
}

void lun_font_pool_release(lun_font_pool *pool) {
  if (!pool || atomic_fetch_sub(&pool->refs, 1) > 1) return;
  assert(!pool->files);
  lun_free_unpooled(pool->allocator, pool, sizeof *pool);
}

void lun_font_pool_set_guard(lun_font_pool *pool, lun_exception_guard guard) {
  atomic_store(&pool->guard, guard);
}

size_t lun_font_pool_bytes(const lun_font_pool *pool) { return pool ? atomic_load(&pool->bytes) : 0; }

static pooled_file *create_file(lun_font_pool *pool, const char *bytes, uint32_t size, uint64_t digest) {
  lun_host_allocator allocator = {.given = pool->allocator, .guard = atomic_load(&pool->guard)};
  pooled_file *file = lun_allocate_unpooled(lun_guarded_allocator(&allocator), sizeof *file + size);
  if (!file) return NULL;
  *file = (pooled_file){.pool = lun_font_pool_retain(pool), .digest = digest, .size = size, .users = 1};
  memcpy(file->bytes, bytes, size);
  atomic_fetch_add(&pool->bytes, size);
  return file;
}

// The file need not be in the list.
static void release_file(void *user) {
  pooled_file *file = user;
  lun_font_pool *pool = file->pool;
  lock(pool);
  file->users--;
  bool is_unused = file->users == 0;
  pooled_file **link = &pool->files;
  while (*link && *link != file) link = &(*link)->next;
  if (is_unused && *link) *link = file->next;
  unlock(pool);
  if (!is_unused) return;
  atomic_fetch_sub(&pool->bytes, file->size);
  lun_free_unpooled(pool->allocator, file, sizeof *file + file->size);
  lun_font_pool_release(pool);
}

// Counts a user of the listed file with that size and digest. If there is none, it lists `fresh`, which may
// be NULL.
static pooled_file *find_or_list(lun_font_pool *pool, uint32_t size, uint64_t digest, pooled_file *fresh) {
  lock(pool);
  pooled_file *file = pool->files;
  while (file && (file->size != size || file->digest != digest)) file = file->next;
  if (file) {
    file->users++;
  } else if (fresh) {
    fresh->next = pool->files;
    pool->files = fresh;
    file = fresh;
  }
  unlock(pool);
  return file;
}

static pooled_file *share(lun_font_pool *pool, const char *bytes, uint32_t size) {
  uint64_t digest = lun_hash((uintptr_t)pool, bytes, size);
  pooled_file *file = find_or_list(pool, size, digest, NULL);
  if (!file) {
    pooled_file *fresh = create_file(pool, bytes, size, digest);
    if (!fresh) return NULL;
    // Another thread may have listed the same bytes while these were being copied.
    file = find_or_list(pool, size, digest, fresh);
    if (file == fresh) return file;
    release_file(fresh);
  }
  if (memcmp(file->bytes, bytes, size) == 0) return file;
  // Another file has the same digest, so this one stays out of the list.
  release_file(file);
  return create_file(pool, bytes, size, digest);
}

hb_blob_t *lun_font_pool_share(lun_font_pool *pool, const char *bytes, uint32_t size) {
  pooled_file *file = share(pool, bytes, size);
  return file ? hb_blob_create_or_fail(file->bytes, size, HB_MEMORY_MODE_READONLY, file, release_file) : NULL;
}
