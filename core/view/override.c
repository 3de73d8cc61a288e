#include "view/override.h"

static void put(lun_props *props, lun_property property, lun_datum datum) {
  assert(lun_is_style(property));
  memcpy((char *)props + lun_properties[property].offset, &datum, lun_properties[property].size);
}

static void remove_from(lun_property_set *set, lun_property property) {
  set->words[property / 64] &= ~((uint64_t)1 << property % 64);
}

// The gradient, shadow or path that the override has a reference to for that property, or NULL.
static lun_string *held_string(const lun_override *override, lun_property property) {
  if (!lun_property_set_has(&override->held, property)) return NULL;
  if (lun_properties[property].type < LUN_TYPE_STRING) return NULL;
  return lun_props_get(&override->shown, property).string;
}

static bool differs(const lun_props *props, lun_property property, lun_datum datum) {
  return !lun_same_datum(lun_props_get(props, property), datum) ||
         !lun_property_set_has(&props->declared, property);
}

bool lun_is_overridden_by_animation(const lun_view *view) {
  if (!(view->flags & LUN_OVERRIDDEN)) return false;
  lun_property_set held = lun_override_of(view)->held;
  LUN_TAKE_EACH_PROPERTY (property, &held)
    if (property != LUN_P_padding || !(view->flags & LUN_SKIN_PADDED)) return true;
  return false;
}

void lun_override_rebase(lun_view *view, const lun_props *base) {
  if (!(view->flags & LUN_OVERRIDDEN)) {
    view->props = base;
    return;
  }
  lun_override *override = lun_override_of(view);
  lun_datum held[LUN_PROPERTY_COUNT];
  lun_property_set to_save = override->held;
  LUN_TAKE_EACH_PROPERTY (property, &to_save) held[property] = lun_props_get(&override->shown, property);
  override->shown = *base;
  lun_property_set to_restore = override->held;
  LUN_TAKE_EACH_PROPERTY (property, &to_restore) {
    put(&override->shown, property, held[property]);
    lun_property_set_add(&override->shown.declared, property);
  }
  override->base = base;
}

bool lun_override_set(lun_env *env, lun_view *view, lun_property property, lun_datum datum) {
  if (!(view->flags & LUN_OVERRIDDEN)) {
    lun_override *made = lun_reallocate(&env->heap, NULL, 0, sizeof *made);
    if (!made) return false;
    made->shown = *view->props;
    made->base = view->props;
    made->held = (lun_property_set){0};
    view->props = &made->shown;
    view->flags |= LUN_OVERRIDDEN;
  }
  lun_override *override = lun_override_of(view);
  bool changed = differs(&override->shown, property, datum);
  lun_string *old = held_string(override, property);
  put(&override->shown, property, datum);
  lun_property_set_add(&override->held, property);
  lun_property_set_add(&override->shown.declared, property);
  lun_string_retain(held_string(override, property));
  lun_string_release(env, old);
  return changed;
}

bool lun_override_unset(lun_env *env, lun_view *view, lun_property property) {
  lun_override *override = view->flags & LUN_OVERRIDDEN ? lun_override_of(view) : NULL;
  if (!override || !lun_property_set_has(&override->held, property)) return false;
  bool changed = differs(override->base, property, lun_props_get(&override->shown, property));
  lun_string_release(env, held_string(override, property));
  remove_from(&override->held, property);
  lun_property_set rest = override->held;
  if (lun_property_set_take(&rest) != LUN_PROPERTY_COUNT) {
    put(&override->shown, property, lun_props_get(override->base, property));
    if (!lun_property_set_has(&override->base->declared, property))
      remove_from(&override->shown.declared, property);
    return changed;
  }
  view->props = override->base;
  view->flags &= ~LUN_OVERRIDDEN;
  lun_free(&env->heap, override, sizeof *override);
  return changed;
}
