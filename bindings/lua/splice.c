// ui.insert, ui.remove, ui.sort and ui.assign.
#include "lua/module.h"

#include "derived/sort.h"
#include "lua/convert.h"
#include "lua/merge_sort.h"
#include "lua/proxy.h"

static void splice(lua_State *L, lun_script *script, lun_table *list, lua_Integer position,
                   lua_Integer removed, const lun_value *value) {
  lun_error error;
  if (!lun_table_splice(lun_graph_of(script), list, (uint32_t)position - 1, (uint32_t)removed, value,
                        value != NULL, lun_writer_of(script), &error))
    lun_raise(L, &error);
}

static void check_position(lua_State *L, lua_Integer position, lua_Integer last) {
  if (position < 1 || position > last)
    luaL_argerror(
        L, 2, lua_pushfstring(L, "position %I is out of bounds: it must be from 1 to %I", position, last));
}

// (list, value) or (list, position, value)
static int insert(lua_State *L) {
  lun_script *script;
  lun_table *list = lun_check_observable(L, 1, &script);
  int last = lua_gettop(L);
  if (last != 2 && last != 3)
    return luaL_error(L, "ui.insert takes a list, a position if it is not the end, and a value");
  luaL_argcheck(L, !lua_isnil(L, last), last, "a list cannot hold nil");
  uint32_t mark = script->held.count;
  lun_value value = lun_to_value(L, script, last, LUN_BY_COPY);
  lua_Integer end = (lua_Integer)list->length + 1;
  lua_Integer position = last == 3 ? luaL_checkinteger(L, 2) : end;
  check_position(L, position, end);
  splice(L, script, list, position, 0, &value);
  lun_let_go(script, mark);
  return 0;
}

// (list, position = the last, count = 1) gives the first that was removed.
static int remove_items(lua_State *L) {
  lun_script *script;
  lun_table *list = lun_check_observable(L, 1, &script);
  lua_Integer length = list->length;
  lua_Integer position = luaL_optinteger(L, 2, length);
  lua_Integer count = luaL_optinteger(L, 3, 1);
  luaL_argcheck(L, count >= 0, 3, "the count cannot be negative");
  if (position != length) check_position(L, position, length + 1);
  if (position < 1 || position > length || count == 0) {
    lua_pushnil(L);
    return 1;
  }
  lun_push_value(L, script, list->list.items[position - 1].value);
  splice(L, script, list, position, count < length - position + 1 ? count : length - position + 1, NULL);
  return 1;
}

static int assign(lua_State *L) {
  lun_script *script;
  lun_table *table = lun_check_observable(L, 1, &script);
  uint32_t mark = script->held.count;
  lun_value contents = lun_to_value(L, script, 2, LUN_BY_COPY);
  if (contents.type != LUN_TABLE) lun_raise_type(L, 2, "table");
  lun_error error;
  bool ok = lun_table_assign(lun_graph_of(script), table, contents.table, lun_writer_of(script), &error);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

// Its upvalue is the name of the field.
static int by_field(lua_State *L) {
  for (int i = 1; i <= 2; i++) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_gettable(L, i);
  }
  lua_pushboolean(L, lua_compare(L, -2, -1, LUA_OPLT));
  return 1;
}

static bool sort_in_core(lua_State *L, lun_script *script, lun_table *list, bool is_as_lua,
                         lun_error *error) {
  uint32_t mark = script->held.count;
  lun_value order = lun_to_value(L, script, 2, LUN_BY_COPY);
  lun_actor *outer = lun_act(script, L);
  bool ok = lun_sort_list(lun_instance_locale(script->instance), list, order, is_as_lua,
                          lun_writer_of(script), error);
  lun_stop_acting(lun_check_open(L, script), outer);
  lun_let_go(script, mark);
  return ok;
}

// The core would take a dot or a digit for a part of a path.
static bool is_simple_name(lua_State *L, int index) {
  size_t size;
  const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : NULL;
  return name && size && strcspn(name, ".") == size && (*name < '0' || *name > '9');
}

static bool is_key_function(lua_State *L, int index) {
  if (!lua_isfunction(L, index)) return false;
  lua_Debug function;
  lua_pushvalue(L, index);
  lua_getinfo(L, ">u", &function);
  return function.nparams == 1 && !function.isvararg;
}

// Either sort works on a copy, so an error leaves the list as it was.
int lun_sort_observable(lua_State *L) {
  lun_script *script;
  lun_table *list = lun_check_observable(L, 1, &script);
  luaL_argcheck(L, lua_isnoneornil(L, 3), 3, "for another order, give a function that compares two items");
  lua_settop(L, 2);
  lun_error error;
  if (lua_istable(L, 2) || is_key_function(L, 2)) {
    if (!sort_in_core(L, script, list, false, &error)) lun_raise(L, &error);
    return 0;
  }
  if (!lua_isnil(L, 2) && lua_type(L, 2) != LUA_TSTRING && !lua_isfunction(L, 2))
    lun_raise_type(L, 2, "function, the name of a field, or a table such as { by = \"name\" }");
  // What the core cannot compare as Lua does is left to Lua, which has metamethods and errors for it.
  if ((lua_isnil(L, 2) || is_simple_name(L, 2)) && sort_in_core(L, script, list, true, &error)) return 0;
  if (lua_type(L, 2) == LUA_TSTRING) lua_pushcclosure(L, by_field, 1);
  uint32_t length = list->length;
  lua_createtable(L, (int)length, 0);
  for (uint32_t i = 0; i < length; i++) {
    lun_push_value(L, script, list->list.items[i].value);
    lua_rawseti(L, 3, i + 1);
  }
  const uint32_t *positions = lun_push_sorted_positions(L, script->sandbox, 3, length, 2);
  if (lun_check_open(L, script) && list->length != length)
    return luaL_error(L, "the list changed while it was being sorted");
  lun_value *sorted = lua_newuserdatauv(L, length * sizeof *sorted, 0);
  uint32_t mark = script->held.count;
  for (uint32_t i = 0; i < length; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, 3, positions[i]);
    sorted[i] = lun_to_value(L, script, -1, LUN_BY_REFERENCE);
  }
  bool ok =
      lun_table_splice(lun_graph_of(script), list, 0, length, sorted, length, lun_writer_of(script), &error);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

const luaL_Reg lun_splice_functions[] = {{"insert", insert},
                                         {"remove", remove_items},
                                         {"assign", assign},
                                         {"sort", lun_sort_observable},
                                         {NULL, NULL}};
