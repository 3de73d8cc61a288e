#include "paint/payer.h"

#include "paint/state.h"

const lun_package *lun_package_of_payer(const lun_env *env, uint32_t payer) {
  assert(payer);
  for (const lun_package *package = env->packages; package; package = package->older)
    if (lun_payer_of(package) == payer && !package->closed) return package;
  return NULL;
}

const char *lun_id_of_payer(const lun_env *env, uint32_t payer) {
  const lun_package *package = lun_package_of_payer(env, payer);
  return package ? package->id->text : "?";
}

// NULL if no stranger made or edited it.
static const lun_package *stranger_of(const lun_env *env, const lun_view *view) {
  if (lun_payer_of(view->package)) return view->package;
  uint32_t editor = view->extra ? lun_paint_extra_of(view)->editor : 0;
  return editor ? lun_package_of_payer(env, editor) : NULL;
}

uint32_t lun_own_payer(const lun_env *env, const lun_view *view) {
  return lun_payer_of(stranger_of(env, view));
}

const lun_package *lun_paying_package(const lun_env *env, const lun_view *view) {
  const lun_package *own = view->package;
  for (const lun_view *above = view; above; above = above->parent) {
    const lun_package *package = stranger_of(env, above);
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
