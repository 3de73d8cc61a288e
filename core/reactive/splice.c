// Inserting and removing runs of a table's list.
#include "base/prefetch.h"
#include "reactive/history.h"

enum { LONG_LIST = 16, PREFETCH_DISTANCE = 16 };

// Wakes the readers of the items that are about to move. Each tracks its position afresh when it runs again.
static void wake_from(lun_graph *graph, lun_table *table, uint32_t first) {
  for (uint32_t i = first; i < table->list.count && table->watched_items; i++) {
    lun_signal *trigger = table->list.items[i].trigger;
    if (!trigger) continue;
    table->list.items[i].trigger = NULL;
    table->watched_items--;
    lun_trigger_notify(graph, trigger);
    lun_signal_release(graph, trigger);
  }
  table->list.count = table->length;
}

static void remove_run(lun_graph *graph, lun_table *table, uint32_t at, uint32_t count) {
  lun_slot *items = table->list.items;
  uint32_t after = table->length - at - count;
  for (uint32_t i = at; i < at + count; i++) lun_release(graph, items[i].value);
  // The shorter side moves, so a queue costs nothing for its length.
  if (at < after) {
    memmove(items + count, items, at * sizeof *items);
    table->list.items += count;
    table->list.capacity -= count;
    table->skipped_items += count;
  } else {
    memmove(items + at, items + at + count, after * sizeof *items);
  }
  table->length -= count;
  table->list.count = table->length;
}

static bool is_in_front(const lun_table *table, uint32_t at) {
  return at < table->length / 4 && table->length >= LONG_LIST;
}

// An insertion near the start of a long list makes room in front: for itself, plus half the list's length.
static bool make_room(lun_graph *graph, lun_table *table, uint32_t at, uint32_t count) {
  if (!is_in_front(table, at)) return lun_table_reserve(graph, table, (size_t)table->length + count);
  if (table->skipped_items >= count) return true;
  uint32_t room = count + table->length / 2;
  if (!lun_table_reserve(graph, table, (size_t)table->list.count + room)) return false;
  table->list.items =
      memmove(table->list.items + room, table->list.items, table->list.count * sizeof(lun_slot));
  table->list.capacity -= room;
  table->skipped_items += room;
  return true;
}

static void insert_run(lun_graph *graph, lun_table *table, uint32_t at, const lun_value *values,
                       uint32_t count) {
  for (uint32_t i = 1; i <= count && table->integer_fields; i++)
    lun_table_drop_field(graph, table, lun_integer((int64_t)table->length + i));
  lun_slot *items = table->list.items;
  if (is_in_front(table, at) && table->skipped_items >= count) {
    items = memmove(items - count, items, at * sizeof *items);
    table->list.items = items;
    table->list.capacity += count;
    table->skipped_items -= count;
  } else {
    memmove(items + at + count, items + at, (table->length - at) * sizeof *items);
  }
  for (uint32_t i = 0; i < count; i++) items[at + i] = (lun_slot){lun_retain(values[i]), NULL};
  table->length += count;
  table->list.count = table->length;
  assert(table->list.count <= table->list.capacity);
}

static void overwrite_run(lun_graph *graph, lun_table *table, uint32_t at, const lun_value *values,
                          uint32_t count) {
  bool changed = false;
  for (uint32_t i = 0; i < count; i++) {
    lun_slot *slot = &table->list.items[at + i];
    if (lun_equal(slot->value, values[i])) continue;
    if (slot->value.type == LUN_NIL || values[i].type == LUN_NIL) lun_trigger_notify(graph, table->keys);
    lun_assign(graph, &slot->value, values[i]);
    lun_trigger_notify(graph, slot->trigger);
    changed = true;
  }
  if (changed) lun_trigger_notify(graph, table->order);
}

bool lun_table_replace_range(lun_graph *graph, lun_table *table, uint32_t at, uint32_t removed,
                             const lun_value *values, uint32_t count, lun_error *error) {
  assert(at <= table->length && removed <= table->length - at);
  for (uint32_t i = 0; i < count; i++) {
    // The records of a sorted list lie all over memory.
    if (i + PREFETCH_DISTANCE < count && values[i + PREFETCH_DISTANCE].type == LUN_TABLE)
      LUN_PREFETCH(values[i + PREFETCH_DISTANCE].table);
    if (!lun_table_may_hold(graph, table, values[i], error)) return false;
  }
  if (count > removed && !make_room(graph, table, at + removed, count - removed))
    return lun_out_of_memory(error);
  uint32_t old_length = table->length;
  uint32_t common = count < removed ? count : removed;
  overwrite_run(graph, table, at, values, common);
  if (count != removed) {
    wake_from(graph, table, at + common);
    if (count < removed)
      remove_run(graph, table, at + common, removed - common);
    else
      insert_run(graph, table, at + common, values + common, count - common);
    lun_trigger_notify(graph, table->keys);
    lun_trigger_notify(graph, table->order);
  }
  lun_table_settle_length(graph, table);
  if (table->history) lun_list_history_note(table, old_length, (lun_list_change){at, removed, count});
  return true;
}
