// Finds the views that listen to `resize` and have a size that they have not been told of.
#pragma once

#include "view/tree.h"

// The view has got such a listener, which is to hear of the size that it has now. False when out of memory.
bool lun_size_watch_start(lun_tree *tree, lun_view *view);
// For a view with LUN_SIZE_WATCHED, after layout: adds it to the tree's `resized` if its size is new.
void lun_size_watch_check(lun_tree *tree, lun_view *view);
