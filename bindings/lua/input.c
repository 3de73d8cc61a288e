// Actions and their keys, cues and speech.
#include "lua/module.h"

#include "base/suggest.h"
#include "input/action_context.h"
#include "input/action_press.h"
#include "input/editing.h"
#include "input/focus.h"
#include "input/key_labels.h"
#include "input/speech.h"
#include "lua/convert.h"
#include "lua/event.h"
#include "lua/handle.h"
#include "lua/ticket.h"

enum { LONGEST_NAME = 100, MOST_ACTIONS = 256 };

static lun_actions *open_actions(lua_State *L, lun_script *script) {
  lun_shared_input *shared = lun_instance_shared_input(script->instance);
  lun_actions *actions = &shared->actions;
  if (!lun_actions_open(actions)) lun_raise(L, &(lun_error){"out of memory"});
  return actions;
}

static lun_string *qualified_name(lua_State *L, lun_script *script) {
  lua_pushfstring(L, "%s:%s", script->package->id->text, lun_check_name(L, 1));
  return lun_to_value(L, script, -1, LUN_BY_REFERENCE).string;
}

// The first argument names one of the script's own, one of Lunette's, or "mod:name".
static lun_action *check_action(lua_State *L, lun_script *script) {
  lun_actions *actions = open_actions(L, script);
  lun_action *action = lun_action_find(actions, qualified_name(L, script));
  if (!action) action = lun_action_find(actions, lun_to_value(L, script, 1, LUN_BY_REFERENCE).string);
  if (action) return action;
  lun_suggestion suggestion = lun_suggest(lua_tostring(L, 1));
  for (uint32_t i = 0; i < actions->all.count; i++)
    lun_suggest_consider(&suggestion, lun_local_name(script, actions->all.items[i]->name));
  lun_error error;
  lun_suggest_fail(&suggestion, "action", &error);
  lun_raise(L, &error);
}

static int count_own(const lun_script *script, const lun_actions *actions) {
  int count = 0;
  for (uint32_t i = 0; i < actions->all.count; i++)
    count += lun_local_name(script, actions->all.items[i]->name) != actions->all.items[i]->name->text;
  return count;
}

static int check_player(lua_State *L, int index) {
  lua_Integer player = luaL_optinteger(L, index, 1);
  luaL_argcheck(L, player >= 1 && player <= LUN_MAX_PLAYERS, index, "players are 1 to 8");
  return (int)player;
}

static double check_hold(lua_State *L, lun_value hold) {
  if (hold.type == LUN_NIL) return 0;
  double seconds = lun_is_number(hold) ? lun_to_number(hold) : -1;
  luaL_argcheck(L, seconds >= 0 && isfinite(seconds), 2, "hold: expected seconds, 0 or more");
  return seconds;
}

static lun_action_context check_context(lua_State *L, lun_value context) {
  if (context.type == LUN_NIL) return LUN_CONTEXT_BY_PLACE;
  luaL_argcheck(L, context.type == LUN_STRING, 2, "context: expected a string");
  lun_error error;
  int index = lun_choose(context.string->text, lun_context_names, "context", &error);
  if (index < 0) lun_raise(L, &error);
  return (lun_action_context)index;
}

// Of the second argument.
static lun_action_options check_options(lua_State *L, lun_script *script) {
  enum { KEYS, LABEL, ON_PRESS, ON_RELEASE, HOLD, CONTEXT, COUNT };
  static const char *const names[] = {"keys", "label", "on_press", "on_release", "hold", "context", NULL};
  lun_value options[COUNT] = {0};
  lun_value given = lun_to_value(L, script, 2, LUN_BY_COPY);
  if (given.type != LUN_TABLE) lun_raise_type(L, 2, "table");
  lun_value key;
  lun_value value;
  lun_error error;
  for (uint64_t cursor = 0; lun_table_next(lun_graph_of(script), given.table, &cursor, &key, &value);) {
    int index = lun_choose(key.type == LUN_STRING ? key.string->text : "", names, "option", &error);
    if (index < 0) lun_raise(L, &error);
    if ((index == ON_PRESS || index == ON_RELEASE) && !lun_is_callable(value))
      luaL_argerror(L, 2, lua_pushfstring(L, "%s: expected a function", names[index]));
    options[index] = value;
  }
  return (lun_action_options){.keys = options[KEYS],
                              .label = options[LABEL],
                              .on_press = options[ON_PRESS],
                              .on_release = options[ON_RELEASE],
                              .hold = check_hold(L, options[HOLD]),
                              .context = check_context(L, options[CONTEXT])};
}

// (name, options)
static int action(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  // An effect that makes an action must not depend on the list that it adds to.
  lun_actions *actions = &lun_instance_shared_input(script->instance)->actions;
  lun_context outer = lun_enter(lun_graph_of(script), NULL);
  bool is_open = lun_actions_open(actions);
  lun_leave(lun_graph_of(script), outer);
  if (!is_open) lun_raise(L, &(lun_error){"out of memory"});
  luaL_argcheck(L,
                !strchr(lun_check_name(L, 1), ':') &&
                    !lun_action_find(actions, lun_to_value(L, script, 1, LUN_BY_REFERENCE).string),
                1, "it holds a colon, or is one of Lunette's own");
  luaL_argcheck(L, lua_rawlen(L, 1) <= LONGEST_NAME, 1, "it is longer than 100 bytes");
  if (count_own(script, actions) >= MOST_ACTIONS)
    return luaL_error(L, "a mod has at most %d actions", MOST_ACTIONS);
  lun_action_options options = check_options(L, script);
  lun_scope *owner = lun_running_scope(script);
  options.name = qualified_name(L, script);
  options.mod = script->package->id;
  options.may_have_layer = owner != &script->scope;
  lun_error error;
  lun_action *made = lun_action_define(actions, owner, &options, &error);
  return lun_return_ticket(L, script, mark, made ? &made->ticket : NULL, &error);
}

static void push_chords(lua_State *L, lun_script *script, const lun_chords *chords) {
  lun_value names = lun_hold(L, script, lun_chords_export(lun_graph_of(script), chords));
  if (names.type == LUN_TABLE) lun_table_make_literal(names.table);
  lun_push_value(L, script, names);
}

static int keys(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  int player = check_player(L, 2);
  push_chords(L, script, lun_action_keys(check_action(L, script), player));
  lun_let_go(script, mark);
  return 1;
}

// Pushes a list of their names, and with `has_labels` a list of their labels too.
static void push_clashes(lua_State *L, lun_script *script, lun_action *action, int player, bool has_labels) {
  // A list of all would grow with the square of the actions, if a mod gave them one key.
  enum { MOST_CLASHES = 16 };
  const lun_actions *all = action->actions;
  lua_newtable(L);
  int names = lua_gettop(L);
  if (has_labels) lua_newtable(L);
  for (uint32_t i = 0, count = 0; i < all->all.count && count < MOST_CLASHES; i++) {
    lun_action *other = all->all.items[i];
    if (!lun_actions_clash(lun_tree_of(script), action, other, player)) continue;
    count++;
    const char *name = lun_local_name(script, other->name);
    lua_pushstring(L, name);
    lua_rawseti(L, names, count);
    if (!has_labels) continue;
    if (lun_is_truthy(other->label))
      lun_push_value(L, script, other->label);
    else
      lua_pushstring(L, name);
    lua_rawseti(L, names + 1, count);
  }
}

static int clashes(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  int player = check_player(L, 2);
  push_clashes(L, script, check_action(L, script), player, true);
  lun_let_go(script, mark);
  return 2;
}

static int actions(lua_State *L) {
  int player = check_player(L, 1);
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  const lun_actions *all = open_actions(L, script);
  lua_newtable(L);
  for (uint32_t i = 0; i < all->all.count; i++) {
    lun_action *each = all->all.items[i];
    if (lun_action_is_hidden(each)) continue;
    lua_createtable(L, 0, 8);
    lun_put_text(L, "context", lun_context_names[lun_action_context_of(lun_tree_of(script), each)]);
    lua_pushboolean(L, each->stock != LUN_DO_OTHER);
    lua_setfield(L, -2, "stock");
    push_clashes(L, script, each, player, false);
    lua_setfield(L, -2, "clashes");
    lua_pushstring(L, lun_local_name(script, each->name));
    lua_setfield(L, -2, "name");
    lun_push_value(L, script, each->label);
    lua_setfield(L, -2, "label");
    push_chords(L, script, lun_action_keys(each, player));
    lua_setfield(L, -2, "keys");
    push_chords(L, script, &each->defaults);
    lua_setfield(L, -2, "defaults");
    lun_append_top(L);
  }
  lun_let_go(script, mark);
  return 1;
}

// The key that is offered may be named by what it prints or by its position.
static bool is_trade(const lun_offered_key *offer, const lun_action *action, int player, lun_value names,
                     bool *gains) {
  if (lun_action_would_trade(action, player, names, offer->chord, gains)) return true;
  lun_chord by_position = {.key = offer->position, .modifiers = offer->chord.modifiers};
  return offer->position && lun_action_would_trade(action, player, names, by_position, gains);
}

// Without the permission, another's action can only gain or lose the key that the player is pressing in a key
// field of this mod's. One action gains it.
static bool may_rebind(lun_script *script, const lun_action *action, int player, lun_value names,
                       lun_error *error) {
  bool is_own = lun_local_name(script, action->name) != action->name->text;
  if (is_own || lun_package_may(script->package, LUN_MAY_SET_PREFERENCES)) return true;
  lun_offered_key *offer = &lun_instance_player(script->instance)->keys.offered;
  bool gains = false;
  bool is_players = offer->field_owner == script->package && !offer->is_assigned &&
                    is_trade(offer, action, player, names, &gains);
  if (!is_players)
    return lun_package_require(script->package, LUN_MAY_SET_PREFERENCES,
                               "change the keys of another's action", error);
  offer->is_assigned = gains;
  return true;
}

static int rebind(lua_State *L) {
  int player = check_player(L, 3);
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  lun_value names = lun_to_value(L, script, 2, LUN_BY_COPY);
  lun_error error;
  lun_action *chosen = check_action(L, script);
  bool ok =
      may_rebind(script, chosen, player, names, &error) && lun_action_rebind(chosen, player, names, &error);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

static int hold_progress(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  int player = check_player(L, 2);
  lun_action *held = check_action(L, script);
  lua_pushnumber(L, lun_action_progress(held, player));
  lun_let_go(script, mark);
  return 1;
}

static int pad_family(lua_State *L) {
  int player = check_player(L, 1);
  lua_pushstring(L, lun_pad_family_names[lun_pad_family_of(open_actions(L, lun_current_script(L)), player)]);
  return 1;
}

static int set_pad_players(lua_State *L) {
  lun_script *script = lun_current_script(L);
  luaL_checkinteger(L, 1);
  int count = check_player(L, 1);
  lun_error error;
  if (!lun_package_require(script->package, LUN_MAY_CONTROL_MENUS, "deal out the pads", &error))
    lun_raise(L, &error);
  lun_instance_shared_input(script->instance)->actions.pad_players = count;
  return 0;
}

static int printed_key(lua_State *L) {
  lun_key key;
  unsigned modifiers;
  lun_error error;
  if (!lun_key_parse(lun_check_name(L, 1), &key, &modifiers, &error)) lun_raise(L, &error);
  lun_actions *actions = &lun_instance_shared_input(lun_current_script(L)->instance)->actions;
  char name[LUN_CHORD_TEXT_SIZE];
  lua_pushstring(L, lun_chord_name(lun_printed_key(actions, key), modifiers, name));
  return 1;
}

static int cue(lua_State *L) {
  lun_cue(lun_instance_shared_input(lun_current_script(L)->instance), lun_check_name(L, 1));
  return 0;
}

// The first argument as the UTF-8 that the host is promised. The caller releases it. NULL when out of memory.
static lun_string *check_text_for_host(lua_State *L, const lun_script *script, bool multiline) {
  luaL_argexpected(L, lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring"), 1, "string or message");
  size_t size;
  const char *text = luaL_tolstring(L, 1, &size);
  return lun_editor_clean(lun_env_of(script), text, size, multiline);
}

// A key that repeats, or a pointer that passes by, is the player's input but asks for nothing. A handler
// cannot help being called for those, so they are no error.
static int copy(lua_State *L) {
  lun_script *script = lun_current_script(L);
  if (!lun_tree_of(script)->acting_player)
    return luaL_error(L, "ui.copy works only in answer to the player's input, such as a click or a key");
  const lun_player *player = lun_instance_player(script->instance);
  lun_string *clean = check_text_for_host(L, script, true);
  bool copies = clean && (player->gesture != LUN_NO_GESTURE || player->is_gesture_used);
  if (copies) lun_clipboard_set(player->shared, clean->text, clean->size);
  lun_string_release(lun_env_of(script), clean);
  lua_pushboolean(L, copies);
  return 1;
}

static int speak(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_string *clean = check_text_for_host(L, script, false);
  if (clean) lun_speech_announce(lun_instance_shared_input(script->instance), clean->text);
  lun_string_release(lun_env_of(script), clean);
  return 0;
}

const luaL_Reg lun_input_functions[] = {{"action", action},
                                        {"actions", actions},
                                        {"keys", keys},
                                        {"rebind", rebind},
                                        {"clashes", clashes},
                                        {"hold_progress", hold_progress},
                                        {"pad_family", pad_family},
                                        {"printed_key", printed_key},
                                        {"set_pad_players", set_pad_players},
                                        {"copy", copy},
                                        {"cue", cue},
                                        {"speak", speak},
                                        {NULL, NULL}};
