// "lunette.inspection": what tools see of an instance, across all mods. A sandboxed mod may not use it.
#include "lua/module.h"

#include "input/hit.h"
#include "layout/bounds.h"
#include "layout/geometry.h"
#include "lua/convert.h"
#include "lua/handle.h"
#include "lua/locale_inspection.h"
#include "mod/menu_calls.h"
#include "mod/package.h"
#include "view/attachment.h"

static lun_script *check_trusted(lua_State *L) {
  lun_script *script = lun_current_script(L);
  if (script->sandbox) luaL_error(L, "only a trusted mod may inspect");
  return script;
}

static lun_view *check_view(lua_State *L, lun_script **script) {
  check_trusted(L);
  return lun_check_view(L, 1, script);
}

static void push_qualified_name(lua_State *L, const lun_menu_definition *definition) {
  lua_pushfstring(L, "%s:%s", definition->package->id->text, definition->name->text);
}

// From the bottom up: { root, visible, menu }.
static int layers(lua_State *L) {
  lun_script *script = check_trusted(L);
  const lun_menus *open = lun_instance_menus(script->instance);
  lua_newtable(L);
  LUN_EACH_CHILD (layer, lun_tree_of(script)->canvas) {
    if (!layer->first_child) continue;
    lua_createtable(L, 0, 3);
    lun_push_view(L, script, lun_handle_of(layer->first_child));
    lua_setfield(L, -2, "root");
    lua_pushboolean(L, layer->props->visible);
    lua_setfield(L, -2, "visible");
    const lun_menu *menu = lun_menus_at_layer(open, lun_handle_of(layer));
    if (menu) {
      push_qualified_name(L, menu->definition);
      lua_setfield(L, -2, "menu");
    }
    lun_append_top(L);
  }
  return 1;
}

static int menus(lua_State *L) {
  lun_script *script = check_trusted(L);
  const lun_menus *all = lun_instance_menus(script->instance);
  lua_newtable(L);
  for (uint32_t i = 0; i < all->definitions.count; i++) {
    lua_createtable(L, 0, 2);
    push_qualified_name(L, all->definitions.items[i]);
    lua_setfield(L, -2, "name");
    lun_push_value(L, script, all->definitions.items[i]->sample_args);
    lua_setfield(L, -2, "sample_args");
    lun_append_top(L);
  }
  return 1;
}

static int start(lua_State *L) {
  lun_instance *instance = check_trusted(L)->instance;
  lun_probe_start(lun_instance_probe(instance), lun_instance_tree(instance));
  return 0;
}

// (view) gives its mod's id, and "file:line" if that is known.
static int origin(lua_State *L) {
  lun_script *script;
  const lun_view *view = check_view(L, &script);
  const lun_string *place = lun_probe_origin(lun_instance_probe(script->instance), view);
  lua_pushstring(L, view->package ? view->package->id->text : "");
  if (place) lua_pushlstring(L, place->text, place->size - strlen(": "));
  return place ? 2 : 1;
}

static const char *how_declared(const lun_view *view, lun_property property) {
  if (lun_attached(view, NULL, LUN_BINDING, property)) return "bound";
  if (lun_style_find(view->props->owner, property)) return "set";
  return lun_property_set_has(&view->props->declared, property) ? "styled" : NULL;
}

// (view) gives "bound", "set" or "styled" for each style property that is not left at its default.
static int declared(lua_State *L) {
  lun_script *script;
  const lun_view *view = check_view(L, &script);
  lua_newtable(L);
  for (lun_property property = 0; property < LUN_PROPERTY_COUNT; property++) {
    lua_pushstring(L, how_declared(view, property));
    lua_setfield(L, -2, lun_properties[property].name);
  }
  return 1;
}

// Whatever is there, whether or not it takes the pointer. A root that only holds others is passed over.
static lun_view *deepest_at(lun_tree *tree, lun_view *view, lun_point point, const lun_package *own) {
  if (!view->props->visible || view->package == own) return NULL;
  bool is_within =
      !lun_is_internal(view) && !lun_is_boxless(view) && lun_covers(tree, view, lun_to_local(view, point));
  lun_view *found = NULL;
  if (!is_within && lun_clips(view)) return NULL;
  LUN_EACH_CHILD (child, view) {
    lun_view *hit = lun_is_inline(child) ? NULL : deepest_at(tree, child, point, own);
    if (hit) found = hit;
  }
  if (found) return found;
  bool is_holder = is_within && lun_is_internal(view->parent) && !lun_catches_pointer(view);
  return is_within && !is_holder ? view : NULL;
}

static int pick(lua_State *L) {
  lun_script *script = check_trusted(L);
  lun_point point = {(float)luaL_checknumber(L, 1), (float)luaL_checknumber(L, 2)};
  lun_instance_lay_out(script->instance);
  lun_tree *tree = lun_tree_of(script);
  lun_push_view(L, script, lun_handle_of(deepest_at(tree, tree->canvas, point, script->package)));
  return 1;
}

// Gives the latest errors, newest first, and how many there have been.
static int errors(lua_State *L) {
  const lun_probe *probe = lun_instance_probe(check_trusted(L)->instance);
  lua_newtable(L);
  for (uint32_t back = 1; back <= probe->error_count && back <= LUN_REMEMBERED_ERRORS; back++) {
    lua_pushstring(L, probe->errors[(probe->error_count - back) % LUN_REMEMBERED_ERRORS]->text);
    lun_append_top(L);
  }
  lua_pushinteger(L, probe->error_count);
  return 2;
}

static void set_seconds(void *state, const char *name, double seconds) {
  lua_pushnumber(state, seconds);
  lua_setfield(state, -2, name);
}

// (whether to go on measuring) gives the seconds since the last call, by stage and by mod.
static int timings(lua_State *L) {
  static const char *const names[] = {"input", "hooks", "bindings", "animation", "layout", "paint"};
  lun_instance *instance = check_trusted(L)->instance;
  lun_probe *probe = lun_instance_probe(instance);
  if (probe->stages.is_on != lua_toboolean(L, 1))
    probe->stages = probe->mods = (lun_meter){.is_on = lua_toboolean(L, 1)};
  lua_newtable(L);
  for (int i = 0; i < LUN_FRAME_STAGE_COUNT; i++) {
    set_seconds(L, names[i], probe->stage_seconds[i]);
    probe->stage_seconds[i] = 0;
  }
  lua_newtable(L);
  lun_packages_take_seconds(lun_instance_env(instance), set_seconds, L);
  return 2;
}

// (whether to go on watching) gives the views that were drawn anew, or moved, since the last call.
static int repainted(lua_State *L) {
  lun_script *script = check_trusted(L);
  lun_probe *probe = lun_instance_probe(script->instance);
  probe->watcher = probe->tree && lua_toboolean(L, 1) ? script->package : NULL;
  lua_newtable(L);
  for (; probe->repainted.count; probe->repainted.count--) {
    lun_handle handle = probe->repainted.items[probe->repainted.count - 1];
    if (lun_resolve(lun_tree_of(script), handle)) {
      lun_push_view(L, script, handle);
      lun_append_top(L);
    }
  }
  return 1;
}

// (name of an open menu) gives its state.
static int state_of(lua_State *L) {
  lun_script *script = check_trusted(L);
  const lun_menu *menu = lun_mods_top_menu(script->mods, lun_check_name(L, 1));
  lun_push_value(L, script, menu ? menu->state : LUN_NIL_VALUE);
  return 1;
}

int lun_open_inspection(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"layers", layers},       {"menus", menus},       {"start", start},   {"origin", origin},
      {"declared", declared},   {"pick", pick},         {"errors", errors}, {"timings", timings},
      {"repainted", repainted}, {"state_of", state_of}, {NULL, NULL}};
  lua_newtable(L);
  lua_pushlightuserdata(L, lun_module_of(L));
  luaL_setfuncs(L, functions, 1);
  lua_pushlightuserdata(L, lun_module_of(L));
  luaL_setfuncs(L, lun_locale_inspection_functions, 1);
  return 1;
}
