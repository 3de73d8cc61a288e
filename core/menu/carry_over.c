#include "menu/carry_over.h"

#include "reactive/cell.h"
#include "reactive/table.h"
#include "view/access.h"
#include "view/label.h"

// Functions, views and computed values end with the script that made them.
static bool outlives_script(lun_value value) {
  return value.type != LUN_OBJECT && value.type != LUN_VIEW &&
         (value.type != LUN_CELL || lun_cell_is_writable(value.cell));
}

static bool is_state(lun_value value) {
  return value.type == LUN_CELL && value.cell->signal.kind == LUN_STATE;
}

bool lun_backup_add(lun_graph *graph, lun_backup *backup, lun_table *root) {
  uint32_t first = backup->count;
  bool ok = true;
  for (lun_table *table = lun_tables_below(graph, root); table && ok; table = table->next) {
    if (table->read_only || !(ok = LUN_RESERVE(&graph->env->heap, *backup, backup->count + 2))) continue;
    backup->items[backup->count++] = lun_retain(lun_wrap(LUN_TABLE, table)).table;
    backup->items[backup->count++] = NULL;
  }
  for (uint32_t i = first; i < backup->count && ok; i += 2)
    ok = (backup->items[i + 1] = lun_table_copy(graph, backup->items[i])) != NULL;
  return ok;
}

static void restore_table(lun_graph *graph, lun_table *table, lun_table *copy) {
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &value);)
    if (lun_table_get(graph, copy, key).type == LUN_NIL)
      lun_table_set(graph, table, key, LUN_NIL_VALUE, NULL);
  for (uint64_t cursor = 0; lun_table_next(graph, copy, &cursor, &key, &value);)
    lun_table_set(graph, table, key, value, NULL);
}

void lun_backup_end(lun_graph *graph, lun_backup *backup, bool restore) {
  for (; backup->count; backup->count -= 2) {
    lun_table *table = backup->items[backup->count - 2], *copy = backup->items[backup->count - 1];
    if (restore && copy) restore_table(graph, table, copy);
    lun_release(graph, lun_wrap(LUN_TABLE, table));
    lun_release(graph, lun_wrap(LUN_TABLE, copy));
  }
  LUN_ARRAY_FREE(&graph->env->heap, *backup);
}

static bool adopt(lun_graph *graph, lun_table *state, lun_table *defaults, lun_value old_defaults,
                  int depth) {
  lun_value key, fresh;
  bool ok = true;
  for (uint64_t cursor = 0; ok && lun_table_next(graph, defaults, &cursor, &key, &fresh);) {
    lun_value kept = lun_table_get(graph, state, key),
              was = old_defaults.type == LUN_TABLE ? lun_table_get(graph, old_defaults.table, key)
                                                   : LUN_NIL_VALUE;
    // The new script may hold its ui.state in a local too, so that one stays, with the old value.
    bool swaps_cell = is_state(kept) && is_state(fresh),
         is_new = was.type == LUN_NIL && key.type != LUN_INTEGER;
    if (swaps_cell && outlives_script(kept.cell->value))
      lun_cell_set(graph, fresh.cell, kept.cell->value, NULL);
    if (swaps_cell || (kept.type == LUN_NIL ? is_new : !outlives_script(kept))) {
      ok = lun_table_set(graph, state, key, fresh, NULL);
    } else if (kept.type == LUN_TABLE && fresh.type == LUN_TABLE && !kept.table->read_only &&
               depth < LUN_MAX_TABLE_DEPTH) {
      ok = adopt(graph, lun_retain(kept).table, fresh.table, was, depth + 1);
      lun_release(graph, kept);
    }
  }
  return ok;
}

bool lun_state_adopt_defaults(lun_graph *graph, lun_table *state, lun_table *defaults,
                              lun_value old_defaults) {
  return adopt(graph, state, defaults, old_defaults, 0);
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
  for (uint64_t cursor = 0; ok && !state->read_only && lun_table_next(graph, old, &cursor, &key, &value);)
    if (outlives_script(key) && outlives_script(value)) ok = lun_table_set(graph, state, key, value, NULL);
  return ok;
}

static uint32_t position_of(const lun_view *view) {
  uint32_t position = 0;
  for (const lun_view *sibling = view->parent->first_child; sibling != view; sibling = sibling->next)
    position++;
  return position;
}

// The view with the same name that has as many namesakes before it, as the fields of a list's rows do.
static lun_view *namesake(lun_view *old_root, lun_view *new_root, const lun_view *view) {
  uint32_t before = 0;
  for (const lun_view *each = old_root; each != view; each = lun_after(old_root, each))
    before += lun_view_name(each) == lun_view_name(view);
  LUN_EACH_BELOW (each, new_root)
    if (lun_view_name(each) == lun_view_name(view) && before-- == 0) return each;
  return NULL;
}

static lun_view *match(lun_view *old_root, lun_view *new_root, const lun_view *view) {
  lun_view *found = lun_view_name(view) ? namesake(old_root, new_root, view) : NULL;
  if (found || view == old_root) return found ? found : new_root;
  const lun_view *parent = match(old_root, new_root, view->parent);
  found = parent ? parent->first_child : NULL;
  for (uint32_t position = position_of(view); found && position; position--) found = found->next;
  // One that has another view's name is that view's match.
  return found && !lun_view_find(old_root, lun_view_name(found)) ? found : NULL;
}

static void carry_edit(lun_tree *tree, const lun_view *old, lun_view *fresh) {
  // A one-way binding says what the text is; anything else keeps what the player typed.
  if (old->edit->is_touched && !lun_view_is_driven(fresh, LUN_P_text) &&
      lun_label_set(tree, fresh, old->label->text)) {
    fresh->edit->is_touched = true;
    lun_view_write_back(tree, fresh);
  }
  if (fresh->label->text.string == old->label->text.string) fresh->edit->selection = old->edit->selection;
}

lun_handle lun_carry_views(lun_tree *tree, lun_view *old_root, lun_view *new_root, lun_handle focus) {
  lun_handle new_focus = 0;
  LUN_EACH_BELOW (old, old_root) {
    bool scrolled = old->kind == LUN_KIND_SCROLL && (old->scroll->offset[LUN_X] > 0 ||
                                                     old->scroll->offset[LUN_Y] > 0 || old->scroll->left_end);
    bool focused = lun_handle_of(old) == focus,
         typed = old->kind == LUN_KIND_EDIT && (old->edit->is_touched || focused);
    lun_view *fresh = scrolled || focused || typed ? match(old_root, new_root, old) : NULL;
    if (!fresh || fresh->kind != old->kind) continue;
    if (focused) new_focus = lun_handle_of(fresh);
    if (typed) carry_edit(tree, old, fresh);
    for (int axis = LUN_X; scrolled && axis <= LUN_Y; axis++)
      lun_view_scroll_to(tree, fresh, axis, old->scroll->offset[axis]);
    if (scrolled) fresh->scroll->left_end = old->scroll->left_end;
  }
  return new_focus;
}
