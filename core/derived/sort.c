// A comparison by the language's rules is slow. So the items are first sorted by rough keys of plain bytes,
// eight at a time. A merge sort with the true comparison then needs little more than one for each item.
#include "derived/sort.h"

#include "base/prefetch.h"
#include "locale/collation.h"

enum {
  SHORTEST_ROUGH_SORT = 16,
  SHORTEST_RADIX_SORT = 32,
  SHORTEST_SEARCHED_RUN = 16,
  LONGEST_ROUGH_KEY = 256,
  PREFETCH_DISTANCE = 8
};

typedef struct lun_sort_slot {
  union {
    uint64_t digits; // the part of its rough key that is being sorted by
    lun_keyed *keyed;
  };
  uint32_t index;
} slot;

// Keys of different types come in this order. A missing one is last in either direction.
typedef enum key_class { NUMBER = 1, TEXT, TRUTH, MISSING = UINT8_MAX } key_class;

static lun_graph *graph_of(const lun_sorter *sorter) { return sorter->locale->library->graph; }
static lun_heap *heap_of(const lun_sorter *sorter) { return &graph_of(sorter)->env->heap; }

static key_class class_of(lun_value key) {
  if (lun_is_number(key)) return NUMBER;
  if (key.type == LUN_STRING) return TEXT;
  return key.type == LUN_BOOLEAN ? TRUTH : MISSING;
}

// It is opened only for text. NULL if text is compared by its bytes, as it is if ICU fails.
static lun_collator *collator_of(lun_sorter *sorter) {
  if (sorter->collator || sorter->is_bytewise) return sorter->collator;
  lun_error error;
  sorter->collator = lun_collator_of(sorter->locale, &error);
  sorter->is_bytewise = !sorter->collator;
  if (!sorter->collator) lun_report(graph_of(sorter)->env, "%s", error.message);
  return sorter->collator;
}

static int compare_text(lun_sorter *sorter, const lun_string *a, const lun_string *b) {
  if (a == b) return 0;
  const lun_collator *collator = collator_of(sorter);
  if (collator) return lun_collate(collator, a->text, a->size, b->text, b->size);
  int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
  return order ? order : (a->size > b->size) - (a->size < b->size);
}

// Beyond 2^53 an integer and a float may differ, and yet convert to the same.
static int compare_numbers(lun_value a, lun_value b) {
  if (lun_is_whole_float(a)) a = lun_integer((int64_t)a.number);
  if (lun_is_whole_float(b)) b = lun_integer((int64_t)b.number);
  if (a.type == LUN_INTEGER && b.type == LUN_INTEGER)
    return (a.integer > b.integer) - (a.integer < b.integer);
  if (lun_to_number(a) != lun_to_number(b)) return lun_to_number(a) > lun_to_number(b) ? 1 : -1;
  return (a.type == LUN_NUMBER) - (b.type == LUN_NUMBER);
}

static int compare_keys(lun_sorter *sorter, lun_value a, lun_value b, bool descends) {
  key_class class = class_of(a);
  int order = (int)class - (int)class_of(b);
  if (class == MISSING || class_of(b) == MISSING) return order;
  if (!order && class == NUMBER) order = compare_numbers(a, b);
  if (!order && class == TEXT) order = compare_text(sorter, a.string, b.string);
  if (!order && class == TRUTH) order = (int)(a.integer - b.integer);
  return descends ? -order : order;
}

// It may answer as `<` does, or as ui.compare does.
static bool script_puts_first(const lun_sorter *sorter, const lun_keyed *a, const lun_keyed *b) {
  lun_graph *graph = graph_of(sorter);
  if (sorter->before_call) {
    sorter->before_call(graph, a);
    sorter->before_call(graph, b);
  }
  lun_value arguments[] = {a->argument.type == LUN_NIL ? a->item : a->argument,
                           b->argument.type == LUN_NIL ? b->item : b->argument};
  lun_value answer = sorter->series->call(sorter->series, sorter->order->terms[0].function, arguments, 2);
  bool is_first = lun_is_number(answer) ? lun_to_number(answer) < 0 : lun_is_truthy(answer);
  lun_release(graph, answer);
  return is_first;
}

static bool precedes(lun_sorter *sorter, const lun_keyed *a, const lun_keyed *b) {
  const lun_criterion *order = sorter->order;
  if (order->kind == LUN_BY_COMPARISON)
    return a->rank < b->rank ? !script_puts_first(sorter, b, a) : script_puts_first(sorter, a, b);
  for (uint32_t i = 0; order->kind == LUN_BY_KEYS && i < order->count; i++) {
    int difference = compare_keys(sorter, a->keys[i], b->keys[i], order->terms[i].descends);
    if (difference) return difference < 0;
  }
  return a->rank < b->rank;
}

uint32_t lun_sorted_position(lun_sorter *sorter, lun_keyed *const *items, uint32_t count,
                             const lun_keyed *keyed) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (precedes(sorter, items[middle], keyed))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool is_less(lun_sorter *sorter, const slot *a, const slot *b) {
  return precedes(sorter, a->keyed, b->keyed);
}

// The two runs are not yet in order as they stand.
static void merge(lun_sorter *sorter, slot *slots, uint32_t middle, uint32_t end, slot *spare) {
  // Where few are out of place, most of the first run stays.
  uint32_t first = 0;
  for (uint32_t high = middle - 1; middle >= SHORTEST_SEARCHED_RUN && first < high;) {
    uint32_t probe = first + (high - first) / 2;
    if (is_less(sorter, &slots[middle], &slots[probe]))
      high = probe;
    else
      first = probe + 1;
  }
  memcpy(spare, slots + first, (middle - first) * sizeof *slots);
  const slot *left = spare;
  const slot *right = slots + middle;
  slot *to = slots + first;
  // With runs of one, the caller has made this comparison.
  if (middle == 1) *to++ = *right++;
  for (; to < right && right < slots + end; to++) *to = is_less(sorter, right, left) ? *right++ : *left++;
  memcpy(to, left, (size_t)(right - to) * sizeof *slots);
}

// Sends for an item that a loop will come to, and for the text of a nearer one, which has arrived by now.
static LUN_ALWAYS_INLINE void prefetch_keys(const lun_sorter *sorter, const lun_keyed *next,
                                            const lun_keyed *later) {
  lun_prefetch(later, (size_t)2 * LUN_CACHE_LINE); // an entry has its only key just behind
  if (sorter->order->kind != LUN_BY_KEYS || !sorter->order->count) return;
  if (next->keys[0].type == LUN_STRING) lun_prefetch(next->keys[0].string, (size_t)2 * LUN_CACHE_LINE);
}

// It takes one comparison for each slot if they are in order already. It goes from left to right, so that
// each item is compared with both its neighbours while it is in the cache.
static void merge_sort(lun_sorter *sorter, slot *slots, uint32_t count, slot *spare) {
  if (count < 2) return;
  uint32_t middle = count / 2;
  merge_sort(sorter, slots, middle, spare);
  merge_sort(sorter, slots + middle, count - middle, spare);
  if (slots + middle + (size_t)2 * PREFETCH_DISTANCE < spare)
    prefetch_keys(sorter, slots[middle + PREFETCH_DISTANCE].keyed,
                  slots[middle + 2 * PREFETCH_DISTANCE].keyed);
  if (is_less(sorter, &slots[middle], &slots[middle - 1])) merge(sorter, slots, middle, count, spare);
}

static inline bool append_big_endian(lun_sorter *sorter, uint64_t bits, uint32_t size) {
  lun_bytes *bytes = &sorter->rough_keys;
  if (!LUN_RESERVE(heap_of(sorter), *bytes, (size_t)bytes->count + size)) return false;
  char *to = bytes->items + bytes->count;
  for (uint32_t i = size; i--; bits >>= 8) to[i] = (char)bits;
  bytes->count += size;
  return true;
}

// Bits that compare as the numbers do.
static uint64_t ordered_bits(double number) {
  const uint64_t SIGN = (uint64_t)1 << 63;
  uint64_t bits;
  if (number == 0) return SIGN;
  memcpy(&bits, &number, sizeof bits);
  return bits & SIGN ? ~bits : bits | SIGN;
}

// Its hash comes last, and keeps equal strings together among those that differ only in case or accents.
static bool append_text(lun_sorter *sorter, const lun_string *text) {
  lun_collator *collator = collator_of(sorter);
  size_t size = text->size < LONGEST_ROUGH_KEY ? text->size : LONGEST_ROUGH_KEY;
  bool ok = collator ? lun_append_rough_key(collator, text->text, text->size, &sorter->rough_keys)
                     : lun_append(heap_of(sorter), &sorter->rough_keys, text->text, size);
  return ok && append_big_endian(sorter, (uint16_t)text->link.hash, 3);
}

static bool append_rough_key(lun_sorter *sorter, lun_value key, bool descends) {
  lun_bytes *bytes = &sorter->rough_keys;
  uint32_t start = bytes->count;
  key_class class = class_of(key);
  bool ok = LUN_PUSH(heap_of(sorter), *bytes, (char)class);
  if (ok && class == NUMBER) ok = append_big_endian(sorter, ordered_bits(lun_to_number(key)) >> 8, 7);
  if (ok && class == TEXT) ok = append_text(sorter, key.string);
  if (ok && class == TRUTH) ok = LUN_PUSH(heap_of(sorter), *bytes, (char)key.integer);
  if (!ok || !descends || class == MISSING) return ok;
  char *end = bytes->items + bytes->count;
  char *at = bytes->items + start;
  for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
    memcpy(&word, at, sizeof word);
    word = ~word;
    memcpy(at, &word, sizeof word);
  }
  for (; at < end; at++) *at = (char)~*at;
  return true;
}

static bool make_rough_keys(lun_sorter *sorter, lun_keyed *const *items, uint32_t count) {
  const lun_criterion *order = sorter->order;
  if (!LUN_RESERVE(heap_of(sorter), sorter->key_starts, (size_t)count + 1)) return false;
  sorter->rough_keys.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    sorter->key_starts.items[i] = sorter->rough_keys.count;
    if (i + 2 * PREFETCH_DISTANCE < count)
      prefetch_keys(sorter, items[i + PREFETCH_DISTANCE], items[i + 2 * PREFETCH_DISTANCE]);
    for (uint32_t term = 0; term < order->count; term++)
      if (!append_rough_key(sorter, items[i]->keys[term], order->terms[term].descends)) return false;
  }
  sorter->key_starts.items[count] = sorter->rough_keys.count;
  return append_big_endian(sorter, 0, sizeof(uint64_t)); // so that the last key can be read in whole words
}

static uint64_t read_big_endian(const char *bytes) {
  const uint8_t *at = (const uint8_t *)bytes;
  return (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 | (uint64_t)at[3] << 32 |
         (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 | (uint64_t)at[6] << 8 | at[7];
}

// Returns whether any key has bytes from that offset on.
static bool load_digits(const lun_sorter *sorter, slot *slots, uint32_t count, uint32_t offset) {
  bool has_any = false;
  for (slot *each = slots; each < slots + count; each++) {
    uint32_t at = sorter->key_starts.items[each->index] + offset;
    uint32_t end = sorter->key_starts.items[each->index + 1];
    each->digits = at < end ? read_big_endian(sorter->rough_keys.items + at) : 0;
    if (at < end && end - at < sizeof each->digits) each->digits &= ~(UINT64_MAX >> 8 * (end - at));
    has_any |= at < end;
  }
  return has_any;
}

// A step of a radix sort, by the byte of the digits that starts at that bit.
static LUN_NOINLINE void distribute(slot *slots, uint32_t count, slot *spare, uint32_t shift) {
  uint32_t starts[UINT8_MAX + 1] = {0};
  for (uint32_t i = 0; i < count; i++) starts[(uint8_t)(slots[i].digits >> shift)]++;
  for (uint32_t byte = 0, start = 0; byte <= UINT8_MAX; byte++) {
    uint32_t size = starts[byte];
    starts[byte] = start;
    start += size;
  }
  for (uint32_t i = 0; i < count; i++) spare[starts[(uint8_t)(slots[i].digits >> shift)]++] = slots[i];
  memcpy(slots, spare, count * sizeof *slots);
}

static void sort_few(slot *slots, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    slot taken = slots[i];
    uint32_t at = i;
    for (; at && slots[at - 1].digits > taken.digits; at--) slots[at] = slots[at - 1];
    slots[at] = taken;
  }
}

static uint64_t differing_bits(const slot *slots, uint32_t count) {
  uint64_t bits = 0;
  for (uint32_t i = 1; i < count; i++) bits |= slots[i].digits ^ slots[0].digits;
  return bits;
}

// Their keys are the same up to `offset`, and their digits are those that start there.
static void sort_roughly(lun_sorter *sorter, slot *slots, uint32_t count, slot *spare, uint32_t offset) {
  uint64_t differences;
  while (!(differences = differing_bits(slots, count))) {
    offset += sizeof(uint64_t);
    if (offset >= LONGEST_ROUGH_KEY || !load_digits(sorter, slots, count, offset)) return;
  }
  uint32_t shift = 0;
  if (count < SHORTEST_RADIX_SORT) {
    sort_few(slots, count);
  } else {
    shift = differences > UINT8_MAX ? lun_highest_bit(differences) - 7 : 0;
    distribute(slots, count, spare, shift);
  }
  for (uint32_t first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && (slots[end].digits ^ slots[first].digits) >> shift == 0;) end++;
    if (end - first > 1) sort_roughly(sorter, slots + first, end - first, spare, offset);
  }
}

bool lun_sort(lun_sorter *sorter, lun_keyed **items, uint32_t count) {
  if (count < 2) return true;
  if (!LUN_RESERVE(heap_of(sorter), sorter->slots, 2 * (size_t)count)) return false;
  slot *slots = sorter->slots.items;
  for (uint32_t i = 0; i < count; i++) slots[i].index = i;
  if (sorter->order->kind == LUN_BY_KEYS && count >= SHORTEST_ROUGH_SORT) {
    if (!make_rough_keys(sorter, items, count)) return false;
    load_digits(sorter, slots, count, 0);
    sort_roughly(sorter, slots, count, slots + count, 0);
  }
  for (uint32_t i = 0; i < count; i++) slots[i].keyed = items[slots[i].index];
  merge_sort(sorter, slots, count, slots + count);
  for (uint32_t i = 0; i < count; i++) items[i] = slots[i].keyed;
  return true;
}

void lun_sorter_free(lun_sorter *sorter) {
  LUN_ARRAY_FREE(heap_of(sorter), sorter->slots);
  LUN_ARRAY_FREE(heap_of(sorter), sorter->key_starts);
  LUN_ARRAY_FREE(heap_of(sorter), sorter->rough_keys);
}
