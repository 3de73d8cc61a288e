#include "reactive/cell.h"

#include "reactive/table.h"

// Its cell holds the root table.
typedef struct path_cell {
  lun_cell cell;
  size_t count;
  lun_value keys[];
} path_cell;

static size_t path_size(size_t count) { return sizeof(path_cell) + count * sizeof(lun_value); }

static void store(lun_graph *graph, lun_cell *cell, lun_value value) {
  // A plain table may have been changed in place, so writing it again counts.
  bool may_differ = value.type == LUN_OBJECT && value.object->is_plain_table;
  if (!may_differ && lun_equal(cell->value, value)) return;
  lun_assign(graph, &cell->value, value);
  lun_notify(graph, &cell->signal);
}

lun_cell *lun_state_create(lun_graph *graph, lun_value value) {
  lun_cell *cell = lun_allocate(&graph->env->heap, sizeof *cell);
  if (cell) *cell = (lun_cell){{.refs = 1, .kind = LUN_STATE}, lun_retain(value)};
  return cell;
}

// One that fails keeps its last good value.
static void recompute(lun_graph *graph, lun_reaction *computed) {
  lun_value value;
  if (lun_call(graph, computed->source, NULL, 0, &value)) store(graph, &computed->cell, value);
  lun_release(graph, value);
}

lun_cell *lun_computed_create(lun_graph *graph, lun_scope *scope, lun_value function) {
  static const lun_reaction_class class = {sizeof(lun_reaction), recompute, NULL};
  lun_reaction *computed = lun_reaction_create(graph, scope, LUN_COMPUTED, &class, function);
  if (!computed) return NULL;
  computed->cell.signal.refs++;
  return &computed->cell;
}

static void run_effect(lun_graph *graph, lun_reaction *effect) {
  lun_call(graph, effect->source, NULL, 0, NULL);
}

bool lun_effect_start(lun_graph *graph, lun_scope *scope, lun_value function) {
  static const lun_reaction_class class = {sizeof(lun_reaction), run_effect, NULL};
  lun_reaction *effect = lun_reaction_create(graph, scope, LUN_EFFECT, &class, function);
  return effect && lun_reaction_refresh(graph, effect);
}

static lun_value path_key(lun_graph *graph, const char *text, size_t size) {
  double index;
  if (size < 15 && strspn(text, "0123456789") == size) {
    char digits[16] = "";
    const char *cursor = memcpy(digits, text, size);
    if (lun_scan_number(&cursor, &index)) return lun_integer((int64_t)index);
  }
  return lun_wrap(LUN_STRING, lun_intern(graph->env, text, size));
}

lun_cell *lun_path_create(lun_graph *graph, lun_table *root, const char *path, lun_error *error) {
  size_t count = 1;
  for (const char *at = path; *at; at++) count += *at == '.';
  path_cell *bound = lun_allocate(&graph->env->heap, path_size(count));
  if (!bound) return lun_out_of_memory(error), NULL;
  bound->cell = (lun_cell){{.refs = 1, .kind = LUN_PATH}, lun_retain(lun_wrap(LUN_TABLE, root))};
  bound->count = count;
  const char *at = path;
  for (size_t i = 0; i < count; i++) {
    size_t size = strcspn(at, ".");
    if (size) bound->keys[i] = path_key(graph, at, size);
    if (bound->keys[i].type == LUN_NIL) {
      if (size)
        lun_out_of_memory(error);
      else
        lun_error_set(error, "the path \"%.100s\" has an empty part", path);
      lun_signal_release(graph, &bound->cell.signal);
      return NULL;
    }
    at += size + 1;
  }
  return &bound->cell;
}

size_t lun_cell_clear(lun_graph *graph, lun_cell *cell) {
  if (cell->signal.kind != LUN_PATH) return sizeof *cell;
  path_cell *bound = LUN_CONTAINER(cell, path_cell, cell);
  for (size_t i = 0; i < bound->count; i++) lun_release(graph, bound->keys[i]);
  return path_size(bound->count);
}

static lun_value follow(lun_graph *graph, const path_cell *bound, size_t steps) {
  lun_value value = bound->cell.value;
  for (size_t i = 0; i < steps; i++)
    value = value.type == LUN_TABLE ? lun_table_get(graph, value.table, bound->keys[i]) : LUN_NIL_VALUE;
  return value;
}

bool lun_cell_get(lun_graph *graph, lun_cell *cell, lun_value *value, lun_error *error) {
  if (cell->signal.kind == LUN_PATH) {
    const path_cell *bound = LUN_CONTAINER(cell, path_cell, cell);
    *value = follow(graph, bound, bound->count);
    return true;
  }
  if (cell->signal.kind == LUN_COMPUTED && LUN_CONTAINER(cell, lun_reaction, cell)->source.type == LUN_NIL)
    return LUN_FAIL(error, "this computed value ended with the effect, menu or mod that made it");
  if (cell->signal.kind == LUN_COMPUTED &&
      !lun_reaction_refresh(graph, LUN_CONTAINER(cell, lun_reaction, cell)))
    return LUN_FAIL(error, "cycle: a computed value depends on itself");
  lun_track(graph, &cell->signal);
  *value = cell->value;
  return true;
}

bool lun_cell_set(lun_graph *graph, lun_cell *cell, lun_value value, lun_error *error) {
  if (!lun_cell_is_writable(cell)) return LUN_FAIL(error, "a computed value cannot be set");
  if (cell->signal.kind == LUN_STATE) {
    store(graph, cell, value);
    return true;
  }
  const path_cell *bound = LUN_CONTAINER(cell, path_cell, cell);
  lun_context outer = lun_enter(graph, graph->context.scope);
  lun_value parent = follow(graph, bound, bound->count - 1);
  lun_leave(graph, outer);
  if (parent.type != LUN_TABLE) return lun_expected("a table on the bound path", parent, error);
  if (parent.table->read_only) return LUN_FAIL(error, "the table is read-only");
  bool ok = lun_table_set(graph, lun_retain(parent).table, bound->keys[bound->count - 1], value, error);
  lun_release(graph, parent);
  return ok;
}
