#include "view/stored.h"

#include "reactive/cell.h"
#include "view/attachment.h"

typedef struct stored {
  lun_attachment attachment;
  lun_owned owned;
  lun_view *view;
  lun_value value;
  lun_string *place; // of an animation; may be NULL
} stored;

static stored *find(const lun_view *view, lun_property property) {
  lun_attachment *found = lun_attached(view, NULL, LUN_STORED, property);
  return found ? LUN_CONTAINER(found, stored, attachment) : NULL;
}

lun_value lun_stored_value(const lun_view *view, lun_property property) {
  const stored *found = find(view, property);
  return found ? found->value : LUN_NIL_VALUE;
}

lun_string *lun_stored_place(const lun_view *view, lun_property property) {
  const stored *found = find(view, property);
  return found ? found->place : NULL;
}

static void dispose(lun_graph *graph, lun_owned *owned) {
  stored *self = LUN_CONTAINER(owned, stored, owned);
  lun_detach(self->view, &self->attachment);
  lun_release(graph, self->value);
  lun_string_release(graph->env, self->place);
  lun_free(&graph->env->heap, self, sizeof *self);
}

static bool store(lun_tree *tree, lun_view *view, lun_property property, lun_value value, lun_string *place,
                  lun_error *error) {
  stored *self = find(view, property);
  if (!self) {
    if (!lun_view_extra(tree, view)) return lun_out_of_memory(error);
    self = lun_allocate(&tree->env->heap, sizeof *self);
    if (!self) return lun_out_of_memory(error);
    self->view = view;
    lun_attach(view, &self->attachment, LUN_STORED, property);
    lun_scope_adopt(&view->extra->scope, &self->owned, dispose);
  }
  if (!lun_equal(self->value, value)) lun_view_notify(tree, view, property);
  lun_string_retain(place);
  lun_string_release(tree->env, self->place);
  self->place = place;
  lun_assign(tree->graph, &self->value, value);
  return true;
}

bool lun_store_animation(lun_tree *tree, lun_view *view, lun_property property, lun_value value,
                         lun_string *place, lun_error *error) {
  assert(property == LUN_P_enter || property == LUN_P_exit);
  lun_value table;
  bool ok = lun_copy_if_plain(lun_is_truthy(value) ? value : LUN_NIL_VALUE, &table, error);
  if (ok && table.type != LUN_NIL && table.type != LUN_TABLE)
    ok = lun_expected("a table such as { opacity = 0 }", value, error);
  if (ok) ok = store(tree, view, property, table, place, error);
  lun_release(tree->graph, table);
  return ok;
}

bool lun_view_set_value(lun_tree *tree, lun_view *view, lun_value value, bool is_players, lun_error *error) {
  lun_value old = lun_stored_value(view, LUN_P_value);
  bool is_source = value.type == LUN_CELL || lun_is_callable(value);
  tree->input_stale = true; // a screen reader may have to speak the new value
  if (!is_source && old.type == LUN_CELL && lun_cell_is_writable(old.cell))
    return lun_cell_set(tree->graph, old.cell, value, error);
  if (is_players && (old.type == LUN_CELL || lun_is_callable(old))) return true;
  return store(tree, view, LUN_P_value, value, NULL, error);
}

lun_value lun_view_get_value(lun_tree *tree, lun_view *view) {
  lun_value source = lun_stored_value(view, LUN_P_value);
  lun_value value = LUN_NIL_VALUE;
  lun_error error;
  if (!lun_is_callable(source))
    value = lun_retain(source);
  else
    lun_call(tree->graph, source, NULL, 0, &value);
  if (!lun_unwrap(tree->graph, &value, &error)) lun_report(tree->env, "value: %s", error.message);
  return value;
}
