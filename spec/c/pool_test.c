// The pool of small blocks, against an allocator that counts what it has handed out.
#include "check.h"

#include "base/pool.h"

#include <string.h>

enum { BLOCKS = 20000, STEPS = 200000, LARGEST = 500 };

static size_t outstanding;
static bool is_refusing;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user;
  if (new_size && is_refusing) return NULL;
  outstanding += new_size - old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static const lun_allocator allocator = {.resize = resize};

static size_t random_below(size_t limit) {
  static uint32_t state = 1;
  state = state * 1664525U + 1013904223U;
  return (state >> 8) % limit;
}

typedef struct block {
  unsigned char *bytes;
  size_t size;
} block;

static bool is_filled_with(const unsigned char *bytes, size_t size, unsigned char mark) {
  return size == 0 || (bytes[0] == mark && memcmp(bytes, bytes + 1, size - 1) == 0);
}

// Each block is filled with a mark of its own, which two blocks that overlapped would spoil.
static void test_blocks_keep_their_contents(void) {
  static block blocks[BLOCKS];
  lun_pool pool = {.allocator = &allocator};
  for (int step = 0; step < STEPS; step++) {
    size_t at = random_below(BLOCKS);
    block *chosen = &blocks[at];
    size_t size = 1 + random_below(LARGEST);
    CHECK(is_filled_with(chosen->bytes, chosen->size, (unsigned char)at));
    if (chosen->bytes && step % 3 > 0) {
      lun_pool_give_back(&pool, chosen->bytes, chosen->size);
      *chosen = (block){0};
      continue;
    }
    unsigned char *bytes = chosen->bytes ? lun_pool_resize(&pool, chosen->bytes, chosen->size, size)
                                         : lun_pool_take(&pool, size);
    CHECK(bytes && (uintptr_t)bytes % LUN_POOL_STEP == 0);
    CHECK(is_filled_with(bytes, size < chosen->size ? size : chosen->size, (unsigned char)at));
    *chosen = (block){.bytes = memset(bytes, (unsigned char)at, size), .size = size};
  }
  for (size_t at = 0; at < BLOCKS; at++)
    if (blocks[at].bytes) lun_pool_give_back(&pool, blocks[at].bytes, blocks[at].size);
  lun_pool_close(&pool);
  CHECK(outstanding == 0);
}

static void test_memory_serves_other_sizes_and_goes_back(void) {
  enum { TOTAL = 12 << 20, SMALLEST = 64 };
  static void *taken[TOTAL / SMALLEST];
  lun_pool pool = {.allocator = &allocator};
  for (size_t size = SMALLEST; size <= 320; size += 128) {
    for (size_t i = 0; i < TOTAL / size; i++) taken[i] = lun_pool_take(&pool, size);
    CHECK(outstanding < (size_t)TOTAL / 4 * 5);
    for (size_t i = 0; i < TOTAL / size; i++) lun_pool_give_back(&pool, taken[i], size);
    CHECK(outstanding < TOTAL / 2);
  }
  lun_pool_close(&pool);
  CHECK(outstanding == 0);
}

static void test_shrinking_keeps_only_what_is_used(void) {
  static void *taken[BLOCKS];
  lun_pool pool = {.allocator = &allocator};
  unsigned char *kept = memset(lun_pool_take(&pool, 40), 7, 40);
  size_t before = outstanding;
  for (size_t i = 0; i < BLOCKS; i++) taken[i] = lun_pool_take(&pool, 16 + i % 100);
  for (size_t i = 0; i < BLOCKS; i++) lun_pool_give_back(&pool, taken[i], 16 + i % 100);
  lun_pool_shrink(&pool);
  CHECK(outstanding == before && is_filled_with(kept, 40, 7));
  lun_pool_give_back(&pool, kept, 40);
  lun_pool_shrink(&pool);
  CHECK(outstanding == 0);
}

static void test_refusal_loses_nothing(void) {
  lun_pool pool = {.allocator = &allocator};
  unsigned char *kept = memset(lun_pool_take(&pool, 40), 7, 40);
  is_refusing = true;
  CHECK(!lun_pool_resize(&pool, kept, 40, LARGEST));
  is_refusing = false;
  CHECK(is_filled_with(kept, 40, 7));
  lun_pool_give_back(&pool, kept, 40);
  lun_pool_close(&pool);
  CHECK(outstanding == 0);
}

int main(void) {
  test_blocks_keep_their_contents();
  test_memory_serves_other_sizes_and_goes_back();
  test_shrinking_keeps_only_what_is_used();
  test_refusal_loses_nothing();
  return 0;
}
