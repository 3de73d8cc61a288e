#include "derived/shown.h"

#include "reactive/history.h"

// So many entries are taken out of the table and put in one by one. Its history then holds each step, for the
// lists that follow this one.
enum { FEW = LUN_KEPT_CHANGES / 2 };
// Looking for an entry's place costs about as much as sorting this many does.
enum { SEARCH_COST = 16 };
enum { PREFETCH_DISTANCE = 16 };

typedef struct update {
  lun_shown *shown;
  lun_entries *entries;
  lun_sorter sorter;
  bool is_stepwise;         // few have moved
  uint32_t removed_at[FEW]; // then these are the positions of those that were taken out, in turn
  uint32_t removed_count;
  lun_keyed_list incoming;
  LUN_ARRAY(uint32_t) places; // how many of the entries that stay come before each of those
  bool needs_sort, is_placed;
} update;

static lun_heap *heap_of(const update *self) { return &self->entries->graph->env->heap; }

// Its keys have changed, so it cannot be found by them.
static void take_out(update *self, const lun_entry *entry) {
  lun_keyed_list *list = &self->shown->entries;
  lun_keyed **at = list->items;
  while (*at != &entry->keyed) at++;
  uint32_t position = (uint32_t)(at - list->items);
  list->count--;
  memmove(at, at + 1, (list->count - position) * sizeof(lun_keyed *));
  self->removed_at[self->removed_count++] = position;
}

// Returns whether so many are coming in that all had better be sorted afresh.
static bool note_shown(update *self) {
  const lun_entry_list *moved = &self->entries->moved;
  uint32_t staying = self->shown->entries.count;
  uint32_t coming = 0;
  for (uint32_t i = 0; i < moved->count; i++) {
    lun_entry *entry = lun_entry_in_turn(moved, i);
    if (entry->is_shown && self->is_stepwise) take_out(self, entry);
    staying -= entry->is_shown;
    coming += entry->passes;
    entry->is_shown = entry->passes;
  }
  return coming > FEW && coming > staying / SEARCH_COST;
}

static void take_out_moved(update *self) {
  lun_keyed_list *list = &self->shown->entries;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->count; i++)
    if (!lun_entry_of(list->items[i])->has_moved) list->items[kept++] = list->items[i];
  list->count = kept;
}

static bool add_passing(update *self, const lun_entry_list *entries) {
  lun_keyed_list *incoming = &self->incoming;
  if (!LUN_RESERVE(heap_of(self), *incoming, (size_t)incoming->count + entries->count)) return false;
  for (uint32_t i = 0; i < entries->count; i++) {
    lun_entry *entry = lun_entry_in_turn(entries, i);
    if (entry->passes) incoming->items[incoming->count++] = &entry->keyed;
  }
  return true;
}

static bool choose_incoming(update *self) {
  lun_keyed_list *list = &self->shown->entries;
  lun_criterion_kind kind = self->sorter.order->kind;
  bool starts_afresh = note_shown(self) || self->shown->is_unsorted;
  if (starts_afresh && kind != LUN_BY_COMPARISON) {
    list->count = 0;
    self->needs_sort = kind == LUN_BY_KEYS;
    return add_passing(self, &self->entries->all);
  }
  self->needs_sort = true;
  if (!self->is_stepwise) take_out_moved(self);
  // A script's comparison is called least if they start as they were.
  if (starts_afresh) {
    self->incoming = *list;
    *list = (lun_keyed_list){0};
  }
  return add_passing(self, &self->entries->moved);
}

static void find_places(void *user, lun_series *series) {
  update *self = user;
  const lun_keyed_list *list = &self->shown->entries;
  self->sorter.series = series;
  if (self->needs_sort && !lun_sort(&self->sorter, self->incoming.items, self->incoming.count)) return;
  for (uint32_t i = 0, place = 0; i < self->incoming.count; i++) {
    if (place < list->count)
      place += lun_sorted_position(&self->sorter, list->items + place, list->count - place,
                                   self->incoming.items[i]);
    self->places.items[i] = place;
  }
  self->is_placed = true;
}

static bool place_incoming(update *self, lun_error *error) {
  const lun_criterion *order = self->sorter.order;
  bool ok = true;
  if (order->kind == LUN_BY_COMPARISON && self->incoming.count)
    ok = lun_criterion_run(order, find_places, self, error);
  else
    find_places(self, NULL);
  self->shown->is_unsorted = !self->is_placed;
  if (self->is_placed) return true;
  for (uint32_t i = 0; i < self->incoming.count; i++) self->places.items[i] = self->shown->entries.count;
  return ok && lun_out_of_memory(error);
}

static void put_in(update *self) {
  lun_keyed_list *list = &self->shown->entries;
  for (uint32_t i = self->incoming.count, end = list->count; i--;) {
    uint32_t place = self->places.items[i];
    if (place < end)
      memmove(list->items + place + i + 1, list->items + place, (end - place) * sizeof(lun_keyed *));
    list->items[place + i] = self->incoming.items[i];
    end = place;
  }
  list->count += self->incoming.count;
}

static bool is_same_item(lun_value a, lun_value b) { return a.type == b.type && a.handle == b.handle; }

static bool write_steps(const update *self, lun_error *error) {
  lun_graph *graph = self->entries->graph;
  lun_table *table = self->shown->table;
  // One that takes the place of another, or its own again, moves no others.
  if (self->removed_count == 1 && self->incoming.count == 1 && self->removed_at[0] == self->places.items[0]) {
    const lun_value *item = &self->incoming.items[0]->item;
    return is_same_item(table->list.items[self->removed_at[0]].value, *item) ||
           lun_table_replace_range(graph, table, self->removed_at[0], 1, item, 1, error);
  }
  bool ok = true;
  for (uint32_t i = 0; ok && i < self->removed_count; i++)
    ok = lun_table_replace_range(graph, table, self->removed_at[i], 1, NULL, 0, error);
  for (uint32_t i = 0; ok && i < self->incoming.count; i++)
    ok = lun_table_replace_range(graph, table, self->places.items[i] + i, 0, &self->incoming.items[i]->item,
                                 1, error);
  return ok;
}

// One write, of all that lies between the first and the last difference.
static bool write_whole(const update *self, lun_error *error) {
  const lun_keyed_list *list = &self->shown->entries;
  lun_table *table = self->shown->table;
  const lun_slot *old = table->list.items;
  uint32_t first = 0;
  uint32_t old_end = table->length;
  uint32_t end = list->count;
  while (first < end && first < old_end && is_same_item(old[first].value, list->items[first]->item)) first++;
  for (; first < end && first < old_end && is_same_item(old[old_end - 1].value, list->items[end - 1]->item);
       end--)
    old_end--;
  LUN_ARRAY(lun_value) items = {0};
  if (!LUN_RESERVE(heap_of(self), items, end - first)) return lun_out_of_memory(error);
  for (uint32_t i = first; i < end; i++) {
    if (i + PREFETCH_DISTANCE < end) LUN_PREFETCH(&list->items[i + PREFETCH_DISTANCE]->item);
    items.items[i - first] = list->items[i]->item;
  }
  bool ok = lun_table_replace_range(self->entries->graph, table, first, old_end - first, items.items,
                                    end - first, error);
  LUN_ARRAY_FREE(heap_of(self), items);
  return ok;
}

static bool reserve(update *self) {
  lun_keyed_list *list = &self->shown->entries;
  return LUN_RESERVE(heap_of(self), self->places, self->incoming.count) &&
         LUN_RESERVE(heap_of(self), *list, (size_t)list->count + self->incoming.count);
}

// The table stays as it is, and the next update starts from nothing.
static void forget_all(update *self) {
  const lun_entry_list *all = &self->entries->all;
  for (uint32_t i = 0; i < all->count; i++) all->items[i]->is_shown = false;
  self->shown->entries.count = 0;
  self->shown->is_table_off = true;
}

// The entry depends on these already, and the whole list need not.
static void cover_reads(lun_graph *graph, const lun_keyed *keyed) {
  if (graph->context.reader) lun_part_cover(graph, &lun_entry_of(keyed)->part);
}

bool lun_shown_update(lun_shown *shown, lun_entries *entries, lun_locale *locale,
                      const lun_criterion *criterion, lun_error *error) {
  for (uint32_t i = 0; shown->is_table_off && i < entries->all.count; i++)
    lun_entry_note_moved(entries, entries->all.items[i]);
  if (!entries->moved.count && !shown->is_unsorted && !shown->is_table_off) return true;
  update self = {.shown = shown,
                 .entries = entries,
                 .sorter = {.locale = locale, .order = criterion, .before_call = cover_reads},
                 .is_stepwise = entries->moved.count <= FEW && !shown->is_unsorted && !shown->is_table_off};
  bool ok = choose_incoming(&self) && reserve(&self);
  if (ok) {
    ok = place_incoming(&self, error);
    put_in(&self);
    shown->is_table_off = !(self.is_stepwise ? write_steps(&self, error) : write_whole(&self, error));
  } else {
    forget_all(&self);
    lun_out_of_memory(error);
  }
  lun_sorter_free(&self.sorter);
  LUN_ARRAY_FREE(heap_of(&self), self.incoming);
  LUN_ARRAY_FREE(heap_of(&self), self.places);
  return ok && !shown->is_table_off;
}
