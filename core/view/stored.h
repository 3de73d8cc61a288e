// Properties that few views have, and that are stored as they were given: `value`, `enter` and `exit`.
#pragma once

#include "view/tree.h"

// Borrowed; nil if it has none.
lun_value lun_stored_value(const lun_view *view, lun_property property);
// For `enter` and `exit`. A mistake shows only when they play, so `place` says who wrote them. It may be
// NULL.
bool lun_store_animation(lun_tree *tree, lun_view *view, lun_property property, lun_value value,
                         lun_string *place, lun_error *error);
// Borrowed; may be NULL.
lun_string *lun_stored_place(const lun_view *view, lun_property property);

// A constant is written through to a state or a path that `value` is bound to. If `value` is bound to a
// function, a script's constant replaces the function, and a player's (`is_players`) is dropped.
bool lun_view_set_value(lun_tree *tree, lun_view *view, lun_value value, bool is_players, lun_error *error);
// A tracked read. The caller releases it.
lun_value lun_view_get_value(lun_tree *tree, lun_view *view);
