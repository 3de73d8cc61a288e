#include "view/validate.h"

#include "view/mask.h"
#include "view/mirror.h"
#include "view/override.h"

#ifdef LUN_VALIDATOR

enum {
  WALKED_MARKS = LUN_DIRTY_BOUNDS | LUN_DIRTY_INDEX | LUN_DIRTY_PAINT | LUN_DIRTY_MOVED | LUN_DIRTY_RESIZED |
                 LUN_DIRTY_SCROLLED | LUN_DIRTY_CHILDREN | LUN_DIRTY_GLYPHS | LUN_DIRTY_APPEARED
};

void lun_view_invariant_broken(const lun_view *view, const char *invariant) {
  if (!view) lun_invariant_broken("%s", invariant);
  const lun_string *name = lun_is_alive(view) ? lun_view_name(view) : NULL;
  lun_invariant_broken("%s (%s '%s' in slot %u, flags %#x, dirty %#x)", invariant, lun_kind_names[view->kind],
                       name ? name->text : "", view->index, view->flags, view->dirty);
}

lun_view *lun_live_view_from(const lun_tree *tree, uint32_t index) {
  for (; index < lun_slot_count(tree); index++) {
    lun_view *view = lun_view_at(tree, index);
    if (lun_is_alive(view)) return view;
  }
  return NULL;
}

// Returns how many there are.
static uint32_t validate_children(const lun_view *view) {
  uint32_t count = 0;
  const lun_view *last = NULL;
  LUN_EACH_CHILD (child, view) {
    count++;
    LUN_REQUIRE(view, count <= view->child_count, "child_count is the number of children");
    LUN_REQUIRE(child, lun_is_alive(child), "the children of a live view are alive");
    LUN_REQUIRE(child, child->parent == view, "a child points to its parent");
    LUN_REQUIRE(child, !last || child->previous == last, "siblings are linked both ways");
    last = child;
  }
  LUN_REQUIRE(view, count == view->child_count, "child_count is the number of children");
  LUN_REQUIRE(view, !last || view->first_child->previous == last, "the first child's `previous` is the last");
  LUN_REQUIRE(view, !lun_is_boxless(view) || count <= 1, "a boxless view has at most one child");
  if (view->kind == LUN_KIND_BUTTON && view->caption)
    LUN_REQUIRE(view, view->caption->parent == view, "a button's caption is its child");
  return count;
}

static void validate_flags(const lun_tree *tree, const lun_view *view) {
  const lun_view *parent = view->parent;
  bool is_under_canvas = parent ? lun_is_mounted(parent) : view == tree->canvas;
  LUN_REQUIRE(view, lun_is_mounted(view) == is_under_canvas, "just the views under the canvas are mounted");
  if (is_under_canvas)
    LUN_REQUIRE(view, lun_is_mirrored(view) == lun_should_be_mirrored(tree, view),
                "a view is mirrored as its layout_direction or its parent says");
  if (parent && view->flags & LUN_HOLDS_FOCUS)
    LUN_REQUIRE(view, parent->flags & LUN_HOLDS_FOCUS,
                "the parent of a view that holds the focus holds it too");
  const lun_props *base = lun_base_props(view);
  const lun_props *computed = base->owner->computed;
  while (computed && computed != base) computed = computed->next_state;
  LUN_REQUIRE(view, computed && base->owner->kind == view->kind,
              "a view's values are computed from its style");
  if (view->sprite)
    LUN_REQUIRE(view, lun_frame_number(view) < view->sprite->frames.count,
                "a view shows a frame that its sprite has");
}

static void validate_dirty_list(const lun_view *view) {
  bool is_linked = view->dirty & LUN_DIRTY_LINKED;
  if (!lun_is_mounted(view)) {
    LUN_REQUIRE(view, !is_linked && !view->first_dirty, "only mounted views are in dirty lists");
    return;
  }
  LUN_REQUIRE(view, is_linked || !(view->dirty & WALKED_MARKS),
              "no dirty mark is left outside the dirty lists");
  LUN_REQUIRE(view, is_linked || !view->first_dirty, "a view that has dirty children is linked itself");
  uint32_t unlisted = 0;
  LUN_EACH_CHILD (child, view) unlisted += (child->dirty & LUN_DIRTY_LINKED) != 0;
  for (lun_view *const *link = &view->first_dirty; *link; link = &(*link)->next_dirty) {
    const lun_view *child = *link;
    LUN_REQUIRE(child, unlisted && child->parent == view && child->dirty & LUN_DIRTY_LINKED,
                "a dirty list holds only its view's linked children");
    LUN_REQUIRE(child, child->dirty_link == link, "dirty_link points to a view's place in the dirty list");
    unlisted--;
  }
  LUN_REQUIRE(view, !unlisted, "every linked child is in its parent's dirty list");
}

// The canvas and the layers do not count.
static void validate_depth(const lun_view *view, int depth) {
  depth += !lun_is_internal(view);
  LUN_REQUIRE(view, depth <= LUN_MAX_DEPTH, "mounted views are nested at most LUN_MAX_DEPTH deep");
  LUN_EACH_CHILD (child, view) validate_depth(child, depth);
}

static void validate_free_list(const lun_tree *tree, uint32_t live_count) {
  uint32_t expected = lun_slot_count(tree) - live_count;
  uint32_t count = 0;
  for (const lun_view *view = tree->free_views; view && count <= expected; view = view->next) {
    LUN_REQUIRE(view, !lun_is_alive(view), "no live view is in the free list");
    count++;
  }
  LUN_REQUIRE(NULL, count == expected, "every slot is either alive or in the free list");
}

void lun_tree_validate(const lun_tree *tree) {
  assert(!tree->destroyed);
  uint32_t live = 0, internal = 0, with_parent = 0, children = 0, queued = 0;
  LUN_EACH_LIVE_VIEW (view, tree) {
    LUN_REQUIRE(view, lun_resolve(tree, lun_handle_of(view)) == view, "a view's handle resolves to it");
    children += validate_children(view);
    validate_flags(tree, view);
    validate_dirty_list(view);
    live++;
    internal += lun_is_internal(view);
    with_parent += view->parent != NULL;
    queued += (view->dirty & LUN_DIRTY_QUEUED) != 0;
  }
  LUN_REQUIRE(NULL, children == with_parent, "every view that has a parent is among its children");
  LUN_REQUIRE(NULL, tree->view_count == live - internal, "view_count is the number of live views");
  // The queue may also hold views that have been destroyed since.
  LUN_REQUIRE(NULL, queued <= tree->layout_queue.count,
              "every view that is marked as queued is in the layout queue");
  validate_depth(tree->canvas, 0);
  validate_free_list(tree, live);
}

void lun_tree_add_refs(const lun_tree *tree, int change) {
  LUN_EACH_LIVE_VIEW (view, tree) {
    lun_style *style = view->props->owner;
    style->refs += change;
    // Shared styles are asked through their set. Any other has just this one view.
    if (!style->is_shared) lun_style_add_nested_refs(style, change);
    if (view->sprite) view->sprite->asset.users += change;
    if (lun_view_mask(view)) lun_view_mask(view)->asset.users += change;
  }
}

static void validate_sprite(void *user, lun_link *link) {
  (void)user;
  const lun_asset *asset = LUN_CONTAINER(link, lun_asset, link);
  if (asset->class == &lun_sprite_class && asset->users)
    lun_invariant_broken("a sprite's users are the views that show it ('%s' is off by %d)", asset->path->text,
                         (int32_t)asset->users);
}

void lun_tree_validate_refs(const lun_tree *tree) {
  // A style that is changed in place is in no set, and is found only through its view.
  LUN_EACH_LIVE_VIEW (view, tree) {
    LUN_REQUIRE(view, !view->props->owner->refs, "a style's references match its holders");
  }
  lun_hash_set_each(&tree->library->assets, validate_sprite, NULL);
}

#endif
