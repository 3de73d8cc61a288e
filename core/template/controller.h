// The reaction that makes the children of a list or a `show`, and that its view owns.
#pragma once
#include "reactive/path.h"
#include "view/tree.h"

// On failure the view is destroyed.
lun_reaction *lun_controller_create(lun_tree *tree, lun_view *view, const lun_reaction_class *class,
                                    lun_error *error);
// Runs it for the first time, and gives the view. NULL for a reaction that could not be set up destroys the
// view.
lun_view *lun_controller_start(lun_tree *tree, lun_view *view, lun_reaction *reaction, lun_error *error);
