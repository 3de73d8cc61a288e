#include "mod/carry_state.h"

#include "model/model.h"
#include "reactive/cell.h"

// Functions, views and computed values end with the script that made them.
static bool outlives_script(lun_value value) {
  return value.type != LUN_OBJECT && value.type != LUN_VIEW &&
         (value.type != LUN_CELL || lun_cell_is_writable(value.cell));
}

static bool is_state(lun_value value) {
  return value.type == LUN_CELL && value.cell->signal.kind == LUN_STATE;
}

// As if it were saved by the old script and restored by the new, so its migration runs too.
static bool carry_model(lun_graph *graph, lun_value from, lun_table *to, lun_shape *shape) {
  lun_error error;
  lun_value held = lun_retain(lun_wrap(LUN_TABLE, to));
  bool ok = lun_model_carry(graph, from, to, shape, &error);
  if (!ok) lun_report(graph->env, "%s; the reload gives it its defaults", error.message);
  lun_release(graph, held);
  return ok;
}

static bool are_models(lun_value a, lun_value b) {
  return lun_shape_of(a) && lun_shape_of(b) && a.table != b.table;
}

// Gives a state the new script's defaults for the keys that are new, at any depth. It stays the same table,
// since other menus may hold parts of it. `old_defaults` tells a new key from one that was set to nil.
static bool adopt(lun_graph *graph, lun_table *state, lun_table *defaults, lun_value old_defaults,
                  int depth) {
  lun_value key, fresh;
  bool ok = true;
  for (uint64_t cursor = 0; ok && lun_table_next(graph, defaults, &cursor, &key, &fresh);) {
    lun_value kept = lun_table_get(graph, state, key);
    lun_value was =
        old_defaults.type == LUN_TABLE ? lun_table_get(graph, old_defaults.table, key) : LUN_NIL_VALUE;
    // The new script may hold its ui.state in a local too, so that one stays, with the old value.
    bool swaps_cell = is_state(kept) && is_state(fresh);
    bool is_new = was.type == LUN_NIL && key.type != LUN_INTEGER;
    if (swaps_cell && outlives_script(kept.cell->value))
      lun_cell_set(graph, fresh.cell, kept.cell->value, NULL);
    if (are_models(kept, fresh)) {
      ok = carry_model(graph, kept, kept.table, lun_shape_of(fresh)) ||
           lun_table_set(graph, state, key, fresh, NULL);
    } else if (swaps_cell || (kept.type == LUN_NIL ? is_new : !outlives_script(kept))) {
      ok = lun_table_set(graph, state, key, fresh, NULL);
    } else if (kept.type == LUN_TABLE && fresh.type == LUN_TABLE && !kept.table->read_only &&
               !kept.table->guard && depth < LUN_MAX_TABLE_DEPTH) {
      ok = adopt(graph, lun_retain(kept).table, fresh.table, was, depth + 1);
      lun_release(graph, kept);
    }
  }
  return ok;
}

// The menu's state so far is the new script's defaults.
static bool keep_old_state(lun_graph *graph, lun_menu *menu, const lun_menu *old) {
  lun_value old_defaults = LUN_NIL_VALUE;
  if (old->definition->state.type == LUN_OBJECT)
    lun_definition_initial_state(graph, old->definition, &old_defaults, NULL);
  bool ok = adopt(graph, old->state.table, menu->state.table, old_defaults, 0);
  lun_assign(graph, &menu->state, old->state);
  lun_release(graph, old_defaults);
  return ok;
}

// A plain table lives in the old script, so it is copied.
static void carry_args(lun_menu *menu, const lun_menu *old) {
  lun_value args = old->args;
  menu->args_are_copied = old->args_are_copied || args.type == LUN_OBJECT;
  if (lun_is_plain(args) && args.object->class->snapshot(args.object, &menu->args, NULL)) return;
  menu->args = lun_retain(args);
}

bool lun_carry_menu_state(lun_graph *graph, lun_menu *menu, const lun_menu *old) {
  lun_context outer = lun_enter(graph, NULL);
  bool is_scripts_own = menu->definition->state.type == LUN_TABLE;
  bool ok = is_scripts_own ? lun_state_take_values(graph, menu->state.table, old->state.table)
                           : keep_old_state(graph, menu, old);
  if (ok && menu->args.type == LUN_NIL) carry_args(menu, old);
  lun_leave(graph, outer);
  return ok;
}

bool lun_holds_script_values(lun_graph *graph, lun_value value) {
  lun_value key, member;
  for (lun_table *table = value.type == LUN_TABLE ? lun_tables_below(graph, value.table) : NULL; table;
       table = table->next)
    for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &member);)
      if (!outlives_script(member)) return true;
  return !outlives_script(value);
}

bool lun_state_take_values(lun_graph *graph, lun_table *state, lun_table *old) {
  lun_value key, value;
  bool ok = true;
  lun_value whole = lun_wrap(LUN_TABLE, state);
  lun_value old_whole = lun_wrap(LUN_TABLE, old);
  if (are_models(old_whole, whole)) carry_model(graph, old_whole, state, lun_shape_of(whole));
  for (uint64_t cursor = 0;
       ok && !state->read_only && !state->guard && lun_table_next(graph, old, &cursor, &key, &value);) {
    lun_value fresh = lun_table_get(graph, state, key);
    if (are_models(value, fresh))
      carry_model(graph, value, fresh.table, lun_shape_of(fresh));
    else if (outlives_script(key) && outlives_script(value))
      ok = lun_table_set(graph, state, key, value, NULL);
  }
  return ok;
}
