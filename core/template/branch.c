#include "template/branch.h"

#include "template/lending.h"

bool lun_branch_init(lun_branch *branch, lun_factory *factory, const lun_view_request *order,
                     const char *option, lun_value definition, lun_error *error) {
  if (!lun_is_truthy(definition)) return true;
  lun_authorship author = {.package = order->package, .place = order->place};
  branch->template = lun_template_compile(factory, definition, LUN_NIL_VALUE, author, error);
  return branch->template || LUN_FAIL_IN(error, "%s: ", option);
}

bool lun_branch_set(lun_tree *tree, lun_branch *branch, lun_view *parent, bool on, const lun_subject *subject,
                    lun_error *error) {
  if (on == branch->is_on || !branch->template) return true;
  branch->is_on = on;
  lun_view *old = lun_resolve(tree, branch->view);
  lun_context outer = lun_enter(tree->graph, NULL);
  if (old) lun_view_dismiss(tree, old);
  lun_leave(tree->graph, outer);
  if (!on || !lun_is_alive(parent)) return true;
  lun_built built;
  lun_factory *factory = branch->template->factory;
  lun_borrower borrower = {.parent = lun_handle_of(parent), .outer = factory->borrower};
  factory->borrower = &borrower;
  bool is_built = lun_template_build(branch->template, subject, NULL, false, &built, error);
  factory->borrower = borrower.outer;
  if (!is_built) {
    branch->is_on = false;
    return false;
  }
  branch->view = lun_handle_of(built.root);
  bool ok = !lun_is_alive(parent) || lun_view_insert(tree, parent, built.root, NULL, error);
  if (!built.root->parent) lun_view_destroy(tree, built.root);
  return ok;
}
