// Lua's table library reads and writes an observable item by item. These take it as a whole where the
// arguments lie within the list. All else goes to the function that they replace, with its errors.
#include "lua/libraries.h"

#include "lua/convert.h"
#include "lua/module.h"
#include "lua/proxy.h"
#include "lua/sandbox.h"

// It is not called through Lua, so that its errors still name the script's call.
static int as_before(lua_State *L) { return lua_tocfunction(L, lua_upvalueindex(2))(L); }

// NULL unless the argument is an observable that is not a model.
static const lun_proxy *test_list(lua_State *L, int index) {
  const lun_proxy *proxy = lua_type(L, index) == LUA_TUSERDATA ? lun_test_proxy(L, index) : NULL;
  if (!proxy || proxy->value.type != LUN_TABLE) return NULL;
  lun_refresh_observable(L, proxy->script, proxy->value.table);
  const lun_guard *guard = proxy->value.table->guard;
  return guard && !guard->is_list ? NULL : proxy;
}

static lua_Integer length_of(const lun_proxy *list) { return list->value.table->length; }

static void splice(lua_State *L, const lun_proxy *list, lua_Integer position, lua_Integer removed,
                   const lun_value *values, lua_Integer count) {
  lun_error error;
  // A finalizer may have run since the caller looked.
  if (position - 1 + removed > length_of(list)) luaL_error(L, "the list changed while it was being written");
  if (!lun_table_splice(lun_graph_of(list->script), list->value.table, (uint32_t)position - 1,
                        (uint32_t)removed, values, (uint32_t)count, lun_writer_of(list->script), &error))
    lun_raise(L, &error);
}

static int insert(lua_State *L) {
  const lun_proxy *list = test_list(L, 1);
  if (!list) return as_before(L);
  int last = lua_gettop(L);
  if (last < 2 || last > 3 || lua_isnil(L, last)) return as_before(L);
  lua_Integer position = last == 3 ? luaL_checkinteger(L, 2) : length_of(list) + 1;
  if (position < 1 || position > length_of(list) + 1) return as_before(L);
  uint32_t mark = list->script->held.count;
  lun_value value = lun_to_value(L, list->script, last, LUN_BY_COPY);
  splice(L, list, position, 0, &value, 1);
  lun_let_go(list->script, mark);
  return 0;
}

static int remove_item(lua_State *L) {
  const lun_proxy *list = test_list(L, 1);
  if (!list) return as_before(L);
  // A loop that empties a queue in an effect is woken by the next item.
  lua_Integer length = lun_table_length(lun_graph_of(list->script), list->value.table);
  lua_Integer position = luaL_optinteger(L, 2, length);
  if (position < 1 || position > length) return as_before(L);
  lun_push_value(L, list->script, list->value.table->list.items[position - 1].value);
  splice(L, list, position, 1, NULL, 0);
  return 1;
}

static bool is_within(const lun_proxy *list, lua_Integer first, lua_Integer last) {
  return first >= 1 && first <= last && last <= length_of(list);
}

// Pushes a plain table with the same items from `first` to `last`.
static void push_copy(lua_State *L, const lun_proxy *list, lua_Integer first, lua_Integer last) {
  const lun_table *table = list->value.table;
  lun_table_track_list(lun_graph_of(list->script), list->value.table);
  lua_createtable(L, first == 1 ? (int)last : 0, 0);
  for (lua_Integer at = first; at <= last && at <= table->length; at++) {
    lun_sandbox_step(L, list->script->sandbox);
    lun_push_value(L, list->script, table->list.items[at - 1].value);
    lua_rawseti(L, -2, at);
  }
}

// For a function that only reads its first argument, from the position at that index to the one after it.
static int read_from_copy(lua_State *L, int range) {
  const lun_proxy *list = test_list(L, 1);
  if (!list) return as_before(L);
  lua_Integer first = luaL_optinteger(L, range, 1);
  lua_Integer last = luaL_optinteger(L, range + 1, length_of(list));
  if (!is_within(list, first, last)) return as_before(L);
  if (lua_gettop(L) < range + 1) lua_settop(L, range + 1);
  lua_pushinteger(L, last);
  lua_replace(L, range + 1);
  push_copy(L, list, first, last);
  lua_replace(L, 1);
  return as_before(L);
}

static int concat(lua_State *L) { return read_from_copy(L, 3); }
static int unpack(lua_State *L) { return read_from_copy(L, 2); }

static bool has_hole(const lun_proxy *list, lua_Integer first, lua_Integer last) {
  for (lua_Integer at = first; at <= last; at++)
    if (list->value.table->list.items[at - 1].value.type == LUN_NIL) return true;
  return false;
}

// (source, first, last, to, target = source)
static int move(lua_State *L) {
  int target_at = lua_isnoneornil(L, 5) ? 1 : 5;
  const lun_proxy *source = test_list(L, 1);
  if (!source) return as_before(L);
  lua_Integer first = luaL_checkinteger(L, 2);
  lua_Integer last = luaL_checkinteger(L, 3);
  lua_Integer to = luaL_checkinteger(L, 4);
  if (lun_is_plain_table(L, target_at)) return read_from_copy(L, 2);
  const lun_proxy *target = test_list(L, target_at);
  if (!target || target->script != source->script || !is_within(source, first, last)) return as_before(L);
  lun_script *script = source->script;
  lua_Integer count = last - first + 1;
  lun_value *values = lua_newuserdatauv(L, (size_t)count * sizeof *values, 0);
  bool fits = is_within(source, first, last) && to >= 1 && to <= length_of(target) + 1;
  if (!fits || has_hole(source, first, last)) {
    lua_pop(L, 1);
    return as_before(L);
  }
  if (source != target) lun_table_track_list(lun_graph_of(script), source->value.table);
  uint32_t mark = script->held.count;
  for (lua_Integer i = 0; i < count; i++) {
    values[i] = lun_hold(L, script, lun_retain(source->value.table->list.items[first - 1 + i].value));
    if (source != target && values[i].type == LUN_TABLE) values[i].table->is_shared = true;
  }
  lua_Integer after = length_of(target) - to + 1;
  splice(L, target, to, count < after ? count : after, values, count);
  lun_let_go(script, mark);
  lua_pushvalue(L, target_at);
  return 1;
}

static int sort(lua_State *L) {
  if (!test_list(L, 1) || !(lua_isnoneornil(L, 2) || lua_isfunction(L, 2))) return as_before(L);
  lua_settop(L, 2);
  return lun_sort_observable(L);
}

const luaL_Reg lun_observable_table_functions[] = {
    {"insert", insert}, {"remove", remove_item}, {"move", move}, {"concat", concat},
    {"unpack", unpack}, {"sort", sort},          {NULL, NULL}};
