// How far an edit's text is scrolled, and where its caret is. The edit must have been laid out.
#pragma once

#include "view/tree.h"

// In the view's own space, before scrolling.
lun_box lun_edit_caret_box(lun_tree *tree, lun_view *view);
// The least and the greatest scroll on each axis. Text that runs right to left overflows to the left.
lun_box lun_edit_scroll_range(lun_tree *tree, lun_view *view);
// Scrolls as little as will show the caret, if that has moved. One line goes back to its start without focus.
void lun_edit_scroll_update(lun_tree *tree, lun_view *view);
