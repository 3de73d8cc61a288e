// The item of a row, as Lua sees it: whichever record has the row's key now.
#include "lua/proxy.h"

#include "lua/convert.h"
#include "reactive/cell.h"
#include "template/rows.h"

const char lun_item_class[] = "lunette.item";

static const lun_proxy *check_item(lua_State *L) {
  const lun_proxy *proxy = lun_proxy_of_metamethod(L);
  if (!lun_is_item(proxy->value)) lun_raise_type(L, 1, "item");
  return proxy;
}

static void push_record(lua_State *L, const lun_proxy *item) {
  lun_track(lun_graph_of(item->script), &item->value.cell->signal);
  lun_push_value(L, item->script, item->value.cell->value);
}

void lun_resolve_item(lua_State *L, int index) {
  const lun_proxy *item = lun_test_proxy(L, index);
  if (!item || !lun_is_item(item->value)) return;
  lun_script *script = item->script;
  if (!lun_graph_of(script)->context.reader)
    lun_note_item_read(lun_instance_factory(script->instance), item->value.cell, LUN_NIL_VALUE,
                       item->value.cell->value);
  index = lua_absindex(L, index);
  push_record(L, item);
  lua_replace(L, index);
}

static int item_index(lua_State *L) {
  const lun_proxy *item = check_item(L);
  lun_script *script = item->script;
  lun_cell *cell = item->value.cell;
  // One that follows another list may run scripts, which could take it from the item.
  if (cell->value.type == LUN_TABLE && !cell->value.table->history && !cell->value.table->is_literal) {
    lun_track(lun_graph_of(script), &cell->signal);
    lun_index_observable(L, script, cell->value.table);
  } else {
    push_record(L, item);
    lua_pushvalue(L, 2);
    lua_gettable(L, -2);
  }
  if (!script->instance || lun_graph_of(script)->context.reader) return 1;
  lun_factory *factory = lun_instance_factory(script->instance);
  if (!factory->snapshot) return 1;
  uint32_t mark = script->held.count;
  lun_value key = lun_to_value(L, script, 2, LUN_BY_REFERENCE);
  lun_value value = lun_to_value(L, script, -1, LUN_BY_REFERENCE);
  lun_note_item_read(factory, item->value.cell, key, value);
  lun_let_go(script, mark);
  return 1;
}

static int item_newindex(lua_State *L) {
  const lun_proxy *item = check_item(L);
  lun_cell *cell = item->value.cell;
  lun_push_value(L, item->script, cell->value);
  lua_insert(L, 2);
  lua_settable(L, 2);
  // A plain record has no readers of its own.
  if (item->script && cell->value.type == LUN_OBJECT) lun_notify(lun_graph_of(item->script), &cell->signal);
  return 0;
}

static int item_length(lua_State *L) {
  check_item(L);
  lun_resolve_item(L, 1);
  lua_len(L, 1);
  return 1;
}

static int plain_next(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  return lua_next(L, 1) ? 2 : 0;
}

static int item_pairs(lua_State *L) {
  check_item(L);
  lun_resolve_item(L, 1);
  bool has_own = luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL;
  if (!has_own) lua_pushcfunction(L, plain_next);
  lua_pushvalue(L, 1);
  if (has_own) lua_call(L, 1, 3);
  return has_own ? 3 : 2;
}

static int item_equals(lua_State *L) {
  for (int i = 1; i <= 2; i++) {
    const lun_proxy *item = lun_test_proxy(L, i);
    if (item && lun_is_item(item->value)) {
      push_record(L, item);
      lua_replace(L, i);
    }
  }
  lua_pushboolean(L, lua_rawequal(L, 1, 2));
  return 1;
}

const luaL_Reg lun_item_metamethods[] = {{"__index", item_index}, {"__newindex", item_newindex},
                                         {"__len", item_length},  {"__pairs", item_pairs},
                                         {"__eq", item_equals},   {NULL, NULL}};
