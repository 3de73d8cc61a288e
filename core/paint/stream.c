#include "paint/stream.h"

#include <string.h>

// The device's limit on a storage buffer is at least this.
enum { MOST_BYTES = 1 << 27 };
// Room for a busy screen. Pages cost nothing until they are written, and copying them as it grows would.
enum { LEAST_CAPACITY = 8192 };

static size_t bits_size(size_t capacity) { return capacity / 64 * sizeof(uint64_t); }

static bool refuse(lun_heap *heap) {
  heap->exhausted = true;
  return false;
}

static bool grow(lun_heap *heap, lun_stream *stream, size_t count) {
  size_t most = MOST_BYTES / stream->stride;
  if (count > most) return refuse(heap);
  size_t capacity = (count + count / 2 + 63) / 64 * 64;
  if (capacity < LEAST_CAPACITY) capacity = LEAST_CAPACITY;
  if (capacity > most) capacity = most;
  assert(capacity % 64 == 0 && "the changed bits fill whole words");
  uint64_t *changed = lun_allocate(heap, bits_size(capacity));
  if (!changed) return refuse(heap);
  void *items = lun_reallocate(heap, stream->items, (size_t)stream->capacity * stream->stride,
                               capacity * stream->stride);
  if (!items) {
    lun_free(heap, changed, bits_size(capacity));
    return refuse(heap);
  }
  if (stream->changed) memcpy(changed, stream->changed, bits_size(stream->capacity));
  lun_free(heap, stream->changed, bits_size(stream->capacity));
  stream->items = items;
  stream->changed = changed;
  stream->capacity = (uint32_t)capacity;
  return true;
}

bool lun_stream_resize(lun_heap *heap, lun_stream *stream, size_t count) {
  if (count > stream->capacity && !grow(heap, stream, count)) return false;
  if (count > stream->count) {
    memset((char *)stream->items + (size_t)stream->count * stream->stride, 0,
           (count - stream->count) * stream->stride);
    lun_stream_mark_range(stream, stream->count, (uint32_t)count - stream->count);
  }
  stream->count = (uint32_t)count;
  return true;
}

void lun_stream_free(lun_heap *heap, lun_stream *stream) {
  lun_free(heap, stream->items, (size_t)stream->capacity * stream->stride);
  lun_free(heap, stream->changed, bits_size(stream->capacity));
}

void lun_stream_mark_all(lun_stream *stream) {
  stream->first_word = 0;
  stream->end_word = (stream->count + 63) / 64;
  if (stream->count) memset(stream->changed, 0xff, stream->end_word * sizeof(uint64_t));
}

// Clears the run of set bits that starts at `start`, and returns where it ends.
static uint32_t clear_run(lun_stream *stream, uint32_t start) {
  uint64_t carry = (uint64_t)1 << start % 64;
  for (uint32_t word = start / 64; word < stream->end_word; word++) {
    // Adding the run's lowest bit carries through the run, and sets the bit after it.
    uint64_t sum = stream->changed[word] + carry;
    stream->changed[word] &= sum;
    if (sum) return word * 64 + lun_lowest_bit(sum);
    carry = 1;
  }
  return stream->end_word * 64;
}

bool lun_stream_take(lun_stream *stream, uint32_t *first, uint32_t *count) {
  assert(stream->end_word <= stream->capacity / 64);
  while (stream->first_word < stream->end_word) {
    uint64_t bits = stream->changed[stream->first_word];
    if (!bits) {
      stream->first_word++;
      continue;
    }
    uint32_t start = stream->first_word * 64 + lun_lowest_bit(bits);
    uint32_t end = clear_run(stream, start);
    // A stream that has shrunk may have marks beyond its end.
    if (start >= stream->count) continue;
    *first = start;
    *count = (end < stream->count ? end : stream->count) - start;
    return true;
  }
  stream->first_word = stream->end_word = 0;
  return false;
}
