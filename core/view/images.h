// Keeps each view's sprite the one that its `src` names.
#pragma once

#include "view/tree.h"

// After its `src` has changed.
void lun_view_load_image(lun_tree *tree, lun_view *view);
// After the library has changes: an image has come or been replaced, or a mod has been loaded.
void lun_tree_refresh_images(lun_tree *tree);
