// While a view is animated, or takes its padding from a nine-patch, it has values of its own, which lie over
// those of its style.
#pragma once
#include "view/view.h"

typedef struct lun_override {
  lun_props shown; // borrows the strings of `base`
  const lun_props *base;
  lun_property_set held; // the properties that are overridden
} lun_override;

static inline lun_override *lun_override_of(const lun_view *view) {
  assert(view->flags & LUN_OVERRIDDEN);
  return LUN_CONTAINER(view->props, lun_override, shown);
}
static inline const lun_props *lun_base_props(const lun_view *view) {
  return view->flags & LUN_OVERRIDDEN ? lun_override_of(view)->base : view->props;
}

// Whether an animation holds any of its values. A nine-patch may hold its padding.
bool lun_is_overridden_by_animation(const lun_view *view);
// Gives it other values under those that are held.
void lun_override_rebase(lun_view *view, const lun_props *base);
// These return whether the value that is shown changed.
bool lun_override_set(lun_env *env, lun_view *view, lun_property property, lun_datum datum);
bool lun_override_unset(lun_env *env, lun_view *view, lun_property property);
