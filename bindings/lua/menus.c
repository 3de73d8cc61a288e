// ui.menu, ui.push and the rest of the stack; ui.extend; and the native half of ui.overlay and ui.await.
#include "lua/module.h"

#include "base/suggest.h"
#include "lua/convert.h"
#include "lua/handle.h"
#include "lua/menu_self.h"
#include "lua/native.h"
#include "lua/proxy.h"
#include "lua/reference.h"
#include "lua/ticket.h"
#include "mod/menu_calls.h"

#include <stdlib.h>

static const char definition_class[] = "lunette.menu";

enum { MOST_TYPOS = 2 };

// Whether any of the names is worth the edit distance, which is slow.
static bool may_be_typo_of(const char *key, const char *const *names) {
  for (; *names; names++)
    if (**names == *key && abs((int)strlen(*names) - (int)strlen(key)) <= MOST_TYPOS) return true;
  return false;
}

// Other keys are the script's own, unless they look like a misspelling of ours.
static void check_key(lua_State *L, const char *key) {
  static const char *const fields[] = {"name",
                                       "state",
                                       "cancelable",
                                       "exclusive",
                                       "cursors",
                                       "sample_args",
                                       "items",
                                       "arrange",
                                       "close_on_select",
                                       "on_move",
                                       "on_item_create",
                                       "on_item_activate",
                                       "on_item_deactivate",
                                       "on_item_select",
                                       NULL};
  if (lun_choose(key, fields, "field", NULL) >= 0 || lun_choose(key, lun_hook_names, "hook", NULL) >= 0)
    return;
  bool is_hook = strncmp(key, "on_", 3) == 0;
  if (!is_hook && !may_be_typo_of(key, fields) && !may_be_typo_of(key, lun_hook_names)) return;
  lun_suggestion suggestion = lun_suggest(key);
  for (const char *const *name = fields; *name; name++) lun_suggest_consider(&suggestion, *name);
  for (const char *const *name = lun_hook_names; *name; name++) lun_suggest_consider(&suggestion, *name);
  lun_error error;
  bool is_plural = strlen(key) == strlen(suggestion.best) + 1 && key[strlen(key) - 1] == 's';
  bool suspect = is_hook || (suggestion.distance <= (strlen(key) > 6 ? MOST_TYPOS : 1U) &&
                             key[0] == suggestion.best[0] && !is_plural);
  if (suggestion.distance && suspect && !lun_suggest_fail(&suggestion, "menu field", &error))
    lun_raise(L, &error);
}

static void check_field(lua_State *L, const char *name, bool valid, const char *expected) {
  if (!valid && !lua_isnil(L, -1))
    luaL_error(L, "%s: expected %s, got a %s", name, expected, luaL_typename(L, -1));
  lua_pop(L, 1);
}

// Replaces the table at index 1 with a checked copy.
static void check_definition(lua_State *L, lun_script *script) {
  if (!lun_is_plain_table(L, 1)) lun_raise_type(L, 1, "table");
  lua_newtable(L);
  lua_pushnil(L);
  while (lua_next(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      luaL_error(L, "a menu has named fields only; its views go in `view = function(self) ... end`");
    check_key(L, lua_tostring(L, -2));
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, -4);
  }
  lua_replace(L, 1);
  if (lua_getfield(L, 1, "name") == LUA_TNIL) {
    // Numbered in the order of definition, so that a reload finds it again.
    lua_pushfstring(L, "#%d", script ? (int)++script->unnamed_menus : 0);
    lua_setfield(L, 1, "name");
  }
  check_field(L, "name", lua_type(L, -1) == LUA_TSTRING, "a string");
  check_field(L, "cancelable", lua_getfield(L, 1, "cancelable") == LUA_TBOOLEAN, "true or false");
  check_field(L, "exclusive", lua_getfield(L, 1, "exclusive") == LUA_TBOOLEAN, "true or false");
  const char *cursors = lua_getfield(L, 1, "cursors") == LUA_TSTRING ? lua_tostring(L, -1) : "";
  if (!lua_isnil(L, -1) && strcmp(cursors, "each") != 0 && strcmp(cursors, "shared") != 0)
    luaL_error(L, "cursors: expected \"shared\" or \"each\"");
  lua_pop(L, 1);
  lua_getfield(L, 1, "state");
  check_field(L, "state",
              lun_is_plain_table(L, -1) ||
                  (lun_test_proxy(L, -1) && lun_test_proxy(L, -1)->value.type == LUN_TABLE),
              "a table");
  for (const char *const *hook = lun_hook_names; *hook; hook++) {
    lua_getfield(L, 1, *hook);
    check_field(L, *hook, lun_is_lua_callable(L, -1), "a function");
  }
  if (lua_getfield(L, 1, "items") != LUA_TNIL) {
    lun_push_builtin(L, "menus/items.lua");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 0);
  }
  if (lua_getfield(L, 1, "view") == LUA_TNIL) luaL_error(L, "a menu needs a `view` or `items`");
  lua_pop(L, 1);
  lua_pop(L, 1);
  lua_pushvalue(L, 1);
  luaL_setmetatable(L, definition_class);
  lua_pop(L, 1);
}

static lun_value read_field(lua_State *L, lun_script *script, const char *name) {
  lua_getfield(L, 1, name);
  lun_value value = lun_to_value(L, script, -1, LUN_BY_REFERENCE);
  lua_pop(L, 1);
  return value;
}

// From the checked table at index 1. The caller releases it.
static lun_menu_definition *read_definition(lua_State *L, lun_script *script) {
  uint32_t mark = script->held.count;
  lun_value hooks[LUN_HOOK_COUNT];
  lun_value name = read_field(L, script, "name");
  lun_value state = read_field(L, script, "state");
  lun_value cancelable = read_field(L, script, "cancelable");
  lun_value exclusive = read_field(L, script, "exclusive");
  lun_value cursors = read_field(L, script, "cursors");
  lun_value sample_args = read_field(L, script, "sample_args");
  bool valid = name.type == LUN_STRING &&
               (state.type == LUN_NIL || state.type == LUN_TABLE || state.type == LUN_OBJECT);
  for (int i = 0; i < LUN_HOOK_COUNT; i++) {
    hooks[i] = read_field(L, script, lun_hook_names[i]);
    valid &= hooks[i].type == LUN_NIL || lun_is_callable(hooks[i]);
  }
  if (!valid) luaL_error(L, "a field of the menu was given the wrong type after ui.menu had checked it");
  lua_pushlightuserdata(L, script);
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, lun_make_self, 2);
  lua_pushcfunction(L, lun_end_self);
  lun_value maker = lun_reference_to(L, script, -2);
  lun_value ender = lun_reference_to(L, script, -1);
  lun_menu_definition *definition = lun_definition_create(lun_env_of(script), script->package);
  if (!definition) {
    luaL_error(L, "out of memory");
    return NULL;
  }
  definition->name = lun_retain(name).string;
  definition->state = lun_retain(state);
  definition->sample_args = lun_retain(sample_args);
  definition->make_self = lun_retain(maker);
  definition->end_self = lun_retain(ender);
  definition->cancelable = cancelable.type == LUN_NIL || lun_is_truthy(cancelable);
  definition->has_cursor_each = lun_is_word(cursors, "each");
  definition->is_exclusive = lun_is_truthy(exclusive);
  for (int i = 0; i < LUN_HOOK_COUNT; i++) definition->hooks[i] = lun_retain(hooks[i]);
  lun_let_go(script, mark);
  return definition;
}

static bool is_definition(lua_State *L, int index) {
  if (!lua_istable(L, index) || !lua_getmetatable(L, index)) return false;
  luaL_getmetatable(L, definition_class);
  bool same = lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return same;
}

// A spec may define a menu before it has a screen, and push it on several.
static int menu(lua_State *L) {
  lun_script *script = ((lun_module *)lua_touserdata(L, lua_upvalueindex(1)))->current;
  lua_settop(L, 1);
  check_definition(L, script);
  // An unnamed menu that a handler makes is never looked up, and would pile up.
  bool unnamed = lua_getfield(L, 1, "name") == LUA_TSTRING && lua_tostring(L, -1)[0] == '#';
  if (script && !script->package->closed && (!unnamed || lun_mods_is_loading(script->mods))) {
    lun_menu_definition *definition = read_definition(L, script);
    bool ok = lun_menus_define(lun_instance_menus(script->instance), definition);
    lun_definition_release(lun_graph_of(script), definition);
    if (!ok) return luaL_error(L, "out of memory");
  }
  lua_settop(L, 1);
  return 1;
}

// The `player` of the options that are the third argument, or 0.
static int player_option(lua_State *L, const lun_script *script) {
  if (lua_isnoneornil(L, 3)) return 0;
  if (!lun_is_plain_table(L, 3)) lun_raise_type(L, 3, "table");
  int player = 0;
  for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1)) {
    static const char *const names[] = {"player", NULL};
    lun_error error;
    if (lun_choose(lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "", names, "option", &error) < 0)
      lun_raise(L, &error);
    player = lun_optional_player(L, script, lua_gettop(L));
  }
  return player;
}

// The top menu of the player whose input is being answered. At other times it is the topmost of all.
static lun_menu *acting_top(const lun_script *script) {
  return lun_mods_top_menu_of(script->mods, lun_tree_of(script)->acting_player, NULL);
}

static lun_menu *push_from_arguments(lua_State *L, lun_script *script, lun_placement placement) {
  lun_menus *menus = lun_instance_menus(script->instance);
  uint32_t mark = script->held.count;
  lun_error error;
  lua_settop(L, 2);
  if (lun_is_plain_table(L, 1)) check_definition(L, script);
  if (!(lua_type(L, 1) == LUA_TSTRING || is_definition(L, 1)))
    lun_raise_type(L, 1, "menu or the name of one");
  lun_value args = lun_to_value(L, script, 2, LUN_BY_REFERENCE);
  lun_menu_definition *definition =
      lua_istable(L, 1) ? read_definition(L, script)
                        : lun_menus_lookup(menus, script->package, lun_check_name(L, 1), &error);
  if (!definition) lun_raise(L, &error);
  definition->refs += !lua_istable(L, 1);
  lun_actor *outer = lun_act(script, L);
  lun_menu *opened = lun_mods_push_menu(script->mods, script->package, definition, args, placement, &error);
  lun_stop_acting(script, outer);
  lun_definition_release(lun_graph_of(script), definition);
  lun_let_go(script, mark);
  if (!opened) lun_raise(L, &error);
  return opened;
}

static int push(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_placement placement = {.player = player_option(L, script)};
  lun_push_self(L, script, push_from_arguments(L, script, placement));
  return 1;
}

static int push_popup(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_push_self(L, script, push_from_arguments(L, script, (lun_placement){.is_popup = true}));
  return 1;
}

// The new menu opens first, so the one below never wakes in between, and a bad one changes nothing.
static int replace(lua_State *L) {
  lun_script *script = lun_current_script(L);
  int player = player_option(L, script);
  lun_menu *old = player ? lun_mods_top_menu_of(script->mods, player, NULL) : acting_top(script);
  if (old && !player) player = old->placement.player;
  if (old) lun_check_may_close(L, script, old, false);
  lun_menu *opened = push_from_arguments(L, script, (lun_placement){.player = player});
  lua_settop(L, 0);
  if (old && lun_mods_menu_is_new(script->mods, opened)) lun_end_menu(L, script, old, 1, lun_mods_close_menu);
  lun_push_self(L, script, opened);
  return 1;
}

static int pop(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_menu *top = acting_top(script);
  if (top) lun_end_menu(L, script, top, 1, lun_mods_close_menu);
  return 0;
}

// (menu, result)
static int close_all(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lua_settop(L, 2);
  lun_menu *from = lua_isnil(L, 1) ? acting_top(script) : lun_check_menu(L, script, 1);
  if (from) lun_end_menu(L, script, from, 2, lun_mods_close_menus_from);
  return 0;
}

static int top(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_trigger_track(lun_graph_of(script), &script->mods->menus->trigger);
  lun_push_self(L, script, lun_mods_top_menu_of(script->mods, lun_optional_player(L, script, 1), NULL));
  return 1;
}

static int depth(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_trigger_track(lun_graph_of(script), &script->mods->menus->trigger);
  lua_pushinteger(L, lun_mods_menu_depth(script->mods, lun_optional_player(L, script, 1)));
  return 1;
}

static int extend(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_extensions *extensions = &script->mods->extensions;
  uint32_t mark = script->held.count;
  if (!strchr(lun_check_name(L, 1), ':'))
    luaL_argerror(L, 1, "expected a name with its mod, such as \"game:pause\"");
  // Such as the list of a dropdown on another mod's settings page.
  luaL_argcheck(L, !strstr(lua_tostring(L, 1), ":#"), 1, "a menu without a name cannot be extended");
  lun_value name = lun_to_value(L, script, 1, LUN_BY_REFERENCE);
  lun_value function = lun_check_callable(L, script, 2);
  lun_error error;
  lun_ticket *ticket =
      lun_extend(extensions, lun_running_scope(script), script->package, name.string, function, &error);
  lun_return_ticket(L, script, mark, ticket, &error);
  lun_extensions_settle(extensions);
  return 1;
}

const luaL_Reg lun_menu_functions[] = {
    {"extend", extend}, {"menu", menu},   {"push", push},           {"replace", replace}, {"pop", pop},
    {"top", top},       {"depth", depth}, {"close_all", close_all}, {NULL, NULL}};

// (menu, function) gives a connection; or nil and the result, if it has closed already.
static int when_closed(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  const lun_menu *menu = lun_check_menu(L, script, 1);
  if (!menu || menu->phase == LUN_CLOSED) {
    lua_pushnil(L);
    lun_push_value(L, script, menu ? menu->result : LUN_NIL_VALUE);
    return 2;
  }
  lun_value function = lun_check_callable(L, script, 2);
  return lun_return_ticket(L, script, mark,
                           lun_bus_listen(lun_instance_bus(script->instance), lun_running_scope(script),
                                          lun_integer(menu->id), function),
                           NULL);
}

// (function that builds the root, above, name, state) gives a ticket and that root.
static int layer(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  lun_overlay given = {.package = script->package, .is_above = lua_toboolean(L, 2)};
  given.build = lun_check_callable(L, script, 1);
  if (lua_type(L, 3) == LUA_TSTRING) given.name = lun_to_value(L, script, 3, LUN_BY_REFERENCE).string;
  given.state = lun_to_value(L, script, 4, LUN_BY_REFERENCE);
  lun_handle root = 0;
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  lun_ticket *ticket = lun_mods_open_overlay(script->mods, lun_running_scope(script), &given, &root, &error);
  lun_stop_acting(script, outer);
  lun_return_ticket(L, script, mark, ticket, &error);
  lun_push_view(L, script, root);
  return 2;
}

// (menu) gives the player whose own it is, or nil. A script may have a `self.player` of its own.
static int player_of(lua_State *L) {
  const lun_menu *menu = lun_check_menu(L, lun_current_script(L), 1);
  if (menu && menu->placement.player)
    lua_pushinteger(L, menu->placement.player);
  else
    lua_pushnil(L);
  return 1;
}

// (popup) gives whether it can have the focus, and the player in whose area it must stay, if there is one.
static int popup_facts(lua_State *L) {
  lun_script *script = lun_current_script(L);
  const lun_menu *popup = lun_check_menu(L, script, 1);
  lua_pushboolean(L, popup && (!popup->is_modeless || popup->takes_keys));
  const lun_menu *opener = NULL;
  for (uint32_t i = 0; popup && popup->stack && popup->stack->items[i] != popup; i++) {
    const lun_menu *below = popup->stack->items[i];
    if (!below->placement.is_popup && lun_is_menu_of(below, popup->placement.player)) opener = below;
  }
  if (!opener || !opener->placement.player) return 1;
  lua_pushinteger(L, opener->placement.player);
  return 2;
}

const luaL_Reg lun_native_menu_functions[] = {{"when_closed", when_closed}, {"layer", layer},
                                              {"player_of", player_of},     {"push_popup", push_popup},
                                              {"popup_facts", popup_facts}, {NULL, NULL}};

void lun_open_menus(lua_State *L) {
  lun_new_class(L, definition_class, NULL);
  lua_pop(L, 1);
}
