#include "lua/native.h"

#include "lua/convert.h"
#include "lua/expect.h"
#include "lua/find_line.h"
#include "lua/handle.h"
#include "lua/hints.h"
#include "view/attachment.h"

// At the line of the script that called into the module, unless the message has a place already.
static int raise_message(lua_State *L) {
  lun_error error;
  lun_error_set(&error, "%s", luaL_checkstring(L, 1));
  lun_raise(L, &error);
}

static int report(lua_State *L) {
  lun_script *script = lun_current_script(L);
  const char *message = luaL_checkstring(L, 1);
  lun_actor *outer = lun_act(script, L);
  lun_report(lun_env_of(script), "%s", message);
  lun_stop_acting(script, outer);
  return 0;
}

// That line as "file:12: ", or the line on which the given function starts.
static int place(lua_State *L) {
  char line[LUA_IDSIZE + 16];
  lua_Debug function;
  lua_settop(L, 1);
  if (lua_isfunction(L, 1) && lua_getinfo(L, ">S", &function) && function.linedefined > 0)
    lua_pushfstring(L, "%s:%d: ", function.short_src, function.linedefined);
  else if (lun_find_line(L, &(int){1}, line, sizeof line))
    lua_pushfstring(L, "%s: ", line);
  else
    lua_pushliteral(L, "");
  return 1;
}

// (what, typed, names) gives the message for a name that is not among the keys of `names`.
static int unknown(lua_State *L) {
  const char *what = luaL_checkstring(L, 1);
  luaL_checktype(L, 3, LUA_TTABLE);
  lun_suggestion suggestion = lun_suggest(luaL_tolstring(L, 2, NULL));
  lun_suggest_keys(L, 3, &suggestion);
  lun_error error;
  lun_suggest_fail(&suggestion, what, &error);
  lua_pushstring(L, error.message);
  return 1;
}

static int kind_of(lua_State *L) {
  lun_script *script;
  const lun_view *view = lun_check_view(L, 1, &script);
  lua_pushstring(L, lun_row_source_of(view, LUN_P_source) ? "list" : lun_kind_names[view->kind]);
  return 1;
}

// A spec has several screens, and what the core holds for one is no good on another.
static int screen_id(lua_State *L) {
  lua_pushlightuserdata(L, lun_current_script(L));
  return 1;
}

static int mod_id(lua_State *L) {
  lua_pushstring(L, lun_current_script(L)->package->id->text);
  return 1;
}

static int has_screen(lua_State *L) {
  lua_pushboolean(L, lun_module_of(L)->current != NULL);
  return 1;
}

const luaL_Reg lun_error_functions[] = {
    {"raise", raise_message}, {"report", report}, {"where", place}, {"unknown_name", unknown}, {NULL, NULL}};

int lun_open_native(lua_State *L) {
  static const luaL_Reg functions[] = {{"raise", raise_message},
                                       {"report", report},
                                       {"place", place},
                                       {"unknown", unknown},
                                       {"kind_of", kind_of},
                                       {"has_screen", has_screen},
                                       {"screen_id", screen_id},
                                       {"mod_id", mod_id},
                                       {"watch_spelling", lun_watch_spelling},
                                       {NULL, NULL}};
  const luaL_Reg *groups[] = {functions,
                              lun_native_template_functions,
                              lun_native_model_functions,
                              lun_native_time_functions,
                              lun_native_menu_functions,
                              lun_native_shared_ui_functions};
  lua_newtable(L);
  for (size_t i = 0; i < LUN_COUNT(groups); i++) {
    lua_pushlightuserdata(L, lun_module_of(L));
    luaL_setfuncs(L, groups[i], 1);
  }
  return 1;
}
