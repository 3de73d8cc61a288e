// Writing properties.
#include "access/binding.h"

#include "access/effective.h"
#include "label/edit.h"
#include "label/rich_text.h"
#include "reactive/cell.h"
#include "view/attachment.h"
#include "view/restyle.h"
#include "view/stored.h"

bool lun_property_applies(lun_kind kind, lun_property property, lun_error *error) {
  unsigned kinds = lun_properties[property].kinds;
  if (kinds >> kind & 1) return true;
  return LUN_FAIL(error, "ui.%s has no such property; ui.%s has", lun_kind_names[kind],
                  lun_kind_names[lun_lowest_bit(kinds)]);
}

static bool set_tags(lun_graph *graph, lun_value *tags, lun_value value, lun_error *error) {
  lun_value list, key, tag;
  if (!lun_copy_if_plain(value, &list, error)) return false;
  bool ok = list.type == LUN_NIL || list.type == LUN_STRING || list.type == LUN_TABLE ||
            lun_expected("a string or a list of strings", list, error);
  for (uint64_t cursor = 0;
       ok && list.type == LUN_TABLE && lun_table_next(graph, list.table, &cursor, &key, &tag);)
    ok = tag.type == LUN_STRING || lun_expected("a list of strings", tag, error);
  if (ok) lun_assign(graph, tags, list);
  lun_release(graph, list);
  return ok;
}

static bool set_animation(lun_tree *tree, lun_view *view, lun_property property, lun_value value,
                          lun_error *error) {
  lun_string *place = lun_current_source_line(tree->env);
  bool ok = lun_store_animation(tree, view, property, value, place, error);
  lun_string_release(tree->env, place);
  return ok;
}

static bool set_scroll(lun_tree *tree, lun_view *view, int axis, lun_value value, lun_error *error) {
  float offset = 0;
  if (value.type == LUN_NUMBER && value.number > LUN_LARGEST_NUMBER)
    value.number = LUN_LARGEST_NUMBER; // math.huge is the end
  if (value.type != LUN_NIL && !lun_parse_number(value, &offset, error)) return false;
  tree->observer.scroll_set(tree->observer.user, view, axis);
  lun_view_scroll_to(tree, view, axis, value.type == LUN_NIL ? 0 : lun_to_number(value));
  return true;
}

static LUN_NOINLINE bool set_own(lun_tree *tree, lun_view *view, lun_property property, lun_value value,
                                 lun_error *error) {
  if (property == LUN_P_caret || property == LUN_P_selection)
    return lun_edit_set_place(tree, view, property, value, error);
  if (property == LUN_P_scroll_x || property == LUN_P_scroll_y)
    return set_scroll(tree, view, property == LUN_P_scroll_y, value, error);
  if (property == LUN_P_value) return lun_view_set_value(tree, view, value, false, error);
  if (property == LUN_P_enter || property == LUN_P_exit)
    return set_animation(tree, view, property, value, error);
  lun_extra *extra = lun_view_extra(tree, view);
  if (!extra) return lun_out_of_memory(error);
  lun_view_notify(tree, view, property);
  if (property == LUN_P_tags) return set_tags(tree->graph, &extra->tags, value, error);
  if (property == LUN_P_data) {
    lun_assign(tree->graph, &extra->data, value);
    return true;
  }
  if (value.type != LUN_STRING && value.type != LUN_NIL) return lun_expected("a string", value, error);
  lun_string_release(tree->env, extra->name);
  extra->name = value.type == LUN_STRING ? lun_string_retain(value.string) : NULL;
  return true;
}

static LUN_NOINLINE bool set_handler(lun_tree *tree, lun_view *view, lun_property event, lun_value function,
                                     lun_error *error) {
  if (lun_is_truthy(function) && !lun_is_callable(function))
    return lun_expected("a function", function, error);
  lun_listener *old = lun_handler_of(view, event);
  if (old && lun_is_truthy(function))
    lun_assign(tree->graph, &old->function, function);
  else if (old)
    lun_unlisten(tree, old);
  else if (lun_is_truthy(function) && !lun_listen(tree, view, event, function, true))
    return lun_out_of_memory(error);
  return true;
}

static LUN_ALWAYS_INLINE bool set_style(lun_tree *tree, lun_view *view, lun_property property,
                                        lun_value value, lun_error *error) {
  if (lun_unsets(property, value))
    return lun_view_declare(tree, view, property, NULL) || lun_out_of_memory(error);
  lun_declaration declaration;
  if (!lun_declare(&tree->styles, view->props->owner->theme, property, value, &declaration, error))
    return false;
  bool ok = lun_view_declare(tree, view, property, &declaration) || lun_out_of_memory(error);
  lun_declaration_release(&tree->styles, declaration);
  return ok;
}

static LUN_ALWAYS_INLINE bool set_constant(lun_tree *tree, lun_view *view, lun_property property,
                                           lun_value value, lun_error *error) {
  if (property == LUN_P_text) return lun_view_set_text(tree, view, value, error);
  if (lun_is_style(property)) return set_style(tree, view, property, value, error);
  if (lun_is_event(property)) return set_handler(tree, view, property, value, error);
  return set_own(tree, view, property, value, error);
}

static LUN_NOINLINE bool apply_message(lun_tree *tree, lun_view *view, lun_property property,
                                       lun_value message, lun_error *error) {
  lun_value text = LUN_NIL_VALUE;
  bool ok = lun_try_call(tree->graph, message, NULL, 0, &text, error) &&
            (!lun_is_alive(view) || set_constant(tree, view, property, text, error));
  lun_release(tree->graph, text);
  return ok;
}

bool lun_view_apply(lun_tree *tree, lun_view *view, lun_property property, lun_value value,
                    lun_error *error) {
  lun_cell *rows = lun_row_source_of(view, property);
  if (rows) {
    lun_cell_store(tree->graph, rows, value);
    return true;
  }
  // A message from ui.tr can be held by a state, or returned by a function.
  if (lun_is_callable(value) &&
      (property == LUN_P_text || (lun_properties[property].type == LUN_TYPE_STRING && property != LUN_P_src)))
    return apply_message(tree, view, property, value, error);
  if (lun_properties[property].type == LUN_TYPE_BOOLEAN) value = lun_boolean(lun_is_truthy(value));
  return set_constant(tree, view, property, value, error);
}

static bool set(lun_tree *tree, lun_view *view, lun_property property, lun_value value, lun_error *error) {
  if (lun_row_source_of(view, property)) return lun_view_apply(tree, view, property, value, error);
  if (!lun_property_applies(view->kind, property, error)) return false;
  if (value.type != LUN_NIL && !lun_check_effective_on(view, property, error)) return false;
  if (lun_is_source(property, value)) return lun_view_bind(tree, view, property, value, error);
  if (!set_constant(tree, view, property, value, error)) return false;
  lun_view_constant_set(tree, view, property);
  return true;
}

bool lun_view_set(lun_tree *tree, lun_view *view, lun_property property, lun_value value, lun_error *error) {
  return set(tree, view, property, value, error) || LUN_FAIL_IN(error, "%s: ", lun_properties[property].name);
}
