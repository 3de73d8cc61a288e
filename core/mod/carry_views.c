#include "mod/carry_views.h"

#include "access/access.h"
#include "label/edit.h"
#include "label/label.h"
#include "view/stored.h"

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
  if (found) return found;
  if (view == old_root) return new_root;
  const lun_view *parent = match(old_root, new_root, view->parent);
  found = parent ? parent->first_child : NULL;
  for (uint32_t position = position_of(view); found && position; position--) found = found->next;
  // One that has another view's name is that view's match.
  return found && !lun_view_find(old_root, lun_view_name(found)) ? found : NULL;
}

static void carry_edit(lun_tree *tree, lun_view *old, lun_view *fresh) {
  if (old->props->password && !fresh->props->password) return;
  // A one-way binding says what the text is; anything else keeps what the player typed.
  if (old->edit->was_edited && !lun_view_is_driven(fresh, LUN_P_text) &&
      lun_label_set(tree, fresh, old->label->text)) {
    fresh->edit->was_edited = true;
    lun_view_write_back(tree, fresh);
  }
  if (fresh->label->text.string == old->label->text.string) lun_edit_hand_over(tree, old, fresh);
}

static bool is_tabs(const lun_view *view) {
  return view && view->props->role && lun_string_is(view->props->role, "tabs");
}

// Its page is built at once, so that the views on it have matches.
static void carry_tab(lun_tree *tree, lun_view *old, lun_view *fresh) {
  lun_graph *graph = tree->graph;
  uint32_t first_woken = graph->pending.count;
  lun_value value = lun_view_get_value(tree, old);
  lun_error error;
  // As after a click, a one-way binding has the last word.
  if (lun_is_alive(fresh)) lun_view_set_value(tree, fresh, value, true, &error);
  lun_release(graph, value);
  for (uint32_t i = first_woken, end = graph->pending.count; i < end && i < graph->pending.count; i++)
    lun_reaction_refresh(graph, graph->pending.items[i]);
}

static void carry_tabs(lun_tree *tree, lun_view *old_root, lun_view *new_root) {
  LUN_EACH_BELOW (old, old_root) {
    lun_view *fresh = is_tabs(old) ? match(old_root, new_root, old) : NULL;
    if (is_tabs(fresh)) carry_tab(tree, old, fresh);
    // A page's script may destroy anything.
    if (!lun_is_alive(old) || !lun_is_alive(new_root)) return;
  }
}

lun_handle lun_carry_views(lun_tree *tree, lun_view *old_root, lun_view *new_root, lun_handle focus) {
  carry_tabs(tree, old_root, new_root);
  if (!lun_is_alive(old_root) || !lun_is_alive(new_root)) return 0;
  lun_handle new_focus = 0;
  LUN_EACH_BELOW (old, old_root) {
    bool scrolled =
        old->kind == LUN_KIND_SCROLL &&
        (old->scroll->offset[LUN_X] > 0 || old->scroll->offset[LUN_Y] > 0 || old->scroll->is_away_from_end);
    bool focused = lun_handle_of(old) == focus;
    bool typed = old->kind == LUN_KIND_EDIT && (old->edit->was_edited || focused);
    bool is_virtual = lun_virtual_layout_of(old);
    lun_view *fresh = scrolled || focused || typed || is_virtual ? match(old_root, new_root, old) : NULL;
    if (!fresh || fresh->kind != old->kind) continue;
    if (focused) new_focus = lun_handle_of(fresh);
    if (typed) carry_edit(tree, old, fresh);
    for (int axis = LUN_X; scrolled && axis <= LUN_Y; axis++)
      lun_view_scroll_to(tree, fresh, axis, old->scroll->offset[axis]);
    if (scrolled) fresh->scroll->is_away_from_end = old->scroll->is_away_from_end;
    if (is_virtual && fresh->scroll->placer) fresh->scroll->placer->take_place(fresh->scroll->placer, old);
  }
  return new_focus;
}
