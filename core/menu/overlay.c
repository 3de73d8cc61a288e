#include "menu/overlay.h"

#include "view/access.h"

// There are two: the owner's ends the layer, and the layer's ends the owner's.
typedef struct tie {
  lun_ticket ticket;
  lun_tree *tree;
  lun_handle layer;
  lun_value other;
} tie;

static void stop(lun_ticket *ticket) {
  const tie *self = (tie *)ticket;
  lun_view *layer = lun_resolve(self->tree, self->layer);
  if (layer) lun_view_destroy(self->tree, layer);
  if (self->other.type != LUN_NIL) lun_ticket_cancel(self->other.pointer);
  lun_release(ticket->graph, self->other);
}

static bool fill(lun_tree *tree, lun_view *layer, lun_value build, lun_handle *root, lun_error *error) {
  lun_value built;
  lun_context outer = lun_enter(tree->graph, &layer->extra->scope);
  bool ok = lun_try_call(tree->graph, build, NULL, 0, &built, error);
  lun_leave(tree->graph, outer);
  lun_view *view = built.type == LUN_VIEW ? lun_resolve(tree, *root = built.handle) : NULL;
  ok = ok && (view || lun_expected("the overlay's `view` to return a view", built, error)) &&
       (lun_is_alive(layer) || LUN_FAIL(error, "the overlay's owner ended while it was being made")) &&
       lun_view_insert(tree, layer, view, NULL, error);
  lun_release(tree->graph, built);
  return ok;
}

lun_ticket *lun_overlay_open(lun_menus *menus, lun_scope *owner, lun_value build, bool is_above,
                             lun_handle *root, lun_error *error) {
  lun_tree *tree = menus->tree;
  lun_view *first_menu = tree->canvas->first_child;
  while (first_menu && first_menu->kind == LUN_KIND_MOUNT) first_menu = first_menu->next;
  lun_view *layer = lun_tree_add_layer(tree, LUN_KIND_MOUNT, first_menu, error);
  if (!layer) return NULL;
  tie *ties[] = {lun_ticket_create(tree->graph, owner, sizeof(tie), LUN_NIL_VALUE, stop), NULL};
  if (ties[0]) ties[0]->tree = tree, ties[0]->layer = lun_handle_of(layer);
  if (ties[0] &&
      (ties[1] = lun_ticket_create(tree->graph, &layer->extra->scope, sizeof(tie), LUN_NIL_VALUE, stop)))
    ties[1]->tree = tree, ties[1]->other = lun_retain(lun_ticket_value(&ties[0]->ticket));
  bool ok = (ties[1] || lun_out_of_memory(error)) &&
            (!is_above || lun_view_set(tree, layer, LUN_P_z, lun_integer(1), error)) &&
            fill(tree, layer, build, root, error);
  if (!ok) return lun_view_destroy(tree, layer), NULL;
  lun_menus_hide_covered(menus);
  return &ties[0]->ticket;
}
