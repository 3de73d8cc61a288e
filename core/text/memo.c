#include "text/memo.h"

#include "base/hash_set.h"

#include <string.h>

enum { LEAST_ENTRIES = 64, MOST_ENTRIES = 1 << 16, MOST_RECORD_BYTES = 1 << 20 };

void lun_memo_free(lun_heap *heap, lun_memo *memo) {
  lun_free(heap, memo->entries, memo->capacity * sizeof *memo->entries);
  *memo = (lun_memo){0};
}

static bool grow(lun_heap *heap, lun_memo *memo) {
  lun_memo larger = {.count = memo->count, .capacity = memo->capacity ? memo->capacity * 2 : LEAST_ENTRIES};
  larger.entries = lun_allocate(heap, larger.capacity * sizeof *larger.entries);
  if (!larger.entries) return false;
  for (uint32_t i = 0; i < memo->capacity; i++)
    if (memo->entries[i].key) *lun_memo_slot(&larger, memo->entries[i].key) = memo->entries[i];
  lun_memo_free(heap, memo);
  *memo = larger;
  return true;
}

void lun_memo_put(lun_heap *heap, lun_memo *memo, uint64_t key, uint64_t value) {
  assert(key && value);
  if (heap->exhausted) return;
  if (memo->count == MOST_ENTRIES / 2) lun_memo_free(heap, memo);
  if (memo->count == memo->capacity / 2 && !grow(heap, memo)) return;
  lun_memo_entry *entry = lun_memo_slot(memo, key);
  if (!entry->key) memo->count++;
  *entry = (lun_memo_entry){.key = key, .value = value};
}

// A record is these three words, then the value, then the key's text. Both are padded to whole words.
enum { QUESTION, TEXT_SIZE, VALUE_SIZE, HEADER_WORDS };

static uint32_t words_for(uint32_t size) { return (size + sizeof(uint32_t) - 1) / sizeof(uint32_t); }

static uint64_t hash_of(lun_text_key key) { return lun_hash(key.question, key.text, key.size) | 1; }

// `place` is that of a record's value, or 0.
static inline bool is_record_for(const lun_text_memo *memo, uint32_t place, lun_text_key key) {
  if (!place) return false;
  const uint32_t *value = memo->records.items + place;
  const uint32_t *header = value - HEADER_WORDS;
  return header[TEXT_SIZE] == key.size && header[QUESTION] == key.question &&
         memcmp(value + words_for(header[VALUE_SIZE]), key.text, key.size) == 0;
}

const void *lun_text_memo_get(lun_text_memo *memo, lun_text_key key, uint32_t *size) {
  if (!is_record_for(memo, memo->last_found, key)) {
    if (key.size > LUN_LONGEST_MEMO_TEXT) return NULL;
    uint32_t place = (uint32_t)lun_memo_get(&memo->places, hash_of(key));
    if (!is_record_for(memo, place, key)) return NULL;
    memo->last_found = place;
  }
  const uint32_t *value = memo->records.items + memo->last_found;
  *size = (value - HEADER_WORDS)[VALUE_SIZE];
  return value;
}

void lun_text_memo_put(lun_heap *heap, lun_text_memo *memo, lun_text_key key, const void *value,
                       uint32_t size) {
  enum { MOST_WORDS = MOST_RECORD_BYTES / sizeof(uint32_t) };
  uint32_t words = HEADER_WORDS + words_for(size) + words_for(key.size);
  if (key.size > LUN_LONGEST_MEMO_TEXT || words > MOST_WORDS || heap->exhausted) return;
  if (memo->records.count + words > MOST_WORDS) lun_text_memo_free(heap, memo);
  if (!LUN_RESERVE(heap, memo->records, (size_t)memo->records.count + words)) return;
  uint32_t *header = memo->records.items + memo->records.count;
  header[QUESTION] = key.question;
  header[TEXT_SIZE] = key.size;
  header[VALUE_SIZE] = size;
  memcpy(header + HEADER_WORDS, value, size);
  memcpy(header + HEADER_WORDS + words_for(size), key.text, key.size);
  lun_memo_put(heap, &memo->places, hash_of(key), memo->records.count + HEADER_WORDS);
  memo->records.count += words;
}

void lun_text_memo_free(lun_heap *heap, lun_text_memo *memo) {
  lun_memo_free(heap, &memo->places);
  LUN_ARRAY_FREE(heap, memo->records);
  memo->last_found = 0;
}
