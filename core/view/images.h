// Keeps each view's sprite the one that its `src` names.
#pragma once

#include "asset/sprite.h"
#include "view/tree.h"

// After its `src` has changed.
void lun_view_load_image(lun_tree *tree, lun_view *view);
// After the library has changes: an image has come or been replaced, or a mod has been loaded.
void lun_tree_refresh_images(lun_tree *tree);
// Gives the view the padding that its nine-patch marks, unless it has padding of its own; or takes that away.
void lun_view_follow_patch(lun_tree *tree, lun_view *view);

// NULL unless the whole of a nine-patch is shown.
static inline const lun_nine_patch *lun_view_patch(const lun_view *view) {
  return view->sprite && view->props->source[2] <= 0 ? view->sprite->patch : NULL;
}

static inline bool lun_image_takes_color(const lun_view *view) {
  const lun_image *image = view->sprite ? view->sprite->frames.items[0].image : NULL;
  return image && image->takes_color;
}
