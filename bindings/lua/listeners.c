#include "lua/listeners.h"

#include "input/event.h"
#include "lua/convert.h"
#include "lua/module.h"
#include "mod/protection.h"
#include "style/foreign_names.h"
#include "view/attachment.h"

enum { MOST_LISTENERS = 256 };

static const char connection_class[] = "lunette.connection";

typedef struct connection {
  lun_script *script;
  lun_handle view;
  lun_property event;
  uint64_t id;
} connection;

// What one listener hears.
typedef struct subscription {
  lun_event_set events;
  lun_table *names; // held until lun_let_go; NULL if it hears only the stock events
} subscription;

// Otherwise a misspelt stock event would pass for one of the script's own, and never come.
static void refuse_slip(lua_State *L, const char *name) {
  enum { LONGEST_SHORT_NAME = 6 };
  lun_suggestion suggestion = lun_suggest(lua_pushfstring(L, "on_%s", name));
  lun_suggest_events(&suggestion);
  lua_pop(L, 1);
  size_t most_edits = strlen(name) > LONGEST_SHORT_NAME ? 2 : 1;
  if (!suggestion.best || suggestion.distance > most_edits) return;
  lun_error error;
  lun_error_set(
      &error, "unknown event '%.100s'; did you mean '%s'? One of your own needs a name that is less like it",
      name, suggestion.best);
  lun_raise(L, &error);
}

// For a string. LUN_NAMED_EVENT for a name of the script's own. That of a stock event may start with "on_".
static lun_property check_event(lua_State *L, int index) {
  size_t size;
  const char *name = lua_tolstring(L, index, &size);
  lun_property event = lun_event_named(name, size);
  if (event != LUN_PROPERTY_COUNT) return event;
  luaL_argcheck(L, strlen(name) == size, 2, "it holds a zero byte");
  luaL_argcheck(L, size > 0, 2, "the name is empty");
  if (strncmp(name, "on_", strlen("on_")) != 0) return LUN_NAMED_EVENT;
  lun_error error;
  if (!lun_property_find(name, &event, &error)) lun_raise(L, &error);
  return event;
}

// The name is a string.
static void subscribe(lua_State *L, lun_script *script, int index, subscription *heard) {
  static const char repeated[] = "the list names an event twice";
  lun_property event = check_event(L, index);
  luaL_argcheck(L, event == LUN_NAMED_EVENT || !(heard->events & lun_event_bit(event)), 2, repeated);
  heard->events |= lun_event_bit(event);
  if (event != LUN_NAMED_EVENT) return;
  refuse_slip(L, lua_tostring(L, index));
  lun_graph *graph = lun_graph_of(script);
  if (!heard->names) heard->names = lun_hold(L, script, lun_wrap(LUN_TABLE, lun_table_create(graph))).table;
  if (!heard->names) lun_raise(L, &(lun_error){"out of memory"});
  lun_value name = lun_to_value(L, script, index, LUN_BY_REFERENCE);
  luaL_argcheck(L, lun_table_peek(graph, heard->names, name).type == LUN_NIL, 2, repeated);
  lun_error error;
  if (!lun_table_set(graph, heard->names, name, lun_boolean(true), &error)) lun_raise(L, &error);
}

// The second argument is a name, or a list of them.
static subscription check_events(lua_State *L, lun_script *script) {
  enum { MOST_EVENTS = 256 };
  subscription heard = {0};
  int type = lua_type(L, 2);
  if (type == LUA_TSTRING) {
    subscribe(L, script, 2, &heard);
    return heard;
  }
  if (type != LUA_TTABLE) lun_raise_type(L, 2, "string or list of strings");
  lua_Unsigned count = lua_rawlen(L, 2);
  luaL_argcheck(L, count > 0, 2, "the list names no event");
  if (count > MOST_EVENTS) luaL_error(L, "a listener hears at most %d events", MOST_EVENTS);
  // The names stay on the stack until the call returns.
  luaL_checkstack(L, (int)count + LUA_MINSTACK, NULL);
  for (lua_Unsigned position = 1; position <= count; position++) {
    if (lua_rawgeti(L, 2, (lua_Integer)position) != LUA_TSTRING)
      luaL_argerror(L, 2,
                    lua_pushfstring(L, "expected the name of an event, got a %s", luaL_typename(L, -1)));
    subscribe(L, script, -1, &heard);
  }
  return heard;
}

static void check_room_for_listener(lua_State *L, const lun_view *view, lun_event_set events) {
  if (lun_listener_count(view, events) < MOST_LISTENERS) return;
  for (; events; events &= events - 1)
    if (lun_listener_count(view, (lun_event_set)1 << lun_lowest_bit(events)) >= MOST_LISTENERS)
      luaL_error(L, "a view has at most %d listeners to one event", MOST_LISTENERS);
}

int lun_listen_from_script(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  lua_settop(L, 3);
  uint32_t mark = script->held.count;
  subscription heard = check_events(L, script);
  check_room_for_listener(L, view, heard.events);
  lun_value function = lun_check_callable(L, script, 3);
  connection *made = lua_newuserdatauv(L, sizeof *made, 0);
  lun_patch *patch = lun_patch_of(script, view);
  lun_listener *listener = lun_listen_to_all(lun_tree_of(script), view, heard.events, function);
  if (listener) listener->names = lun_retain(lun_wrap(LUN_TABLE, heard.names)).table;
  lun_let_go(script, mark);
  if (!listener || (patch && !lun_view_edits_note_listener(&patch->views, listener)))
    return luaL_error(L, "out of memory");
  *made = (connection){.script = script,
                       .view = lun_handle_of(view),
                       .event = listener->attachment.property,
                       .id = listener->id};
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->module->connection_class);
  lua_setmetatable(L, -2);
  return 1;
}

static int disconnect(lua_State *L) {
  const connection *made = luaL_checkudata(L, 1, connection_class);
  const lun_view *view = made->script->instance ? lun_resolve(lun_tree_of(made->script), made->view) : NULL;
  lun_listener *listener = view ? lun_listener_from(view, made->event, made->id) : NULL;
  if (listener && listener->id == made->id) lun_unlisten(lun_tree_of(made->script), listener);
  return 0;
}

// (view, name, value) gives whether a listener stopped it.
int lun_emit_from_script(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  luaL_checktype(L, 2, LUA_TSTRING);
  luaL_argcheck(L, lua_gettop(L) <= 3, 4, "an event has one value; put several in a table");
  luaL_argcheck(L, check_event(L, 2) == LUN_NAMED_EVENT, 2,
                "only the UI sends that event; choose a name of your own");
  lun_error error;
  if (!lun_may_alter_view(&script->mods->extensions, script->package, view,
                          "send an event from the game's menu", &error))
    lun_raise(L, &error);
  lua_settop(L, 3);
  uint32_t mark = script->held.count;
  lun_event event = {.type = LUN_NAMED_EVENT, .sender = script->package};
  event.name = lun_to_value(L, script, 2, LUN_BY_REFERENCE).string;
  event.value = lun_to_value(L, script, 3, LUN_BY_REFERENCE);
  lun_actor *outer = lun_act(script, L);
  bool is_stopped = lun_dispatch(lun_tree_of(script), view, event);
  lun_stop_acting(script, outer);
  lun_let_go(script, mark);
  lua_pushboolean(L, is_stopped);
  return 1;
}

void lun_open_connections(lua_State *L) {
  static const luaL_Reg methods[] = {{"disconnect", disconnect}, {NULL, NULL}};
  lun_define_methods(L, connection_class, NULL, methods);
  luaL_getmetatable(L, connection_class);
  lun_module *module = lun_module_of(L);
  module->connection_class = luaL_ref(L, LUA_REGISTRYINDEX);
}
