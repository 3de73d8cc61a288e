#include "input/change.h"

#include "access/access.h"
#include "input/event.h"
#include "label/label.h"
#include "reactive/graph.h"
#include "view/stored.h"

// What an edit holds is its text.
static bool change_edit(lun_tree *tree, lun_view *view, lun_value text, lun_error *error) {
  lun_value old = lun_retain(view->label->text);
  bool ok = lun_view_set(tree, view, LUN_P_text, text, error);
  lun_value now = ok && lun_is_alive(view) ? lun_retain(view->label->text) : lun_retain(old);
  if (!lun_equal(old, now)) lun_dispatch(tree, view, (lun_event){LUN_ON_change, .text = now});
  lun_release(tree->graph, now);
  lun_release(tree->graph, old);
  return ok;
}

bool lun_view_change(lun_tree *tree, lun_view *view, lun_value value, lun_error *error) {
  if (view->kind == LUN_KIND_EDIT) return change_edit(tree, view, value, error);
  lun_context context = lun_enter(tree->graph, tree->graph->context.scope);
  lun_value old = lun_view_get_value(tree, view);
  bool differs = lun_is_alive(view) && !lun_equal(old, value);
  bool ok = !differs || lun_view_set_value(tree, view, value, true, error);
  if (differs && ok) lun_dispatch(tree, view, (lun_event){LUN_ON_change, .value = value});
  lun_release(tree->graph, old);
  lun_leave(tree->graph, context);
  return ok;
}
