// Loading a mod as a transaction. The menus that it pushes are built at once, so that their errors fail
// the load, but they join the stack only on commit. A reload builds a replacement for each open menu.
#pragma once

#include "menu/stack.h"

// `previous` is the package that a reload replaces, or NULL.
void lun_menus_begin(lun_menus *menus, lun_package *package, lun_package *previous);
// What a script's push does: outside a load, simply lun_menus_open. A push that a reload must not repeat
// gives a closed menu.
lun_menu *lun_menus_push(lun_menus *menus, lun_menu_definition *definition, lun_value args, lun_error *error);
// Gives a menu that is closed already, in place of a push.
lun_menu *lun_menus_skip(lun_menus *menus, lun_menu_definition *definition, lun_value args, lun_error *error);
// After the script has run: builds the replacements that its pushes did not.
bool lun_menus_rebuild(lun_menus *menus, lun_error *error);
// After that: whether an open menu has no replacement, and so would close.
bool lun_menus_would_lose(const lun_menus *menus);
void lun_menus_commit(lun_menus *menus);
void lun_menus_roll_back(lun_menus *menus);
// Closes the package's menus, and drops its definitions.
void lun_menus_forget(lun_menus *menus, lun_package *package);
