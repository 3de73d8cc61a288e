// The part of a `selectable` text that the player has selected. The screen has one at most.
#pragma once

#include "label/label.h"
#include "text/history.h"

// The selectable text that the view is, or is a span of; or NULL.
lun_view *lun_selectable_text_of(lun_view *view);

// Selects bytes of the text's block, which has been gathered. `player` is the one who may copy them.
void lun_text_select(lun_tree *tree, lun_view *view, lun_selection range, int player);
void lun_text_deselect(lun_tree *tree);
// It is empty if the view has no selection, or its text has changed other than after the selection.
lun_selection lun_text_selection_of(const lun_tree *tree, const lun_view *view, const lun_block *block);
// What is selected in a text or an edit, as plain text. The caller releases it. NULL if there is nothing.
lun_string *lun_selected_text(lun_tree *tree, lun_view *view);
