#include "base/scratch.h"

#include <stdalign.h>

enum { SMALLEST_BLOCK = 16 << 10, ALIGNMENT = 8 };

typedef struct lun_scratch_block {
  struct lun_scratch_block *next;
  size_t size;
  alignas(ALIGNMENT) char bytes[];
} block;

static void free_from(lun_heap *heap, block **link) {
  for (block *at; (at = *link);) {
    *link = at->next;
    lun_free(heap, at, sizeof *at + at->size);
  }
}

void *lun_scratch_take(lun_heap *heap, lun_scratch *scratch, size_t size) {
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  lun_scratch_mark *top = &scratch->top;
  if (!top->block || size > top->block->size - top->used) {
    block **link = top->block ? &top->block->next : &scratch->first;
    if (!*link || (*link)->size < size) {
      free_from(heap, link);
      size_t room = size + size / 4 + SMALLEST_BLOCK;
      if (!(*link = lun_reallocate(heap, NULL, 0, sizeof(block) + room))) return NULL;
      **link = (block){NULL, room};
    }
    *top = (lun_scratch_mark){*link, 0};
  }
  top->used += size;
  return top->block->bytes + top->used - size;
}

void lun_scratch_rest(lun_heap *heap, lun_scratch *scratch) {
  size_t size = 0;
  for (const block *at = scratch->first; at; at = at->next) size += at->size;
  if (size <= scratch->once_needed || size <= (size_t)2 * SMALLEST_BLOCK) return;
  free_from(heap, &scratch->first);
  *scratch = (lun_scratch){.once_needed = size};
}

void lun_scratch_free(lun_heap *heap, lun_scratch *scratch) { free_from(heap, &scratch->first); }
