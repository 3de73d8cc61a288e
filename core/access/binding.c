#include "access/binding.h"

#include "label/edit.h"
#include "label/label.h"
#include "label/rich_text.h"
#include "reactive/cell.h"
#include "view/attachment.h"

#include <stdio.h>

typedef struct binding {
  lun_reaction reaction;
  lun_attachment attachment;
  lun_tree *tree;
  lun_view *view;
  lun_string *place; // where a state was bound; a function knows its own
} binding;

static binding *binding_of(const lun_view *view, lun_property property) {
  lun_attachment *found = view->extra ? lun_attached(view, NULL, LUN_BINDING, property) : NULL;
  return found ? LUN_CONTAINER(found, binding, attachment) : NULL;
}

static LUN_COLD LUN_NOINLINE void report_binding(lun_tree *tree, const binding *bound, lun_value source,
                                                 const lun_error *error) {
  char place[256];
  const lun_string *name = lun_view_name(bound->view);
  if (lun_is_callable(source))
    source.object->class->describe(source.object, place, sizeof place);
  else
    snprintf(place, sizeof place, "%s: %s '%s'",
             bound->place ? bound->place->text : bound->view->package->id->text,
             lun_kind_names[bound->view->kind], name ? name->text : "");
  lun_error message;
  lun_error_set(&message, "%s: %s: %s", place, lun_properties[bound->attachment.property].name,
                error->message);
  lun_log_about(tree->env, bound->view->package->id->text, LUN_LOG_ERROR, message.message);
}

// The text stays as it is while it is the source of the value: "1." on the way to "1.5", or a "2" that was
// clamped on the way to "250".
static bool is_being_typed(const lun_view *view, lun_value value) {
  return view->edit->is_typing && view->state & LUN_FOCUS && lun_equal(view->edit->typed, value);
}

static bool apply(const binding *bound, lun_value value, lun_error *error) {
  lun_view *view = bound->view;
  lun_property property = bound->attachment.property;
  if (view->kind == LUN_KIND_EDIT && property == LUN_P_text) {
    if (is_being_typed(view, value)) return true;
    view->edit->is_typing = false;
  }
  return lun_view_apply(bound->tree, view, property, value, error);
}

static void run_binding(lun_graph *graph, lun_reaction *reaction) {
  binding *bound = LUN_CONTAINER(reaction, binding, reaction);
  lun_value source = lun_retain(reaction->source);
  lun_value result = LUN_NIL_VALUE;
  if (source.type == LUN_CELL || lun_call(graph, source, NULL, 0, &result)) {
    lun_error error;
    lun_value value = source.type == LUN_CELL ? source : result;
    bool ok = value.type != LUN_CELL || lun_cell_get(graph, value.cell, &value, &error);
    lun_retain(value);
    // The function may have ended its own binding.
    if (ok && reaction->source.type != LUN_NIL && lun_is_alive(bound->view)) ok = apply(bound, value, &error);
    if (!ok) report_binding(bound->tree, bound, source, &error);
    lun_release(graph, value);
  }
  lun_release(graph, result);
  lun_release(graph, source);
}

static void detach_binding(lun_graph *graph, lun_reaction *reaction) {
  binding *bound = LUN_CONTAINER(reaction, binding, reaction);
  lun_string_release(graph->env, bound->place);
  bound->place = NULL;
  lun_detach(bound->view, &bound->attachment);
}

lun_property lun_property_bound_by(const lun_reaction *reaction) {
  if (reaction->class->run != run_binding) return LUN_PROPERTY_COUNT;
  return LUN_CONTAINER(reaction, binding, reaction)->attachment.property;
}

bool lun_view_bind(lun_tree *tree, lun_view *view, lun_property property, lun_value source,
                   lun_error *error) {
  static const lun_reaction_class class = {sizeof(binding), run_binding, detach_binding};
  binding *old = binding_of(view, property);
  if (old) lun_reaction_dispose(tree->graph, &old->reaction);
  if (!lun_is_alive(view)) return true; // a cleanup of the old binding may have destroyed it
  if (!lun_view_extra(tree, view)) return lun_out_of_memory(error);
  lun_reaction *reaction = lun_reaction_create(tree->graph, &view->extra->scope, LUN_EFFECT, &class, source);
  if (!reaction) return lun_out_of_memory(error);
  binding *bound = LUN_CONTAINER(reaction, binding, reaction);
  bound->tree = tree;
  bound->view = view;
  if (source.type == LUN_CELL) bound->place = lun_current_source_line(tree->env);
  lun_attach(view, &bound->attachment, LUN_BINDING, property);
  lun_reaction_refresh(tree->graph, reaction);
  return true;
}

// The state or path that an edit's text is written back to, or NULL.
static lun_cell *two_way_cell(const lun_view *view, const binding *bound) {
  if (!bound || view->kind != LUN_KIND_EDIT || bound->attachment.property != LUN_P_text) return NULL;
  lun_value source = bound->reaction.source;
  return source.type == LUN_CELL && lun_cell_is_writable(source.cell) ? source.cell : NULL;
}

void lun_view_constant_set(lun_tree *tree, lun_view *view, lun_property property) {
  binding *bound = binding_of(view, property);
  if (two_way_cell(view, bound))
    lun_view_write_back(tree, view);
  else if (bound)
    lun_reaction_dispose(tree->graph, &bound->reaction);
}

lun_value lun_view_source(const lun_view *view, lun_property property) {
  const binding *bound = binding_of(view, property);
  return bound ? bound->reaction.source : LUN_NIL_VALUE;
}

bool lun_view_is_driven(const lun_view *view, lun_property property) {
  const binding *bound = binding_of(view, property);
  return bound && !two_way_cell(view, bound);
}

// Reads the cell into `number`, and returns whether it holds a number or nil.
static bool read_number(lun_graph *graph, lun_cell *cell, lun_value *number) {
  lun_context outer = lun_enter(graph, NULL);
  bool ok = lun_cell_get(graph, cell, number, NULL);
  lun_leave(graph, outer);
  return ok && (lun_is_number(*number) || number->type == LUN_NIL);
}

// A field ignores text that it refuses. So the old number is put back first, or else "600" where the most is
// 500 would leave the 60 that came on the way.
static bool write_typed(lun_graph *graph, lun_view *view, lun_cell *cell, lun_error *error) {
  lun_edit *edit = view->edit;
  lun_value now;
  bool had_number = read_number(graph, cell, &now);
  bool goes_on = had_number && is_being_typed(view, now);
  if (goes_on && !lun_cell_write(graph, cell, edit->before_typing, false, error)) return false;
  if (had_number && !goes_on) edit->before_typing = now;
  bool ok = lun_cell_write(graph, cell, view->label->text, true, error);
  edit->is_typing = had_number && read_number(graph, cell, &now);
  if (edit->is_typing) edit->typed = now;
  return ok;
}

void lun_view_write_back(lun_tree *tree, lun_view *view) {
  const binding *bound = binding_of(view, LUN_P_text);
  lun_cell *cell = two_way_cell(view, bound);
  lun_error error;
  if (cell && !write_typed(tree->graph, view, cell, &error))
    report_binding(tree, bound, bound->reaction.source, &error);
  if (!(view->state & LUN_FOCUS)) lun_view_read_back(tree, view);
}

void lun_view_read_back(lun_tree *tree, lun_view *view) {
  lun_cell *cell = two_way_cell(view, binding_of(view, LUN_P_text));
  if (cell) view->edit->is_typing = false;
  lun_value value;
  lun_context outer = lun_enter(tree->graph, NULL);
  if (cell && lun_cell_get(tree->graph, cell, &value, NULL)) lun_view_set_text(tree, view, value, NULL);
  lun_leave(tree->graph, outer);
}

static bool is_gone(lun_value function) { return function.type == LUN_OBJECT && function.object->is_gone; }

static bool drop_if_gone(lun_tree *tree, lun_attachment *at) {
  lun_listener *listener = at->role == LUN_LISTENER ? LUN_CONTAINER(at, lun_listener, attachment) : NULL;
  binding *bound = at->role == LUN_BINDING ? LUN_CONTAINER(at, binding, attachment) : NULL;
  if (listener && is_gone(listener->function)) {
    lun_unlisten(tree, listener);
    return true;
  }
  if (bound && is_gone(bound->reaction.source)) {
    lun_reaction_dispose(tree->graph, &bound->reaction);
    return true;
  }
  return false;
}

void lun_tree_drop_gone_functions(lun_tree *tree) {
  for (uint32_t i = 0; i < lun_slot_count(tree); i++) {
    const lun_view *view = lun_view_at(tree, i);
    for (lun_attachment *at = lun_is_alive(view) && view->extra ? view->extra->attachments : NULL; at;)
      at = drop_if_gone(tree, at) ? view->extra->attachments : at->next;
  }
}
