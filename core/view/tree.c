#include "view/tree.h"

#include "base/os.h"
#include "reactive/graph.h"
#include "style/cascade.h"
#include "text/font.h"
#include "view/attachment.h"
#include "view/dirty.h"
#include "view/override.h"
#include "view/restyle.h"

static bool add_chunk(lun_tree *tree, lun_error *error) {
  lun_heap *heap = &tree->env->heap;
  uint32_t first = lun_slot_count(tree);
  if (first >= LUN_MAX_VIEWS) return LUN_FAIL(error, "there are %d views, which is the limit", LUN_MAX_VIEWS);
  if (!LUN_RESERVE(heap, tree->chunks, tree->chunks.count + 1)) return lun_out_of_memory(error);
  size_t size = LUN_CHUNK_VIEWS * tree->slot_size;
  char *chunk = lun_reallocate(heap, NULL, 0, size);
  if (!chunk) return lun_out_of_memory(error);
  lun_os_expect_writes(chunk, size);
  memset(chunk, 0, size);
  tree->chunks.items[tree->chunks.count++] = chunk;
  for (uint32_t i = LUN_CHUNK_VIEWS; i--;) {
    lun_view *view = lun_view_at(tree, first + i);
    view->index = first + i;
    view->next = tree->free_views;
    tree->free_views = view;
  }
  return true;
}

static void dispose_orphan(lun_graph *graph, lun_owned *owned) {
  (void)graph;
  lun_view *view = LUN_CONTAINER(owned, lun_view, owned);
  lun_view_destroy(LUN_CONTAINER(view->props->owner->styles, lun_tree, styles), view);
}

// Destroyed views keep their memory to the end of the frame, so they have a limit too. While the mod's own
// code runs, the heap's guard counts that memory instead.
static bool is_within_quota(const lun_tree *tree, const lun_package *package) {
  return lun_quota_allows(package->views, 1) &&
         (tree->env->heap.guard || package->unswept_views < 3 * package->views.limit);
}

// Gives a blank view, with the room behind it zeroed, that no old handle refers to.
static lun_view *take_slot(lun_tree *tree) {
  lun_view *view = tree->free_views;
  assert(!lun_is_alive(view));
  tree->free_views = view->next;
  lun_prefetch_later_views(view);
  uint32_t index = view->index;
  uint32_t generation = view->generation + 1;
  *view = tree->blank;
  memset(view + 1, 0, tree->slot_size - sizeof *view);
  view->index = index;
  view->generation = generation;
  return view;
}

// Gets all that can fail, and leaves the style with the caller.
static lun_view *make_view(lun_tree *tree, lun_style *style, const lun_package *package, lun_error *error) {
  assert(style->kind < LUN_KIND_COUNT);
  if (package && package->views.limit && !is_within_quota(tree, package)) {
    lun_error_set(error, "the mod '%s' may have at most %zu views", package->id->text, package->views.limit);
    return NULL;
  }
  if (tree->view_count >= LUN_MAX_VIEWS_FOR_STRANGERS && package && package->is_stranger) {
    lun_error_set(error, "all mods together have %d views, so the mod '%s' may make no more",
                  LUN_MAX_VIEWS_FOR_STRANGERS, package->id->text);
    return NULL;
  }
  const lun_props *props = lun_cascade(&tree->styles, style, 0);
  if (!tree->free_views && !add_chunk(tree, error)) return NULL;
  size_t size = tree->content_classes[style->kind].size;
  void *content = props && size ? lun_allocate(&tree->env->heap, size) : NULL;
  if (!props || (size && !content)) {
    lun_out_of_memory(error);
    return NULL;
  }
  lun_view *view = take_slot(tree);
  view->kind = style->kind;
  view->props = props;
  view->content = content;
  return view;
}

lun_view *lun_view_allocate(lun_tree *tree, lun_style *style, lun_package *package, lun_scope *scope,
                            lun_error *error) {
  if (!style) {
    lun_out_of_memory(error);
    return NULL;
  }
  lun_view *view = make_view(tree, style, package, error);
  if (!view) {
    lun_style_release(&tree->styles, style);
    return NULL;
  }
  view->package = lun_package_retain(package);
  if (scope) lun_scope_adopt(scope, &view->owned, dispose_orphan);
  tree->view_count += !lun_is_internal(view);
  if (package) {
    package->views.used++;
    package->unswept_views++;
  }
  if (tree->reports_creation) tree->observer.created(tree->observer.user, view);
  lun_restyle_new(tree, view);
  return view;
}

lun_extra *lun_view_extra(lun_tree *tree, lun_view *view) {
  if (!view->extra) view->extra = lun_allocate(&tree->env->heap, tree->extra_size);
  return view->extra;
}

bool lun_view_take_scope(lun_tree *tree, lun_view *view, lun_scope *made, lun_scope *owner) {
  if (!view->parent) {
    lun_disown(&view->owned);
    if (owner) lun_scope_adopt(owner, &view->owned, dispose_orphan);
  }
  if (!made->newest) return true;
  if (!lun_view_extra(tree, view)) return false;
  lun_scope_move(made, &view->extra->scope);
  return true;
}

// Marks what is stale once the child has come, gone or changed its place among its siblings.
static void children_changed(lun_tree *tree, lun_view *parent, const lun_view *child, uint32_t layout_marks) {
  parent->dirty |= LUN_DIRTY_INDEX;
  // An image that has children is their background, and is drawn under its padding too.
  uint32_t repaint = parent->kind == LUN_KIND_IMAGE ? LUN_DIRTY_PAINT : 0;
  lun_mark_dirty(tree, parent, LUN_DIRTY_CHILDREN | LUN_DIRTY_BOUNDS | repaint);
  bool takes_room = child->props->visible && (!lun_is_out_of_flow(child->props) ||
                                              parent->kind == LUN_KIND_SCROLL || lun_is_boxless(parent));
  if (takes_room) lun_relayout(tree, parent, layout_marks);
  lun_view *container = lun_is_boxless(parent) ? lun_container_of(parent) : parent;
  if (container && lun_is_text_or_span(container))
    tree->content_classes[container->kind].changed(tree, container);
}

static void leave_siblings(lun_view *child) {
  lun_view *parent = child->parent;
  assert(parent && parent->child_count);
  if (child == parent->first_child)
    parent->first_child = child->next;
  else
    child->previous->next = child->next;
  lun_view *following = child->next ? child->next : parent->first_child;
  if (following) following->previous = child->previous;
}

static void join_siblings(lun_view *child, lun_view *before) {
  lun_view *parent = child->parent;
  assert(!before || (before != child && before->parent == parent));
  lun_view *first = parent->first_child;
  lun_view *following = before ? before : first;
  child->next = before;
  child->previous = following ? following->previous : child;
  if (before == first)
    parent->first_child = child;
  else
    child->previous->next = child;
  if (following) following->previous = child;
}

static void unlink_child(lun_tree *tree, lun_view *child) {
  lun_view *parent = child->parent;
  lun_unlink_dirty(child);
  leave_siblings(child);
  child->parent = NULL;
  child->owned = (lun_owned){0};
  parent->child_count--;
  children_changed(tree, parent, child, LUN_DIRTY_MEASURE | LUN_DIRTY_ARRANGE);
}

static void link_child(lun_tree *tree, lun_view *parent, lun_view *child, lun_view *before) {
  assert(!child->parent);
  child->parent = parent;
  child->next_dirty = NULL;
  join_siblings(child, before);
  parent->child_count++;
  children_changed(tree, parent, child, LUN_DIRTY_MEASURE | LUN_DIRTY_ARRANGE);
}

void lun_view_move(lun_tree *tree, lun_view *child, lun_view *before) {
  const lun_props *container = child->parent->props;
  leave_siblings(child);
  join_siblings(child, before);
  // One line of items is as large in any order.
  bool may_resize =
      container->wrap || container->layout == LUN_GRID || child->parent->kind == LUN_KIND_SCROLL;
  children_changed(tree, child->parent, child, (may_resize ? LUN_DIRTY_MEASURE : 0) | LUN_DIRTY_ARRANGE);
  lun_mark_dirty(tree, child, LUN_DIRTY_MOVED);
}

static void detach(lun_tree *tree, lun_view *view) {
  lun_view *parent = view->parent;
  if (lun_is_mounted(view)) tree->observer.unmounting(tree->observer.user, view);
  if (!parent) {
    lun_disown(&view->owned);
    return;
  }
  if (parent->kind == LUN_KIND_BUTTON && parent->caption == view) parent->caption = NULL;
  unlink_child(tree, view);
}

// Nothing that was worked out for the old place holds.
static void reset_subtree(lun_tree *tree, lun_view *root, bool mounted) {
  bool appears = mounted && !lun_is_mounted(root);
  LUN_EACH_BELOW (view, root) {
    lun_prefetch_parts(tree, view, LUN_FORWARDS);
    view->flags = (view->flags & ~LUN_MOUNTED) | (mounted ? LUN_MOUNTED : 0);
    view->dirty = (view->dirty & ~LUN_DIRTY_LINKED) | LUN_DIRTY_ARRANGE;
    view->first_dirty = NULL;
    tree->observer.relocated(tree->observer.user, view, appears);
    if (!mounted) continue;
    lun_mark_dirty(tree, view, LUN_DIRTY_BOUNDS);
    lun_restyle_inherited(tree, view);
  }
  if (appears) lun_mark_dirty(tree, root, LUN_DIRTY_APPEARED);
}

static int height_of(const lun_view *root) {
  int depth = 1;
  int height = 1;
  for (const lun_view *view = root;;) {
    lun_prefetch_later_views(view);
    if (view->first_child) {
      view = view->first_child;
      depth++;
      if (depth > height) height = depth;
      continue;
    }
    for (; view != root && !view->next; depth--) view = view->parent;
    if (view == root) return height;
    view = view->next;
  }
}

static bool may_insert(const lun_view *parent, const lun_view *child, lun_error *error) {
  if (parent->kind == LUN_KIND_EDIT) return LUN_FAIL(error, "an edit takes no children");
  if (lun_is_boxless(parent) && parent->first_child)
    return LUN_FAIL(error, "ui.show holds one view, which its `view` makes");
  // A tree that is built from the leaves up is measured once, when it is mounted.
  int depth = lun_is_mounted(parent) ? height_of(child) : 1;
  for (const lun_view *above = parent; above; above = above->parent) {
    if (above == child) return LUN_FAIL(error, "a view cannot be put inside itself");
    depth += !lun_is_internal(above);
  }
  return depth <= LUN_MAX_DEPTH || LUN_FAIL(error, "views are nested more than %d deep", LUN_MAX_DEPTH);
}

bool lun_view_insert(lun_tree *tree, lun_view *parent, lun_view *child, lun_view *before, lun_error *error) {
  if (child == before) return true;
  if (tree->move_hook.before_move && !tree->move_hook.before_move(tree->move_hook.user, parent, child, error))
    return false;
  if (child->parent == parent) {
    lun_view_move(tree, child, before);
    return true;
  }
  if (!may_insert(parent, child, error)) return false;
  bool was_mounted = lun_is_mounted(child);
  bool mounted = lun_is_mounted(parent);
  bool focused = child->flags & LUN_HOLDS_FOCUS;
  if (focused) lun_mark_holds_focus(child->parent, false);
  detach(tree, child);
  link_child(tree, parent, child, before);
  if (focused) lun_mark_holds_focus(parent, true);
  tree->input_stale |= focused; // the old parent may hold another focus
  if (mounted || was_mounted) reset_subtree(tree, child, mounted);
  if (mounted) lun_relayout_item(tree, child);
  tree->input_stale = true;
  return true;
}

static void add_tombstone(lun_tree *tree, const lun_view *view) {
  lun_tombstone *stone = &tree->tombstones[tree->tombstone_count++ % LUN_TOMBSTONES];
  lun_string_release(tree->env, stone->name);
  lun_string_release(tree->env, stone->destroyer);
  const lun_package *mod = view->package;
  *stone = (lun_tombstone){.handle = lun_handle_of(view),
                           .ended_with_mod = mod && (mod->closed || mod->is_superseded),
                           .name = lun_string_retain(lun_view_name(view)),
                           .destroyer = lun_string_retain(tree->env->actor ? tree->env->actor->name : NULL)};
}

bool lun_explain_dead(const lun_tree *tree, lun_handle handle, lun_error *error) {
  for (const lun_tombstone *stone = tree->tombstones; stone < tree->tombstones + LUN_TOMBSTONES; stone++) {
    if (stone->handle != handle) continue;
    if (stone->ended_with_mod)
      lun_error_set(error, "was destroyed when its mod was reloaded or unloaded");
    else if (stone->destroyer)
      lun_error_set(error, "was destroyed by '%s'", stone->destroyer->text);
    else
      lun_error_set(error, "was destroyed by Lunette, as when its menu closes");
    return stone->name ? LUN_FAIL_IN(error, "the view '%s' ", stone->name->text)
                       : LUN_FAIL_IN(error, "the view ");
  }
  return LUN_FAIL(error, "the view was destroyed");
}

// The newest thing that a list's row owns is the reaction that fills it. The view may be NULL.
static LUN_ALWAYS_INLINE void prefetch_newest_owned(const lun_view *view) {
  if (!view || !view->extra || !view->extra->scope.newest) return;
  lun_prefetch((const char *)view->extra->scope.newest - offsetof(lun_reaction, owned),
               2 * sizeof(lun_reaction));
}

void lun_view_destroy(lun_tree *tree, lun_view *view) {
  if (lun_is_alive(view) && view->flags & LUN_HOLDS_FOCUS)
    tree->observer.losing_focus(tree->observer.user, view);
  if (!lun_is_alive(view)) return;
  lun_view *mount = view->parent && view->parent->kind == LUN_KIND_MOUNT ? view->parent : NULL;
  if (view->flags & LUN_HOLDS_FOCUS)
    lun_mark_holds_focus(view->parent, false); // a handler took the focus back
  if (lun_is_leaving(view)) lun_view_notify(tree, view, LUN_P_exit);
  detach(tree, view);
  view->next = tree->destroyed;
  tree->destroyed = view;
  tree->input_stale = true;
  // All of it is dead before any cleanup runs, so no script can change its shape under these loops.
  bool has_scopes = false;
  LUN_EACH_BELOW (each, view) {
    lun_prefetch_parts(tree, each, LUN_FORWARDS);
    each->flags &= ~(LUN_ALIVE | LUN_MOUNTED);
    tree->view_count -= !lun_is_internal(each);
    if (each->package) each->package->views.used--;
    has_scopes |= each->extra != NULL;
    if (lun_view_name(each) || (each == view && !lun_is_internal(each))) add_tombstone(tree, each);
  }
  LUN_EACH_BELOW (each, has_scopes ? view : NULL) {
    if (!each->extra) continue;
    if (each != view) prefetch_newest_owned(each->next);
    lun_scope_end(tree->graph, &each->extra->scope);
  }
  if (mount && !mount->first_child) lun_view_destroy(tree, mount);
}

void lun_view_dismiss(lun_tree *tree, lun_view *view) {
  if (!lun_is_leaving(view) && tree->observer.play_exit(tree->observer.user, view, true) == 0)
    lun_view_destroy(tree, view);
}

void lun_view_freeze(lun_tree *tree, lun_view *view) {
  // Cleanups may change the subtree, so it is listed first.
  lun_views owners = {0};
  LUN_EACH_BELOW (each, view) {
    each->flags |= LUN_LEAVING;
    if (each->extra) (void)LUN_PUSH(&tree->env->heap, owners, each);
  }
  tree->input_stale = true;
  if (view->flags & LUN_HOLDS_FOCUS) tree->observer.losing_focus(tree->observer.user, view);
  for (uint32_t i = 0; i < owners.count; i++) lun_scope_clear(tree->graph, &owners.items[i]->extra->scope);
  LUN_ARRAY_FREE(&tree->env->heap, owners);
}

void lun_tree_destroy_made_by(lun_tree *tree, const lun_package *package) {
  for (uint32_t i = 0; i < lun_slot_count(tree); i++) {
    lun_view *view = lun_view_at(tree, i);
    if (!lun_is_alive(view) || view->package != package) continue;
    while (view->parent && view->parent->package == package) view = view->parent;
    lun_view_destroy(tree, view);
  }
}

static void free_extra(lun_tree *tree, lun_view *view) {
  lun_extra *extra = view->extra;
  tree->observer.freeing_extra(tree->observer.user, view);
  lun_string_release(tree->env, extra->name);
  lun_release(tree->graph, extra->tags);
  lun_release(tree->graph, extra->data);
  lun_free(&tree->env->heap, extra, tree->extra_size);
}

static void free_view(lun_tree *tree, lun_view *view) {
  assert(!lun_is_alive(view) && !view->first_child);
  if (view->flags & LUN_SKIN_PADDED) lun_override_unset(tree->env, view, LUN_P_padding);
  assert(!(view->flags & LUN_OVERRIDDEN)); // its animations ended with its scope
  if (view->extra) free_extra(tree, view);
  const lun_content_class *class = &tree->content_classes[view->kind];
  if (class->release) class->release(tree, view);
  if (class->size) lun_free(&tree->env->heap, view->content, class->size);
  lun_sprite_release(view->sprite);
  lun_style_release(&tree->styles, view->props->owner);
  if (view->package) view->package->unswept_views--;
  lun_package_release(view->package);
  view->next = tree->free_views;
  tree->free_views = view;
}

void lun_tree_sweep(lun_tree *tree) {
  while (tree->destroyed) {
    lun_view *root = tree->destroyed;
    tree->destroyed = root->next;
    // A handler that outlived its menu may have made more in the menu's scope.
    LUN_EACH_BELOW (each, root)
      if (each->extra) lun_scope_clear(tree->graph, &each->extra->scope);
    // Last to first, so that the next tree is handed its views in the same order.
    for (lun_view *view = root; view;) {
      while (view->first_child) view = view->first_child->previous;
      lun_view *parent = view == root ? NULL : view->parent;
      if (parent && parent->first_child == view)
        parent->first_child = NULL;
      else if (parent)
        parent->first_child->previous = view->previous;
      lun_prefetch_earlier_views(view);
      lun_prefetch_parts(tree, view, LUN_BACKWARDS);
      free_view(tree, view);
      view = parent;
    }
  }
  while (tree->retired_count) lun_style_release(&tree->styles, tree->retired_styles[--tree->retired_count]);
}

static lun_view *create_internal(lun_tree *tree, lun_kind kind, lun_error *error) {
  lun_view *view = lun_view_allocate(tree, lun_style_share(&tree->styles, kind, NULL, 0), NULL, NULL, error);
  if (!view || lun_view_extra(tree, view)) return view;
  lun_view_destroy(tree, view);
  lun_out_of_memory(error);
  return NULL;
}

lun_view *lun_tree_add_layer(lun_tree *tree, lun_kind kind, lun_view *before, lun_error *error) {
  lun_view *layer = create_internal(tree, kind, error);
  if (layer) lun_view_insert(tree, tree->canvas, layer, before, error);
  return layer;
}

lun_view *lun_layer_of(lun_view *view) {
  while (view && view->kind != LUN_KIND_MOUNT && view->kind != LUN_KIND_MENU) view = view->parent;
  return view;
}

bool lun_tree_open(lun_tree *tree) {
  assert(tree->slot_size >= sizeof(lun_view) && tree->slot_size % alignof(lun_view) == 0);
  assert(tree->extra_size >= sizeof(lun_extra));
  tree->blank = (lun_view){.flags = LUN_ALIVE, .bounds = LUN_EMPTY_BOX};
  tree->canvas = create_internal(tree, LUN_KIND_CANVAS, NULL);
  if (!tree->canvas) return false;
  reset_subtree(tree, tree->canvas, true);
  return true;
}

void lun_tree_turn_off_shortcuts(lun_tree *tree, uint32_t shortcuts) {
  tree->shortcuts = (lun_shortcuts){.off = shortcuts};
  tree->fonts->shortcuts = tree->shortcuts;
}

bool lun_tree_has_taken(const lun_tree *tree, lun_shortcut shortcut) {
  return (tree->shortcuts.taken | tree->fonts->shortcuts.taken) & 1U << shortcut;
}

void lun_tree_free(lun_tree *tree) {
  lun_heap *heap = &tree->env->heap;
  if (tree->canvas) lun_view_destroy(tree, tree->canvas);
  lun_tree_sweep(tree);
  for (int i = 0; i < LUN_TOMBSTONES; i++) {
    lun_string_release(tree->env, tree->tombstones[i].name);
    lun_string_release(tree->env, tree->tombstones[i].destroyer);
  }
  for (uint32_t i = 0; i < tree->chunks.count; i++)
    lun_free(heap, tree->chunks.items[i], LUN_CHUNK_VIEWS * tree->slot_size);
  LUN_ARRAY_FREE(heap, tree->chunks);
  LUN_ARRAY_FREE(heap, tree->layout_queue);
  LUN_ARRAY_FREE(heap, tree->resized);
  lun_string_release(tree->env, tree->selection.text);
  tree->canvas = NULL;
}
