#include "lua/expect.h"

#include "lua/convert.h"
#include "lua/handle.h"
#include "lua/proxy.h"
#include "lua/reference.h"
#include "lua/sandbox.h"

// A plain table, an observable, or a list's item.
static bool is_record(lua_State *L, int index) {
  const lun_proxy *proxy = lun_test_proxy(L, index);
  if (!proxy) return lun_is_plain_table(L, index);
  return proxy->value.type == LUN_TABLE || lun_is_item(proxy->value);
}

static bool is_state(lua_State *L, int index) {
  const lun_proxy *proxy = lun_test_proxy(L, index);
  return proxy && proxy->value.type == LUN_CELL && !lun_is_item(proxy->value);
}

// A string, a number, rich text, a message, or something that gives one.
static bool is_text(lua_State *L, int index, int type) {
  if (type == LUA_TTABLE || type == LUA_TUSERDATA) return !is_record(L, index) && !lun_test_view(L, index);
  return type != LUA_TNIL && type != LUA_TBOOLEAN;
}

// If the text starts with the whole name of that type, this moves past it.
static LUN_ALWAYS_INLINE bool take_name(const char **text, const char *name) {
  const char *at = *text;
  while (*name && *at == *name) {
    at++;
    name++;
  }
  if (*name || (*at && *at != '|')) return false;
  *text = at;
  return true;
}

// Tests the first of the types, and moves past its name.
static bool has_next_type(lua_State *L, int index, int type, const char **types) {
  if (take_name(types, "any")) return true;
  if (take_name(types, "text")) return is_text(L, index, type);
  if (take_name(types, "view")) return lun_test_view(L, index) != NULL;
  if (take_name(types, "function"))
    return type == LUA_TFUNCTION || (type == LUA_TTABLE && lun_is_lua_callable(L, index));
  if (take_name(types, "number")) return type == LUA_TNUMBER;
  if (take_name(types, "string")) return type == LUA_TSTRING;
  if (take_name(types, "state")) return is_state(L, index);
  if (take_name(types, "list")) return is_record(L, index);
  if (take_name(types, "integer")) return lua_isinteger(L, index);
  if (take_name(types, "table")) return type == LUA_TTABLE;
  if (take_name(types, "boolean")) return type == LUA_TBOOLEAN;
  if (take_name(types, "userdata")) return type == LUA_TUSERDATA;
  if (take_name(types, "nil")) return type == LUA_TNIL;
  return luaL_error(L, "there is no type '%s'", lua_pushlstring(L, *types, strcspn(*types, "|")));
}

bool lun_has_type(lua_State *L, int index, const char *types) {
  enum { MOST_TYPES = 16 };
  int type = lua_type(L, index);
  for (int tried = 0; tried < MOST_TYPES; tried++) {
    if (has_next_type(L, index, type, &types)) return true;
    if (!*types) return false;
    types++;
  }
  return luaL_error(L, "a value may be given at most %d types", MOST_TYPES);
}

void lun_raise_mismatch(lua_State *L, int index, const char *types, const char *name) {
  const char *got = luaL_typename(L, index);
  lun_error error;
  lun_error_set(&error, "%s: expected %s, got a %s", name, luaL_gsub(L, types, "|", " or "), got);
  lun_raise(L, &error);
}

void lun_suggest_keys(lua_State *L, int table, lun_suggestion *suggestion) {
  const lun_script *script = lun_module_of(L)->current;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    lun_sandbox_step(L, script ? script->sandbox : NULL);
    if (lua_type(L, -2) == LUA_TSTRING) lun_suggest_consider(suggestion, lua_tostring(L, -2));
  }
}

// The arguments of both functions.
enum { VALUE = 1, TYPES, NAME, FIELD_KEY, FIELD_VALUE, FIELD_TYPES };

// Finds a field of the table that has no types, or none of its types, and leaves it on the stack.
static bool find_wrong_field(lua_State *L) {
  lua_settop(L, FIELD_KEY - 1);
  for (lua_pushnil(L); lua_next(L, VALUE); lua_settop(L, FIELD_KEY)) {
    lua_pushvalue(L, FIELD_KEY);
    if (lua_rawget(L, TYPES) != LUA_TSTRING) return true;
    if (!lun_has_type(L, FIELD_VALUE, lua_tostring(L, FIELD_TYPES))) return true;
  }
  return false;
}

// NULL if they are a table, with the types of each field.
static const char *check_types(lua_State *L) {
  int type = lua_type(L, TYPES);
  if (type == LUA_TTABLE) return NULL;
  return type == LUA_TSTRING ? lua_tostring(L, TYPES) : luaL_checkstring(L, TYPES);
}

static int matches(lua_State *L) {
  const char *types = check_types(L);
  lua_pushboolean(L, types ? lun_has_type(L, VALUE, types)
                           : lun_is_plain_table(L, VALUE) && !find_wrong_field(L));
  return 1;
}

static _Noreturn void raise_wrong_field(lua_State *L, const char *name) {
  const char *key = luaL_tolstring(L, FIELD_KEY, NULL);
  if (lua_type(L, FIELD_TYPES) == LUA_TSTRING)
    lun_raise_mismatch(L, FIELD_VALUE, lua_tostring(L, FIELD_TYPES), lua_pushfstring(L, "%s: %s", name, key));
  lun_suggestion suggestion = lun_suggest(key);
  lun_suggest_keys(L, TYPES, &suggestion);
  lun_error error;
  lun_suggest_fail(&suggestion, "option", &error);
  lun_error_prefix(&error, "%s: ", name);
  lun_raise(L, &error);
}

static void expect_options(lua_State *L) {
  if (lua_istable(L, VALUE)) {
    if (find_wrong_field(L)) raise_wrong_field(L, lua_tostring(L, NAME));
  } else if (!lua_isnil(L, VALUE)) {
    lun_error error;
    lun_error_set(&error, "%s: expected a table of options, got a %s", lua_tostring(L, NAME),
                  luaL_typename(L, VALUE));
    lun_raise(L, &error);
  }
}

static int expect(lua_State *L) {
  if (lua_type(L, NAME) != LUA_TSTRING) luaL_checkstring(L, NAME);
  const char *types = check_types(L);
  if (!types)
    expect_options(L);
  else if (!lun_has_type(L, VALUE, types))
    lun_raise_mismatch(L, VALUE, types, lua_tostring(L, NAME));
  lua_pushvalue(L, VALUE);
  return 1;
}

const luaL_Reg lun_expect_functions[] = {{"matches", matches}, {"expect", expect}, {NULL, NULL}};
