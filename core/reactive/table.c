#include "reactive/table.h"

#include "reactive/held_cells.h"
#include "reactive/history.h"
#include "reactive/write.h"

#include <math.h>

enum { INDEXED_FROM = 9, LONGEST_QUICK_NAME = 64 };
#define FIELD_CURSOR ((uint64_t)1 << 32)

lun_table *lun_table_create(lun_graph *graph) {
  lun_table *table = lun_allocate(&graph->env->heap, sizeof *table);
  if (table) table->refs = 1;
  return table;
}

static void clear_slot(lun_graph *graph, lun_slot *slot) {
  lun_release(graph, slot->value);
  lun_signal_release(graph, slot->trigger);
}

static void drop_index(lun_heap *heap, lun_table *table) {
  lun_free(heap, table->index, table->index_size * sizeof *table->index);
  table->index = NULL;
  table->index_size = 0;
}

static void take_back_skipped(lun_table *table) {
  if (!table->skipped_items) return;
  table->list.items = memmove(table->list.items - table->skipped_items, table->list.items,
                              table->list.count * sizeof(lun_slot));
  table->list.capacity += table->skipped_items;
  table->skipped_items = 0;
}

bool lun_table_reserve(lun_graph *graph, lun_table *table, size_t length) {
  // With room to spare, or a full queue would move at every write.
  if (length > table->list.capacity && table->skipped_items) {
    take_back_skipped(table);
    length += length / 2;
  }
  return LUN_RESERVE(&graph->env->heap, table->list, length);
}

// Queued, so that a long chain of tables does not recurse.
void lun_table_destroy(lun_graph *graph, lun_table *table) {
  lun_heap *heap = &graph->env->heap;
  assert(table->refs == 0 && table->proxies == 0);
  table->next = graph->dying_tables;
  graph->dying_tables = table;
  if (graph->freeing_tables) return;
  graph->freeing_tables = true;
  while (graph->dying_tables) {
    table = graph->dying_tables;
    graph->dying_tables = table->next;
    for (uint32_t i = 0; i < table->list.count; i++) clear_slot(graph, &table->list.items[i]);
    for (uint32_t i = 0; i < table->fields.count; i++) {
      lun_release(graph, table->fields.items[i].key);
      clear_slot(graph, &table->fields.items[i].slot);
    }
    lun_signal_release(graph, table->keys);
    lun_signal_release(graph, table->order);
    lun_release(graph, table->policy_data);
    if (table->guard) table->guard->class->destroy(graph, table->guard);
    lun_free(heap, table->history, sizeof *table->history);
    take_back_skipped(table);
    LUN_ARRAY_FREE(heap, table->list);
    LUN_ARRAY_FREE(heap, table->fields);
    drop_index(heap, table);
    lun_free(heap, table, sizeof *table);
  }
  graph->freeing_tables = false;
}

static lun_value normal_key(lun_value key) {
  return lun_is_whole_float(key) ? lun_integer((int64_t)key.number) : key;
}

static uint64_t key_bits(lun_value key) {
  return key.type == LUN_OBJECT ? (uintptr_t)key.object->identity : key.handle;
}
static bool same_key(lun_value a, lun_value b) { return a.type == b.type && key_bits(a) == key_bits(b); }

// A name has a hash that no mod can foresee, and records with the same names then probe alike.
static uint32_t hash_of(const lun_table *table, lun_value key) {
  return key.type == LUN_STRING ? key.string->link.hash
                                : (uint32_t)lun_mix(lun_mix((uintptr_t)table, key_bits(key)), 0);
}

// The index entry that holds the key, or the empty one where it would go.
static uint32_t *index_entry(const lun_table *table, lun_value key) {
  uint32_t mask = table->index_size - 1;
  uint32_t at = hash_of(table, key) & mask;
  while (table->index[at] && !same_key(table->fields.items[table->index[at] - 1].key, key))
    at = (at + 1) & mask;
  return &table->index[at];
}

static bool has_name(const lun_field *field, const lun_string *name) {
  return field->key.string == name && field->key.type == LUN_STRING;
}

// Most keys are names, which are interned, and so the same only if their addresses are.
static inline lun_slot *find_named(const lun_table *table, const lun_string *name) {
  lun_field *fields = table->fields.items;
  if (!table->index) {
    for (uint32_t i = 0; i < table->fields.count; i++)
      if (has_name(&fields[i], name)) return &fields[i].slot;
    return NULL;
  }
  uint32_t mask = table->index_size - 1;
  for (uint32_t at = name->link.hash & mask; table->index[at]; at = (at + 1) & mask) {
    lun_field *field = &fields[table->index[at] - 1];
    if (has_name(field, name)) return &field->slot;
  }
  return NULL;
}

// Names are short, and most differ in their first byte, so a call of memcmp would cost more.
static inline bool spells(const lun_string *name, const char *text, size_t size) {
  if (name->size != size) return false;
  for (size_t i = 0; i < size; i++)
    if (name->text[i] != text[i]) return false;
  return true;
}

static LUN_NOINLINE lun_field *find_name_in_index(const lun_graph *graph, const lun_table *table,
                                                  const char *text, size_t size) {
  const lun_string *name = lun_string_find(graph->env, text, size);
  lun_slot *slot = name ? find_named(table, name) : NULL;
  return slot ? LUN_CONTAINER(slot, lun_field, slot) : NULL;
}

static inline lun_field *find_spelt(const lun_graph *graph, const lun_table *table, const char *text,
                                    size_t size) {
  if (table->index) return find_name_in_index(graph, table, text, size);
  lun_field *field = table->fields.items;
  for (uint32_t left = table->fields.count; left; left--, field++)
    if (field->key.type == LUN_STRING && spells(field->key.string, text, size)) return field;
  return NULL;
}

lun_field *lun_table_find_name(const lun_graph *graph, const lun_table *table, const char *text,
                               size_t size) {
  return size <= LONGEST_QUICK_NAME ? find_spelt(graph, table, text, size) : NULL;
}

static lun_slot *find_unnamed(const lun_table *table, lun_value key) {
  if (table->index) {
    uint32_t position = *index_entry(table, key);
    return position ? &table->fields.items[position - 1].slot : NULL;
  }
  for (uint32_t i = 0; i < table->fields.count; i++)
    if (same_key(table->fields.items[i].key, key)) return &table->fields.items[i].slot;
  return NULL;
}

static inline lun_slot *find_field(const lun_table *table, lun_value key) {
  return key.type == LUN_STRING ? find_named(table, key.string) : find_unnamed(table, key);
}

static bool is_in_list(const lun_table *table, lun_value key) {
  return key.type == LUN_INTEGER && (uint64_t)key.integer - 1 < table->list.count;
}

static lun_slot *find_slot(const lun_table *table, lun_value key) {
  return is_in_list(table, key) ? &table->list.items[key.integer - 1] : find_field(table, key);
}

static void drop_unread_absent_fields(lun_graph *graph, lun_table *table) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < table->fields.count; i++) {
    lun_field *field = &table->fields.items[i];
    if (field->slot.value.type != LUN_NIL || (field->slot.trigger && field->slot.trigger->readers)) {
      table->fields.items[kept++] = *field;
      continue;
    }
    table->integer_fields -= field->key.type == LUN_INTEGER;
    lun_release(graph, field->key);
    clear_slot(graph, &field->slot);
  }
  table->fields.count = kept;
}

// Doubles the room for fields, and rebuilds the index.
static bool make_room(lun_heap *heap, lun_table *table) {
  uint32_t kept = table->fields.count;
  drop_index(heap, table);
  if (!LUN_RESERVE(heap, table->fields, kept ? (size_t)kept * 2 : 1)) return false;
  if (table->fields.capacity < INDEXED_FROM) return true;
  uint32_t size = 16;
  while (size / 2 < table->fields.capacity) size *= 2;
  table->index = lun_allocate(heap, size * sizeof *table->index);
  if (!table->index) return false;
  table->index_size = size;
  for (uint32_t i = 0; i < kept; i++) *index_entry(table, table->fields.items[i].key) = i + 1;
  return true;
}

// Only a write may drop absent fields. A read may come from a loop over the table, whose cursor must stay
// right.
static lun_slot *add_field(lun_graph *graph, lun_table *table, lun_value key, bool writing) {
  bool full = !table->fields.items || table->fields.count == table->fields.capacity;
  if (full && writing && table->fields.items) drop_unread_absent_fields(graph, table);
  if (full && !make_room(&graph->env->heap, table)) return NULL;
  lun_field *field = &table->fields.items[table->fields.count++];
  *field = (lun_field){.key = lun_retain(key)};
  table->integer_fields += key.type == LUN_INTEGER;
  if (table->index) *index_entry(table, key) = table->fields.count;
  return &field->slot;
}

// Lengthens the list by a slot, which takes over the field of that key if there is one.
static lun_slot *extend_list(lun_graph *graph, lun_table *table) {
  lun_slot empty = {LUN_NIL_VALUE, NULL};
  lun_slot *field =
      table->integer_fields ? find_field(table, lun_integer((int64_t)table->list.count + 1)) : NULL;
  if (!lun_table_reserve(graph, table, (size_t)table->list.count + 1)) return NULL;
  table->list.items[table->list.count++] = field ? *field : empty;
  table->watched_items += field && field->trigger;
  if (field) *field = empty;
  return &table->list.items[table->list.count - 1];
}

static inline lun_slot *slot_to_write(lun_graph *graph, lun_table *table, lun_value key) {
  if (key.type == LUN_INTEGER && key.integer == (int64_t)table->list.count + 1)
    return extend_list(graph, table);
  lun_slot *slot = find_slot(table, key);
  return slot ? slot : add_field(graph, table, key, true);
}

void lun_table_drop_field(lun_graph *graph, lun_table *table, lun_value key) {
  lun_slot *slot = find_field(table, key);
  if (!slot) return;
  lun_assign(graph, &slot->value, LUN_NIL_VALUE);
  lun_trigger_notify(graph, slot->trigger);
}

void lun_table_settle_length(lun_graph *graph, lun_table *table) {
  while (table->length == table->list.count && table->integer_fields) {
    const lun_slot *following = find_field(table, lun_integer((int64_t)table->length + 1));
    if (!following || following->value.type == LUN_NIL || !extend_list(graph, table)) break;
    table->length++;
  }
  while (table->length && table->list.items[table->length - 1].value.type == LUN_NIL) table->length--;
}

static bool is_tracked(const lun_graph *graph, const lun_table *table) {
  return graph->context.reader && !table->is_literal;
}

static void track(lun_graph *graph, const lun_table *table, lun_signal **trigger) {
  if (is_tracked(graph, table)) lun_trigger_track(graph, trigger);
}

static lun_value read_slot(lun_graph *graph, const lun_table *table, lun_slot *slot) {
  track(graph, table, &slot->trigger);
  return slot->value;
}

static lun_value read_item(lun_graph *graph, lun_table *table, lun_slot *slot) {
  table->watched_items += is_tracked(graph, table) && !slot->trigger;
  return read_slot(graph, table, slot);
}

lun_value lun_table_read_field(lun_graph *graph, const lun_table *table, lun_field *field) {
  return read_slot(graph, table, &field->slot);
}

lun_value lun_table_get(lun_graph *graph, lun_table *table, lun_value key) {
  key = normal_key(key);
  if (is_in_list(table, key)) return read_item(graph, table, &table->list.items[key.integer - 1]);
  lun_slot *slot = find_field(table, key);
  if (slot) return read_slot(graph, table, slot);
  // An absent name gets readers of its own. Other keys are too many for that: ipairs always asks for one.
  if (is_tracked(graph, table) && key.type == LUN_STRING) slot = add_field(graph, table, key, false);
  if (slot) return read_slot(graph, table, slot);
  track(graph, table, &table->keys);
  return LUN_NIL_VALUE;
}

lun_value lun_table_peek(lun_graph *graph, lun_table *table, lun_value key) {
  lun_context outer = lun_enter(graph, NULL);
  lun_value value = lun_table_get(graph, table, key);
  lun_leave(graph, outer);
  return value;
}

lun_value lun_table_field(lun_graph *graph, lun_table *table, const char *name) {
  lun_field *field = find_spelt(graph, table, name, strlen(name));
  if (field) return read_slot(graph, table, &field->slot);
  track(graph, table, &table->keys);
  return LUN_NIL_VALUE;
}

uint32_t lun_table_length(lun_graph *graph, lun_table *table) {
  track(graph, table, &table->keys);
  return table->length;
}

uint32_t lun_table_track_list(lun_graph *graph, lun_table *table) {
  track(graph, table, &table->order);
  return table->length;
}

bool lun_table_has_names(const lun_table *table) {
  for (uint32_t i = 0; i < table->fields.count; i++)
    if (table->fields.items[i].slot.value.type != LUN_NIL) return true;
  return false;
}

bool lun_table_next(lun_graph *graph, lun_table *table, uint64_t *cursor, lun_value *key, lun_value *value) {
  track(graph, table, &table->keys);
  while (*cursor < table->length) {
    lun_slot *slot = &table->list.items[(*cursor)++];
    if (slot->value.type == LUN_NIL) continue;
    *key = lun_integer((int64_t)*cursor);
    *value = read_item(graph, table, slot);
    return true;
  }
  if (*cursor < FIELD_CURSOR) *cursor = FIELD_CURSOR;
  while (*cursor - FIELD_CURSOR < table->fields.count) {
    lun_field *field = &table->fields.items[(*cursor)++ - FIELD_CURSOR];
    if (field->slot.value.type == LUN_NIL) continue;
    *key = field->key;
    *value = read_slot(graph, table, &field->slot);
    return true;
  }
  return false;
}

lun_table *lun_table_in(lun_value value) {
  if (value.type == LUN_CELL && value.cell->signal.kind == LUN_PATH) value = value.cell->value;
  return value.type == LUN_TABLE ? value.table : NULL;
}

static size_t member_count(const lun_table *table) { return (size_t)table->length + table->fields.count; }

static lun_value member_at(const lun_table *table, size_t index) {
  return index < table->length ? table->list.items[index].value
                               : table->fields.items[index - table->length].slot.value;
}

static lun_table *member_table(const lun_table *table, size_t index) {
  return lun_table_in(member_at(table, index));
}

void lun_table_make_literal(lun_table *table) {
  table->is_literal = table->read_only = true;
  for (size_t i = 0; i < member_count(table); i++) {
    lun_value member = member_at(table, i);
    if (member.type == LUN_TABLE && member.table->refs == 1 && !member.table->proxies)
      lun_table_make_literal(member.table);
  }
}

// Appends the table to a list that is linked by `next`, unless it is waiting there. Returns the list's end.
static lun_table *enqueue(lun_table *table, uint64_t visit, lun_table *last) {
  if (table->visit == visit) return last;
  table->visit = visit;
  table->next = NULL;
  if (last) last->next = table;
  return table;
}

lun_table *lun_tables_tagged(lun_graph *graph, lun_table *root, unsigned tags) {
  if (!(tags >> root->policy_tag & 1)) return NULL;
  uint64_t visit = ++graph->clock;
  lun_table *last = enqueue(root, visit, NULL);
  for (lun_table *table = root; table; table = table->next)
    for (size_t i = 0; i < member_count(table); i++) {
      lun_table *member = member_table(table, i);
      if (member && tags >> member->policy_tag & 1) last = enqueue(member, visit, last);
    }
  return root;
}

lun_table *lun_tables_below(lun_graph *graph, lun_table *root) { return lun_tables_tagged(graph, root, ~0U); }

// Every table is deeper than those that hold it, so most writes need no search for a cycle.
// The others push `inner` and its contents down, and a cycle shows as `outer` being pushed too.
static bool may_hold(lun_graph *graph, lun_table *outer, lun_table *inner) {
  if (!inner || inner->depth > outer->depth) return true;
  // The caller holds one reference, so a table that has no other is inside nothing.
  if (outer->refs == 1 && inner != outer) {
    outer->depth = inner->depth - 1;
    return true;
  }
  uint64_t visit = ++graph->clock;
  int64_t depth = outer->depth;
  inner->depth = depth + 1;
  lun_table *last = enqueue(inner, visit, NULL);
  for (lun_table *table = inner; table; table = table->next) {
    table->visit = 0;
    for (size_t i = 0; i < member_count(table); i++) {
      lun_table *member = member_table(table, i);
      if (!member || member->depth > table->depth) continue;
      member->depth = table->depth + 1;
      last = enqueue(member, visit, last);
    }
  }
  return outer->depth == depth;
}

bool lun_table_prepare_to_hold(lun_graph *graph, lun_table *table, lun_value value, lun_error *error) {
  if (!lun_note_held(graph, value)) return lun_out_of_memory(error);
  return may_hold(graph, table, lun_table_in(value)) ||
         LUN_FAIL(error, "cycle: an observable table cannot contain itself");
}

static void note_item_written(lun_table *table, uint32_t old_length, uint32_t at) {
  bool is_replaced = at < old_length && at < table->length;
  lun_list_history_note(table, old_length, is_replaced ? (lun_list_change){at, 1, 1} : (lun_list_change){0});
}

static inline bool set(lun_graph *graph, lun_table *table, lun_value key, lun_value value, lun_error *error) {
  key = normal_key(key);
  if (key.type == LUN_NIL || key.type == LUN_TABLE || key.type == LUN_CELL ||
      (key.type == LUN_NUMBER && isnan(key.number)))
    return lun_expected("a string or a number as a key", key, error);
  if (!lun_table_may_hold(graph, table, value, error)) return false;
  lun_slot *slot = value.type == LUN_NIL ? find_slot(table, key) : slot_to_write(graph, table, key);
  if (!slot) return value.type == LUN_NIL || lun_out_of_memory(error);
  lun_value old = slot->value;
  if (lun_equal(old, value)) return true;
  slot->value = lun_retain(value);
  lun_trigger_notify(graph, slot->trigger);
  uint32_t old_length = table->length;
  if (is_in_list(table, key)) lun_trigger_notify(graph, table->order);
  if (old.type == LUN_NIL || value.type == LUN_NIL) {
    if (is_in_list(table, key) && key.integer > table->length) table->length = (uint32_t)key.integer;
    if (is_in_list(table, key)) lun_table_settle_length(graph, table);
    lun_trigger_notify(graph, table->keys);
  }
  if (table->history && is_in_list(table, key))
    note_item_written(table, old_length, (uint32_t)key.integer - 1);
  lun_release(graph, old);
  return true;
}

bool lun_table_set(lun_graph *graph, lun_table *table, lun_value key, lun_value value, lun_error *error) {
  lun_note_shared(value);
  return set(graph, table, key, value, error);
}

bool lun_table_append(lun_graph *graph, lun_table *table, lun_value value, lun_error *error) {
  uint32_t at = table->length;
  bool is_simple = at == table->list.count && at < table->list.capacity && !table->integer_fields &&
                   !table->keys && !table->order && !table->history;
  if (!is_simple) return lun_table_set(graph, table, lun_integer((int64_t)at + 1), value, error);
  if (!lun_table_may_hold(graph, table, value, error)) return false;
  lun_note_shared(value);
  table->list.items[at] = (lun_slot){lun_retain(value), NULL};
  table->list.count = table->length = at + 1;
  return true;
}

bool lun_table_add_name(lun_graph *graph, lun_table *table, lun_string *name, lun_value value,
                        lun_error *error) {
  assert(value.type != LUN_NIL && !table->keys && !find_named(table, name));
  if (!lun_table_may_hold(graph, table, value, error)) return false;
  lun_slot *slot = add_field(graph, table, lun_wrap(LUN_STRING, name), false);
  if (!slot) return lun_out_of_memory(error);
  lun_note_shared(value);
  slot->value = lun_retain(value);
  return true;
}

bool lun_table_put(lun_graph *graph, lun_table *table, const char *name, lun_value value) {
  lun_value key = lun_wrap(LUN_STRING, lun_intern_text(graph->env, name));
  bool ok = lun_table_set(graph, table, key, value, NULL);
  lun_release(graph, key);
  lun_release(graph, value);
  return ok;
}

lun_table *lun_table_copy(lun_graph *graph, lun_table *table) {
  lun_table *copy = lun_table_create(graph);
  lun_value key, value;
  for (uint64_t cursor = 0; copy && lun_table_next(graph, table, &cursor, &key, &value);)
    if (!set(graph, copy, key, value, NULL)) {
      lun_release(graph, lun_wrap(LUN_TABLE, copy));
      copy = NULL;
    }
  return copy;
}

void lun_table_suggest(lun_graph *graph, lun_table *table, lun_suggestion *suggestion) {
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &value);)
    if (key.type == LUN_STRING) lun_suggest_consider(suggestion, key.string->text);
}
