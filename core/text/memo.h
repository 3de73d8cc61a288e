// Tables of answers that were slow to work out. Each has a limit, and forgets everything when it gets there.
#pragma once

#include "base/heap.h"

typedef struct lun_memo_entry {
  uint64_t key, value;
} lun_memo_entry;

// Keys and values are numbers other than 0.
typedef struct lun_memo {
  lun_memo_entry *entries;
  uint32_t count, capacity;
} lun_memo;

// The entry with that key, or the empty one where it would go.
static inline lun_memo_entry *lun_memo_slot(const lun_memo *memo, uint64_t key) {
  for (uint32_t at = (uint32_t)(key * 0x9e3779b97f4a7c15U >> 47);; at++) {
    lun_memo_entry *entry = &memo->entries[at & (memo->capacity - 1)];
    if (entry->key == key || !entry->key) return entry;
  }
}

// 0 if it is not known.
static inline uint64_t lun_memo_get(const lun_memo *memo, uint64_t key) {
  return memo->entries ? lun_memo_slot(memo, key)->value : 0;
}

// Keeps nothing if memory has run out, since that may have spoilt the answer.
void lun_memo_put(lun_heap *heap, lun_memo *memo, uint64_t key, uint64_t value);
// It can be used again afterwards.
void lun_memo_free(lun_heap *heap, lun_memo *memo);

enum { LUN_LONGEST_MEMO_TEXT = 256 }; // bytes

// Keys are short texts, and values are any bytes.
typedef struct lun_text_memo {
  lun_memo places; // by the hash of a key
  LUN_ARRAY(uint32_t) records;
  uint32_t last_found; // is tried first, since neighbouring labels are often alike
} lun_text_memo;

typedef struct lun_text_key {
  const char *text;
  uint32_t size;
  uint32_t question; // tells apart the things that are kept for one text
} lun_text_key;

// NULL if it is not known. The value is aligned to four bytes, and lasts until the next is put.
const void *lun_text_memo_get(lun_text_memo *memo, lun_text_key key, uint32_t *size);
// Keeps nothing for a text that is too long, or if memory has run out.
void lun_text_memo_put(lun_heap *heap, lun_text_memo *memo, lun_text_key key, const void *value,
                       uint32_t size);
void lun_text_memo_free(lun_heap *heap, lun_text_memo *memo);
