// The table library of a sandboxed mod. A length can be forged, so each loop looks at the clock.
#include "lua/libraries.h"

#include "lua/sandbox.h"

static void check_list(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TUSERDATA) luaL_checktype(L, index, LUA_TTABLE);
}

// Wraps around, as Lua's integers do.
static lua_Integer plus(lua_Integer a, lua_Integer b) {
  return (lua_Integer)((lua_Unsigned)a + (lua_Unsigned)b);
}

static void copy_items(lua_State *L, lua_Integer from, lua_Integer count, int target, lua_Integer to,
                       bool backwards) {
  lun_sandbox *sandbox = lun_sandbox_of(L);
  for (lua_Integer done = 0; done < count; done++) {
    lua_Integer offset = backwards ? count - 1 - done : done;
    lun_sandbox_step(L, sandbox);
    lua_geti(L, 1, plus(from, offset));
    lua_seti(L, target, plus(to, offset));
  }
}

static int insert(lua_State *L) {
  check_list(L, 1);
  int arguments = lua_gettop(L);
  if (arguments != 2 && arguments != 3) return luaL_error(L, "wrong number of arguments to 'insert'");
  lua_Integer after = plus(luaL_len(L, 1), 1);
  lua_Integer at = arguments == 3 ? luaL_checkinteger(L, 2) : after;
  luaL_argcheck(L, arguments == 2 || (at >= 1 && at <= after), 2, "position out of bounds");
  copy_items(L, at, after - at, 1, plus(at, 1), true);
  lua_seti(L, 1, at);
  return 0;
}

static int remove_item(lua_State *L) {
  check_list(L, 1);
  lua_Integer length = luaL_len(L, 1);
  lua_Integer at = luaL_optinteger(L, 2, length);
  luaL_argcheck(L, at == length || (at >= 1 && at - 1 <= length), 2, "position out of bounds");
  lua_geti(L, 1, at);
  copy_items(L, plus(at, 1), length - at, 1, at, false);
  lua_pushnil(L);
  lua_seti(L, 1, at > length ? at : length);
  return 1;
}

static int move(lua_State *L) {
  lua_Integer first = luaL_checkinteger(L, 2);
  lua_Integer last = luaL_checkinteger(L, 3);
  lua_Integer to = luaL_checkinteger(L, 4);
  int target = lua_isnoneornil(L, 5) ? 1 : 5;
  check_list(L, 1);
  check_list(L, target);
  if (first <= last) {
    lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
    luaL_argcheck(L, span < LUA_MAXINTEGER, 3, "too many elements to move");
    luaL_argcheck(L, to <= LUA_MAXINTEGER - (lua_Integer)span, 4, "destination wrap around");
    copy_items(L, first, (lua_Integer)span + 1, target, to,
               to > first && to <= last && lua_rawequal(L, 1, target));
  }
  lua_pushvalue(L, target);
  return 1;
}

static int concat(lua_State *L) {
  check_list(L, 1);
  lun_sandbox *sandbox = lun_sandbox_of(L);
  size_t separator_size;
  const char *separator = luaL_optlstring(L, 2, "", &separator_size);
  lua_Integer at = luaL_optinteger(L, 3, 1);
  lua_Integer last = lua_isnoneornil(L, 4) ? luaL_len(L, 1) : luaL_checkinteger(L, 4);
  luaL_Buffer joined;
  luaL_buffinit(L, &joined);
  for (; at <= last; at++) {
    lun_sandbox_step(L, sandbox);
    lua_geti(L, 1, at);
    if (!lua_isstring(L, -1))
      return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'", luaL_typename(L, -1), at);
    luaL_addvalue(&joined);
    if (at == last) break;
    luaL_addlstring(&joined, separator, separator_size);
  }
  luaL_pushresult(&joined);
  return 1;
}

// The upvalue is nil, or a comparison that is written in C.
static int compare(lua_State *L) {
  lun_sandbox_step(L, lun_sandbox_of(L));
  if (lua_isnil(L, lua_upvalueindex(1))) {
    lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
    return 1;
  }
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, 2, 1);
  return 1;
}

static int sort(lua_State *L) {
  lua_settop(L, 2);
  if (lua_isnil(L, 2) || lua_iscfunction(L, 2)) lua_pushcclosure(L, compare, 1);
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

const luaL_Reg lun_timed_table_functions[] = {{"insert", insert}, {"remove", remove_item}, {"move", move},
                                              {"concat", concat}, {"sort", sort},          {NULL, NULL}};
