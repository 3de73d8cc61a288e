#include "template/rows.h"

#include "reactive/cell.h"
#include "template/lending.h"

// A row whose template is running. A template that builds a list nests them.
typedef struct lun_snapshot {
  lun_row *row;
  struct lun_snapshot *outer;
} lun_snapshot;

static lun_graph *graph_of(const lun_rows *rows) { return rows->factory->tree->graph; }
static bool is_keyed(const lun_rows *rows) { return rows->key_path || rows->key_function.type != LUN_NIL; }

static bool init_key(lun_rows *rows, lun_value key, lun_error *error) {
  if (key.type == LUN_STRING) {
    rows->key_path = lun_path_parse(graph_of(rows), key.string->text, error);
    return rows->key_path != NULL;
  }
  if (lun_is_callable(key)) rows->key_function = lun_retain(key);
  return key.type == LUN_NIL || lun_is_callable(key) ||
         lun_expected("the name of a field, or a function", key, error);
}

bool lun_rows_init(lun_rows *rows, lun_factory *factory, lun_view *view, const lun_view_request *order,
                   const lun_value *options, lun_error *error) {
  *rows = (lun_rows){.factory = factory,
                     .heading = lun_handle_of(view->first_child ? view->first_child->previous : NULL),
                     .package = lun_package_retain(order->package),
                     .place = lun_string_retain(order->place),
                     .count = lun_retain(options[LUN_OPTION_COUNT])};
  if (options[LUN_OPTION_SOURCE].type != LUN_NIL && rows->count.type != LUN_NIL)
    return LUN_FAIL(error, "give a list a `source` or a `count`, not both");
  if (!init_key(rows, options[LUN_OPTION_KEY], error)) return LUN_FAIL_IN(error, "key: ");
  rows->template =
      lun_template_compile(factory, options[LUN_OPTION_TEMPLATE], options[LUN_OPTION_BINDS],
                           (lun_authorship){.package = order->package, .place = order->place}, error);
  if (!rows->template) return LUN_FAIL_IN(error, "template: ");
  rows->source.state = lun_state_create(graph_of(rows), options[LUN_OPTION_SOURCE]);
  if (!rows->source.state) return lun_out_of_memory(error);
  rows->view = view;
  lun_attach(view, &rows->source.attachment, LUN_ROW_SOURCE, LUN_P_source);
  return true;
}

void lun_rows_detach(lun_rows *rows) {
  if (rows->view) lun_detach(rows->view, &rows->source.attachment);
  rows->view = NULL;
}

void lun_rows_free(lun_rows *rows) {
  assert(!rows->view && !rows->set.count);
  lun_graph *graph = graph_of(rows);
  lun_template_release(rows->template);
  lun_path_release(graph, rows->key_path);
  lun_value held[] = {lun_wrap(LUN_CELL, rows->source.state), rows->count, rows->key_function, rows->items};
  for (size_t i = 0; i < LUN_COUNT(held); i++) lun_release(graph, held[i]);
  lun_hash_set_free(&graph->env->heap, &rows->set);
  LUN_ARRAY_FREE(&graph->env->heap, rows->bookmarks);
  lun_string_release(graph->env, rows->place);
  lun_package_release(rows->package);
}

void lun_rows_report(lun_rows *rows, const lun_error *error) {
  if (!rows->has_reported) lun_factory_report(rows->factory, rows->package, rows->place, error);
  rows->has_reported = true;
}

static bool measure_count(lun_value count, uint32_t *length, lun_error *error) {
  double number = lun_is_number(count) ? lun_to_number(count) : -1;
  if (!lun_is_truthy(count)) number = 0;
  if (!(number >= 0 && number == floor(number)))
    return lun_expected("a whole number that is not negative", count, error);
  *length = (uint32_t)fmin(number, UINT32_MAX);
  return true;
}

void lun_rows_read_source(lun_rows *rows, uint32_t most) {
  lun_graph *graph = graph_of(rows);
  lun_track(graph, &rows->source.state->signal);
  bool counts = rows->source.state->value.type == LUN_NIL;
  lun_error error;
  lun_value source;
  uint32_t length = 0;
  lun_rows_begin_pass(rows);
  // One that fails keeps its last good value, as any binding does.
  if (!lun_evaluate(graph, counts ? rows->count : rows->source.state->value, &source, &error)) {
    lun_rows_report(rows, &error);
    if (!lun_measure_list(graph, rows->items, NULL, &length, &error) || rows->items.type != LUN_NIL)
      rows->length = length;
    return;
  }
  bool ok = (counts ? measure_count(source, &length, &error)
                    : lun_measure_list(graph, source, lun_confined_id(rows->package), &length, &error)) &&
            (length <= most || LUN_FAIL(&error, "it has %u items, and the limit is %u", length, most));
  if (!ok) {
    lun_error_prefix(&error, "the list's %s: ", counts ? "count" : "source");
    lun_rows_report(rows, &error);
  }
  lun_assign(graph, &rows->items, ok && !counts && length ? source : LUN_NIL_VALUE);
  rows->length = ok ? length : 0;
  lun_release(graph, source);
}

// The caller releases both.
static void read_item(lun_rows *rows, uint32_t position, lun_value *item, lun_value *key) {
  lun_graph *graph = graph_of(rows);
  const lun_table *table = rows->items.type == LUN_TABLE ? rows->items.table : NULL;
  lun_error error;
  bool ok = true;
  // The list as a whole is tracked already, and a template may have shortened it since.
  if (table)
    *item = position < table->length ? lun_retain(table->list.items[position].value) : LUN_NIL_VALUE;
  else if (rows->items.type == LUN_NIL)
    *item = lun_integer((int64_t)position + 1);
  else
    ok = lun_member(graph, rows->items, lun_integer((int64_t)position + 1), NULL, item, &error);
  if (lun_is_item(*item)) ok = lun_unwrap(graph, item, &error);
  *key = LUN_NIL_VALUE;
  if (ok && is_keyed(rows) && item->type != LUN_NIL) {
    ok = rows->key_path ? lun_follow(graph, *item, rows->key_path->keys, rows->key_path->count,
                                     lun_confined_id(rows->package), key, &error)
                        : lun_try_call(graph, rows->key_function, item, 1, key, &error);
    ok = ok && (key->type != LUN_NIL || LUN_FAIL(&error, "item %u of the list has no key", position + 1));
  }
  if (!ok) lun_rows_report(rows, &error);
  if (key->type == LUN_NIL) *key = lun_retain(*item);
}

bool lun_rows_is_at(lun_rows *rows, const lun_row *row, uint32_t position) {
  lun_value item, key;
  read_item(rows, position, &item, &key);
  bool same = lun_equal(key, row->key);
  lun_release(graph_of(rows), item);
  lun_release(graph_of(rows), key);
  return same;
}

static uint32_t hash_of(const lun_rows *rows, lun_value key, uint32_t occurrence) {
  return (uint32_t)lun_mix(lun_mix((uintptr_t)rows, lun_value_bits(key)), occurrence);
}

static lun_row *find(const lun_rows *rows, lun_value key, uint32_t occurrence) {
  uint32_t hash = hash_of(rows, key, occurrence);
  LUN_EACH_MATCH (link, &rows->set, hash) {
    lun_row *row = LUN_CONTAINER(link, lun_row, link);
    if (row->occurrence == occurrence && lun_equal(row->key, key)) return row;
  }
  return NULL;
}

static void report_duplicate_key(lun_rows *rows, const lun_row *first, uint32_t position) {
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  lun_error error;
  lun_error_set(&error, "duplicate key '%.100s': items %u and %u of the list have it",
                lun_value_text(first->key, buffer, &size), first->position + 1, position + 1);
  lun_rows_report(rows, &error);
}

static lun_row *row_for(lun_rows *rows, lun_value key, uint32_t position, bool may_reuse) {
  lun_row *row = may_reuse ? find(rows, key, 0) : NULL;
  uint32_t occurrence = 0;
  if (row && row->pass == rows->pass) {
    if (is_keyed(rows) && key.type != LUN_NIL) report_duplicate_key(rows, row, position);
    row->duplicates++;
    occurrence = row->duplicates;
    row = find(rows, key, occurrence);
  }
  if (row && row->pass != rows->pass) return row;
  lun_heap *heap = &graph_of(rows)->env->heap;
  row = lun_allocate(heap, sizeof *row);
  if (!row || !lun_hash_set_add(heap, &rows->set, &row->link, hash_of(rows, key, occurrence))) {
    lun_free(heap, row, sizeof *row);
    return NULL;
  }
  row->key = lun_retain(key);
  row->occurrence = occurrence;
  return row;
}

void lun_note_item_read(lun_factory *factory, const lun_cell *item, lun_value key, lun_value value) {
  lun_snapshot *snapshot = factory->snapshot;
  while (snapshot && snapshot->row->item.cell != item) snapshot = snapshot->outer;
  lun_values *read_once = snapshot ? &snapshot->row->read_once : NULL;
  if (!read_once || !LUN_RESERVE(&factory->tree->env->heap, *read_once, read_once->count + 2)) return;
  read_once->items[read_once->count++] = lun_retain(key);
  read_once->items[read_once->count++] = lun_retain(value);
}

static bool still_shows(const lun_rows *rows, const lun_row *row, lun_value item) {
  lun_graph *graph = graph_of(rows);
  if (!lun_is_item(row->item)) return lun_equal(row->item, item);
  bool same = lun_is_container(item);
  if (!row->read_once.count || (item.type == LUN_TABLE && lun_equal(row->item.cell->value, item)))
    return same;
  lun_context outer = lun_enter(graph, NULL);
  for (uint32_t i = 0; same && i < row->read_once.count; i += 2) {
    lun_value key = row->read_once.items[i];
    lun_value now;
    if (key.type == LUN_NIL)
      now = lun_retain(item);
    else
      lun_member(graph, item, key, NULL, &now, NULL);
    same = lun_equal(now, row->read_once.items[i + 1]);
    lun_release(graph, now);
  }
  lun_leave(graph, outer);
  return same;
}

static void clear(lun_rows *rows, lun_row *row, bool plays_exit) {
  lun_tree *tree = rows->factory->tree;
  lun_view *view = lun_resolve(tree, row->view);
  // A list that is leaving keeps its rows, as a picture.
  if (view && !lun_is_leaving(view)) {
    if (plays_exit)
      lun_view_dismiss(tree, view);
    else
      lun_view_destroy(tree, view);
  }
  row->view = 0;
  lun_assign(tree->graph, &row->item, LUN_NIL_VALUE);
  for (uint32_t i = 0; i < row->read_once.count; i++) lun_release(tree->graph, row->read_once.items[i]);
  LUN_ARRAY_FREE(&tree->env->heap, row->read_once);
}

static bool build(lun_rows *rows, lun_row *row, lun_value item, lun_error *error) {
  lun_factory *factory = rows->factory;
  lun_graph *graph = graph_of(rows);
  lun_template *template = lun_template_behind(rows->template);
  bool can_change = lun_is_container(item) && (is_keyed(rows) || lun_is_plain(item));
  row->item = can_change ? lun_wrap(LUN_CELL, lun_state_create(graph, item)) : lun_retain(item);
  if (template->uses_index && !row->index)
    row->index = lun_state_create(graph, lun_integer((int64_t)row->position + 1));
  if (row->item.type == LUN_NIL || (template->uses_index && !row->index)) return lun_out_of_memory(error);
  if (can_change) row->item.cell->signal.kind = LUN_ITEM;
  lun_subject subject = {row->item, lun_wrap(LUN_CELL, row->index), lun_confined_id(rows->package)};
  lun_snapshot snapshot = {row, factory->snapshot};
  lun_built built;
  lun_borrower borrower = {.parent = rows->view ? lun_handle_of(rows->view) : 0, .outer = factory->borrower};
  factory->snapshot = &snapshot;
  factory->borrower = &borrower;
  bool ok = lun_template_build(template, &subject, NULL, false, &built, error);
  factory->borrower = borrower.outer;
  factory->snapshot = snapshot.outer;
  if (!ok) return false;
  bool has_list = rows->view && lun_is_alive(rows->view);
  if (has_list) ok = lun_view_insert(factory->tree, rows->view, built.root, NULL, error);
  if (has_list && ok)
    row->view = lun_handle_of(built.root);
  else if (!built.root->parent)
    lun_view_destroy(factory->tree, built.root);
  return ok;
}

static void move_row(lun_rows *rows, lun_row *row, uint32_t position) {
  lun_tree *tree = rows->factory->tree;
  if (row->index) lun_cell_store(tree->graph, row->index, lun_integer((int64_t)position + 1));
  row->position = position;
  if (!rows->view || !(rows->view->flags & LUN_HOLDS_FOCUS)) return;
  const lun_view *view = lun_resolve(tree, row->view);
  if (view && view->flags & LUN_HOLDS_FOCUS) tree->observer.moving_focus(tree->observer.user, view);
}

lun_row *lun_rows_claim(lun_rows *rows, uint32_t position, bool may_reuse) {
  lun_graph *graph = graph_of(rows);
  lun_value item, key;
  lun_error error;
  read_item(rows, position, &item, &key);
  lun_row *row = row_for(rows, key, position, may_reuse);
  if (row) {
    if (row->position != position) move_row(rows, row, position);
    row->pass = rows->pass;
    row->duplicates = 0;
    if (!lun_resolve(rows->factory->tree, row->view) || !still_shows(rows, row, item)) {
      if (row->view) lun_bookmarks_lose_row(rows, row);
      clear(rows, row, false);
      if (item.type != LUN_NIL && rows->view && !build(rows, row, item, &error))
        lun_rows_report(rows, &error);
    } else if (lun_is_item(row->item)) {
      lun_cell_store(graph, row->item.cell, item);
    }
  }
  lun_release(graph, item);
  lun_release(graph, key);
  return row;
}

void lun_rows_prefetch(const lun_rows *rows, const lun_row_list *list) {
  const lun_tree *tree = rows->factory->tree;
  for (uint32_t i = 0; i < list->count; i++) {
    const lun_row *row = list->items[i];
    lun_prefetch(row, sizeof *row);
    if (row->view) lun_prefetch(lun_view_at(tree, (uint32_t)row->view), LUN_CACHE_LINE);
  }
}

// The row after the next, and what the next one holds.
static LUN_ALWAYS_INLINE void prefetch_next_to_drop(const lun_row_list *list) {
  if (list->count < 2) return;
  lun_prefetch(list->items[list->count - 2], sizeof(lun_row));
  const lun_row *next = list->items[list->count - 1];
  if (next->item.type == LUN_CELL) lun_prefetch(next->item.cell, sizeof(lun_cell));
  if (next->key.type == LUN_OBJECT) lun_prefetch(next->key.object, 2 * sizeof(lun_object));
}

void lun_rows_drop_unclaimed(lun_rows *rows, lun_row_list *list) {
  lun_graph *graph = graph_of(rows);
  if (rows->view && rows->bookmarks.count) lun_bookmarks_lose_unclaimed(rows, list->items, list->count);
  // Cleanups and blur handlers run, and what they read is no source of the list.
  lun_context outer = lun_enter(graph, NULL);
  while (list->count) {
    lun_row *row = list->items[--list->count];
    if (row->pass == rows->pass) continue;
    prefetch_next_to_drop(list);
    clear(rows, row, rows->plays_exits && rows->view);
    lun_hash_set_remove(&rows->set, &row->link);
    lun_release(graph, row->key);
    lun_release(graph, lun_wrap(LUN_CELL, row->index));
    lun_free(&graph->env->heap, row, sizeof *row);
  }
  lun_leave(graph, outer);
}

void lun_rows_order(lun_rows *rows, const lun_row_list *list) {
  lun_tree *tree = rows->factory->tree;
  if (!rows->view || !lun_is_alive(rows->view)) return;
  const lun_view *heading = lun_resolve(tree, rows->heading);
  lun_view *next = heading && heading->parent == rows->view ? heading->next : rows->view->first_child;
  for (uint32_t i = 0; i < list->count; i++) {
    lun_view *view = lun_resolve(tree, list->items[i]->view);
    while (next && next != view && lun_is_leaving(next)) next = next->next;
    if (view && view == next)
      next = next->next;
    else if (view && view->parent == rows->view)
      lun_view_move(tree, view, next);
  }
}
