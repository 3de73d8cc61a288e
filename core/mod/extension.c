#include "mod/extension.h"

#include "mod/carry_views.h"
#include "mod/package.h"
#include "mod/protection.h"
#include "reactive/path.h"

#include <stdio.h>

enum { MOST_FOR_A_MOD = 256, MOST_ROUNDS = 16 };

typedef struct lun_extension {
  lun_ticket ticket;
  lun_extensions *all;
  lun_package *package; // NULL once it has ended
  lun_string *name;
} extension;

#define REMOVE(array, item)                                                                                  \
  for (uint32_t at = (array).count; at--;)                                                                   \
    if ((array).items[at] == (item))                                                                         \
  memmove((array).items + at, (array).items + at + 1, (--(array).count - at) * sizeof(void *))

static bool note_move(void *user, lun_view *parent, lun_view *child, lun_error *error) {
  const lun_extensions *all = user;
  lun_env *env = all->input->tree->env;
  const lun_actor *actor = env->actor;
  // A constructor moves the views that it is given as children. Only the game moves a protected view.
  if (actor && child->parent && all->has_restricted_patch) {
    const lun_package *mover = lun_package_find(env, actor->name);
    if (!lun_may_alter_view(all, mover, child, "move a view of the game's menu", error)) return false;
  }
  lun_view *in_menu = lun_layer_of(child) ? child : parent;
  lun_patch *patch = lun_patch_around(all, actor ? actor->name : NULL, in_menu);
  return !patch || lun_view_edits_note_move(&patch->views, parent, child) || lun_out_of_memory(error);
}

static bool applies(const extension *self, const lun_extendable *target) {
  if (!self->package || self->package->closed || self->package->is_superseded) return false;
  return lun_package_qualifies(target->package, target->name, self->name->text);
}

// The caller releases it.
static lun_value items_of(lun_graph *graph, const lun_extendable *target) {
  lun_value key = lun_wrap(LUN_STRING, lun_intern_text(graph->env, "items"));
  lun_value items = LUN_NIL_VALUE;
  if (key.type == LUN_STRING && !target->package->closed)
    lun_member(graph, target->self, key, NULL, &items, NULL);
  lun_release(graph, key);
  return items;
}

static bool holds_function_of(lun_value item, const lun_string *mod) {
  for (uint32_t i = 0; item.type == LUN_TABLE && i < item.table->fields.count; i++) {
    lun_value value = item.table->fields.items[i].slot.value;
    if (lun_is_callable(value) && value.object->mod == mod) return true;
  }
  return false;
}

// Removes the items that hold the mod's functions. A patch records only the items that the extension's own
// function added, and not those that its handlers or effects added later.
static void drop_items_of(lun_graph *graph, const lun_extendable *target, const lun_string *mod) {
  lun_value items = items_of(graph, target);
  for (uint32_t i = items.type == LUN_TABLE ? items.table->length : 0; i--;)
    if (holds_function_of(items.table->list.items[i].value, mod))
      lun_table_replace_range(graph, items.table, i, 1, NULL, 0, NULL);
  lun_release(graph, items);
}

// With no actor, so that these changes are not recorded as the edits of whichever mod is running.
static void undo(lun_patch *patch) {
  lun_graph *graph = patch->ticket.graph;
  lun_actor *actor = graph->env->actor;
  graph->env->actor = NULL;
  lun_view_edits_undo(&patch->views, lun_resolve(patch->views.tree, patch->target->undone_views));
  lun_data_edits_undo(graph, &patch->data, NULL);
  lun_data_edits_free(graph, &patch->data);
  lun_item_mirror_close(graph, &patch->items);
  graph->env->actor = actor;
}

void lun_patch_empty(lun_patch *patch) {
  lun_graph *graph = patch->ticket.graph;
  // Its cleanups may end it.
  lun_value held = lun_retain(lun_ticket_value(&patch->ticket));
  undo(patch);
  lun_scope_clear(graph, &patch->ticket.scope);
  lun_release(graph, held);
}

void lun_patch_refuse(lun_patch *patch, const char *deed) {
  lun_value function = patch->extension->ticket.function;
  char place[256] = "";
  if (function.type == LUN_OBJECT) function.object->class->describe(function.object, place, sizeof place);
  lun_error reason, message;
  lun_package_require(patch->views.author, LUN_MAY_CONTROL_MENUS, deed, &reason);
  lun_error_set(&message, "%s: %s\n\tthe edits of '%s' to '%s' are undone", place, reason.message,
                patch->views.author->id->text, patch->target->name->text);
  lun_log_about(patch->ticket.graph->env, patch->views.author->id->text, LUN_LOG_ERROR, message.message);
  patch->is_refused = true;
  lun_patch_empty(patch);
}

static void sync_items(lun_patch *patch) {
  const char *deed = lun_item_mirror_sync(patch->ticket.graph, &patch->items);
  if (deed) lun_patch_refuse(patch, deed);
}

void lun_extensions_sync_items(lun_extensions *all) {
  // The cleanups of a refused patch may close menus, so the counts are read afresh.
  for (uint32_t i = 0; i < all->targets.count; i++)
    for (uint32_t k = 0; i < all->targets.count && k < all->targets.items[i]->patches.count; k++)
      sync_items(all->targets.items[i]->patches.items[k]);
}

static void stop_patch(lun_ticket *ticket) {
  lun_patch *patch = (lun_patch *)ticket;
  REMOVE(patch->target->patches, patch);
  assert(patch->target->all->patch_count > 0);
  patch->target->all->patch_count--;
  if (!patch->target->all->patch_count && !patch->target->all->has_restricted_patch)
    patch->views.tree->move_hook = (lun_move_hook){0};
  undo(patch);
  lun_package_release(patch->views.author);
  lun_release(ticket->graph, lun_ticket_value(&patch->extension->ticket));
}

// An overlay has no `self` that the core knows of. The caller releases it.
static lun_value describe_overlay(lun_graph *graph, const lun_extendable *target, const lun_package *mod) {
  lun_table *table = lun_table_create(graph);
  if (!table) return LUN_NIL_VALUE;
  table->is_literal = true;
  lun_table_put(graph, table, "name", lun_retain(lun_wrap(LUN_STRING, target->name)));
  lun_table_put(graph, table, "state", lun_target_show(target, mod, target->state));
  return lun_wrap(LUN_TABLE, table);
}

// Runs the extension's function, and records what it does to the menu's state and items.
static bool call(lun_patch *patch, lun_error *error) {
  lun_graph *graph = patch->ticket.graph;
  const lun_extendable *target = patch->target;
  lun_patch *outer = target->all->running;
  lun_value function = lun_retain(patch->extension->ticket.function);
  // They are held, since the function may close the menu.
  lun_value roots[] = {lun_retain(target->state), items_of(graph, target)};
  lun_value root_view = {.type = LUN_VIEW, .handle = target->root};
  lun_value menu = target->self.type != LUN_NIL ? lun_retain(target->self)
                                                : describe_overlay(graph, target, patch->views.author);
  target->all->running = patch;
  patch->views.is_exact = true;
  graph->context.scope = &patch->ticket.scope;
  lun_journal journal = {.most_keys = 0};
  lun_journal_open(graph, &journal);
  bool ok = function.type == LUN_NIL ||
            lun_try_call(graph, function, (lun_value[]){root_view, menu}, 2, NULL, error);
  lun_journal_close(graph, &journal);
  graph->context.scope = NULL;
  patch->views.is_exact = false;
  target->all->running = outer;
  lun_data_edits_collect(graph, &patch->data, &journal, roots, LUN_COUNT(roots));
  lun_journal_free(graph, &journal);
  lun_release(graph, menu);
  for (size_t i = 0; i < LUN_COUNT(roots); i++) lun_release(graph, roots[i]);
  lun_release(graph, function);
  return ok;
}

// The views that a patch of this mod had added before are among the undone views, in their order.
static void carry_over(const lun_patch *patch) {
  const lun_shared_input *input = patch->target->all->input;
  lun_view *undone_views = lun_resolve(input->tree, patch->target->undone_views);
  uint32_t cursor = 0;
  while (undone_views) {
    lun_view *fresh = lun_view_edits_next_added(&patch->views, &cursor);
    if (!fresh) break;
    lun_view *old = undone_views->first_child;
    while (old && !(old->package && fresh->package && old->package->id == fresh->package->id))
      old = old->next;
    if (!old) continue;
    LUN_EACH_PLAYER (player, input)
      lun_focus_restore(player, lun_carry_views(input->tree, old, fresh, player->focus));
    lun_view_destroy(input->tree, old);
  }
}

// One that fails stays in the list with nothing in it, so that it is not tried again.
static bool apply(lun_extendable *target, extension *edit) {
  lun_graph *graph = target->ticket.graph;
  if (!LUN_RESERVE(&graph->env->heap, target->patches, target->patches.count + 1)) return false;
  lun_patch *patch =
      lun_ticket_create(graph, &target->ticket.scope, sizeof *patch, LUN_NIL_VALUE, stop_patch);
  if (!patch) return false;
  patch->ticket.object.refs++;
  patch->extension = edit;
  edit->ticket.object.refs++;
  patch->target = target;
  patch->views =
      (lun_view_edits){.tree = target->all->input->tree, .author = lun_package_retain(edit->package)};
  target->patches.items[target->patches.count++] = patch;
  target->all->patch_count++;
  target->all->has_restricted_patch |= lun_is_restricted(edit->package);
  patch->views.tree->move_hook = (lun_move_hook){.before_move = note_move, .user = target->all};
  lun_error error;
  bool ok = call(patch, &error);
  if (!ok) {
    size_t size = strlen(error.message);
    if (size && !patch->ticket.is_over)
      snprintf(error.message + size, sizeof error.message - size, "\n\tthe edits of '%s' to '%s' are undone",
               patch->views.author->id->text, target->name->text);
    lun_log(graph->env, LUN_LOG_ERROR, error.message);
  }
  if (!ok || patch->ticket.is_over) {
    lun_patch_empty(patch);
  } else {
    carry_over(patch);
    if (!patch->ticket.is_over) sync_items(patch);
  }
  lun_release(graph, lun_ticket_value(&patch->ticket));
  return true;
}

// Those that build on it go first, and are made again afterwards.
static void withdraw(lun_extendable *target, uint32_t at) {
  lun_patch *patch = target->patches.items[at];
  for (uint32_t i = at + 1; i < target->patches.count;) {
    const lun_patch *later = target->patches.items[i++];
    if (lun_view_edits_clash(&patch->views, &later->views) ||
        lun_data_edits_clash(&patch->data, &later->data))
      while (target->patches.count >= i)
        lun_ticket_cancel(&target->patches.items[target->patches.count - 1]->ticket);
  }
  if (at >= target->patches.count) return; // a cleanup closed the menu
  lun_package *author = patch->extension->package;
  lun_ticket_cancel(&patch->ticket);
  if (author && author->closed && !target->ticket.is_over && author->id != target->package->id)
    drop_items_of(target->ticket.graph, target, author->id);
}

static void bring_up_to_date(lun_extendable *target) {
  const lun_extensions *all = target->all;
  for (uint32_t i = target->patches.count; i--;)
    if (i < target->patches.count && !applies(target->patches.items[i]->extension, target))
      withdraw(target, i);
  // An extension that registers or ends another makes the target stale, and so this starts again.
  for (uint32_t i = 0, done = 0; i < all->registered.count && !target->is_stale && !target->ticket.is_over;
       i++) {
    extension *wanted = all->registered.items[i];
    if (!applies(wanted, target)) continue;
    while (done < target->patches.count && target->patches.items[done]->extension != wanted)
      lun_ticket_cancel(&target->patches.items[target->patches.count - 1]->ticket);
    bool is_next = done == target->patches.count;
    done++;
    if (!is_next) continue;
    if (target->is_stale || target->ticket.is_over || !apply(target, wanted)) return;
  }
}

static void settle(lun_extendable *target) {
  lun_tree *tree = target->all->input->tree;
  lun_value held = lun_retain(lun_ticket_value(&target->ticket));
  lun_context outer = lun_enter(tree->graph, NULL);
  assert(!target->is_busy);
  target->is_busy = true;
  target->undone_views = target->patches.count ? lun_handle_of(lun_hidden_parent_create(tree)) : 0;
  for (int round = 0; round < MOST_ROUNDS && target->is_stale && !target->ticket.is_over; round++) {
    target->is_stale = false;
    bring_up_to_date(target);
  }
  lun_view *undone_views = lun_resolve(tree, target->undone_views);
  if (undone_views) lun_view_destroy(tree, undone_views);
  target->is_busy = target->is_stale = false;
  lun_leave(tree->graph, outer);
  lun_release(tree->graph, held);
}

void lun_extendable_remake(lun_extendable *target, uint32_t first) {
  while (!target->ticket.is_over && target->patches.count > first)
    lun_ticket_cancel(&target->patches.items[target->patches.count - 1]->ticket);
  if (target->ticket.is_over) return;
  target->is_stale = true;
  settle(target);
}

void lun_extensions_settle(lun_extensions *all) {
  if (all->is_held || !(all->registered.count || all->patch_count)) return;
  for (uint32_t i = 0; i < all->targets.count; i++) all->targets.items[i]->is_stale = true;
  // From the end, since an extension may close menus. Those that it opens are up to date.
  for (uint32_t i = all->targets.count; i--;)
    if (i < all->targets.count && all->targets.items[i]->is_stale && !all->targets.items[i]->is_busy)
      settle(all->targets.items[i]);
}

static void stop_extension(lun_ticket *ticket) {
  extension *self = (extension *)ticket;
  lun_package *package = self->package;
  REMOVE(self->all->registered, self);
  self->package = NULL;
  if (!package->closed) lun_extensions_settle(self->all);
  lun_string_release(ticket->graph->env, self->name);
  lun_package_release(package);
}

static bool comes_after(lun_package *a, lun_package *b) {
  uint32_t depth_of_a = lun_mod_package_of(a)->depth;
  uint32_t depth_of_b = lun_mod_package_of(b)->depth;
  if (depth_of_a != depth_of_b) return depth_of_a > depth_of_b;
  return strcmp(a->id->text, b->id->text) > 0;
}

lun_ticket *lun_extend(lun_extensions *all, lun_scope *owner, lun_package *package, lun_string *name,
                       lun_value function, lun_error *error) {
  lun_graph *graph = all->input->tree->graph;
  uint32_t at = all->registered.count;
  uint32_t own = 0;
  for (uint32_t i = 0; i < at; i++) own += all->registered.items[i]->package == package;
  if (own == MOST_FOR_A_MOD) {
    lun_error_set(error, "a mod has at most %d extensions", MOST_FOR_A_MOD);
    return NULL;
  }
  extension *self = LUN_RESERVE(&graph->env->heap, all->registered, at + 1)
                        ? lun_ticket_create(graph, owner, sizeof *self, function, stop_extension)
                        : NULL;
  if (!self) {
    lun_out_of_memory(error);
    return NULL;
  }
  self->all = all;
  self->package = lun_package_retain(package);
  self->name = lun_string_retain(name);
  for (all->registered.count++; at && comes_after(all->registered.items[at - 1]->package, package); at--)
    all->registered.items[at] = all->registered.items[at - 1];
  all->registered.items[at] = self;
  return &self->ticket;
}

static void stop_target(lun_ticket *ticket) {
  lun_extendable *self = (lun_extendable *)ticket;
  REMOVE(self->all->targets, self);
  lun_scope_clear(ticket->graph, &ticket->scope);
  LUN_ARRAY_FREE(&ticket->graph->env->heap, self->patches);
  lun_release(ticket->graph, self->self);
  lun_release(ticket->graph, self->state);
  lun_string_release(ticket->graph->env, self->name);
  lun_package_release(self->package);
}

bool lun_extendable_open(void *extensions, const lun_named_layer *built) {
  lun_extensions *all = extensions;
  lun_tree *tree = all->input->tree;
  lun_view *layer = lun_resolve(tree, built->layer);
  if (!layer) return true;
  if (!LUN_RESERVE(&tree->env->heap, all->targets, all->targets.count + 1)) return false;
  lun_extendable *self =
      lun_ticket_create(tree->graph, &layer->extra->scope, sizeof *self, LUN_NIL_VALUE, stop_target);
  if (!self) return false;
  self->all = all;
  self->package = lun_package_retain(built->package);
  self->name = lun_string_retain(built->name);
  self->layer = built->layer;
  self->root = built->root;
  self->self = lun_retain(built->self);
  self->state = lun_retain(built->state);
  all->targets.items[all->targets.count++] = self;
  self->is_stale = all->registered.count > 0;
  if (self->is_stale) settle(self);
  return true;
}

lun_extendable *lun_extendable_at(const lun_extensions *all, lun_handle layer) {
  for (uint32_t i = 0; i < all->targets.count; i++)
    if (all->targets.items[i]->layer == layer) return all->targets.items[i];
  return NULL;
}

void lun_extendable_undo_shared(const lun_extendable *target, const lun_journal *shared) {
  for (uint32_t i = target ? target->patches.count : 0; i--;)
    lun_data_edits_undo(target->ticket.graph, &target->patches.items[i]->data, shared);
}

void lun_extensions_free(lun_extensions *all) {
  assert(!all->running);
  lun_heap *heap = &all->input->tree->env->heap;
  LUN_ARRAY_FREE(heap, all->registered);
  LUN_ARRAY_FREE(heap, all->targets);
}

// A view that is in no menu may be on its way into the one that is being edited, or have been set aside.
lun_patch *lun_patch_around(const lun_extensions *all, const lun_string *mod, lun_view *view) {
  if (!all->patch_count || !view) return NULL;
  const lun_view *layer = lun_layer_of(view);
  const lun_extendable *target = layer ? lun_extendable_at(all, lun_handle_of(layer)) : NULL;
  lun_patch *running = all->running;
  if (running && !running->ticket.is_over && running->views.author->id == mod &&
      (!layer || running->target == target))
    return running;
  for (uint32_t i = target ? target->patches.count : 0; i--;)
    if (target->patches.items[i]->views.author->id == mod) return target->patches.items[i];
  return NULL;
}
