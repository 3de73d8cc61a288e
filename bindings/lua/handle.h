// Views as Lua sees them: one userdata for each, with its properties and methods.
#pragma once

#include "lua/script.h"

typedef struct lun_lua_view {
  const void *tag;
  lun_script *script;
  lun_handle handle;
} lun_lua_view;

lun_lua_view *lun_test_view(lua_State *L, int index);
// These raise an error unless it is a live view.
lun_view *lun_live_view(lua_State *L, const lun_lua_view *handle);
lun_view *lun_check_view(lua_State *L, int index, lun_script **script);
// Where the script's changes to the view are noted, if it has extended the menu that holds it; or NULL.
static inline lun_patch *lun_patch_of(const lun_script *script, lun_view *view) {
  return lun_tree_of(script)->move_hook.before_move
             ? lun_patch_around(&script->mods->extensions, script->package->id, view)
             : NULL;
}
// Whether the view is part of another mod's settings page, and the script is sandboxed.
bool lun_is_hidden_from(const lun_script *script, const lun_view *view);
// Pushes nil for 0.
void lun_push_view(lua_State *L, lun_script *script, lun_handle handle);
// Ends a function that has made this view. If `handles_made` is still what it was before that, the view has
// no userdata yet, and none is looked for.
int lun_return_new_view(lua_State *L, lun_script *script, lun_handle handle, uint64_t handles_before);
// Raises the error for a key that is not a property.
int lun_unknown_property(lua_State *L, int index);
// The value at `index`, as that property takes it.
lun_value lun_to_setting(lua_State *L, lun_script *script, int index, lun_property property);
void lun_open_handles(lua_State *L, const luaL_Reg *methods);
