#include "lua/convert.h"

#include "base/prefetch.h"
#include "lua/handle.h"
#include "lua/hints.h"
#include "lua/proxy.h"
#include "lua/reference.h"
#include "lua/sandbox.h"

enum { MOST_COPIED_VALUES = 16 << 20, MOST_RESERVED = 4096, COPY_STACK = 8, PREFETCH_BATCH = 16 };

// The tables that are being copied, from the outermost in.
typedef struct copying {
  const void *path[LUN_MAX_TABLE_DEPTH];
  int depth;
  size_t count; // a table that is shared many times over is copied each time
} copying;

bool lun_is_plain_table(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TTABLE) return false;
  return !lua_getmetatable(L, index) || lun_pop_spelling_watch(L);
}

// A larger copy would take so long to free that a sandboxed call would overrun its time limit.
enum { MOST_SANDBOXED_VALUES = 1 << 20 };

// What a proxy stands for is borrowed from it. Any other result is held.
static inline lun_value convert(lua_State *L, lun_script *script, int index, copying *copy);

static void count_member(lua_State *L, const lun_script *script, copying *copy) {
  lun_sandbox_step(L, script->sandbox);
  size_t most = script->sandbox ? MOST_SANDBOXED_VALUES : MOST_COPIED_VALUES;
  if (++copy->count > most) luaL_error(L, "the table holds more than %d values", (int)most);
}

// The key is at that index, and its value is after it.
static void copy_member(lua_State *L, lun_script *script, lun_table *table, int index, copying *copy) {
  uint32_t mark = script->held.count;
  lun_error error;
  count_member(L, script, copy);
  lun_graph *graph = lun_graph_of(script);
  bool is_next = lua_isinteger(L, index) && lua_tointeger(L, index) == (lua_Integer)table->length + 1;
  lun_value key = is_next ? LUN_NIL_VALUE : convert(L, script, index, NULL);
  lun_value value = convert(L, script, index + 1, copy);
  bool ok;
  if (is_next)
    ok = lun_table_append(graph, table, value, &error);
  else if (key.type == LUN_STRING && value.type != LUN_NIL)
    ok = lun_table_add_name(graph, table, key.string, value, &error);
  else
    ok = lun_table_set(graph, table, key, value, &error);
  if (!ok) lun_raise(L, &error);
  lun_let_go(script, mark);
}

// The observables of a list that a script has sorted lie all over memory. Copying would wait for each in
// turn, while this short loop has many on their way at once.
static void prefetch_observables(lua_State *L, int list, int length) {
  if (length < PREFETCH_BATCH || !lua_checkstack(L, PREFETCH_BATCH)) return;
  int top = lua_gettop(L);
  bool holds_userdata = lua_rawgeti(L, list, 1) == LUA_TUSERDATA;
  lua_settop(L, top);
  if (!holds_userdata) return;
  for (int passed = 0; passed + PREFETCH_BATCH <= length; passed += PREFETCH_BATCH) {
    for (int i = 1; i <= PREFETCH_BATCH; i++) lua_rawgeti(L, list, passed + i);
    for (int i = 1; i <= PREFETCH_BATCH; i++) {
      const lun_proxy *proxy = lun_test_proxy(L, top + i);
      if (proxy) lun_prefetch(proxy->value.pointer, LUN_CACHE_LINE);
    }
    lua_settop(L, top);
  }
}

static LUN_NOINLINE lun_value copy_table(lua_State *L, lun_script *script, int index, copying *copy) {
  index = lua_absindex(L, index);
  const void *identity = lua_topointer(L, index);
  for (int i = 0; i < copy->depth; i++)
    if (copy->path[i] == identity) luaL_error(L, "cycle: a table that contains itself cannot be copied");
  if (copy->depth == LUN_MAX_TABLE_DEPTH)
    luaL_error(L, "tables are nested more than %d deep", LUN_MAX_TABLE_DEPTH);
  luaL_checkstack(L, COPY_STACK, NULL);
  lun_value table = lun_hold(L, script, lun_wrap(LUN_TABLE, lun_table_create(lun_graph_of(script))));
  if (table.type == LUN_NIL) luaL_error(L, "out of memory");
  copy->path[copy->depth++] = identity;
  // The length of a table with holes can be anything.
  lua_Unsigned length = lua_rawlen(L, index);
  if (length && length <= MOST_RESERVED) {
    lun_table_reserve(lun_graph_of(script), table.table, length);
    prefetch_observables(L, index, (int)length);
  }
  lua_pushnil(L);
  for (int key = lua_gettop(L); lua_next(L, index); lua_settop(L, key))
    copy_member(L, script, table.table, key, copy);
  copy->depth--;
  return table;
}

static lun_value convert_string(lua_State *L, lun_script *script, int index) {
  size_t size;
  const char *text = lua_tolstring(L, index, &size);
  lun_string *string = lun_intern(lun_env_of(script), text, size);
  if (!string)
    luaL_error(L, size > LUN_MAX_STRING_SIZE ? "the string is longer than %d MB" : "out of memory",
               LUN_MAX_STRING_SIZE >> 20);
  return lun_hold(L, script, lun_wrap(LUN_STRING, string));
}

static LUN_NOINLINE lun_value convert_item(lua_State *L, lun_script *script, int index, copying *copy) {
  lua_pushvalue(L, index);
  lun_resolve_item(L, -1);
  lun_value record = lun_hold(L, script, lun_retain(convert(L, script, -1, copy)));
  lua_pop(L, 1);
  return record;
}

static void check_same_screen(lua_State *L, const lun_script *script, lun_script *owner) {
  if (owner == script && script->instance) return;
  lun_check_open(L, owner);
  luaL_error(L, "this belongs to another screen");
}

static lun_value convert_userdata(lua_State *L, lun_script *script, int index, copying *copy) {
  const lun_proxy *proxy = lun_test_proxy(L, index);
  if (proxy) {
    check_same_screen(L, script, proxy->script);
    return copy && lun_is_item(proxy->value) ? convert_item(L, script, index, copy) : proxy->value;
  }
  const lun_lua_view *view = lun_test_view(L, index);
  if (!view) return lun_reference_to(L, script, index);
  check_same_screen(L, script, view->script);
  return (lun_value){LUN_VIEW, {.handle = view->handle}};
}

static LUN_ALWAYS_INLINE lun_value convert_as(lua_State *L, lun_script *script, int index, int type,
                                              copying *copy) {
  switch (type) {
  case LUA_TNONE:
  case LUA_TNIL: return LUN_NIL_VALUE;
  case LUA_TBOOLEAN: return lun_boolean(lua_toboolean(L, index));
  case LUA_TNUMBER:
    return lua_isinteger(L, index) ? lun_integer(lua_tointeger(L, index))
                                   : lun_number(lua_tonumber(L, index));
  case LUA_TSTRING: return convert_string(L, script, index);
  case LUA_TUSERDATA: return convert_userdata(L, script, index, copy);
  default:
    return copy && lun_is_plain_table(L, index) ? copy_table(L, script, index, copy)
                                                : lun_reference_to(L, script, index);
  }
}

static inline lun_value convert(lua_State *L, lun_script *script, int index, copying *copy) {
  return convert_as(L, script, index, lua_type(L, index), copy);
}

// Leaves what it has read on the stack.
static bool read_numbers(lua_State *L, int list, lun_slot *slots, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (lua_rawgeti(L, list, (lua_Integer)i + 1) != LUA_TNUMBER) return false;
    slots[i] = (lun_slot){convert_as(L, NULL, -1, LUA_TNUMBER, NULL), NULL};
  }
  lua_pushinteger(L, count);
  return !lua_next(L, list);
}

// Nil unless the table is plain, and ends with a short list of numbers.
static LUN_NOINLINE lun_value copy_numbers(lua_State *L, lun_script *script, int index) {
  int top = lua_gettop(L);
  int list = index > 0 ? index : lua_absindex(L, index);
  lua_Unsigned length = lua_getmetatable(L, list) ? 0 : lua_rawlen(L, list);
  lun_slot slots[LUN_MOST_NUMBERS];
  bool is_short = length > 0 && length <= LUN_MOST_NUMBERS && read_numbers(L, list, slots, (uint32_t)length);
  lua_settop(L, top);
  if (!is_short) return LUN_NIL_VALUE;
  lun_value copy = lun_hold(L, script, lun_wrap(LUN_TABLE, lun_table_create(lun_graph_of(script))));
  if (copy.type == LUN_NIL || !lun_table_reserve(lun_graph_of(script), copy.table, LUN_MOST_NUMBERS))
    lun_raise(L, &(lun_error){"out of memory"});
  for (uint32_t i = 0; i < length; i++) copy.table->list.items[i] = slots[i];
  copy.table->length = copy.table->list.count = (uint32_t)length;
  copy.table->is_literal = true;
  return copy;
}

static LUN_NOINLINE lun_value copy_whole(lua_State *L, lun_script *script, int index, int type) {
  copying copy;
  copy.depth = 0;
  copy.count = 0;
  return convert_as(L, script, index, type, &copy);
}

lun_value lun_to_value(lua_State *L, lun_script *script, int index, lun_passing passing) {
  int type = lua_type(L, index);
  if (type == LUA_TUSERDATA) {
    lun_value borrowed = passing == LUN_BY_REFERENCE ? convert_userdata(L, script, index, NULL)
                                                     : copy_whole(L, script, index, type);
    return lun_hold(L, script, lun_retain(borrowed));
  }
  if (type != LUA_TTABLE || passing == LUN_BY_REFERENCE) return convert_as(L, script, index, type, NULL);
  lun_value numbers = passing == LUN_AS_NUMBERS ? copy_numbers(L, script, index) : LUN_NIL_VALUE;
  return numbers.type != LUN_NIL ? numbers : copy_whole(L, script, index, type);
}

lun_value lun_check_callable(lua_State *L, lun_script *script, int index) {
  if (!lun_is_lua_callable(L, index)) lun_raise_type(L, index, "function");
  return lun_reference_to(L, script, index);
}

static void push_plain(lua_State *L, lun_script *script, lun_value value, int depth);

void lun_push_value(lua_State *L, lun_script *script, lun_value value) {
  switch (value.type) {
  case LUN_BOOLEAN: lua_pushboolean(L, (int)value.integer); break;
  case LUN_INTEGER: lua_pushinteger(L, value.integer); break;
  case LUN_NUMBER: lua_pushnumber(L, value.number); break;
  case LUN_STRING: lua_pushlstring(L, value.string->text, value.string->size); break;
  case LUN_VIEW: lun_push_view(L, script, value.handle); break;
  case LUN_TABLE:
    if (value.table->is_literal)
      push_plain(L, script, value, 0);
    else
      lun_push_proxy(L, script, value);
    break;
  case LUN_CELL: lun_push_proxy(L, script, value); break;
  case LUN_OBJECT: lun_push_object(L, script, value.object); break;
  default: lua_pushnil(L); break;
  }
}

static void push_plain(lua_State *L, lun_script *script, lun_value value, int depth) {
  if (value.type != LUN_TABLE || (depth && value.table->refs - value.table->proxies > 1) ||
      depth == LUN_MAX_TABLE_DEPTH) {
    lun_push_value(L, script, value);
    return;
  }
  luaL_checkstack(L, COPY_STACK, NULL);
  lua_createtable(L, (int)value.table->length, (int)value.table->fields.count);
  lun_value key, member;
  for (uint64_t cursor = 0; lun_table_next(lun_graph_of(script), value.table, &cursor, &key, &member);) {
    lun_push_value(L, script, key);
    push_plain(L, script, member, value.table->is_literal ? LUN_MAX_TABLE_DEPTH : depth + 1);
    if (lua_isnil(L, -2))
      lua_pop(L, 2);
    else
      lua_rawset(L, -3);
  }
}

void lun_push_plain(lua_State *L, lun_script *script, lun_value value) { push_plain(L, script, value, 0); }

const char *lun_check_name(lua_State *L, int index) {
  size_t size;
  luaL_checktype(L, index, LUA_TSTRING);
  const char *name = lua_tolstring(L, index, &size);
  luaL_argcheck(L, strlen(name) == size, index, "it holds a zero byte");
  return name;
}
