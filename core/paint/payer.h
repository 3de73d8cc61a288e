// Which mod's limits a view's pixels, layer or effect count against. That is not always the mod that made the
// view: a stranger can also show the game's templates, and edit the game's overlays.
#pragma once

#include "view/tree.h"

// A payer stands for one stranger's mod, also after a reload. 0 is the game, which has no budget.
static inline uint32_t lun_payer_of(const lun_package *package) {
  return package && package->is_stranger ? package->rank + 1 : 0;
}

// NULL if that mod is gone.
const lun_package *lun_package_of_payer(const lun_env *env, uint32_t payer);
// For messages.
const char *lun_id_of_payer(const lun_env *env, uint32_t payer);

// The stranger that made or edited the view itself, or 0.
uint32_t lun_own_payer(const lun_env *env, const lun_view *view);
// The nearest stranger that made or edited the view, or one that it is in. Without one, the view's own mod.
const lun_package *lun_paying_package(const lun_env *env, const lun_view *view);
// The mod is about to add, move or change the view. False when out of memory.
bool lun_note_editor(lun_tree *tree, lun_view *view, const lun_package *editor);
