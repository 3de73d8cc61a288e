// ui.markup: rich text from a template. Only the template is parsed, and only when it changes.
#include "lua/message.h"

#include "access/access.h"
#include "locale/nesting.h"
#include "lua/convert.h"
#include "lua/find_line.h"
#include "lua/handle.h"
#include "lua/markup_update.h"
#include "lua/proxy.h"
#include "lua/reference.h"
#include "reactive/cell.h"
#include "view/attachment.h"

enum { MOST_WRAPPERS = 8 };

// The arguments of ui.markup, and then what a template that changes keeps with them.
enum { TEMPLATE = 1, VALUES, TAGS, PLACE, PHRASE, SHOWN_TEMPLATE, SHOWN_SPAN, KEPT_COUNT = SHOWN_SPAN };

static void check_tags(lua_State *L) {
  // A table with a metatable may work its tags out as they are asked for.
  if (!lun_is_plain_table(L, TAGS)) return;
  for (lua_pushnil(L); lua_next(L, TAGS); lua_pop(L, 1)) {
    lun_slice rest = {"", 0};
    if (lua_type(L, -2) == LUA_TSTRING) rest.text = lua_tolstring(L, -2, &rest.size);
    lun_slice name = lun_take_while(&rest, lun_is_name_byte);
    if (name.size == 0 || rest.size)
      luaL_error(L, "no tag can be named '%s': a name has only letters, digits and _",
                 luaL_tolstring(L, -2, NULL));
    if (!lua_istable(L, -1) && !lua_isuserdata(L, -1) && !lua_isfunction(L, -1))
      luaL_error(L, "the tag '%s' must be a table of properties or a function, and is a %s", name.text,
                 luaL_typename(L, -1));
  }
}

// A value that the call does not give is looked for in the message, if the template is one. The result is
// held until lun_let_go.
static lun_local_message *values_of(lua_State *L, lun_script *script) {
  lun_local_message *values = lun_message_of_values(L, script, VALUES, lua_tostring(L, PLACE));
  values->outer = lun_test_message(L, script, TEMPLATE);
  lun_retain(lun_message_as_value(values->outer));
  return values;
}

// A template that changes is read when no line of the script is running, so the call's line is named.
static int fail_at_place(lua_State *L, const char *message) {
  bool needs_place = lua_rawlen(L, PLACE) > 0 && !lun_starts_with_place(message);
  return luaL_error(L, "%s%s%s", needs_place ? lua_tostring(L, PLACE) : "", needs_place ? ": " : "", message);
}

// Pushes the view of the template that is on top of the stack.
static void push_view_of(lua_State *L, lun_script *script, bool is_bound) {
  lun_slice template;
  template.text = lua_tolstring(L, -1, &template.size);
  uint32_t mark = script->held.count;
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->module->table);
  lun_markup_job job = {
      .L = L, .script = script, .tags = TAGS, .module = lua_gettop(L), .values = values_of(L, script)};
  lun_error error;
  if (!lun_check_markup(&job, template, &error)) {
    if (job.values->outer)
      lun_error_prefix(&error, "the message '%.200s' in %s: ", job.values->outer->key->text,
                       lun_instance_language(script->instance));
    if (is_bound) fail_at_place(L, error.message);
    luaL_error(L, "%s", error.message);
  }
  lun_push_markup(&job, template, is_bound ? "span" : "text");
  lun_let_go(script, mark);
}

// The next two functions are closures, whose upvalues are the module and what is kept.
static lun_script *push_kept(lua_State *L) {
  lua_settop(L, 0);
  for (int i = 1; i <= KEPT_COUNT; i++) lua_pushvalue(L, lua_upvalueindex(1 + i));
  return lun_current_script(L);
}

// Gives the text that the message has now, or false if no file has its key.
static int find_phrase(lua_State *L) {
  lun_script *script = push_kept(L);
  lun_local_message *values = values_of(L, script);
  if (!values->outer) return fail_at_place(L, "the message has been changed");
  lun_local_message asked = *values;
  asked.key = values->outer->key;
  lun_phrase *phrase;
  lun_error error;
  if (!lun_message_phrase(&asked, &phrase, &(lun_value){0}, &error)) return fail_at_place(L, error.message);
  lun_value text = phrase ? lun_wrap(LUN_STRING, lun_string_retain(phrase->text)) : lun_boolean(false);
  // Its values are isolated, so they cannot give it a direction. See mark_direction in locale/message.c.
  bool needs_mark = phrase && phrase->count && !phrase->affects_direction &&
                    lun_is_rtl_language(lun_instance_language(script->instance));
  lun_phrase_release(lun_env_of(script), phrase);
  lun_push_value(L, script, lun_hold(L, script, text));
  if (needs_mark) {
    lua_pushliteral(L, LUN_RIGHT_TO_LEFT_MARK);
    lua_concat(L, 2);
  }
  return 1;
}

// Replaces the state or function on top of the stack with what it stands for now.
static void read_through(lua_State *L) {
  for (int i = 0; i < MOST_WRAPPERS; i++) {
    const lun_proxy *proxy = lun_test_proxy(L, -1);
    if (proxy && proxy->value.type == LUN_CELL) {
      lua_getfield(L, -1, "get");
      lua_insert(L, -2);
      lua_call(L, 1, 1);
    } else if (lun_is_lua_callable(L, -1)) {
      lua_call(L, 0, 1);
    } else {
      return;
    }
  }
}

// Whether the span that is shown has taken the template on top of the stack.
static bool update_shown(lua_State *L, lun_script *script) {
  const lun_lua_view *shown = lun_test_view(L, SHOWN_SPAN);
  lun_view *span = shown ? lun_resolve(lun_tree_of(script), shown->handle) : NULL;
  if (!span || lua_isnil(L, SHOWN_TEMPLATE)) return false;
  lun_slice old, template;
  old.text = lua_tolstring(L, SHOWN_TEMPLATE, &old.size);
  template.text = lua_tolstring(L, -1, &template.size);
  lun_markup_job job = {.L = L, .script = script, .tags = TAGS};
  return lun_update_markup(&job, span, old, template);
}

// What the text is bound to. It gives the span of the template as that is now.
static int make_span(lua_State *L) {
  lun_script *script = push_kept(L);
  bool is_message = !lua_isnil(L, PHRASE);
  lua_pushvalue(L, is_message ? PHRASE : TEMPLATE);
  read_through(L);
  lun_check_open(L, script);
  if (is_message && lua_isnil(L, -1)) return 1; // it has failed, and said why
  if (is_message && !lua_toboolean(L, -1)) {
    lua_pushvalue(L, TEMPLATE);
    lua_call(L, 0, 1); // gives its key, which is no markup
    return 1;
  }
  if (lua_toboolean(L, -1))
    luaL_tolstring(L, -1, NULL);
  else
    lua_pushliteral(L, "");
  int template = lua_gettop(L);
  // After a failure, the span may show neither template.
  lua_pushnil(L);
  lua_replace(L, lua_upvalueindex(1 + SHOWN_TEMPLATE));
  if (update_shown(L, script))
    lua_pushvalue(L, SHOWN_SPAN);
  else
    push_view_of(L, script, true);
  lua_copy(L, template, lua_upvalueindex(1 + SHOWN_TEMPLATE));
  lua_copy(L, -1, lua_upvalueindex(1 + SHOWN_SPAN));
  return 1;
}

static void push_closure(lua_State *L, lua_CFunction function) {
  lua_pushvalue(L, lua_upvalueindex(1));
  for (int i = 1; i <= KEPT_COUNT; i++) lua_pushvalue(L, i);
  lua_pushcclosure(L, function, 1 + KEPT_COUNT);
}

// A count changes far more often than the form that it chooses. A computed value stands between them, so that
// the spans are kept until the form changes.
static void keep_phrase(lua_State *L, lun_script *script, lun_view *text) {
  push_closure(L, find_phrase);
  lun_value function = lun_reference_to(L, script, -1);
  lun_extra *extra = lun_view_extra(lun_tree_of(script), text);
  lun_cell *phrase = extra ? lun_computed_create(lun_graph_of(script), &extra->scope, function) : NULL;
  if (!phrase) lun_raise(L, &(lun_error){"out of memory"});
  lun_push_value(L, script, lun_hold(L, script, lun_wrap(LUN_CELL, phrase)));
  lua_replace(L, PHRASE);
  lua_pop(L, 1);
}

static void push_bound_text(lua_State *L, lun_script *script) {
  uint32_t mark = script->held.count;
  lua_rawgeti(L, LUA_REGISTRYINDEX, script->module->table);
  lua_getfield(L, -1, "text");
  lua_call(L, 0, 1);
  int text = lua_gettop(L);
  if (lun_test_message(L, script, TEMPLATE))
    keep_phrase(L, script, lun_check_view(L, text, &(lun_script *){0}));
  lun_let_go(script, mark);
  push_closure(L, make_span);
  lua_setfield(L, text, "text");
}

static int make_text(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lua_settop(L, KEPT_COUNT);
  check_tags(L);
  if (lua_type(L, TEMPLATE) != LUA_TSTRING) {
    push_bound_text(L, script);
    return 1;
  }
  lua_pushvalue(L, TEMPLATE);
  push_view_of(L, script, false);
  return 1;
}

static int markup(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lua_settop(L, TAGS);
  int type = lua_type(L, TEMPLATE);
  if (type == LUA_TNIL || type == LUA_TNUMBER || type == LUA_TBOOLEAN)
    luaL_error(L, "ui.markup takes a template, and got %s", luaL_tolstring(L, TEMPLATE, NULL));
  if (lun_is_plain_table(L, TEMPLATE))
    luaL_error(L, "ui.markup takes a template, and got a table; properties go on a ui.text around it");
  char place[LUA_IDSIZE + 16] = "";
  lun_find_line(L, &(int){1}, place, sizeof place);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushcclosure(L, make_text, 1);
  lua_pushvalue(L, TEMPLATE);
  lun_push_kept_values(L, VALUES);
  lun_push_kept_values(L, TAGS);
  lua_pushstring(L, place);
  uint32_t mark = script->held.count;
  if (lua_pcall(L, PLACE, 1, 0) == LUA_OK) return 1;
  if (script->instance) lun_let_go(script, mark);
  if (lua_type(L, -1) != LUA_TSTRING) return lua_error(L);
  return luaL_error(L, "ui.markup: %s", lua_tostring(L, -1));
}

const luaL_Reg lun_markup_functions[] = {{"markup", markup}, {NULL, NULL}};
