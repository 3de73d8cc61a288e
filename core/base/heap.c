#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

static void *system_resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user, (void)old_size;
  if (new_size) return block ? realloc(block, new_size) : malloc(new_size);
  free(block);
  return NULL;
}

void lun_heap_init(lun_heap *heap, lun_allocator allocator) {
  *heap = (lun_heap){.allocator = allocator.resize ? allocator : (lun_allocator){system_resize, NULL}};
}

void *lun_reallocate(lun_heap *heap, void *block, size_t old_size, size_t new_size) {
  void *resized = heap->allocator.resize(heap->allocator.user, block, old_size, new_size);
  if (!resized) {
    heap->exhausted = true;
    return NULL;
  }
  heap->bytes += new_size - old_size;
  heap->allocations++;
  return resized;
}

void *lun_allocate(lun_heap *heap, size_t size) {
  void *block = lun_reallocate(heap, NULL, 0, size);
  return block ? memset(block, 0, size) : NULL;
}

void lun_free(lun_heap *heap, void *block, size_t size) {
  if (!block) return;
  heap->bytes -= size;
  heap->allocator.resize(heap->allocator.user, block, size, 0);
}

bool lun_array_grow(lun_heap *heap, void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
  size_t grown = (size_t)*capacity + *capacity / 2;
  if (grown < wanted || grown < 4) grown = wanted < 4 ? 4 : wanted;
  if (grown > UINT32_MAX || grown > SIZE_MAX / item_size) {
    heap->exhausted = true;
    return false;
  }
  void *block;
  memcpy(&block, items, sizeof block);
  block = lun_reallocate(heap, block, *capacity * item_size, grown * item_size);
  if (!block) return false;
  memcpy(items, &block, sizeof block);
  *capacity = (uint32_t)grown;
  return true;
}
