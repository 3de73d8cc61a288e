#include "template/lending.h"

static const lun_package *stranger_behind(lun_tree *tree, const lun_borrower *borrower) {
  for (; borrower; borrower = borrower->outer) {
    if (borrower->package && borrower->package->is_stranger) return borrower->package;
    for (const lun_view *view = lun_resolve(tree, borrower->parent); view; view = view->parent)
      if (view->package && view->package->is_stranger) return view->package;
  }
  return NULL;
}

bool lun_may_lend_views(const lun_factory *factory, const lun_package *owner, lun_error *error) {
  size_t share = owner->views.limit / 2;
  if (!owner->views.limit || owner->views.used < share || owner->is_stranger) return true;
  const lun_package *stranger = stranger_behind(factory->tree, factory->borrower);
  if (!stranger) return true;
  return LUN_FAIL(error, "the mod '%s' has %zu views, so the mod '%s' may use its templates no more",
                  owner->id->text, share, stranger->id->text);
}
