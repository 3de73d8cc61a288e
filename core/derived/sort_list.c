// Sorting a list in place, once.
#include "derived/sort.h"

typedef struct job {
  lun_key_reader reader;
  LUN_ARRAY(lun_keyed) items;
  LUN_ARRAY(lun_value) keys, sorted;
  lun_keyed_list order;
  bool has_keys;
  lun_error *error;
} job;

static lun_graph *graph_of(const job *self) { return self->reader.locale->library->graph; }

static bool take_items(job *self, const lun_table *list) {
  lun_heap *heap = &graph_of(self)->env->heap;
  size_t terms = self->reader.criterion->count;
  if (!LUN_RESERVE(heap, self->items, list->length) || !LUN_RESERVE(heap, self->order, list->length) ||
      !LUN_RESERVE(heap, self->sorted, list->length) || !LUN_RESERVE(heap, self->keys, list->length * terms))
    return lun_out_of_memory(self->error);
  for (uint32_t i = 0; i < list->length; i++) {
    self->items.items[i] = (lun_keyed){
        .keys = self->keys.items + i * terms, .rank = i, .item = lun_retain(list->list.items[i].value)};
    self->order.items[i] = &self->items.items[i];
  }
  self->items.count = list->length;
  return true;
}

static void read_keys(void *user, lun_series *series) {
  job *self = user;
  for (lun_keyed *each = self->items.items; each < self->items.items + self->items.count; each++)
    for (uint32_t term = 0; term < self->reader.criterion->count; term++) {
      if (!lun_read_key(&self->reader, series, each, term, &each->keys[term], self->error)) return;
      self->keys.count++;
    }
  self->has_keys = true;
}

static bool can_lua_compare(const job *self) {
  const lun_value *keys = self->keys.items;
  for (uint32_t i = 0; i < self->keys.count; i++)
    if (keys[0].type == LUN_STRING ? keys[i].type != LUN_STRING : !lun_is_number(keys[i]))
      return LUN_FAIL(self->error, "expected keys that are all numbers, or all strings");
  return true;
}

static bool sort(job *self, bool is_bytewise) {
  lun_sorter sorter = {
      .locale = self->reader.locale, .order = self->reader.criterion, .is_bytewise = is_bytewise};
  bool ok = lun_sort(&sorter, self->order.items, self->items.count);
  lun_sorter_free(&sorter);
  for (uint32_t i = 0; i < self->items.count; i++) self->sorted.items[i] = self->order.items[i]->item;
  return ok || lun_out_of_memory(self->error);
}

static void free_job(job *self) {
  lun_graph *graph = graph_of(self);
  for (uint32_t i = 0; i < self->keys.count; i++) lun_release(graph, self->keys.items[i]);
  for (uint32_t i = 0; i < self->items.count; i++) {
    lun_release(graph, self->items.items[i].item);
    lun_release(graph, self->items.items[i].argument);
  }
  LUN_ARRAY_FREE(&graph->env->heap, self->items);
  LUN_ARRAY_FREE(&graph->env->heap, self->keys);
  LUN_ARRAY_FREE(&graph->env->heap, self->sorted);
  LUN_ARRAY_FREE(&graph->env->heap, self->order);
}

bool lun_sort_list(lun_locale *locale, lun_table *list, lun_value order, bool is_as_lua, lun_writer writer,
                   lun_error *error) {
  lun_criterion criterion = {0};
  job self = {.reader = {.locale = locale, .criterion = &criterion, .accessor = writer.name}, .error = error};
  lun_graph *graph = graph_of(&self);
  bool ok = lun_order_parse(graph, order, &criterion, error) && take_items(&self, list);
  assert(criterion.kind == LUN_BY_KEYS);
  if (ok) ok = lun_criterion_run(&criterion, read_keys, &self, error) && self.has_keys;
  if (ok && is_as_lua) ok = can_lua_compare(&self);
  if (ok && list->length != self.items.count)
    ok = LUN_FAIL(error, "the list changed while it was being sorted");
  if (ok) ok = sort(&self, is_as_lua);
  if (ok) ok = lun_table_splice(graph, list, 0, list->length, self.sorted.items, list->length, writer, error);
  free_job(&self);
  lun_criterion_clear(graph, &criterion);
  return ok;
}
