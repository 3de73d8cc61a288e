// Layers that are not modal: under the stack, such as a HUD, or above it, such as a tooltip.
#pragma once
#include "menu/stack.h"

// Calls `build` for its root. It ends with `owner`, or when that root does.
lun_ticket *lun_overlay_open(lun_menus *menus, lun_scope *owner, lun_value build, bool is_above,
                             lun_handle *root, lun_error *error);
