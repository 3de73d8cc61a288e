#include "lua/module.h"

#include "instance/host_functions.h"
#include "lua/convert.h"
#include "lua/event.h"
#include "lua/expect.h"
#include "lua/handle.h"
#include "lua/hints.h"
#include "lua/message.h"
#include "lua/native.h"
#include "lua/proxy.h"
#include "lua/ticket.h"

static const char module_class[] = "lunette", host_class[] = "lunette.host";

static int theme(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  const char *name = lua_type(L, 1) == LUA_TSTRING ? lun_check_name(L, 1) : NULL;
  if (!name && !lun_is_plain_table(L, 1))
    lun_raise_type(L, 1, "table, \"dark\", \"light\" or the path of a JSON file");
  luaL_argcheck(L, lua_isnoneornil(L, 2), 2, "call ui.theme again to add to a theme");
  lun_value changes = lun_to_value(L, script, 1, LUN_BY_COPY);
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  lun_context context = lun_enter(lun_graph_of(script), NULL);
  bool ok = name ? lun_theme_load(lun_tree_of(script), script->package, name, &error)
                 : lun_theme_change(lun_tree_of(script), script->package, changes.table, &error);
  lun_leave(lun_graph_of(script), context);
  lun_stop_acting(script, outer);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

static int return_table(lua_State *L, lun_table *(*table_of)(lun_instance *instance)) {
  lun_script *script = lun_current_script(L);
  lun_push_value(L, script, lun_wrap(LUN_TABLE, table_of(script->instance)));
  return 1;
}

// ui.data, ui.metrics and ui.input follow the current instance, so they cannot be ordinary fields.
static int module_index(lua_State *L) {
  const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
  if (strcmp(name, "data") == 0) return return_table(L, lun_instance_store);
  if (strcmp(name, "metrics") == 0) return return_table(L, lun_instance_metrics);
  if (strcmp(name, "input") == 0) return return_table(L, lun_instance_input_status);
  if (!lun_push_builtin_field(L, name)) {
    lun_note_unknown_field(L, 2);
    return 0;
  }
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -2);
  lua_rawset(L, 1);
  return 1;
}

static int host_index(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_push_value(L, script,
                 lun_host_function_for(lun_graph_of(script), lun_instance_host_functions(script->instance),
                                       lun_check_name(L, 2), script->package->id));
  return 1;
}

static void add_functions(lua_State *L, const luaL_Reg *functions) {
  lua_pushlightuserdata(L, lun_module_of(L));
  luaL_setfuncs(L, functions, 1);
}

static void preload_natives(lua_State *L) {
  static const luaL_Reg loaders[] = {
      {"lunette.native", lun_open_native}, {"lunette.inspection", lun_open_inspection}, {NULL, NULL}};
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  luaL_setfuncs(L, loaders, 0);
  lua_pop(L, 1);
}

int lun_open_module(lua_State *L) {
  // busted forgets what a spec file has required, but the handles that it made live on.
  lun_module *module = lun_module_of(L);
  if (module->table) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, module->table);
    return 1;
  }
  lun_open_proxies(L);
  lun_open_connections(L);
  lun_open_handles(L, lun_view_methods);
  lun_open_events(L);
  lun_open_menus(L);
  lun_open_tickets(L);
  lun_open_messages(L);
  preload_natives(L);
  lun_preload_builtins(L);
  lua_createtable(L, 0, 64);
  lun_add_constructors(L);
  add_functions(L, lun_expect_functions);
  add_functions(L, lun_error_functions);
  add_functions(L, lun_window_functions);
  add_functions(L, lun_reactive_functions);
  add_functions(L, lun_menu_functions);
  add_functions(L, lun_text_functions);
  add_functions(L, lun_message_functions);
  add_functions(L, lun_markup_functions);
  add_functions(L, lun_own_file_functions);
  add_functions(L, lun_splice_functions);
  add_functions(L, lun_derived_functions);
  add_functions(L, lun_template_functions);
  add_functions(L, lun_time_functions);
  add_functions(L, lun_input_functions);
  add_functions(L, lun_focus_functions);
  add_functions(L, (const luaL_Reg[]){{"theme", theme}, {"properties", lun_list_properties}, {NULL, NULL}});
  lua_newuserdatauv(L, 0, 0);
  lun_new_class(L, host_class, NULL);
  add_functions(L, (const luaL_Reg[]){{"__index", host_index}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  lua_setfield(L, -2, "host");
  lun_new_class(L, module_class, NULL);
  add_functions(L, (const luaL_Reg[]){{"__index", module_index}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  module->table = luaL_ref(L, LUA_REGISTRYINDEX);
  return 1;
}
