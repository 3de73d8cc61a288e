#include "lua/handle.h"

#include "access/access.h"
#include "layout/geometry.h"
#include "layout/scroll.h"
#include "lua/convert.h"
#include "mod/protection.h"
#include "view/attachment.h"

static const char view_class[] = "lunette.view";

lun_lua_view *lun_test_view(lua_State *L, int index) {
  lun_lua_view *view = lua_touserdata(L, index);
  return view && lua_rawlen(L, index) == sizeof *view && view->tag == view_class ? view : NULL;
}

// Apart, so that the common case needs no room on the stack for a message.
static LUN_COLD LUN_NOINLINE void raise_dead(lua_State *L, const lun_tree *tree, lun_handle handle) {
  lun_error error;
  lun_explain_dead(tree, handle, &error);
  lun_raise(L, &error);
}

lun_view *lun_live_view(lua_State *L, const lun_lua_view *handle) {
  const lun_tree *tree = lun_tree_of(lun_check_open(L, handle->script));
  lun_view *view = lun_resolve(tree, handle->handle);
  if (!view) raise_dead(L, tree, handle->handle);
  return view;
}

lun_view *lun_check_view(lua_State *L, int index, lun_script **script) {
  const lun_lua_view *handle = lun_test_view(L, index);
  if (!handle) lun_raise_type(L, index, index == 1 ? "view (call methods with a colon)" : "view");
  *script = handle->script;
  return lun_live_view(L, handle);
}

bool lun_is_hidden_from(const lun_script *script, const lun_view *view) {
  if (!script->sandbox) return false;
  for (; view && view->package != script->package; view = view->parent)
    if (view->parent && view->parent->flags & LUN_PRIVATE) return true;
  return false;
}

static lua_Integer slot_of(lun_handle handle) { return (lua_Integer)(uint32_t)handle + 1; }

// The table of handles is on top of the stack, and stays under the new one.
static void make_handle(lua_State *L, lun_script *script, lun_handle handle, bool is_newest) {
  lun_lua_view *made = lua_newuserdatauv(L, sizeof *made, 0);
  *made = (lun_lua_view){.tag = view_class, .script = script, .handle = handle};
  script->handles_made++;
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->module->view_class);
  lua_setmetatable(L, -2);
  if (!is_newest) return;
  lua_pushvalue(L, -1);
  lua_rawseti(L, -3, slot_of(handle));
}

void lun_push_view(lua_State *L, lun_script *script, lun_handle handle) {
  if (!handle) {
    lua_pushnil(L);
    return;
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->view_cache);
  const lun_lua_view *cached =
      lua_rawgeti(L, -1, slot_of(handle)) == LUA_TUSERDATA ? lua_touserdata(L, -1) : NULL;
  if (!cached || cached->handle != handle) {
    // A dead view's handle must not displace that of the view which now has its slot.
    bool is_newest = !cached || cached->handle < handle;
    lua_pop(L, 1);
    make_handle(L, script, handle, is_newest);
  }
  lua_replace(L, -2);
}

int lun_return_new_view(lua_State *L, lun_script *script, lun_handle handle, uint64_t handles_before) {
  if (script->handles_made != handles_before) {
    lun_push_view(L, script, handle);
    return 1;
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->view_cache);
  make_handle(L, script, handle, true);
  return 1;
}

int lun_unknown_property(lua_State *L, int index) {
  lun_error error;
  lun_property property;
  if (lua_type(L, index) != LUA_TSTRING)
    lun_error_set(&error, "expected the name of a property, got a %s", luaL_typename(L, index));
  else if (lun_property_find(lua_tostring(L, index), &property, &error))
    lun_error_set(&error, "the name of a property holds a zero byte");
  lun_raise(L, &error);
}

static bool keeps_identity(lun_property property) {
  return property == LUN_P_data || property == LUN_P_value;
}

lun_value lun_to_setting(lua_State *L, lun_script *script, int index, lun_property property) {
  if (lun_takes_numbers(property)) return lun_to_value(L, script, index, LUN_AS_NUMBERS);
  // A line's points are parsed where they lie, since there may be thousands.
  bool is_by_reference = keeps_identity(property) || property == LUN_P_points;
  return lun_to_value(L, script, index, is_by_reference ? LUN_BY_REFERENCE : LUN_BY_COPY);
}

typedef bool property_rule(const lun_extensions *all, const lun_package *mod, lun_view *view,
                           lun_property property, lun_error *error);

// For a view that another mod made.
static void check_foreign(lua_State *L, const lun_script *script, lun_view *view, lun_property property,
                          property_rule *allows) {
  lun_error error;
  if (!allows(&script->mods->extensions, script->package, view, property, &error)) lun_raise(L, &error);
}

// Scripts cannot reach the metatable, so the first argument of a metamethod is of its class.
static const lun_lua_view *handle_of_metamethod(lua_State *L) {
  const lun_lua_view *handle = lua_touserdata(L, 1);
  if (!handle || handle->tag != view_class) lun_raise_type(L, 1, "view");
  return handle;
}

// The upvalue is a table from each property's name to its number, and from each method's to the method.
static int view_index(lua_State *L) {
  lua_pushvalue(L, 2);
  int found = lua_rawget(L, lua_upvalueindex(1));
  if (found == LUA_TFUNCTION) return 1;
  if (found == LUA_TNIL) return lun_unknown_property(L, 2);
  lun_property property = (lun_property)lua_tointeger(L, -1);
  const lun_lua_view *handle = handle_of_metamethod(L);
  lun_script *script = handle->script;
  lun_view *view = lun_live_view(L, handle);
  if (view->package != script->package) check_foreign(L, script, view, property, lun_may_get_property);
  if (view->kind == LUN_KIND_SCROLL && (property == LUN_P_scroll_x || property == LUN_P_scroll_y)) {
    lun_instance_lay_out(script->instance);
    lun_scroll_clamp(lun_tree_of(script), view);
  }
  uint32_t mark = script->held.count;
  lun_value value = lun_hold(L, script, lun_view_get(lun_tree_of(script), view, property));
  if (keeps_identity(property) || lun_row_source_of(view, property))
    lun_push_value(L, script, value);
  else
    lun_push_plain(L, script, value);
  lun_let_go(script, mark);
  return 1;
}

static int view_newindex(lua_State *L) {
  const lun_lua_view *handle = handle_of_metamethod(L);
  lun_script *script = handle->script;
  lun_property property = lun_to_property(L, &script->module->property_names, 2);
  if (property == LUN_PROPERTY_COUNT) return lun_unknown_property(L, 2);
  lun_view *view = lun_live_view(L, handle);
  if (view->package != script->package) check_foreign(L, script, view, property, lun_may_set_property);
  uint32_t mark = script->held.count;
  lun_value value = lun_row_source_of(view, property) ? lun_to_value(L, script, 3, LUN_BY_REFERENCE)
                                                      : lun_to_setting(L, script, 3, property);
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  lun_patch *patch = lun_patch_of(script, view);
  bool ok = patch ? lun_view_edits_set(&patch->views, view, property, value, &error)
                  : lun_view_set(lun_tree_of(script), view, property, value, &error);
  lun_stop_acting(script, outer);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

static int view_tostring(lua_State *L) {
  const lun_lua_view *handle = lun_test_view(L, 1);
  const lun_view *view =
      handle && handle->script->instance ? lun_resolve(lun_tree_of(handle->script), handle->handle) : NULL;
  if (!view)
    lua_pushliteral(L, "a destroyed view");
  else if (lun_view_name(view))
    lua_pushfstring(L, "ui.%s '%s'", lun_kind_names[view->kind], lun_view_name(view)->text);
  else
    lua_pushfstring(L, "ui.%s", lun_kind_names[view->kind]);
  return 1;
}

void lun_open_handles(lua_State *L, const luaL_Reg *methods) {
  lun_module *module = lun_module_of(L);
  lun_new_class(L, view_class, (const luaL_Reg[]){{"__tostring", view_tostring}, {NULL, NULL}});
  lua_createtable(L, 0, 2 * LUN_PROPERTY_COUNT);
  luaL_setfuncs(L, methods, 0);
  for (int property = 0; property < LUN_PROPERTY_COUNT; property++) {
    lua_pushstring(L, lun_properties[property].name);
    lun_note_property_name(L, &module->property_names, (lun_property)property);
    lua_pushinteger(L, property);
    lua_rawset(L, -3);
  }
  luaL_setfuncs(L, (const luaL_Reg[]){{"__index", view_index}, {"__newindex", view_newindex}, {NULL, NULL}},
                1);
  module->view_class = luaL_ref(L, LUA_REGISTRYINDEX);
}
