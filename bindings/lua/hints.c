#include "lua/hints.h"

#include "lua/builtin.h"
#include "lua/expect.h"
#include "lua/find_line.h"
#include "style/foreign_names.h"

enum { MOST_LEVELS = 32 }; // of the stack, that are searched for a function

// Their addresses are keys in the registry.
static const char unknown_field_key = 0, closer_key = 0, close_place_key = 0, watch_key = 0;

void lun_note_unknown_field(lua_State *L, int name) {
  lua_pushvalue(L, name);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &unknown_field_key);
}

// Only for comparing, so it keeps nothing alive. NULL if the stack is not that deep.
static const void *function_at(lua_State *L, int level) {
  lua_Debug frame;
  if (!lua_getstack(L, level, &frame)) return NULL;
  lua_getinfo(L, "f", &frame);
  const void *function = lua_topointer(L, -1);
  lua_pop(L, 1);
  return function;
}

void lun_note_early_close(lua_State *L) {
  char place[LUA_IDSIZE + 16];
  int level = 1;
  if (!lun_find_line(L, &level, place, sizeof place)) return;
  lua_pushstring(L, place);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &close_place_key);
  lua_pushlightuserdata(L, (void *)function_at(L, level));
  lua_rawsetp(L, LUA_REGISTRYINDEX, &closer_key);
}

static const char *blame_early_close(lua_State *L, const char *message) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &closer_key) == LUA_TNIL) return message;
  const void *closer = lua_touserdata(L, -1);
  for (int level = 1; level <= MOST_LEVELS; level++) {
    if (function_at(L, level) != closer) continue;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &close_place_key);
    return lua_pushfstring(L,
                           "%s: this closes the menu while it is being built; to close it later, give a "
                           "function, as in `on_click = function() self:close() end`",
                           lua_tostring(L, -1));
  }
  return message;
}

static bool ends_with(const char *text, const char *end) {
  size_t size = strlen(text);
  size_t end_size = strlen(end);
  return size >= end_size && strcmp(text + size - end_size, end) == 0;
}

static const char *suggest_field(lua_State *L, const char *message) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &unknown_field_key) != LUA_TSTRING) return message;
  const char *name = lua_tostring(L, -1);
  if (!ends_with(message, lua_pushfstring(L, "a nil value (field '%s')", name))) return message;
  lun_suggestion suggestion = lun_suggest(name);
  lua_rawgeti(L, LUA_REGISTRYINDEX, lun_module_of(L)->table);
  lun_suggest_keys(L, lua_gettop(L), &suggestion);
  lun_push_builtin_names(L);
  lun_suggest_keys(L, lua_gettop(L), &suggestion);
  static const char *const tables[] = {"data", "metrics", "input"};
  for (size_t i = 0; i < LUN_COUNT(tables); i++) lun_suggest_consider(&suggestion, tables[i]);
  lun_suggest_types(&suggestion);
  lun_error hint;
  lun_suggest_fail(&suggestion, "name", &hint);
  return lua_pushfstring(L, "%s; ui: %s", message, hint.message);
}

static bool misuses_state(const char *message) {
  if (strstr(message, ":get()")) return false;
  const char *attempt = strstr(message, "attempt to ");
  return (attempt && strstr(attempt, " lunette.state")) || strstr(message, " expected, got lunette.state)");
}

const char *lun_add_hint(lua_State *L, const char *message) {
  if (strstr(message, "a nil value (field '")) return suggest_field(L, message);
  if (strstr(message, " was destroyed")) return blame_early_close(L, message);
  if (misuses_state(message)) return lua_pushfstring(L, "%s; read a state's value with `:get()`", message);
  return message;
}

// A name that is like none of the others may be a script's way to ask whether there is such a setting.
static int report_misspelling(lua_State *L) {
  char place[LUA_IDSIZE + 16];
  int level = 1;
  lun_script *script = lun_module_of(L)->current;
  bool is_read_by_script = lun_find_line(L, &level, place, sizeof place) && level == 1;
  if (!script || !is_read_by_script || lua_type(L, 2) != LUA_TSTRING) return 0;
  lun_suggestion suggestion = lun_suggest(lua_tostring(L, 2));
  lun_suggest_keys(L, 1, &suggestion);
  lun_error problem;
  lun_suggest_fail(&suggestion, "setting", &problem);
  if (!strstr(problem.message, "did you mean")) return 0;
  lun_actor *outer = lun_act(script, L);
  lun_report(lun_env_of(script), "%s", problem.message);
  lun_stop_acting(script, outer);
  return 0;
}

int lun_watch_spelling(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_argcheck(L, !lua_getmetatable(L, 1), 1, "it has a metatable");
  lua_settop(L, 1);
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &watch_key) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_createtable(L, 0, 2);
    lua_pushcfunction(L, report_misspelling);
    lua_setfield(L, -2, "__index");
    // Other mods may read a plain table, so no script may get at this to put code of its own in it.
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &watch_key);
  }
  lua_setmetatable(L, 1);
  return 1;
}

bool lun_pop_spelling_watch(lua_State *L) {
  const void *metatable = lua_topointer(L, -1);
  lua_pop(L, 1);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &watch_key);
  bool is_watch = lua_topointer(L, -1) == metatable;
  lua_pop(L, 1);
  return is_watch;
}
