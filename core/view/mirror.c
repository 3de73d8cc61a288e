#include "view/mirror.h"

#include "view/attachment.h"
#include "view/dirty.h"

void lun_view_flip(lun_tree *tree, lun_view *view) {
  view->flags ^= LUN_MIRRORED;
  lun_view_notify(tree, view, LUN_P_layout_direction);
}

void lun_restyle_mirroring(lun_tree *tree, lun_view *root) {
  LUN_EACH_BELOW (view, root) {
    if (!lun_inherit_mirroring(tree, view)) continue;
    if (lun_has_label(view)) tree->content_classes[view->kind].restyle(tree, view);
    lun_relayout(tree, view, LUN_DIRTY_ARRANGE);
    lun_mark_dirty(tree, view, LUN_DIRTY_PAINT | LUN_DIRTY_BOUNDS | LUN_DIRTY_RESIZED);
  }
}
