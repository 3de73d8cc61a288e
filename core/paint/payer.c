#include "paint/payer.h"

#include "paint/state.h"

const lun_package *lun_package_of_payer(const lun_env *env, uint32_t payer) {
  assert(payer);
  for (const lun_package *package = env->packages; package; package = package->older)
    if (lun_payer_of(package) == payer && !package->closed) return package;
  return NULL;
}

const lun_package *lun_paying_package(const lun_env *env, const lun_view *view) {
  const lun_package *own = view->package;
  for (const lun_view *above = view; above; above = above->parent) {
    if (lun_payer_of(above->package)) return above->package;
    uint32_t editor = above->extra ? lun_paint_extra_of(above)->editor : 0;
    const lun_package *package = editor ? lun_package_of_payer(env, editor) : NULL;
    if (package) return package;
  }
  return own;
}

bool lun_note_editor(lun_tree *tree, lun_view *view, const lun_package *editor) {
  if (!lun_payer_of(editor) || lun_payer_of(view->package)) return true;
  if (!lun_view_extra(tree, view)) return false;
  lun_paint_extra_of(view)->editor = lun_payer_of(editor);
  return true;
}
