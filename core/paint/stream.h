// An array that the renderer mirrors on the device, with a bit for each element that it has yet to copy.
#pragma once

#include "base/heap.h"

typedef struct lun_stream {
  void *items;
  uint64_t *changed;
  uint32_t count, capacity, stride;
  uint32_t first_word, end_word; // the bits outside these words are clear
} lun_stream;

// New elements are zero, and count as changed. False when out of memory.
bool lun_stream_resize(lun_heap *heap, lun_stream *stream, size_t count);
void lun_stream_free(lun_heap *heap, lun_stream *stream);
void lun_stream_mark_all(lun_stream *stream);
// Takes the next run of changed elements.
bool lun_stream_take(lun_stream *stream, uint32_t *first, uint32_t *count);

// Widens the words that are searched for marks, after bits were set between these two elements.
static inline void lun_stream_include(lun_stream *stream, uint32_t first, uint32_t last) {
  assert(first <= last && last < stream->capacity);
  if (first / 64 < stream->first_word || stream->first_word >= stream->end_word)
    stream->first_word = first / 64;
  if (last / 64 >= stream->end_word) stream->end_word = last / 64 + 1;
}

static inline void lun_stream_mark(lun_stream *stream, uint32_t index) {
  stream->changed[index / 64] |= (uint64_t)1 << index % 64;
  lun_stream_include(stream, index, index);
}

// Marks the elements from `first` on that have a bit in `some`.
static inline void lun_stream_mark_some(lun_stream *stream, uint32_t first, uint32_t some) {
  if (!some) return;
  uint32_t last = first + lun_highest_bit(some);
  stream->changed[first / 64] |= (uint64_t)some << first % 64;
  // These are the bits that spill into the next word. The shift is in two steps, since one of 64 is
  // undefined.
  stream->changed[last / 64] |= (uint64_t)some >> 1 >> (63 - first % 64);
  lun_stream_include(stream, first, last);
}

static inline void lun_stream_mark_range(lun_stream *stream, uint32_t first, uint32_t count) {
  assert(count > 0);
  uint32_t last = first + count - 1;
  uint32_t word = first / 64;
  uint64_t bits = UINT64_MAX << first % 64;
  for (; word < last / 64; word++) {
    stream->changed[word] |= bits;
    bits = UINT64_MAX;
  }
  stream->changed[word] |= bits & UINT64_MAX >> (63 - last % 64);
  lun_stream_include(stream, first, last);
}
