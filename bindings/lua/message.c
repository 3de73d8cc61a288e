// To Lua a message is a table that holds one userdata. Its key and values stay Lua's until the core takes it,
// so a message whose values lead back to it is collected like any other table.
#include "lua/message.h"

#include "lua/convert.h"
#include "lua/find_line.h"
#include "lua/proxy.h"
#include "lua/reference.h"
#include "lua/sandbox.h"

enum { PARTS = 1 };       // where the table holds it
enum { KEY = 1, VALUES }; // the userdata's user values

static const char message_class[] = "lunette.message";

typedef struct parts {
  const void *tag;
  lun_script *script; // so a message keeps to its own screen and mod
  char place[LUA_IDSIZE + 16];
} parts;

// Pushes the parts of the message at `index`. If that is no message, it pushes nothing and returns NULL.
static const parts *push_parts(lua_State *L, int index) {
  if (!lua_istable(L, index)) return NULL;
  const parts *found = lua_rawgeti(L, index, PARTS) == LUA_TUSERDATA ? lua_touserdata(L, -1) : NULL;
  if (found && lua_rawlen(L, -1) == sizeof *found && found->tag == message_class) return found;
  lua_pop(L, 1);
  return NULL;
}

void lun_push_kept_values(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type > LUA_TNIL && type != LUA_TTABLE && type != LUA_TUSERDATA)
    luaL_error(L, "expected a table of values, got a %s", lua_typename(L, type));
  if (!lun_is_plain_table(L, index)) {
    lua_pushvalue(L, index);
    return;
  }
  lun_sandbox *sandbox = lun_current_script(L)->sandbox;
  lua_createtable(L, 0, 1);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    lun_sandbox_step(L, sandbox);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    lua_rawset(L, -5);
  }
}

// The caller owns a reference. Another message stays Lua's, so that converting never recurses. So does the
// item of a row, whose list must learn what is read of it.
static lun_value take_value(lua_State *L, lun_script *script, int index) {
  int type = lua_type(L, index);
  const lun_proxy *proxy = type == LUA_TUSERDATA ? lun_test_proxy(L, index) : NULL;
  if (type == LUA_TTABLE || (proxy && lun_is_item(proxy->value)))
    return lun_retain(lun_bare_reference_to(L, script, index));
  return lun_retain(lun_to_value(L, script, index, LUN_BY_REFERENCE));
}

static uint32_t count_names(lua_State *L, const lun_script *script, int table) {
  uint32_t count = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    lun_sandbox_step(L, script->sandbox);
    count += lua_type(L, -2) == LUA_TSTRING;
  }
  return count;
}

static void take_named_values(lua_State *L, lun_script *script, int table, lun_local_message *message) {
  uint32_t mark = script->held.count;
  lun_named_value *next = message->named;
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) continue;
    assert(next < message->named + message->named_count);
    next->name = lun_retain(lun_to_value(L, script, -2, LUN_BY_REFERENCE)).string;
    next->value = take_value(L, script, lua_gettop(L));
    next++;
    lun_let_go(script, mark);
  }
}

lun_local_message *lun_message_of_values(lua_State *L, lun_script *script, int index, const char *place) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  bool is_plain = lun_is_plain_table(L, index);
  lun_local_message *message = lun_message_create(lun_instance_locale(script->instance), script->package,
                                                  is_plain ? count_names(L, script, index) : 0);
  if (!message) lun_raise(L, &(lun_error){"out of memory"});
  lun_hold(L, script, lun_message_as_value(message));
  if (*place) message->place = lun_intern_text(lun_env_of(script), place);
  if (is_plain)
    take_named_values(L, script, index, message);
  else if (lua_isuserdata(L, index) && !lun_test_proxy(L, index))
    message->table = lun_retain(lun_bare_reference_to(L, script, index)); // only Lua can index it
  else
    message->table = take_value(L, script, index);
  return message;
}

// Pops the parts.
static lun_local_message *convert_parts(lua_State *L, const parts *given) {
  lun_script *script = lun_check_open(L, given->script);
  int at = lua_gettop(L);
  lua_getiuservalue(L, at, VALUES);
  lun_local_message *message = lun_message_of_values(L, script, at + 1, given->place);
  lua_getiuservalue(L, at, KEY);
  message->key = lun_retain(lun_to_value(L, script, -1, LUN_BY_REFERENCE)).string;
  lua_settop(L, at - 1);
  return message;
}

lun_local_message *lun_test_message(lua_State *L, lun_script *script, int index) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  const parts *given = push_parts(L, index);
  if (!given) return NULL;
  if (given->script == script) return convert_parts(L, given);
  lua_pop(L, 1);
  return NULL;
}

// Replaces the value at `index` with its text, if it is a message.
static bool replace_with_text(lua_State *L, int index) {
  const parts *given = push_parts(L, index);
  if (!given) return false;
  lun_script *script = lun_check_open(L, given->script);
  // Messages can name each other as values without a single instruction of Lua's between them.
  if (script->sandbox && lun_is_reading_message(lun_instance_locale(script->instance)))
    lun_sandbox_poll(L, script->sandbox);
  uint32_t mark = script->held.count;
  lun_value message = lun_message_as_value(convert_parts(L, given));
  lun_value text;
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  bool ok = lun_try_call(lun_graph_of(script), message, NULL, 0, &text, &error);
  lun_stop_acting(script, outer);
  if (ok) lun_push_value(L, script, lun_hold(L, script, text));
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  lua_replace(L, index);
  return true;
}

static int get(lua_State *L) {
  if (!replace_with_text(L, 1)) lun_raise_type(L, 1, "message (call it with a colon)");
  lua_settop(L, 1);
  return 1;
}

static int concatenate(lua_State *L) {
  bool has_message = replace_with_text(L, 1);
  has_message |= replace_with_text(L, 2);
  if (!has_message) lun_raise_type(L, 1, "message");
  lua_concat(L, 2);
  return 1;
}

static int tr(lua_State *L) {
  if (lua_type(L, 1) != LUA_TSTRING) luaL_error(L, "ui.tr takes a key, and got a %s", luaL_typename(L, 1));
  lun_check_name(L, 1);
  lua_settop(L, 2);
  lun_script *script = lun_current_script(L);
  lua_createtable(L, PARTS, 0);
  parts *made = lua_newuserdatauv(L, sizeof *made, VALUES);
  made->tag = message_class;
  made->script = script;
  made->place[0] = '\0';
  lun_find_line(L, &(int){1}, made->place, sizeof made->place);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, KEY);
  lun_push_kept_values(L, 2);
  lua_setiuservalue(L, -2, VALUES);
  lua_rawseti(L, -2, PARTS);
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->module->message_class);
  lua_setmetatable(L, -2);
  return 1;
}

void lun_open_messages(lua_State *L) {
  static const luaL_Reg metamethods[] = {
      {"__call", get}, {"__tostring", get}, {"__concat", concatenate}, {NULL, NULL}};
  lun_define_methods(L, message_class, metamethods, (const luaL_Reg[]){{"get", get}, {NULL, NULL}});
  // getmetatable gives a copy, by which a script can still tell that a message may be called.
  lua_rawgetp(L, LUA_REGISTRYINDEX, message_class);
  lua_newtable(L);
  luaL_setfuncs(L, metamethods, 0);
  lua_setfield(L, -2, "__metatable");
  lun_module *module = lun_module_of(L);
  module->message_class = luaL_ref(L, LUA_REGISTRYINDEX);
}

const luaL_Reg lun_message_functions[] = {{"tr", tr}, {NULL, NULL}};
