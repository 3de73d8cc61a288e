#include "reactive/cell.h"

#include "reactive/held_cells.h"

// Its cell holds the root.
typedef struct path_cell {
  lun_cell cell;
  lun_path *path;
  lun_string *accessor;
  lun_value last_result; // readers borrow it, and a script's table would not keep it alive
} path_cell;

void lun_cell_store(lun_graph *graph, lun_cell *cell, lun_value value) {
  // A plain table may have been changed in place, so writing it again counts.
  bool may_differ = lun_is_plain(value);
  if ((!may_differ && lun_equal(cell->value, value)) || !lun_note_held(graph, value)) return;
  lun_assign(graph, &cell->value, value);
  lun_notify(graph, &cell->signal);
}

lun_cell *lun_state_create(lun_graph *graph, lun_value value) {
  lun_cell *cell = lun_allocate(&graph->env->heap, sizeof *cell);
  if (cell) *cell = (lun_cell){.signal = {.refs = 1, .kind = LUN_STATE}, .value = lun_retain(value)};
  return cell;
}

// One that fails keeps its last good value.
static void recompute(lun_graph *graph, lun_reaction *computed) {
  lun_value value;
  if (lun_call(graph, computed->source, NULL, 0, &value)) lun_cell_store(graph, &computed->cell, value);
  lun_release(graph, value);
}

lun_cell *lun_computed_create(lun_graph *graph, lun_scope *scope, lun_value function) {
  static const lun_reaction_class class = {.size = sizeof(lun_reaction), .run = recompute};
  lun_reaction *computed = lun_reaction_create(graph, scope, LUN_COMPUTED, &class, function);
  if (!computed) return NULL;
  computed->cell.signal.refs++;
  return &computed->cell;
}

static void run_effect(lun_graph *graph, lun_reaction *effect) {
  lun_call(graph, effect->source, NULL, 0, NULL);
}

bool lun_effect_start(lun_graph *graph, lun_scope *scope, lun_value function) {
  static const lun_reaction_class class = {.size = sizeof(lun_reaction), .run = run_effect};
  lun_reaction *effect = lun_reaction_create(graph, scope, LUN_EFFECT, &class, function);
  return effect && lun_reaction_refresh(graph, effect);
}

lun_cell *lun_path_cell_create(lun_graph *graph, lun_value root, lun_path *path, lun_string *accessor) {
  path_cell *bound = lun_allocate(&graph->env->heap, sizeof *bound);
  if (!bound) return NULL;
  *bound = (path_cell){.cell = {.signal = {.refs = 1, .kind = LUN_PATH}, .value = lun_retain(root)},
                       .path = path,
                       .accessor = lun_string_retain(accessor)};
  path->refs++;
  return &bound->cell;
}

size_t lun_cell_clear(lun_graph *graph, lun_cell *cell) {
  if (cell->signal.kind != LUN_PATH) return sizeof *cell;
  path_cell *bound = LUN_CONTAINER(cell, path_cell, cell);
  lun_path_release(graph, bound->path);
  lun_string_release(graph->env, bound->accessor);
  lun_release(graph, bound->last_result);
  return sizeof *bound;
}

lun_value lun_cell_last_result(const lun_cell *cell) {
  return cell->signal.kind == LUN_PATH ? ((const path_cell *)cell)->last_result : LUN_NIL_VALUE;
}

lun_value lun_cell_container(lun_graph *graph, const lun_cell *cell, lun_value *key) {
  *key = LUN_NIL_VALUE;
  const path_cell *bound = cell->signal.kind == LUN_PATH ? (const path_cell *)cell : NULL;
  if (!bound || bound->path->count == 0) return LUN_NIL_VALUE;
  uint32_t last = bound->path->count - 1;
  *key = bound->path->keys[last];
  lun_value container;
  lun_error ignored; // whoever reads the path hears of it
  lun_context outer = lun_enter(graph, graph->context.scope);
  lun_follow(graph, cell->value, bound->path->keys, last, bound->accessor, &container, &ignored);
  lun_leave(graph, outer);
  return container;
}

void lun_cell_empty(lun_graph *graph, lun_cell *cell) {
  if (cell->signal.kind == LUN_PATH)
    lun_assign(graph, &LUN_CONTAINER(cell, path_cell, cell)->last_result, LUN_NIL_VALUE);
  lun_assign(graph, &cell->value, LUN_NIL_VALUE);
}

static LUN_NOINLINE bool get_path(lun_graph *graph, path_cell *bound, lun_value *value, lun_error *error) {
  bool ok = lun_follow(graph, bound->cell.value, bound->path->keys, bound->path->count, bound->accessor,
                       value, error);
  lun_value old = bound->last_result;
  bound->last_result = *value;
  lun_release(graph, old);
  return ok;
}

static LUN_NOINLINE bool get_computed(lun_graph *graph, lun_reaction *computed, lun_value *value,
                                      lun_error *error) {
  if (computed->source.type == LUN_NIL)
    return LUN_FAIL(error, "this computed value ended with the effect, menu or mod that made it");
  if (!lun_reaction_refresh(graph, computed))
    return LUN_FAIL(error, "cycle: a computed value depends on itself");
  *value = computed->cell.value;
  lun_track(graph, &computed->cell.signal);
  return true;
}

bool lun_cell_get(lun_graph *graph, lun_cell *cell, lun_value *value, lun_error *error) {
  if (cell->signal.kind == LUN_PATH)
    return get_path(graph, LUN_CONTAINER(cell, path_cell, cell), value, error);
  if (cell->signal.kind == LUN_COMPUTED)
    return get_computed(graph, LUN_CONTAINER(cell, lun_reaction, cell), value, error);
  *value = cell->value;
  lun_track(graph, &cell->signal);
  return true;
}

bool lun_cell_write(lun_graph *graph, lun_cell *cell, lun_value value, bool is_typing, lun_error *error) {
  if (!lun_cell_is_writable(cell)) return LUN_FAIL(error, "a computed value cannot be set");
  if (cell->signal.kind != LUN_PATH) {
    lun_cell_store(graph, cell, value);
    return true;
  }
  const path_cell *bound = LUN_CONTAINER(cell, path_cell, cell);
  return lun_write_at(graph, cell->value, bound->path->keys, bound->path->count, value,
                      (lun_writer){.name = bound->accessor, .is_typing = is_typing}, error);
}
