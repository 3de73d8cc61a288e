#include "view/size_watch.h"

#include "view/attachment.h"
#include "view/dirty.h"

static const float NO_SIZE = -1;

typedef struct size_watch {
  lun_attachment attachment;
  lun_owned owned;
  lun_view *view;
  float size[2]; // as it was last seen
} size_watch;

static size_watch *watch_of(const lun_view *view) {
  assert(view->flags & LUN_SIZE_WATCHED);
  return LUN_CONTAINER(lun_attached(view, NULL, LUN_SIZE_WATCH, LUN_ON_resize), size_watch, attachment);
}

static void dispose_watch(lun_graph *graph, lun_owned *owned) {
  size_watch *watch = LUN_CONTAINER(owned, size_watch, owned);
  watch->view->flags &= ~LUN_SIZE_WATCHED;
  lun_detach(watch->view, &watch->attachment);
  lun_free(&graph->env->heap, watch, sizeof *watch);
}

static bool attach_watch(lun_tree *tree, lun_view *view) {
  size_watch *watch = lun_allocate(&tree->env->heap, sizeof *watch);
  if (!watch) return false;
  watch->view = view;
  lun_attach(view, &watch->attachment, LUN_SIZE_WATCH, LUN_ON_resize);
  lun_scope_adopt(&view->extra->scope, &watch->owned, dispose_watch);
  view->flags |= LUN_SIZE_WATCHED;
  return true;
}

bool lun_size_watch_start(lun_tree *tree, lun_view *view) {
  if (!(view->flags & LUN_SIZE_WATCHED) && !attach_watch(tree, view)) return false;
  watch_of(view)->size[LUN_X] = NO_SIZE;
  lun_mark_dirty(tree, view, LUN_DIRTY_BOUNDS);
  return true;
}

void lun_size_watch_check(lun_tree *tree, lun_view *view) {
  size_watch *watch = watch_of(view);
  bool is_known = watch->size[LUN_X] == view->size[LUN_X] && watch->size[LUN_Y] == view->size[LUN_Y];
  if (is_known || !lun_is_shown(view)) return;
  if (!LUN_PUSH(&tree->env->heap, tree->resized, lun_handle_of(view))) return;
  watch->size[LUN_X] = view->size[LUN_X];
  watch->size[LUN_Y] = view->size[LUN_Y];
}
