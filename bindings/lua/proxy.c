#include "lua/proxy.h"

#include "lua/convert.h"
#include "reactive/cell.h"
#include "reactive/history.h"

static const char table_class[] = "lunette.observable", cell_class[] = "lunette.state", proxy_tag = 0;

lun_proxy *lun_test_proxy(lua_State *L, int index) {
  lun_proxy *proxy = lua_touserdata(L, index);
  return proxy && lua_rawlen(L, index) == sizeof *proxy && proxy->tag == &proxy_tag ? proxy : NULL;
}

static const char *class_of(lun_value value) {
  if (value.type == LUN_TABLE) return table_class;
  return lun_is_item(value) ? lun_item_class : cell_class;
}

void lun_push_proxy(lua_State *L, lun_script *script, lun_value value) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->proxy_cache);
  if (lua_rawgetp(L, -1, value.pointer) == LUA_TNIL) {
    lua_pop(L, 1);
    lun_proxy *proxy = lua_newuserdatauv(L, sizeof *proxy, 0);
    *proxy = (lun_proxy){.tag = &proxy_tag,
                         .script = script,
                         .value = lun_retain(value),
                         .next = script->proxies,
                         .link = &script->proxies};
    if (proxy->next) proxy->next->link = &proxy->next;
    script->proxies = proxy;
    if (value.type == LUN_TABLE) value.table->proxies++;
    lua_rawgetp(L, LUA_REGISTRYINDEX, class_of(value));
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, -3, value.pointer);
  }
  lua_copy(L, -1, -2);
  lua_pop(L, 1);
}

static void close_proxy(lun_proxy *proxy) {
  lun_graph *graph = lun_graph_of(proxy->script);
  assert(*proxy->link == proxy);
  assert(proxy->value.type != LUN_TABLE || proxy->value.table->proxies > 0);
  *proxy->link = proxy->next;
  if (proxy->next) proxy->next->link = proxy->link;
  proxy->script = NULL;
  if (proxy->value.type == LUN_TABLE) proxy->value.table->proxies--;
  lun_assign(graph, &proxy->value, LUN_NIL_VALUE);
}

void lun_proxies_close(lun_script *script) {
  for (lun_proxy *each = script->proxies; each; each = each->next) close_proxy(each);
}

static int collect(lua_State *L) {
  lun_proxy *proxy = lun_test_proxy(L, 1);
  if (proxy && proxy->script) close_proxy(proxy);
  return 0;
}

const lun_proxy *lun_check_proxy(lua_State *L, int index, const char *expected) {
  const lun_proxy *proxy = lun_test_proxy(L, index);
  if (!proxy) lun_raise_type(L, index, expected);
  lun_check_open(L, proxy->script);
  return proxy;
}

static LUN_ALWAYS_INLINE const lun_proxy *check_proxy(lua_State *L, int index, lun_type type) {
  const char *expected = type == LUN_CELL ? "state (call it with a colon)" : "observable";
  const lun_proxy *proxy = lun_check_proxy(L, index, expected);
  if (proxy->value.type != type || lun_is_item(proxy->value)) lun_raise_type(L, index, expected);
  return proxy;
}

lun_table *lun_check_observable(lua_State *L, int index, lun_script **script) {
  lun_resolve_item(L, index);
  const lun_proxy *proxy = check_proxy(L, index, LUN_TABLE);
  *script = proxy->script;
  return proxy->value.table;
}

// Scripts cannot reach these metatables, so the first argument of a metamethod is of its class.
const lun_proxy *lun_proxy_of_metamethod(lua_State *L) {
  const lun_proxy *proxy = lua_touserdata(L, 1);
  if (!proxy || proxy->tag != &proxy_tag) lun_raise_type(L, 1, "observable");
  if (!proxy->script) lun_check_open(L, NULL);
  return proxy;
}

static LUN_NOINLINE void catch_up(lua_State *L, lun_script *script, lun_table *table) {
  lun_error error;
  bool ok = lun_table_refresh(lun_graph_of(script), table, &error);
  lun_check_open(L, script);
  if (!ok) lun_raise(L, &error);
}

void lun_refresh_observable(lua_State *L, lun_script *script, lun_table *table) {
  if (table->history && table->history->maintainer) catch_up(L, script, table);
}

// The field that argument 2 names, or NULL.
static inline lun_field *named_field(lua_State *L, const lun_script *script, const lun_table *table) {
  if (lua_type(L, 2) != LUA_TSTRING) return NULL;
  size_t size;
  const char *text = lua_tolstring(L, 2, &size);
  return lun_table_find_name(lun_graph_of(script), table, text, size);
}

// Argument 2. It is held until lun_let_go.
static inline lun_value to_key(lua_State *L, lun_script *script) {
  return lua_isinteger(L, 2) ? lun_integer(lua_tointeger(L, 2))
                             : lun_to_value(L, script, 2, LUN_BY_REFERENCE);
}

static LUN_NOINLINE void index_by_key(lua_State *L, lun_script *script, lun_table *table) {
  uint32_t mark = script->held.count;
  lun_push_value(L, script, lun_table_get(lun_graph_of(script), table, to_key(L, script)));
  lun_let_go(script, mark);
}

static LUN_ALWAYS_INLINE void index_observable(lua_State *L, lun_script *script, lun_table *table) {
  lun_refresh_observable(L, script, table);
  lun_field *field = named_field(L, script, table);
  if (field)
    lun_push_value(L, script, lun_table_read_field(lun_graph_of(script), table, field));
  else
    index_by_key(L, script, table);
}

void lun_index_observable(lua_State *L, lun_script *script, lun_table *table) {
  index_observable(L, script, table);
}

static void write_observable(lua_State *L, lun_script *script, lun_table *table) {
  lun_graph *graph = lun_graph_of(script);
  uint32_t mark = script->held.count;
  // First, since copying a table may run a finalizer, and a field's key is borrowed.
  lun_value value =
      lua_isinteger(L, 3) ? lun_integer(lua_tointeger(L, 3)) : lun_to_value(L, script, 3, LUN_BY_COPY);
  const lun_field *field = named_field(L, script, table);
  lun_value key = lun_retain(field ? field->key : to_key(L, script));
  lun_error error;
  bool ok = lun_table_write(graph, table, key, value, lun_writer_of(script), &error);
  lun_release(graph, key);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
}

static const lun_proxy *indexed_table(lua_State *L) {
  const lun_proxy *proxy = lun_proxy_of_metamethod(L);
  if (proxy->value.type != LUN_TABLE) lun_raise_type(L, 1, "observable");
  return proxy;
}

static int table_index(lua_State *L) {
  const lun_proxy *proxy = indexed_table(L);
  index_observable(L, proxy->script, proxy->value.table);
  return 1;
}

static int table_newindex(lua_State *L) {
  const lun_proxy *proxy = indexed_table(L);
  write_observable(L, proxy->script, proxy->value.table);
  return 0;
}

static int table_length(lua_State *L) {
  const lun_proxy *proxy = indexed_table(L);
  lun_refresh_observable(L, proxy->script, proxy->value.table);
  lua_pushinteger(L, lun_table_length(lun_graph_of(proxy->script), proxy->value.table));
  return 1;
}

// Upvalues: the proxy and the cursor.
static int table_next(lua_State *L) {
  const lun_proxy *proxy = check_proxy(L, lua_upvalueindex(1), LUN_TABLE);
  uint64_t cursor = (uint64_t)lua_tointeger(L, lua_upvalueindex(2));
  lun_value key, value;
  if (!lun_table_next(lun_graph_of(proxy->script), proxy->value.table, &cursor, &key, &value)) return 0;
  lua_pushinteger(L, (lua_Integer)cursor);
  lua_replace(L, lua_upvalueindex(2));
  lun_push_value(L, proxy->script, key);
  lun_push_value(L, proxy->script, value);
  return 2;
}

static int table_pairs(lua_State *L) {
  const lun_proxy *proxy = indexed_table(L);
  lun_refresh_observable(L, proxy->script, proxy->value.table);
  lua_settop(L, 1);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, table_next, 2);
  return 1;
}

static int cell_get(lua_State *L) {
  const lun_proxy *proxy = check_proxy(L, 1, LUN_CELL);
  lun_value value;
  lun_error error;
  if (!lun_cell_get(lun_graph_of(proxy->script), proxy->value.cell, &value, &error)) lun_raise(L, &error);
  lun_push_value(L, proxy->script, value);
  return 1;
}

static int cell_set(lua_State *L) {
  const lun_proxy *proxy = check_proxy(L, 1, LUN_CELL);
  lun_script *script = proxy->script;
  lun_cell *cell = proxy->value.cell;
  uint32_t mark = script->held.count;
  lun_error error;
  lun_passing passing = cell->signal.kind == LUN_PATH ? LUN_BY_COPY : LUN_BY_REFERENCE;
  lun_value value = lun_to_value(L, script, 2, passing);
  bool ok = lun_cell_set(lun_graph_of(script), cell, value, &error);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

void lun_open_proxies(lua_State *L) {
  static const luaL_Reg table_metamethods[] = {{"__index", table_index}, {"__newindex", table_newindex},
                                               {"__len", table_length},  {"__pairs", table_pairs},
                                               {"__gc", collect},        {NULL, NULL}};
  static const luaL_Reg cell_metamethods[] = {{"__gc", collect}, {NULL, NULL}};
  static const luaL_Reg cell_methods[] = {{"get", cell_get}, {"set", cell_set}, {NULL, NULL}};
  lun_new_class(L, table_class, table_metamethods);
  lua_pop(L, 1);
  lun_new_class(L, lun_item_class, lun_item_metamethods);
  luaL_setfuncs(L, cell_metamethods, 0);
  lua_pop(L, 1);
  lun_define_methods(L, cell_class, cell_metamethods, cell_methods);
}
