#include "menu/overlay.h"

#include "access/access.h"
#include "menu/obstruction.h"

// An overlay has two of these, so that it and its layer end together. The one in the owner's scope destroys
// the layer, and the one in the layer's scope cancels the other.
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
  lun_view *view = built.type == LUN_VIEW ? lun_resolve(tree, built.handle) : NULL;
  *root = lun_handle_of(view);
  if (ok && !view) ok = lun_expected("the overlay's `view` to return a view", built, error);
  if (ok && !lun_is_alive(layer)) ok = LUN_FAIL(error, "the overlay's owner ended while it was being made");
  if (ok) ok = lun_view_insert(tree, layer, view, NULL, error);
  lun_release(tree->graph, built);
  return ok;
}

// Returns the owner's ticket, or NULL when out of memory.
static lun_ticket *tie_to_owner(lun_tree *tree, lun_scope *owner, lun_view *layer) {
  tie *owners = lun_ticket_create(tree->graph, owner, sizeof(tie), LUN_NIL_VALUE, stop);
  if (!owners) return NULL;
  owners->tree = tree;
  owners->layer = lun_handle_of(layer);
  tie *layers = lun_ticket_create(tree->graph, &layer->extra->scope, sizeof(tie), LUN_NIL_VALUE, stop);
  if (!layers) return NULL;
  layers->tree = tree;
  layers->other = lun_retain(lun_ticket_value(&owners->ticket));
  return &owners->ticket;
}

static bool raise_above(lun_menus *menus, lun_view *layer, const lun_package *package, lun_error *error) {
  lun_tree *tree = menus->tree;
  if (!lun_is_restricted(package)) return lun_view_set(tree, layer, LUN_P_z, lun_integer(LUN_Z_ABOVE), error);
  if (!LUN_PUSH(&tree->env->heap, menus->restricted_overlays, lun_handle_of(layer)))
    return lun_out_of_memory(error);
  return lun_view_set(tree, layer, LUN_P_z, lun_integer(LUN_Z_RESTRICTED), error);
}

static bool is_in_menu_and_made_by(const lun_view *view, const lun_view *menu, const lun_package *package) {
  return view && view->package == package && lun_is_inside(view, menu);
}

// A tooltip or a dragged item: it is small, and the player has gone to a view of the same mod.
static bool is_attended(const lun_player *player, const lun_view *layer, const lun_view *menu) {
  enum { SHARE_OF_CANVAS = 8 };
  const lun_view *root = layer->first_child;
  if (lun_box_area(root->bounds) * SHARE_OF_CANVAS > menu->size[LUN_X] * menu->size[LUN_Y]) return false;
  if (player->device == LUN_MOUSE || player->device == LUN_TOUCH_SCREEN)
    return is_in_menu_and_made_by(lun_resolve(player->tree, lun_hovered(player)), menu, root->package);
  return is_in_menu_and_made_by(lun_focused(player), menu, root->package);
}

bool lun_is_in_the_way(const lun_menus *menus, const lun_view *layer) {
  LUN_EACH_PLAYER (player, menus->input) {
    const lun_view *menu = player->is_modal_protected ? lun_resolve(menus->tree, player->modal) : NULL;
    if (!menu) continue;
    // An exclusive menu hides an overlay that gave way. Its bounds then say nothing, so it stays down.
    if (!layer->props->visible) return true;
    if (!lun_obscures(layer->first_child, menu)) continue;
    bool is_wanted = false;
    LUN_EACH_PLAYER (other, menus->input) is_wanted |= is_attended(other, layer, menu);
    if (!is_wanted) return true;
  }
  return false;
}

void lun_overlays_make_way(lun_menus *menus) {
  lun_tree *tree = menus->tree;
  lun_handles *overlays = &menus->restricted_overlays;
  bool has_changed = false;
  for (uint32_t i = overlays->count; i--;) {
    lun_view *layer = lun_resolve(tree, overlays->items[i]);
    if (!layer) overlays->items[i] = overlays->items[--overlays->count];
    if (!layer || !layer->first_child) continue;
    bool gives_way = lun_is_in_the_way(menus, layer);
    if (gives_way == (layer->props->z == 0)) continue;
    lun_view_set(tree, layer, LUN_P_z, lun_integer(gives_way ? 0 : LUN_Z_RESTRICTED), NULL);
    has_changed = true;
  }
  if (has_changed) lun_menus_hide_covered(menus);
}

static bool build(lun_menus *menus, lun_view *layer, const lun_overlay *given, lun_handle *root,
                  lun_error *error) {
  lun_tree *tree = menus->tree;
  if (given->is_above && !raise_above(menus, layer, given->package, error)) return false;
  if (!fill(tree, layer, given->build, root, error)) return false;
  const lun_build_hook *hook = &menus->build_hook;
  lun_named_layer named = {.package = given->package,
                           .name = given->name,
                           .layer = lun_handle_of(layer),
                           .root = *root,
                           .state = given->state};
  if (given->name && hook->built && !hook->built(hook->user, &named)) return lun_out_of_memory(error);
  return lun_is_alive(layer) || LUN_FAIL(error, "the overlay ended while it was being made");
}

lun_ticket *lun_overlay_open(lun_menus *menus, lun_scope *owner, const lun_overlay *given, lun_handle *root,
                             lun_error *error) {
  lun_tree *tree = menus->tree;
  lun_view *first_menu = tree->canvas->first_child;
  while (first_menu && first_menu->kind == LUN_KIND_MOUNT) first_menu = first_menu->next;
  lun_view *layer = lun_tree_add_layer(tree, LUN_KIND_MOUNT, first_menu, error);
  if (!layer) return NULL;
  lun_ticket *ticket = tie_to_owner(tree, owner, layer);
  if (!ticket) lun_out_of_memory(error);
  if (!ticket || !build(menus, layer, given, root, error)) {
    lun_view_destroy(tree, layer);
    return NULL;
  }
  lun_menus_hide_covered(menus);
  return ticket;
}
