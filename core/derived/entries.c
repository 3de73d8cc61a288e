// The source's changes are played on the entries, which leaves a hole for each item that was written. A hole
// then takes back the entry of an item that has only moved, or else gets a new one.
#include "derived/entries.h"

#include "reactive/history.h"

// Ranks start in the middle of their range and lie far apart, so that a new one mostly fits in.
static const uint64_t MIDDLE_RANK = (uint64_t)1 << 63, RANK_STEP = (uint64_t)1 << 32;

// The holes lie after the first `before` entries, and before the last `after`.
typedef struct holes {
  uint32_t before, after;
} holes;

// It borrows the entry's item, so that a search need not fetch the entry.
typedef struct gone_node {
  lun_value item;
  uint32_t next;
} gone_node;

// The gone entries by their items. A link is a position among them from 1, or 0.
typedef struct gone_index {
  LUN_ARRAY(uint32_t) buckets;
  LUN_ARRAY(gone_node) nodes;
} gone_index;

static lun_heap *heap_of(const lun_entries *entries) { return &entries->graph->env->heap; }

static void free_keys(lun_graph *graph, lun_entry *entry) {
  for (uint32_t i = 0; i < entry->key_count; i++) lun_assign(graph, &entry->keyed.keys[i], LUN_NIL_VALUE);
  if (entry->key_count > 1)
    lun_free(&graph->env->heap, entry->keyed.keys, entry->key_count * sizeof(lun_value));
  entry->keyed.keys = &entry->only_key;
  entry->key_count = 0;
}

bool lun_entry_fit_keys(lun_graph *graph, lun_entry *entry, uint32_t count) {
  if (count == entry->key_count) return true;
  free_keys(graph, entry);
  lun_value *keys = count > 1 ? lun_allocate(&graph->env->heap, count * sizeof *keys) : &entry->only_key;
  if (!keys) return false;
  entry->keyed.keys = keys;
  entry->key_count = (uint8_t)count;
  return true;
}

static void clear_entry(lun_graph *graph, lun_reaction *reaction) {
  lun_entry *entry = LUN_CONTAINER(reaction, lun_entry, part.reaction);
  free_keys(graph, entry);
  lun_release(graph, entry->keyed.item);
  lun_release(graph, entry->keyed.argument);
}

static lun_entry *create_entry(lun_entries *entries, lun_value item) {
  static const lun_reaction_class class = {.size = sizeof(lun_entry), .disposed = clear_entry};
  lun_reaction *reaction =
      lun_reaction_create(entries->graph, &entries->scope, LUN_PART, &class, LUN_NIL_VALUE);
  if (!reaction) return NULL;
  lun_entry *entry = LUN_CONTAINER(reaction, lun_entry, part.reaction);
  entry->part.queue = &entries->stale;
  entry->keyed = (lun_keyed){.keys = &entry->only_key, .item = lun_retain(item)};
  lun_part_invalidate(&entry->part);
  return entry;
}

static void play(lun_entries *entries, lun_list_change change, holes *range) {
  lun_entry **all = entries->all.items;
  uint32_t after = entries->all.count - change.at - change.removed;
  assert(change.at + change.removed <= entries->all.count);
  for (uint32_t i = change.at; i < change.at + change.removed; i++)
    if (all[i]) entries->gone.items[entries->gone.count++] = all[i];
  if (change.added != change.removed)
    memmove(all + change.at + change.added, all + change.at + change.removed, after * sizeof(lun_entry *));
  for (uint32_t i = change.at; i < change.at + change.added; i++) all[i] = NULL;
  entries->all.count = change.at + change.added + after;
  if (change.at < range->before) range->before = change.at;
  if (after < range->after) range->after = after;
}

// The most entries that there are at any time, while the changes that have not been seen are played.
static uint32_t peak_length(const lun_entries *entries, const lun_list_history *history) {
  uint32_t length = entries->all.count;
  uint32_t peak = length;
  for (uint64_t i = entries->changes_seen; i < history->count; i++) {
    lun_list_change change = lun_list_history_change(history, i);
    length = length - change.removed + change.added;
    if (length > peak) peak = length;
  }
  return peak;
}

// Changes nothing when out of memory.
static bool make_holes(lun_entries *entries, lun_table *table, uint32_t length, holes *range) {
  lun_heap *heap = heap_of(entries);
  const lun_list_history *history = table ? lun_list_history_of(entries->graph, table) : NULL;
  bool can_play =
      history && table == entries->followed && history->count - entries->changes_seen <= LUN_KEPT_CHANGES;
  uint32_t count = entries->all.count;
  uint32_t peak = can_play ? peak_length(entries, history) : length;
  if (!LUN_RESERVE(heap, entries->all, peak) || !LUN_RESERVE(heap, entries->gone, count) ||
      !LUN_RESERVE(heap, entries->moved, (size_t)count + length))
    return false;
  if (!can_play) play(entries, (lun_list_change){.removed = count, .added = length}, range);
  for (uint64_t i = entries->changes_seen; can_play && i < history->count; i++)
    play(entries, lun_list_history_change(history, i), range);
  assert(entries->all.count == length);
  lun_value old = lun_wrap(LUN_TABLE, entries->followed);
  entries->followed = history ? lun_retain(lun_wrap(LUN_TABLE, table)).table : NULL;
  entries->changes_seen = history ? history->count : 0;
  lun_release(entries->graph, old);
  return true;
}

static uint32_t *bucket_of(const lun_entries *entries, const gone_index *index, lun_value item) {
  uint64_t hash = lun_mix(lun_mix((uintptr_t)entries, lun_value_bits(item)), 0);
  return &index->buckets.items[hash & (index->buckets.count - 1)];
}

// Without memory it stays empty, and every item gets a new entry.
static void index_gone(const lun_entries *entries, gone_index *index) {
  uint32_t size = 1;
  while (size / 2 < entries->gone.count) size *= 2;
  if (!entries->gone.count || !LUN_RESERVE(heap_of(entries), index->buckets, size) ||
      !LUN_RESERVE(heap_of(entries), index->nodes, entries->gone.count))
    return;
  index->buckets.count = size;
  memset(index->buckets.items, 0, size * sizeof(uint32_t));
  gone_node *nodes = index->nodes.items;
  for (uint32_t i = 0; i < entries->gone.count; i++)
    nodes[i].item = lun_entry_in_turn(&entries->gone, i)->keyed.item;
  // Backwards, so that equal items take back their entries in order.
  for (uint32_t i = entries->gone.count; i--;) {
    uint32_t *bucket = bucket_of(entries, index, nodes[i].item);
    nodes[i].next = *bucket;
    *bucket = i + 1;
  }
}

static lun_entry *take_back(lun_entries *entries, gone_index *index, lun_value item) {
  if (!index->buckets.count) return NULL;
  for (uint32_t *link = bucket_of(entries, index, item); *link; link = &index->nodes.items[*link - 1].next) {
    const gone_node *node = &index->nodes.items[*link - 1];
    if (node->item.type != item.type || !lun_equal(node->item, item)) continue;
    lun_entry *entry = entries->gone.items[*link - 1];
    entries->gone.items[*link - 1] = NULL;
    *link = node->next;
    // A plain record may have been changed in place.
    if (item.type == LUN_OBJECT) lun_part_invalidate(&entry->part);
    return entry;
  }
  return NULL;
}

// These two give NULL on failure.
static lun_entry *entry_of_item(lun_entries *entries, gone_index *index, lun_value item, lun_error *error) {
  lun_entry *entry = take_back(entries, index, item);
  if (!entry) entry = create_entry(entries, item);
  if (!entry) lun_out_of_memory(error);
  return entry;
}

static lun_entry *entry_for(lun_entries *entries, gone_index *index, lun_value source, uint32_t position,
                            lun_error *error) {
  if (source.type == LUN_TABLE)
    return entry_of_item(entries, index, source.table->list.items[position].value, error);
  lun_value item;
  if (!lun_member(entries->graph, source, lun_integer((int64_t)position + 1), NULL, &item, error))
    return NULL;
  lun_entry *entry = entry_of_item(entries, index, item, error);
  lun_release(entries->graph, item);
  return entry;
}

// Ranks the entries that have filled a run of holes. Returns whether there was room between its neighbours.
static bool rank_run(lun_entries *entries, uint32_t first, uint32_t end) {
  lun_entry **all = entries->all.items;
  bool is_last = end == entries->all.count;
  uint64_t low = first ? all[first - 1]->keyed.rank : 0;
  uint64_t high = is_last ? UINT64_MAX : all[end]->keyed.rank;
  uint64_t step = (high - low) / (end - first + 1);
  if (step > RANK_STEP) step = RANK_STEP;
  uint64_t rank = low;
  if (!first) rank = is_last ? MIDDLE_RANK : high - step * (end + 1);
  // Those whose old ranks are still in order have not moved among the others.
  uint64_t previous = low;
  for (uint32_t i = first; i < end; i++) {
    lun_entry *entry = lun_entry_in_turn(&entries->all, i);
    if (entry->keyed.rank > previous && entry->keyed.rank < high)
      previous = entry->keyed.rank;
    else
      lun_entry_note_moved(entries, entry);
    rank += step;
    entry->keyed.rank = rank;
  }
  return step > 0;
}

static void spread_ranks(const lun_entries *entries) {
  for (uint32_t i = 0; i < entries->all.count; i++)
    entries->all.items[i]->keyed.rank = MIDDLE_RANK + i * RANK_STEP;
}

static void close_up(lun_entry_list *list) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->count; i++)
    if (list->items[i]) list->items[kept++] = list->items[i];
  list->count = kept;
}

// What is left is in order, but the next call cannot play the source's changes on it.
static void give_up(lun_entries *entries) {
  close_up(&entries->all);
  for (uint32_t i = 0; i < entries->all.count; i++) lun_entry_note_moved(entries, entries->all.items[i]);
  lun_release(entries->graph, lun_wrap(LUN_TABLE, entries->followed));
  entries->followed = NULL;
}

bool lun_entries_follow(lun_entries *entries, lun_value source, uint32_t length, lun_error *error) {
  assert(!entries->gone.count && !entries->moved.count);
  holes range = {UINT32_MAX, UINT32_MAX};
  if (!make_holes(entries, source.type == LUN_TABLE ? source.table : NULL, length, &range))
    return lun_out_of_memory(error);
  if (range.before == UINT32_MAX) return true;
  gone_index index = {0};
  index_gone(entries, &index);
  lun_entry **all = entries->all.items;
  bool ok = true;
  bool are_ranked = true;
  for (uint32_t at = range.before, end = length - range.after; ok && at < end; at++) {
    if (all[at]) continue;
    uint32_t first = at;
    for (; ok && at < end && !all[at]; at++) {
      all[at] = entry_for(entries, &index, source, at, error);
      ok = all[at];
    }
    are_ranked &= ok && rank_run(entries, first, at);
  }
  LUN_ARRAY_FREE(heap_of(entries), index.buckets);
  LUN_ARRAY_FREE(heap_of(entries), index.nodes);
  if (!ok) give_up(entries);
  if (!are_ranked) spread_ranks(entries);
  close_up(&entries->gone);
  for (uint32_t i = 0; i < entries->gone.count; i++) {
    lun_entry *entry = entries->gone.items[i];
    entry->passes = false;
    entry->is_gone = true;
    lun_entry_note_moved(entries, entry);
  }
  return ok;
}

void lun_entries_settle(lun_entries *entries) {
  for (uint32_t i = 0; i < entries->moved.count; i++)
    lun_entry_in_turn(&entries->moved, i)->has_moved = false;
  entries->moved.count = 0;
  while (entries->gone.count)
    lun_reaction_dispose(entries->graph, &entries->gone.items[--entries->gone.count]->part.reaction);
}

void lun_entries_free(lun_entries *entries) {
  lun_graph *graph = entries->graph;
  lun_scope_clear(graph, &entries->scope);
  while (entries->stale.first)
    lun_signal_release(graph, &lun_part_take(&entries->stale)->reaction.cell.signal);
  lun_signal_release(graph, entries->stale.trigger);
  lun_release(graph, lun_wrap(LUN_TABLE, entries->followed));
  LUN_ARRAY_FREE(heap_of(entries), entries->all);
  LUN_ARRAY_FREE(heap_of(entries), entries->moved);
  LUN_ARRAY_FREE(heap_of(entries), entries->gone);
}
