// The `text` property of every view that has one: a plain value, or a view that stands for it.
#pragma once

#include "view/tree.h"

// It replaces the view's spans.
bool lun_view_set_text(lun_tree *tree, lun_view *view, lun_value text, lun_error *error);
// Gives a span another string before its own spans, which stay.
bool lun_view_set_own_text(lun_tree *tree, lun_view *span, lun_value text, lun_error *error);
// The caller releases it.
lun_value lun_view_get_text(lun_tree *tree, lun_view *view);
