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

static bool is_record(lun_value value) { return value.type == LUN_TABLE && value.table->length == 0; }

static bool is_state(lun_value value) {
  return value.type == LUN_CELL && value.cell->signal.kind == LUN_STATE;
}

static bool edit(lun_graph *graph, lun_state_journal *journal, lun_state_edit change, lun_value value) {
  if (!LUN_PUSH(&graph->env->heap, *journal, change)) return false;
  lun_retain(change.table), lun_retain(change.key), lun_retain(change.before);
  return lun_table_set(graph, change.table.table, change.key, value, NULL);
}

static bool adopt(lun_graph *graph, lun_value state, lun_table *defaults, lun_value old_defaults,
                  lun_state_journal *journal, int depth) {
  lun_value key, fresh;
  bool ok = true;
  for (uint64_t cursor = 0; ok && lun_table_next(graph, defaults, &cursor, &key, &fresh);) {
    lun_value kept = lun_table_get(graph, state.table, key),
              was = old_defaults.type == LUN_TABLE ? lun_table_get(graph, old_defaults.table, key)
                                                   : LUN_NIL_VALUE;
    // The new script may hold its ui.state in a local too, so that one stays, with the old value.
    bool swaps_cell = is_state(kept) && is_state(fresh);
    if (swaps_cell && outlives_script(kept.cell->value))
      lun_cell_set(graph, fresh.cell, kept.cell->value, NULL);
    if (swaps_cell || (kept.type == LUN_NIL ? was.type == LUN_NIL : !outlives_script(kept)))
      ok = edit(graph, journal, (lun_state_edit){state, key, kept}, fresh);
    else if (is_record(kept) && is_record(fresh) && !kept.table->read_only && depth < LUN_MAX_TABLE_DEPTH)
      ok = adopt(graph, kept, fresh.table, was, journal, depth + 1);
  }
  return ok;
}

bool lun_state_adopt_defaults(lun_graph *graph, lun_table *state, lun_table *defaults, lun_value old_defaults,
                              lun_state_journal *journal) {
  return adopt(graph, lun_wrap(LUN_TABLE, state), defaults, old_defaults, journal, 0);
}

void lun_state_journal_end(lun_graph *graph, lun_state_journal *journal, bool undo) {
  while (journal->count) {
    lun_state_edit change = journal->items[--journal->count];
    if (undo) lun_table_set(graph, change.table.table, change.key, change.before, NULL);
    lun_release(graph, change.table), lun_release(graph, change.key), lun_release(graph, change.before);
  }
  LUN_ARRAY_FREE(&graph->env->heap, *journal);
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
