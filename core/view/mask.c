#include "view/mask.h"

#include "asset/sprite.h"
#include "view/attachment.h"

typedef struct mask_image {
  lun_attachment attachment;
  lun_owned owned;
  lun_view *view;
  lun_sprite *sprite;
} mask_image;

static mask_image *find(const lun_view *view) {
  lun_attachment *found = lun_attached(view, NULL, LUN_MASK_IMAGE, LUN_P_mask);
  return found ? LUN_CONTAINER(found, mask_image, attachment) : NULL;
}

lun_sprite *lun_view_mask(const lun_view *view) {
  const mask_image *self = find(view);
  return self ? self->sprite : NULL;
}

static void dispose(lun_graph *graph, lun_owned *owned) {
  mask_image *self = LUN_CONTAINER(owned, mask_image, owned);
  lun_detach(self->view, &self->attachment);
  lun_sprite_release(self->sprite);
  lun_free(&graph->env->heap, self, sizeof *self);
}

// NULL when out of memory.
static mask_image *attach(lun_tree *tree, lun_view *view) {
  mask_image *self = lun_view_extra(tree, view) ? lun_allocate(&tree->env->heap, sizeof *self) : NULL;
  if (!self) return NULL;
  self->view = view;
  lun_attach(view, &self->attachment, LUN_MASK_IMAGE, LUN_P_mask);
  lun_scope_adopt(&view->extra->scope, &self->owned, dispose);
  return self;
}

bool lun_view_load_mask(lun_tree *tree, lun_view *view) {
  lun_fill mask = view->props->mask;
  bool has_image = mask.is_image && view->package;
  mask_image *self = find(view);
  if (!self && has_image && lun_is_alive(view)) self = attach(tree, view);
  if (!self) return false;
  lun_sprite *old = self->sprite;
  self->sprite = has_image ? lun_library_sprite(tree->library, view->package, mask.gradient) : NULL;
  lun_sprite_release(old);
  if (self->sprite == old) return false;
  if (self->sprite) tree->observer.sprite_changed(tree->observer.user, view);
  return true;
}
