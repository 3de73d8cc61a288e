// ui.view, ui.text and the other constructors, and ui.control. Upvalues: the module, and the kind.
#include "lua/module.h"

#include "access/access.h"
#include "lua/convert.h"
#include "lua/expect.h"
#include "lua/handle.h"
#include "lua/proxy.h"
#include "lua/reference.h"
#include "style/foreign_names.h"

#include <limits.h>

enum { MOST_HOLES = 1 << 16, DEEPEST_LIST = 16 };

typedef struct building {
  lun_script *script;
  lun_kind kind;
  lun_settings settings;
  lun_view *view; // once it has been made
} building;

static void give(lua_State *L, building *job, lun_property property, int index) {
  if (lun_property_set_has(&job->settings.given, property))
    luaL_error(L, "ui.%s takes one %s", lun_kind_names[job->kind], lun_properties[property].name);
  job->settings.values[property] = lun_to_setting(L, job->script, index, property);
  lun_property_set_add(&job->settings.given, property);
}

// What a bare value means, as in ui.text "Hi".
static lun_property main_property(lun_kind kind) {
  if (kind == LUN_KIND_IMAGE) return LUN_P_src;
  return lun_properties[LUN_P_text].kinds >> kind & 1 ? LUN_P_text : LUN_PROPERTY_COUNT;
}

// Reads the named keys of the table, if `job` is given, and returns its greatest position. A nil child leaves
// a hole.
static lua_Integer read_keys(lua_State *L, building *job, int table) {
  lua_Integer last = 0;
  lua_Integer count = 0;
  lua_pushnil(L);
  int key = lua_gettop(L);
  for (; lua_next(L, table); lua_settop(L, key)) {
    lun_property property =
        job ? lun_to_property(L, &job->script->module->property_names, key) : LUN_PROPERTY_COUNT;
    if (property != LUN_PROPERTY_COUNT) {
      give(L, job, property, key + 1);
      continue;
    }
    lua_Integer position = lua_isinteger(L, key) ? lua_tointeger(L, key) : 0;
    if (position <= 0 && job) lun_unknown_property(L, key);
    if (position <= 0)
      lun_raise(L,
                &(lun_error){"expected a view or a list of views as a child, got a table with named keys"});
    if (position > last) last = position;
    count++;
  }
  if (last - count > MOST_HOLES) luaL_error(L, "child number %I is far beyond the others", last);
  return last;
}

static bool takes_spans(lun_kind kind) { return kind == LUN_KIND_TEXT || kind == LUN_KIND_SPAN; }

static void check_view(lua_State *L, const building *job, const lun_lua_view *handle) {
  lun_live_view(L, handle);
  if (handle->script != job->script) luaL_error(L, "the child belongs to another screen");
}

// A string, a state or a function among a text's children is a span. Only a leading string is its own text.
static void check_piece(lua_State *L, const building *job) {
  const lun_proxy *proxy = lun_test_proxy(L, -1);
  if (!lua_isstring(L, -1) && !lun_is_lua_callable(L, -1) && !(proxy && proxy->value.type == LUN_CELL))
    luaL_error(L, "expected text or a view inside ui.%s, got a %s", lun_kind_names[job->kind],
               luaL_typename(L, -1));
}

// Checks the views and the pieces of text in a list, and leaves them on the stack in order. Each inner list
// leaves a nil too.
static void push_children(lua_State *L, building *job, int table, lua_Integer last, int depth) {
  if (last > INT_MAX / 2 || !lua_checkstack(L, (int)last + LUA_MINSTACK))
    luaL_error(L, "there are too many children");
  for (lua_Integer position = 1; position <= last; position++) {
    int type = lua_rawgeti(L, table, position);
    const lun_lua_view *handle = type == LUA_TUSERDATA ? lun_test_view(L, -1) : NULL;
    if (handle) {
      check_view(L, job, handle);
    } else if (!lua_toboolean(L, -1)) {
      lua_pop(L, 1); // so that a script can write `is_shown and ui.text "Hi"`
    } else if (lun_is_plain_table(L, -1) && depth < DEEPEST_LIST) {
      int list = lua_gettop(L);
      push_children(L, job, list, read_keys(L, NULL, list), depth + 1);
      lua_pushnil(L);
      lua_replace(L, list);
      luaL_checkstack(L, (int)(last - position) + LUA_MINSTACK, "too many children");
    } else if (takes_spans(job->kind) && (depth || position > 1 || (last > 1 && !lua_isstring(L, -1)))) {
      check_piece(L, job);
    } else if (main_property(job->kind) == LUN_PROPERTY_COUNT || depth) {
      luaL_error(L, "expected a view as child %I of ui.%s, got a %s%s", position, lun_kind_names[job->kind],
                 luaL_typename(L, -1), lua_isstring(L, -1) ? "; wrap it in ui.text" : "");
    } else {
      give(L, job, main_property(job->kind), -1);
      lua_pop(L, 1);
    }
  }
}

static void take_view(lua_State *L, building *job, const lun_lua_view *handle) {
  lun_tree *tree = lun_tree_of(job->script);
  lun_view *child = lun_live_view(L, handle);
  lun_view *caption = job->kind == LUN_KIND_BUTTON ? job->view->caption : NULL;
  lun_error error;
  if (lun_view_insert(tree, job->view, child, caption, &error)) return;
  lun_view_destroy(tree, job->view);
  lun_raise(L, &error);
}

static void take_piece(lua_State *L, building *job, int index) {
  lun_script *script = job->script;
  uint32_t mark = script->held.count;
  job->settings.given = (lun_property_set){0};
  give(L, job, LUN_P_text, index);
  lun_error error;
  lun_tree *tree = lun_tree_of(script);
  lun_view *span = lun_view_create(tree, LUN_KIND_SPAN, &job->settings, script->package,
                                   lun_running_scope(script), &error);
  lun_let_go(script, mark);
  if (!span || !lun_is_alive(job->view) || !lun_view_insert(tree, job->view, span, NULL, &error))
    lun_raise(L, &error);
}

// Those that lie on the stack above the constructor's argument.
static void take_children(lua_State *L, building *job) {
  for (int index = 2, top = lua_gettop(L); index <= top; index++) {
    const lun_lua_view *handle = takes_spans(job->kind) ? lun_test_view(L, index) : lua_touserdata(L, index);
    if (handle)
      take_view(L, job, handle);
    else if (!lua_isnil(L, index))
      take_piece(L, job, index);
  }
}

static void start(lua_State *L, building *job, lun_kind kind) {
  job->script = lun_current_script(L);
  job->kind = kind;
  job->settings.given = (lun_property_set){0};
  job->view = NULL;
}

// `mark` is from before the settings were read.
static void create(lua_State *L, building *job, uint32_t mark) {
  lun_script *script = job->script;
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  job->view = lun_view_create(lun_tree_of(script), job->kind, &job->settings, script->package,
                              lun_running_scope(script), &error);
  lun_stop_acting(script, outer);
  lun_let_go(script, mark);
  if (!job->view) lun_raise(L, &error);
}

static int construct(lua_State *L) {
  building job;
  start(L, &job, (lun_kind)lua_tointeger(L, lua_upvalueindex(2)));
  lun_script *script = job.script;
  uint32_t mark = script->held.count;
  lua_Integer last = 0;
  if (lun_is_plain_table(L, 1) || (lua_istable(L, 1) && !lun_is_lua_callable(L, 1)))
    last = read_keys(L, &job, 1);
  else if (!lua_isnoneornil(L, 1) && main_property(job.kind) != LUN_PROPERTY_COUNT)
    give(L, &job, main_property(job.kind), 1);
  else if (!lua_isnoneornil(L, 1))
    lun_raise_type(L, 1, "table");
  if (last && takes_spans(job.kind) && lun_property_set_has(&job.settings.given, LUN_P_text))
    luaL_error(L, "ui.%s takes one text: `text`, or pieces by position", lun_kind_names[job.kind]);
  // Every child is checked before any is taken, so that a mistake leaves them as they were.
  if (last) {
    lua_settop(L, 1);
    push_children(L, &job, 1, last, 0);
  }
  uint64_t handles_before = script->handles_made;
  create(L, &job, mark);
  if (last) take_children(L, &job);
  return lun_return_new_view(L, script, lun_handle_of(job.view), handles_before);
}

// The stack of ui.control.
enum { PROPS = 1, DEFINITION, OPTION_TYPES, DEFAULTS, OPTIONS, CHILDREN, KEY, VALUE };

static _Noreturn void raise_unknown_prop(lua_State *L) {
  lun_suggestion suggestion = lun_suggest(luaL_tolstring(L, KEY, NULL));
  lun_suggest_keys(L, OPTION_TYPES, &suggestion);
  lun_suggest_properties(&suggestion);
  lun_error error;
  lun_suggest_fail(&suggestion, "property", &error);
  lun_raise(L, &error);
}

static void keep_prop(lua_State *L, int table) {
  lua_pushvalue(L, KEY);
  lua_pushvalue(L, VALUE);
  lua_rawset(L, table);
}

// Returns false if the prop is no option.
static bool take_option(lua_State *L) {
  lua_pushvalue(L, KEY);
  if (lua_rawget(L, OPTION_TYPES) != LUA_TSTRING) return false;
  const char *types = lua_tostring(L, -1);
  if (lua_toboolean(L, VALUE) && !lun_has_type(L, VALUE, types))
    lun_raise_mismatch(L, VALUE, types, luaL_tolstring(L, KEY, NULL));
  keep_prop(L, OPTIONS);
  return true;
}

static void take_child(lua_State *L) {
  if (!lua_isnil(L, CHILDREN))
    keep_prop(L, CHILDREN);
  else if (lua_toboolean(L, VALUE))
    lun_raise(L, &(lun_error){"this control takes no children"});
}

// Unless the property has a value already.
static void take_property(lua_State *L, building *job) {
  lun_property property = lun_to_property(L, &job->script->module->property_names, KEY);
  if (property == LUN_PROPERTY_COUNT) raise_unknown_prop(L);
  if (!lun_property_set_has(&job->settings.given, property)) give(L, job, property, VALUE);
}

// Pushes a table of the definition, or an empty one.
static void push_part(lua_State *L, const char *name) {
  int type = lua_getfield(L, DEFINITION, name);
  if (type == LUA_TTABLE) return;
  int index = lua_gettop(L);
  if (type != LUA_TNIL) lun_raise_mismatch(L, index, "table", lua_pushfstring(L, "ui.control: %s", name));
  lua_pop(L, 1);
  lua_newtable(L);
}

static int control(lua_State *L) {
  lua_settop(L, DEFINITION);
  bool has_props = lua_toboolean(L, PROPS);
  if (has_props && !lua_istable(L, PROPS)) lun_raise_mismatch(L, PROPS, "table", "props");
  luaL_checktype(L, DEFINITION, LUA_TTABLE);
  push_part(L, "options");
  push_part(L, "defaults");
  lua_newtable(L);
  lua_getfield(L, DEFINITION, "children");
  bool takes_children = lua_toboolean(L, CHILDREN);
  lua_pop(L, 1);
  if (takes_children)
    lua_newtable(L);
  else
    lua_pushnil(L);

  // Only now, since reading the definition may have run a script.
  building job;
  start(L, &job, LUN_KIND_VIEW);
  uint32_t mark = job.script->held.count;
  for (lua_pushnil(L); has_props && lua_next(L, PROPS); lua_settop(L, KEY)) {
    if (lua_isinteger(L, KEY))
      take_child(L);
    else if (!take_option(L))
      take_property(L, &job);
  }
  lua_settop(L, CHILDREN);
  for (lua_pushnil(L); lua_next(L, DEFAULTS); lua_settop(L, KEY)) take_property(L, &job);
  // A control holds a value even while that is nil, which is how ui.attach tells it from a box.
  if (!lun_property_set_has(&job.settings.given, LUN_P_value)) {
    job.settings.values[LUN_P_value] = LUN_NIL_VALUE;
    lun_property_set_add(&job.settings.given, LUN_P_value);
  }
  create(L, &job, mark);
  lun_push_view(L, job.script, lun_handle_of(job.view));
  lua_replace(L, DEFAULTS);
  return 3;
}

void lun_add_constructors(lua_State *L) {
  lua_pushlightuserdata(L, lun_module_of(L));
  lua_pushcclosure(L, control, 1);
  lua_setfield(L, -2, "control");
  for (int kind = 0; kind < LUN_KIND_HOST_VIEW; kind++) {
    lua_pushlightuserdata(L, lun_module_of(L));
    lua_pushinteger(L, kind);
    lua_pushcclosure(L, construct, 2);
    lua_setfield(L, -2, lun_kind_names[kind]);
  }
}
