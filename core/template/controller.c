#include "template/controller.h"

#include "template/factory.h"

lun_reaction *lun_controller_create(lun_tree *tree, lun_view *view, const lun_reaction_class *class,
                                    lun_error *error) {
  lun_reaction *reaction = lun_view_extra(tree, view) ? lun_reaction_create(tree->graph, &view->extra->scope,
                                                                            LUN_EFFECT, class, LUN_NIL_VALUE)
                                                      : NULL;
  if (!reaction) {
    lun_view_destroy(tree, view);
    lun_out_of_memory(error);
  }
  return reaction;
}

lun_view *lun_controller_start(lun_tree *tree, lun_view *view, lun_reaction *reaction, lun_error *error) {
  if (!reaction) {
    lun_view_destroy(tree, view);
    return NULL;
  }
  lun_reaction_refresh(tree->graph, reaction);
  return lun_survived_making(view, error) ? view : NULL;
}
