#include "lua/menu_self.h"

#include "lua/convert.h"
#include "lua/handle.h"
#include "lua/hints.h"
#include "lua/proxy.h"
#include "lua/reference.h"
#include "mod/menu_calls.h"
#include "mod/protection.h"
#include "reactive/path.h"

// `self` is served by closures whose upvalues are the script and the menu's id.
static lun_menu *menu_of_closure(lua_State *L, lun_script **script) {
  *script = lua_touserdata(L, lua_upvalueindex(1));
  if (!(*script)->instance) return NULL;
  return lun_mods_find_menu((*script)->mods, lua_tointeger(L, lua_upvalueindex(2)));
}

void lun_check_may_close(lua_State *L, const lun_script *script, const lun_menu *menu, bool and_below) {
  lun_error error;
  // A reload repeats no close, so it has none to refuse.
  if (script->mods->staging.reloading) return;
  if (!lun_mods_may_close(script->mods, script->package, menu, and_below, &error)) lun_raise(L, &error);
}

void lun_end_menu(lua_State *L, lun_script *script, lun_menu *menu, int result_index,
                  void (*close)(lun_mods *, lun_menu *, lun_value)) {
  // The last hooks of a script that is going must leave its successor's menus alone.
  if (script->package->closed) return;
  lun_check_may_close(L, script, menu, close == lun_mods_close_menus_from);
  if (menu && menu->phase == LUN_OPENING) lun_note_early_close(L);
  uint32_t mark = script->held.count;
  lun_value result = lun_to_value(L, script, result_index, LUN_BY_REFERENCE);
  lun_actor *outer = lun_act(script, L);
  close(script->mods, menu, result);
  lun_stop_acting(script, outer);
  lun_let_go(script, mark);
}

static int self_close(lua_State *L) {
  lun_script *script;
  lun_menu *menu = menu_of_closure(L, &script);
  if (!lua_istable(L, 1)) lun_raise_type(L, 1, "menu (call it with a colon)");
  if (menu) lun_end_menu(L, script, menu, 2, lun_mods_close_menu);
  return 0;
}

static bool is_key(lua_State *L, const char *name) {
  return lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), name) == 0;
}

// The field of the menu that the key stands for, or NULL.
static bool *option_of(lua_State *L, lun_menu *menu) {
  if (!menu) return NULL;
  if (is_key(L, "cancelable")) return &menu->cancelable;
  return is_key(L, "exclusive") ? &menu->is_exclusive : NULL;
}

// The hooks were taken from the definition when the menu was pushed, so a new one would never be called.
static void refuse_hook(lua_State *L) {
  for (int hook = LUN_HOOK_CREATE; hook < LUN_HOOK_COUNT; hook++)
    if (is_key(L, lun_hook_names[hook]))
      lun_raise(L,
                &(lun_error){"a hook belongs in the menu's definition, and cannot be set on an open menu"});
}

static int self_newindex(lua_State *L) {
  lun_script *script;
  bool *option = option_of(L, menu_of_closure(L, &script));
  refuse_hook(L);
  if (!option) {
    lua_rawset(L, 1);
    return 0;
  }
  if (!lua_isboolean(L, 3) && !lua_isnil(L, 3))
    return luaL_error(L, "%s: expected true or false, got a %s", lua_tostring(L, 2), luaL_typename(L, 3));
  *option = lua_isnil(L, 3) ? is_key(L, "cancelable") : lua_toboolean(L, 3);
  lun_menus_hide_covered(script->mods->menus);
  return 0;
}

// A third upvalue is the definition, whose own fields and functions `self` has too.
static int self_index(lua_State *L) {
  lun_script *script;
  lun_menu *menu = menu_of_closure(L, &script);
  const bool *option = option_of(L, menu);
  lua_settop(L, 2);
  if (is_key(L, "root"))
    lun_push_view(L, script, menu ? menu->root : 0);
  else if (menu && menu->placement.player && is_key(L, "player"))
    lua_pushinteger(L, menu->placement.player);
  else if (option)
    lua_pushboolean(L, *option);
  else
    lua_rawget(L, lua_upvalueindex(3));
  return 1;
}

// Gives nil for a menu without items, or for a patch that has been refused.
static lun_value mirror_items(lua_State *L, lun_script *script, lun_view *layer, lun_value items) {
  lun_patch *patch = lun_patch_of(script, layer);
  if (!patch || patch->is_refused || items.type != LUN_TABLE) return LUN_NIL_VALUE;
  if (!patch->items.list && !lun_item_mirror_open(lun_graph_of(script), &patch->items, items.table))
    lun_raise(L, &(lun_error){"out of memory"});
  return lun_wrap(LUN_TABLE, patch->items.list);
}

// A sandboxed mod sees into another's menu only if it has extended it.
static int stand_in_index(lua_State *L) {
  lun_script *script;
  const lun_menu *menu = menu_of_closure(L, &script);
  if (!menu || (script->sandbox && !lun_patch_of(script, lun_resolve(lun_tree_of(script), menu->layer))))
    return 0;
  if (is_key(L, "root")) {
    lun_push_view(L, script, menu->root);
    return 1;
  }
  if (!is_key(L, "state") && !is_key(L, "items") && !is_key(L, "index") && !is_key(L, "args")) return 0;
  uint32_t mark = script->held.count;
  lun_value member;
  lun_error error;
  if (is_key(L, "state"))
    member = lun_retain(menu->state);
  else if (!lun_member(lun_graph_of(script), menu->self, lun_to_value(L, script, 2, LUN_BY_REFERENCE), NULL,
                       &member, &error))
    lun_raise(L, &error);
  lun_hold(L, script, member);
  const lun_extendable *target = lun_extendable_at(&script->mods->extensions, menu->layer);
  if (!is_key(L, "items"))
    member = lun_hold(L, script, lun_target_show(target, script->package, member));
  else if (lun_target_is_protected_from(target, script->package))
    member = mirror_items(L, script, lun_resolve(lun_tree_of(script), menu->layer), member);
  lun_push_value(L, script, member);
  lun_let_go(script, mark);
  return 1;
}

static int stand_in_newindex(lua_State *L) {
  if (is_key(L, "items") || is_key(L, "state") || is_key(L, "root"))
    return luaL_error(L, "the `%s` of another mod's menu cannot be replaced; change it in place",
                      lua_tostring(L, 2));
  if (is_key(L, "cancelable") || is_key(L, "exclusive") || is_key(L, "index"))
    return luaL_error(L, "the `%s` of another mod's menu cannot be set", lua_tostring(L, 2));
  refuse_hook(L);
  lua_rawset(L, 1);
  return 0;
}

static void push_new(lua_State *L, lun_script *script, lua_Integer id, int definition) {
  lua_createtable(L, 0, 4);
  lua_pushlightuserdata(L, script);
  lua_pushinteger(L, id);
  lua_pushcclosure(L, self_close, 2);
  lua_setfield(L, -2, "close");
  lua_createtable(L, 0, 1);
  lua_pushlightuserdata(L, script);
  lua_pushinteger(L, id);
  if (definition) lua_pushvalue(L, definition);
  lua_pushcclosure(L, definition ? self_index : stand_in_index, definition ? 3 : 2);
  lua_setfield(L, -2, "__index");
  lua_pushlightuserdata(L, script);
  lua_pushinteger(L, id);
  lua_pushcclosure(L, definition ? self_newindex : stand_in_newindex, 2);
  lua_setfield(L, -2, "__newindex");
  lua_setmetatable(L, -2);
}

int lun_make_self(lua_State *L) {
  static const char *const fields[] = {"state", "args", "reloaded"};
  const lun_proxy *copied = lua_toboolean(L, 5) ? lun_test_proxy(L, 3) : NULL;
  if (copied) {
    lun_push_plain(L, copied->script, copied->value);
    lua_replace(L, 3);
  }
  push_new(L, lua_touserdata(L, lua_upvalueindex(1)), lua_tointeger(L, 1), lua_upvalueindex(2));
  for (int i = 0; i < (int)LUN_COUNT(fields); i++) {
    lua_pushvalue(L, i + 2);
    lua_setfield(L, -2, fields[i]);
  }
  return 1;
}

int lun_end_self(lua_State *L) {
  lua_pushliteral(L, "state");
  lua_pushvalue(L, -1);
  const lun_proxy *state = lua_rawget(L, 1) == LUA_TUSERDATA ? lun_test_proxy(L, -1) : NULL;
  if (!state || !state->script) return 0;
  lua_insert(L, -2);
  lun_push_plain(L, state->script, state->value);
  lua_rawset(L, 1);
  return 0;
}

void lun_push_self(lua_State *L, lun_script *script, const lun_menu *menu) {
  if (!menu || lun_is_own_object(script, menu->self)) {
    lun_push_value(L, script, menu ? menu->self : LUN_NIL_VALUE);
    return;
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->proxy_cache);
  if (lua_rawgeti(L, -1, menu->id) == LUA_TNIL) {
    lua_pop(L, 1);
    push_new(L, script, menu->id, 0);
    lun_push_value(L, script, lun_wrap(LUN_STRING, menu->definition->name));
    lua_setfield(L, -2, "name");
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, menu->id);
  }
  lua_remove(L, -2);
}

bool lun_push_menu_of(lua_State *L, lun_script *script, lun_value self) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  const lun_menu *menu = lun_mods_menu_of_self(script->mods, self);
  if (menu) lun_push_self(L, script, menu);
  return menu != NULL;
}

lun_menu *lun_check_menu(lua_State *L, lun_script *script, int index) {
  static const char expected[] = "menu that has been pushed";
  if (!lua_istable(L, index)) lun_raise_type(L, index, expected);
  lua_pushliteral(L, "close");
  lua_rawget(L, index);
  if (lua_tocfunction(L, -1) != self_close) lun_raise_type(L, index, expected);
  lua_getupvalue(L, -1, 1);
  lua_getupvalue(L, -2, 2);
  lun_menu *menu =
      lua_touserdata(L, -2) == script ? lun_mods_find_menu(script->mods, lua_tointeger(L, -1)) : NULL;
  lua_pop(L, 3);
  return menu;
}
