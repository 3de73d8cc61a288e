// ui.state, ui.computed, ui.effect and their kin.
#include "lua/module.h"

#include "lua/convert.h"
#include "lua/proxy.h"
#include "model/model.h"
#include "reactive/cell.h"

// Takes over the reference to a new cell, and ends the function.
static int return_cell(lua_State *L, lun_script *script, uint32_t mark, lun_cell *cell) {
  if (!cell) return luaL_error(L, "out of memory");
  lun_push_value(L, script, lun_hold(L, script, lun_wrap(LUN_CELL, cell)));
  lun_let_go(script, mark);
  return 1;
}

static int state(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  return return_cell(L, script, mark,
                     lun_state_create(lun_graph_of(script), lun_to_value(L, script, 1, LUN_BY_REFERENCE)));
}

static int computed(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  return return_cell(
      L, script, mark,
      lun_computed_create(lun_graph_of(script), lun_running_scope(script), lun_check_callable(L, script, 1)));
}

// (root, path), or a path in ui.data.
static int bind(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  int at = lua_type(L, 1) == LUA_TSTRING ? 1 : 2;
  if (at == 2 && !lun_test_proxy(L, 1)) lun_raise_type(L, 1, "observable table, or a path in ui.data");
  if (lua_isinteger(L, at)) lua_tostring(L, at);
  const char *text = lun_check_name(L, at);
  luaL_argcheck(L, *text, at, "the path is empty");
  luaL_argcheck(L, lua_isnoneornil(L, at + 1), at + 1, "ui.bind takes one path, with dots between its parts");
  lun_value root = at == 1 ? lun_wrap(LUN_TABLE, lun_instance_store(script->instance))
                           : lun_to_value(L, script, 1, LUN_BY_REFERENCE);
  lun_error error;
  lun_path *path = lun_path_parse(lun_graph_of(script), text, &error);
  if (!path) lun_raise(L, &error);
  lun_cell *cell = lun_path_cell_create(lun_graph_of(script), root, path, lun_confined_id(script->package));
  lun_path_release(lun_graph_of(script), path);
  return return_cell(L, script, mark, cell);
}

// It is in C so that a control which is bound to no model does not load the Lua half of models.
static int field_of(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lua_settop(L, 1);
  lua_pushnil(L);
  const lun_proxy *proxy = lun_test_proxy(L, 1);
  if (!proxy || proxy->script != script || proxy->value.type != LUN_CELL) return 1;
  uint32_t mark = script->held.count;
  lun_value key;
  lun_value container =
      lun_hold(L, script, lun_cell_container(lun_graph_of(script), proxy->value.cell, &key));
  bool is_in_model = key.type == LUN_STRING && lun_shape_of(container);
  if (is_in_model) {
    lun_push_builtin(L, "model/definition.lua");
    lua_getfield(L, -1, "field_in");
    lun_push_value(L, script, container);
    lun_push_value(L, script, key);
  }
  lun_let_go(script, mark);
  if (is_in_model) lua_call(L, 2, 1);
  return 1;
}

static int observable(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  if (lua_gettop(L) == 0) lua_newtable(L);
  lun_value table = lun_to_value(L, script, 1, LUN_BY_COPY);
  if (table.type != LUN_TABLE) lun_raise_type(L, 1, "plain table");
  lun_push_value(L, script, table);
  lun_let_go(script, mark);
  return 1;
}

static int give_to_scope(lua_State *L, bool (*give)(lun_graph *graph, lun_scope *scope, lun_value function)) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  bool ok = give(lun_graph_of(script), lun_running_scope(script), lun_check_callable(L, script, 1));
  lun_let_go(script, mark);
  return ok ? 0 : luaL_error(L, "out of memory");
}

static int effect(lua_State *L) { return give_to_scope(L, lun_effect_start); }
static int cleanup(lua_State *L) { return give_to_scope(L, lun_scope_defer); }

// Nothing that the function reads is tracked.
static int call_in(lua_State *L, lun_script *script, lun_scope *scope, int function) {
  lun_graph *graph = lun_graph_of(script);
  lun_context outer = lun_enter(graph, scope);
  int status = lua_pcall(L, lua_gettop(L) - function, LUA_MULTRET, 0);
  if (script->instance) lun_leave(graph, outer);
  return status == LUA_OK ? lua_gettop(L) - function + 1 : lua_error(L);
}

int lun_call_owned_by(lua_State *L, lun_script *script, lun_scope *scope, int function) {
  if (!lua_isfunction(L, function)) lun_raise_type(L, function, "function");
  return call_in(L, script, scope, function);
}

static int detach(lua_State *L) { return lun_call_owned_by(L, lun_current_script(L), NULL, 1); }

static int untrack(lua_State *L) {
  lun_script *script = lun_current_script(L);
  luaL_checkany(L, 1);
  return call_in(L, script, lun_graph_of(script)->context.scope, 1);
}

const luaL_Reg lun_reactive_functions[] = {{"state", state},       {"computed", computed},
                                           {"bind", bind},         {"observable", observable},
                                           {"effect", effect},     {"cleanup", cleanup},
                                           {"untrack", untrack},   {"detach", detach},
                                           {"field_of", field_of}, {NULL, NULL}};
