// Layers that are not modal: under the stack, such as a HUD, or above it, such as a tooltip.
#pragma once
#include "menu/stack.h"

typedef struct lun_overlay {
  lun_package *package;
  lun_value build; // gives its root
  bool is_above;
  lun_string *name; // with one it can be extended, and keeps its state and its place through a reload
  lun_value state;
} lun_overlay;

// It ends with `owner`, or when its root does.
lun_ticket *lun_overlay_open(lun_menus *menus, lun_scope *owner, const lun_overlay *given, lun_handle *root,
                             lun_error *error);
// As a reload commits.
void lun_overlays_carry_over(lun_menus *menus);
