// The native half of toasts, drags, windows and settings pages. A mod can call these directly, so each limit
// is the core's to keep.
#include "lua/native.h"

#include "input/focus.h"
#include "instance/shared_ui.h"
#include "layout/bounds.h"
#include "lua/convert.h"
#include "lua/handle.h"
#include "menu/drag.h"
#include "menu/settings_pages.h"
#include "menu/toasts.h"
#include "menu/windows.h"
#include "reactive/cell.h"

// A call into the core that may run other scripts.
typedef struct core_call {
  lun_script *script;
  lun_shared_ui *shared;
  uint32_t mark;
  lun_error error;
} core_call;

static core_call begin_call(lua_State *L) {
  lun_script *script = lun_current_script(L);
  return (core_call){.script = script,
                     .shared = lun_instance_shared_ui(script->instance),
                     .mark = script->held.count,
                     .error = {"out of memory"}};
}

static int end_call(lua_State *L, core_call *call, bool ok) {
  lun_let_go(call->script, call->mark);
  if (!ok) lun_raise(L, &call->error);
  return 0;
}

static lun_view *check_view(lua_State *L, const core_call *call, int index) {
  lun_script *script;
  lun_view *view = lun_check_view(L, index, &script);
  luaL_argcheck(L, script == call->script, index, "the view belongs to another screen");
  return view;
}

static lun_view *check_loose_view(lua_State *L, const core_call *call, int index) {
  lun_view *view = check_view(L, call, index);
  luaL_argcheck(L, !view->parent && view->package == call->script->package, index,
                "expected a new view of the mod's own");
  return view;
}

static lun_value optional_function(lua_State *L, const core_call *call, int index) {
  return lua_isnoneornil(L, index) ? LUN_NIL_VALUE : lun_check_callable(L, call->script, index);
}

static lun_value check_string(lua_State *L, const core_call *call, int index) {
  luaL_checktype(L, index, LUA_TSTRING);
  return lun_to_value(L, call->script, index, LUN_BY_REFERENCE);
}

static int is_stranger(lua_State *L) {
  lua_pushboolean(L, lun_current_script(L)->package->is_stranger);
  return 1;
}

// (view, seconds)
static int show_toast(lua_State *L) {
  core_call call = begin_call(L);
  double seconds = luaL_checknumber(L, 2);
  lun_view *view = check_loose_view(L, &call, 1);
  return end_call(L, &call, lun_toast_show(call.shared, call.script->package, view, seconds, &call.error));
}

// (view, accepts, on_drop)
static int add_drop_zone(lua_State *L) {
  core_call call = begin_call(L);
  lun_drop_zone zone = {.view = lun_handle_of(check_view(L, &call, 1))};
  zone.accepts = optional_function(L, &call, 2);
  zone.on_drop = lun_check_callable(L, call.script, 3);
  bool ok = lun_drop_zone_add(call.shared, lun_running_scope(call.script), call.script->package, zone);
  return end_call(L, &call, ok);
}

// (source, preview, data, on_end, follows_focus)
static int begin_drag(lua_State *L) {
  core_call call = begin_call(L);
  lun_drag drag = {.follows_focus = lua_toboolean(L, 5)};
  drag.data = lun_to_value(L, call.script, 3, LUN_BY_REFERENCE);
  drag.on_end = optional_function(L, &call, 4);
  drag.source = lun_handle_of(check_view(L, &call, 1));
  drag.preview = lun_handle_of(check_loose_view(L, &call, 2));
  bool ok =
      lun_drag_begin(call.shared, lun_running_scope(call.script), call.script->package, drag, &call.error);
  return end_call(L, &call, ok);
}

// (source) tells whether a drag of it may begin.
static int make_way_for_drag(lua_State *L) {
  core_call call = begin_call(L);
  lua_pushboolean(L, lun_drag_yield(call.shared, check_view(L, &call, 1)));
  return 1;
}

// (source, drops)
static int release_drag(lua_State *L) {
  core_call call = begin_call(L);
  lun_handle source = lun_handle_of(check_view(L, &call, 1));
  if (!call.shared->drag) return 0;
  lun_instance_lay_out(call.script->instance);
  lun_bounds_update(call.shared->tree);
  lun_drag_release(call.shared, call.script->package, source, lua_toboolean(L, 2));
  return 0;
}

// (view)
static int raise_window(lua_State *L) {
  core_call call = begin_call(L);
  lun_view *view = check_view(L, &call, 1);
  luaL_argcheck(L, view->package == call.script->package, 1, "expected a view of the mod's own");
  return end_call(L, &call, lun_window_raise(call.shared, view, &call.error));
}

// The first argument is its name. NULL if the mod has no such page.
static lun_settings_page *own_page(lua_State *L, const core_call *call) {
  return lun_settings_page_find(call->shared, call->script->package->id, check_string(L, call, 1).string);
}

// (name, build, save)
static int add_settings_page(lua_State *L) {
  core_call call = begin_call(L);
  lun_string *name = check_string(L, &call, 1).string;
  lun_value build = lun_check_callable(L, call.script, 2);
  lun_value save = lun_check_callable(L, call.script, 3);
  bool ok = lun_settings_page_add(call.shared, lun_running_scope(call.script), call.script->package, name,
                                  build, save, &call.error);
  return end_call(L, &call, ok);
}

// (name)
static int save_settings_page(lua_State *L) {
  core_call call = begin_call(L);
  const lun_settings_page *page = own_page(L, &call);
  if (page) lun_call(lun_graph_of(call.script), page->save, NULL, 0, NULL);
  return end_call(L, &call, true);
}

// (name, title)
static int title_settings_page(lua_State *L) {
  core_call call = begin_call(L);
  size_t size;
  const char *title = luaL_checklstring(L, 2, &size);
  lun_settings_page *page = own_page(L, &call);
  bool is_own = page && page->entry.package == call.script->package;
  return end_call(L, &call, !is_own || lun_settings_page_set_title(page, title, size));
}

static void put_string(lua_State *L, const char *key, const lun_string *text) {
  lua_pushlstring(L, text->text, text->size);
  lua_setfield(L, -2, key);
}

// Gives `{ number, mod, name, title, is_games }` for each page, the newest first.
static int settings_pages(lua_State *L) {
  core_call call = begin_call(L);
  lua_newtable(L);
  lua_Integer count = 0;
  for (lun_shared_entry *each = call.shared->pages; each; each = each->next) {
    const lun_settings_page *page = (lun_settings_page *)each;
    lua_createtable(L, 0, 5);
    put_string(L, "mod", each->package->id);
    put_string(L, "name", page->name);
    put_string(L, "title", page->title);
    lua_pushinteger(L, page->number);
    lua_setfield(L, -2, "number");
    lua_pushboolean(L, !each->package->is_stranger);
    lua_setfield(L, -2, "is_games");
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

// Gives a state that changes with the list of pages.
static int watch_settings_pages(lua_State *L) {
  core_call call = begin_call(L);
  lun_cell *cell = lun_state_create(lun_graph_of(call.script), lun_integer(0));
  if (!cell) return end_call(L, &call, false);
  lun_push_value(L, call.script, lun_hold(L, call.script, lun_wrap(LUN_CELL, cell)));
  end_call(L, &call,
           lun_settings_pages_watch(call.shared, lun_running_scope(call.script), call.script->package, cell));
  return 1;
}

// (holder, number, text for a failure)
static int show_settings_page(lua_State *L) {
  core_call call = begin_call(L);
  lua_Integer number = luaL_checkinteger(L, 2);
  lun_value failure_text = check_string(L, &call, 3);
  lun_view *holder = check_view(L, &call, 1);
  return end_call(L, &call,
                  lun_settings_page_show(call.shared, call.script->package, number, holder, failure_text));
}

// (view) focuses the first control inside it, without the caller getting to see which that is.
static int focus_inside(lua_State *L) {
  core_call call = begin_call(L);
  lun_view *control = lun_next_control(check_view(L, &call, 1), NULL);
  lun_error error;
  if (control && !lun_focus_request_by(call.shared->player, control, call.script->package, &error))
    lun_raise(L, &error);
  return 0;
}

const luaL_Reg lun_native_shared_ui_functions[] = {{"is_stranger", is_stranger},
                                                   {"show_toast", show_toast},
                                                   {"add_drop_zone", add_drop_zone},
                                                   {"begin_drag", begin_drag},
                                                   {"make_way_for_drag", make_way_for_drag},
                                                   {"release_drag", release_drag},
                                                   {"add_settings_page", add_settings_page},
                                                   {"save_settings_page", save_settings_page},
                                                   {"title_settings_page", title_settings_page},
                                                   {"settings_pages", settings_pages},
                                                   {"watch_settings_pages", watch_settings_pages},
                                                   {"show_settings_page", show_settings_page},
                                                   {"focus_inside", focus_inside},
                                                   {NULL, NULL}};

const luaL_Reg lun_window_functions[] = {{"bring_to_front", raise_window}, {NULL, NULL}};
