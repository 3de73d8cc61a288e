#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { GUARD_STEP = 32 << 10, SMALLEST_ARRAY = 4 };

static void *system_resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user;
  (void)old_size;
  if (new_size) return block ? realloc(block, new_size) : malloc(new_size);
  free(block);
  return NULL;
}

static lun_allocator or_system(lun_allocator allocator) {
  return allocator.resize ? allocator : (lun_allocator){.resize = system_resize};
}

void lun_heap_init(lun_heap *heap, lun_allocator allocator) {
  *heap = (lun_heap){.allocator = or_system(allocator), .pool.allocator = &heap->allocator};
}

void *lun_allocate_unpooled(lun_allocator allocator, size_t size) {
  void *block = or_system(allocator).resize(allocator.user, NULL, 0, size);
  return block ? memset(block, 0, size) : NULL;
}

void lun_free_unpooled(lun_allocator allocator, void *block, size_t size) {
  or_system(allocator).resize(allocator.user, block, size, 0);
}

void lun_heap_close(lun_heap *heap) { lun_pool_close(&heap->pool); }

static bool is_admitted(lun_heap *heap, size_t growth) {
  lun_heap_guard *guard = heap->guard;
  assert(guard->unasked <= GUARD_STEP);
  if (growth < GUARD_STEP - guard->unasked) {
    guard->unasked += growth;
    return true;
  }
  bool admitted = guard->admit(guard, heap, growth);
  // After a refusal, even the smallest growth is asked about.
  guard->unasked = admitted ? 0 : GUARD_STEP;
  return admitted;
}

// Counts a block that has been taken or resized, or notes that it could not be.
static void *count(lun_heap *heap, void *block, size_t old_size, size_t new_size) {
  if (!block) {
    heap->exhausted = true;
    return NULL;
  }
  heap->bytes += new_size - old_size;
  heap->allocations++;
  return block;
}

static inline void *take(lun_heap *heap, size_t size) {
  if (heap->guard && !is_admitted(heap, size)) return NULL;
  return count(heap, lun_pool_take(&heap->pool, size), 0, size);
}

void *lun_reallocate(lun_heap *heap, void *block, size_t old_size, size_t new_size) {
  assert(block ? old_size > 0 : old_size == 0);
  assert(old_size <= heap->bytes);
  if (!block) return take(heap, new_size);
  if (heap->guard && new_size > old_size && !is_admitted(heap, new_size - old_size)) return NULL;
  return count(heap, lun_pool_resize(&heap->pool, block, old_size, new_size), old_size, new_size);
}

void *lun_allocate(lun_heap *heap, size_t size) {
  void *block = take(heap, size);
  return block ? memset(block, 0, size) : NULL;
}

void lun_free(lun_heap *heap, void *block, size_t size) {
  if (!block) return;
  assert(size > 0 && size <= heap->bytes);
  heap->bytes -= size;
  lun_pool_give_back(&heap->pool, block, size);
}

bool lun_array_grow(lun_heap *heap, void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
  size_t grown = (size_t)*capacity + *capacity / 2;
  if (grown < wanted) grown = wanted;
  if (grown < SMALLEST_ARRAY) grown = SMALLEST_ARRAY;
  if (grown > UINT32_MAX || grown > SIZE_MAX / item_size) {
    heap->exhausted = true;
    return false;
  }
  // `items` points to a pointer of some other type, which may not be read or written as a void pointer.
  void *block;
  memcpy(&block, items, sizeof block);
  block = lun_reallocate(heap, block, *capacity * item_size, grown * item_size);
  if (!block) return false;
  memcpy(items, &block, sizeof block);
  *capacity = (uint32_t)grown;
  return true;
}

bool lun_append(lun_heap *heap, lun_bytes *bytes, const char *text, size_t size) {
  assert(bytes->count <= bytes->capacity);
  if (!LUN_RESERVE(heap, *bytes, bytes->count + size)) return false;
  if (size) memcpy(bytes->items + bytes->count, text, size);
  bytes->count += (uint32_t)size;
  return true;
}
