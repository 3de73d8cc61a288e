// The image of a view's `mask`, which the few views that have one hold as an attachment.
#pragma once

#include "view/tree.h"

// NULL if its mask is no image.
struct lun_sprite *lun_view_mask(const lun_view *view);
// Looks the image up again. Returns whether the view has another now.
bool lun_view_load_mask(lun_tree *tree, lun_view *view);
