#include "input/event.h"

#include "reactive/table.h"
#include "view/attachment.h"

const char *const lun_button_names[] = {"left", "right", "middle", NULL};
const char *const lun_curve_names[] = {"ease_in_out", "ease_in", "ease_out", "linear", NULL};
const char *const lun_phase_names[] = {"begin", "move", "end", "cancel", NULL};
const char *const lun_axis_names[] = {"left_x",       "left_y",        "right_x", "right_y",
                                      "left_trigger", "right_trigger", NULL};

// What a handler makes belongs to its menu or overlay. In another mod's it must not outlive its own mod, so
// there it belongs to the outermost view that this made, or else to the mod itself.
static lun_scope *scope_for(lun_tree *tree, lun_view *view, const lun_string *mod) {
  lun_view *own = NULL;
  for (; view && !lun_is_internal(view); view = view->parent)
    if (!mod || !view->package || view->package->id == mod) own = view;
  if (own && view && own->parent == view) own = view;
  return view && own && lun_view_extra(tree, own) ? &own->extra->scope : NULL;
}

static bool tells_what_is_typed(const lun_event *event) {
  return lun_key_is_character(event->key) || event->text.type != LUN_NIL;
}

// Whether the mod listens to a view of a protected menu that is not its own.
static bool is_onlooker(const lun_package *mod, lun_view *view) {
  if (!lun_is_restricted(mod) || lun_is_restricted(view->package)) return false;
  const lun_view *layer = lun_layer_of(view);
  if (!layer || layer->kind != LUN_KIND_MENU) return false;
  return !lun_is_restricted(layer->first_child->package);
}

static void call_listener(lun_tree *tree, lun_view *view, lun_value function, lun_event *event) {
  const lun_string *id = function.object->mod;
  const lun_package *mod =
      view->package && view->package->id == id ? view->package : lun_package_find(tree->env, id);
  if (event->skips_restricted && lun_is_restricted(mod)) return;
  if (tells_what_is_typed(event) && lun_is_secret_from(lun_resolve(tree, event->target), mod)) return;
  // With these a stranger could give the game's menu orders, or take the game's tables.
  if (event->name && (is_onlooker(mod, view) || is_onlooker(event->sender, view))) return;
  event->is_read_only = is_onlooker(mod, view);
  // The player's choice of the game's control is no invitation to the mod.
  lun_gesture *withheld = event->is_read_only ? event->gesture : NULL;
  lun_gesture gesture = withheld ? *withheld : LUN_NO_GESTURE;
  if (withheld) *withheld = LUN_NO_GESTURE;
  lun_value argument = lun_wrap(LUN_EVENT, event);
  lun_context outer = lun_enter(tree->graph, scope_for(tree, view, id));
  lun_call(tree->graph, function, &argument, 1, NULL);
  lun_leave(tree->graph, outer);
  if (withheld) *withheld = gesture;
  event->is_read_only = false;
}

static bool hears(lun_graph *graph, const lun_listener *listener, lun_string *name) {
  return !name || lun_table_peek(graph, listener->names, lun_wrap(LUN_STRING, name)).type != LUN_NIL;
}

// A listener that a handler adds waits for the next event; one that it removes is not called.
static void call_listeners(lun_tree *tree, lun_view *view, lun_event *event, uint64_t newest) {
  event->current = lun_handle_of(view);
  const lun_listener *listener = lun_is_alive(view) ? lun_listener_from(view, event->type, 0) : NULL;
  while (listener && listener->id <= newest) {
    uint64_t next_id = listener->id + 1;
    if (hears(tree->graph, listener, event->name)) call_listener(tree, view, listener->function, event);
    listener = lun_is_alive(view) ? lun_listener_from(view, event->type, next_id) : NULL;
  }
}

void lun_dispatch_in_place(lun_tree *tree, lun_view *target, lun_event *event) {
  // The path is fixed first, because handlers may change the tree.
  lun_view *path[LUN_MAX_DEPTH + 2];
  size_t count = 0;
  bool bubbles = event->name || lun_properties[event->type].bubbles;
  bool skips_disabled = bubbles && !event->name;
  for (lun_view *view = target; view && count < LUN_COUNT(path); view = bubbles ? view->parent : NULL)
    if (view->extra && view->extra->attachments && !(skips_disabled && view->state & LUN_DISABLED))
      path[count++] = view;
  event->target = lun_handle_of(target);
  if (!event->player) event->player = tree->acting_player;
  uint64_t newest = tree->listener_count;
  for (size_t i = 0; i < count && !event->stopped; i++) call_listeners(tree, path[i], event, newest);
}

bool lun_dispatch(lun_tree *tree, lun_view *target, lun_event event) {
  lun_dispatch_in_place(tree, target, &event);
  return event.stopped;
}

void lun_dispatch_resizes(lun_tree *tree) {
  // The handlers may add to the list.
  lun_handles resized = tree->resized;
  tree->resized = (lun_handles){0};
  for (uint32_t i = 0; i < resized.count; i++) {
    lun_view *view = lun_resolve(tree, resized.items[i]);
    if (!view) continue;
    lun_dispatch(tree, view,
                 (lun_event){.type = LUN_ON_resize, .delta = {view->size[LUN_X], view->size[LUN_Y]}});
  }
  LUN_ARRAY_FREE(&tree->env->heap, resized);
}

bool lun_is_heard(const lun_view *target, lun_property type) {
  while (target && (target->state & LUN_DISABLED || !lun_listener_from(target, type, 0)))
    target = target->parent;
  return target != NULL;
}
