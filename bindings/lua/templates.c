// ui.template, ui.create and ui.load_view; and the lists and ui.show, which the factory makes.
#include "lua/module.h"

#include "lua/builtin.h"
#include "lua/convert.h"
#include "lua/find_line.h"
#include "lua/handle.h"
#include "template/list.h"
#include "template/registry.h"

enum { DEEPEST_LIST = 16, MOST_HOLES = 1 << 16 };

// Pops the value.
static void put(lua_State *L, lun_script *script, lun_table *props, lun_value key) {
  lun_error error;
  if (!lun_table_set(lun_graph_of(script), props, key, lun_to_value(L, script, -1, LUN_BY_REFERENCE), &error))
    lun_raise(L, &error);
  lua_pop(L, 1);
}

// Pops the value, which lies on its name.
static void put_named(lua_State *L, lun_script *script, lun_table *props) {
  lun_string *name = lun_to_value(L, script, -2, LUN_BY_REFERENCE).string;
  lun_value value = lun_to_value(L, script, -1, LUN_BY_REFERENCE);
  lun_error error;
  if (value.type != LUN_NIL && !lun_table_add_name(lun_graph_of(script), props, name, value, &error))
    lun_raise(L, &error);
  lua_pop(L, 1);
}

// Values are taken by reference. Those by position are flattened as a constructor's children are.
static void read_props(lua_State *L, lun_script *script, int table, lun_table *props, int depth) {
  lua_Integer last = 0;
  lua_Integer count = 0;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  for (lua_pushnil(L); lua_next(L, table);) {
    if (!depth && lua_type(L, -2) == LUA_TSTRING) {
      put_named(L, script, props);
      continue;
    }
    lua_Integer position = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
    if (position <= 0 && depth)
      luaL_error(L, "expected a view or a list of views as a child, got a table with named keys");
    if (position <= 0) lun_unknown_property(L, -2);
    last = position > last ? position : last;
    count++;
    lua_pop(L, 1);
  }
  if (last - count > MOST_HOLES) luaL_error(L, "child number %I is far beyond the others", last);
  for (lua_Integer position = 1; position <= last; position++, lua_pop(L, 1)) {
    lua_rawgeti(L, table, position);
    if (lun_is_plain_table(L, -1) && depth < DEEPEST_LIST)
      read_props(L, script, lua_gettop(L), props, depth + 1);
    else if (lua_toboolean(L, -1)) {
      lua_pushvalue(L, -1);
      put(L, script, props, lun_integer(props->length + 1));
    }
  }
}

static lun_string *check_string(lua_State *L, lun_script *script, int index) {
  lun_check_name(L, index);
  return lun_to_value(L, script, index, LUN_BY_REFERENCE).string;
}

// Held until lun_let_go. NULL if no script's line is among the callers.
static lun_string *place_of_call(lua_State *L, lun_script *script) {
  char place[LUA_IDSIZE + 16];
  if (!lun_find_line(L, &(int){1}, place, sizeof place)) return NULL;
  return lun_hold(L, script, lun_wrap(LUN_STRING, lun_intern_text(lun_env_of(script), place))).string;
}

static int return_view(lua_State *L, lun_script *script, uint32_t mark, const lun_view *view,
                       const lun_error *error) {
  lun_handle handle = lun_handle_of(view);
  lun_let_go(script, mark);
  if (!view) lun_raise(L, error);
  lun_push_view(L, script, handle);
  return 1;
}

// From the properties that are that argument. Held until lun_let_go.
static lun_view_request check_order(lua_State *L, lun_script *script, int props) {
  lun_offer_controls(L, script);
  lun_view_request order = {
      lun_hold(L, script, lun_wrap(LUN_TABLE, lun_table_create(lun_graph_of(script)))).table, script->package,
      place_of_call(L, script), lun_running_scope(script), LUN_NIL_VALUE};
  if (!order.props) lun_raise(L, &(lun_error){"out of memory"});
  int type = lua_type(L, props);
  if (type == LUA_TTABLE)
    read_props(L, script, props, order.props, 0);
  else if (type > LUA_TNIL)
    luaL_error(L, "expected a table of properties, got a %s", lua_typename(L, type));
  return order;
}

// `props` is the last argument.
static int order_view(lua_State *L, const char *name, int props, bool is_file) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  if (!lua_isnoneornil(L, props + 1)) luaL_error(L, "expected all options and properties in one table");
  lun_string *type =
      lun_hold(L, script, lun_wrap(LUN_STRING, lun_intern_text(lun_env_of(script), name))).string;
  if (!type) lun_raise(L, &(lun_error){"out of memory"});
  lun_view_request order = check_order(L, script, props);
  lun_factory *factory = lun_instance_factory(script->instance);
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  lun_view *view = !is_file || lun_registry_reread(factory, script->package, type, &error)
                       ? lun_factory_create(factory, type, &order, &error)
                       : NULL;
  lun_stop_acting(script, outer);
  return return_view(L, script, mark, view, &error);
}

static int list(lua_State *L) { return order_view(L, "list", 1, false); }
static int virtual_list(lua_State *L) { return order_view(L, "virtual_list", 1, false); }
static int show(lua_State *L) { return order_view(L, "show", 1, false); }
static int load_view(lua_State *L) { return order_view(L, lun_check_name(L, 1), 2, true); }

static int create(lua_State *L) {
  lun_script *script = lun_current_script(L);
  const char *type = lun_check_name(L, 1);
  lun_kind kind;
  lua_settop(L, 2);
  if (!lun_is_core_type(type, &kind) || kind == LUN_KIND_COUNT) return order_view(L, type, 2, false);
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->module->table);
  lua_getfield(L, -1, type);
  lua_pushvalue(L, 2);
  lua_call(L, 1, 1);
  return 1;
}

static int template(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  luaL_argcheck(L, lua_isnoneornil(L, 3), 3, "`params` and `binds` go in the definition");
  lun_offer_controls(L, script);
  lun_string *name = check_string(L, script, 1);
  lun_string *place = place_of_call(L, script);
  lun_value definition = lun_to_value(L, script, 2, LUN_BY_REFERENCE);
  lun_error error;
  bool ok = lun_registry_define(lun_instance_factory(script->instance), script->package, name, definition,
                                place, &error);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

const luaL_Reg lun_template_functions[] = {
    {"list", list},     {"virtual_list", virtual_list}, {"show", show}, {"load_view", load_view},
    {"create", create}, {"template", template},         {NULL, NULL}};

static int has_template(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  lua_pushboolean(L, lun_registry_find(lun_instance_factory(script->instance), script->package,
                                       check_string(L, script, 1), NULL) != NULL);
  lun_let_go(script, mark);
  return 1;
}

// (template, item, index) builds it as a list would.
static int build(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  lun_offer_controls(L, script);
  lun_value definition = lun_to_value(L, script, 1, LUN_BY_REFERENCE);
  lun_subject subject = {lun_to_value(L, script, 2, LUN_BY_REFERENCE),
                         lun_to_value(L, script, 3, LUN_BY_REFERENCE), lun_confined_id(script->package)};
  lun_authorship author = {script->package, place_of_call(L, script), NULL};
  lun_error error;
  lun_built built;
  lun_actor *outer = lun_act(script, L);
  lun_template *compiled =
      lun_template_compile(lun_instance_factory(script->instance), definition, LUN_NIL_VALUE, author, &error);
  bool ok =
      compiled && lun_template_build(compiled, &subject, lun_running_scope(script), true, &built, &error);
  lun_template_release(compiled);
  lun_stop_acting(script, outer);
  return return_view(L, script, mark, ok ? built.root : NULL, &error);
}

// (view, options of a list)
static int make_list(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  uint32_t mark = script->held.count;
  lun_view_request order = check_order(L, script, 2);
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  lun_context context = lun_enter(lun_graph_of(script), order.scope);
  view = lun_list_take_over(lun_instance_factory(script->instance), view, &order, &error);
  lun_leave(lun_graph_of(script), context);
  lun_stop_acting(script, outer);
  return return_view(L, script, mark, view, &error);
}

const luaL_Reg lun_native_template_functions[] = {
    {"make_list", make_list}, {"has_template", has_template}, {"build", build}, {NULL, NULL}};
