#include "lua/builtin.h"

#include "base/embedded.h"
#include "lua/reference.h"
#include "template/registry.h"

#include <assert.h>

// Each file returns a table with these fields.
static const struct {
  const char *file, *names;
} providers[] = {
    {"model/definition.lua", " model model_of number_of reset "},
    {"model/fields.lua", " field "},
    {"model/saves.lua", " to_json from_json save restore "},
    {"model/attach.lua", " attach form "},
    {"model/presenters.lua", " presenters "},
    {"schema.lua", " schema scope lazy "},
    {"settings.lua", " settings "},
    {"settings_menu.lua", " settings_menu "},
    {"publishing.lua", " publish import "},
    {"menus/tasks.lua", " task wait await "},
    {"menus/overlay.lua", " overlay "},
    {"menus/popup.lua", " popup "},
    {"menus/toasts.lua", " toast "},
    {"menus/dragging.lua", " draggable drop_zone "},
    {"controls/table.lua", " table "},
    {"controls/tree.lua", " tree "},
    {"controls/autocomplete.lua", " autocomplete "},
    {"controls/color_picker.lua", " color_picker "},
    {"controls/radial_menu.lua", " radial_menu "},
    {"controls/split.lua", " split "},
    {"controls/choices.lua", " checkbox radio_group dropdown tabs "},
    {"controls/ranges.lua", " slider stepper progress "},
    {"controls/popups.lua", " context_menu dialog tooltip float "},
    {"controls/window.lua", " window "},
    {"controls/prompt.lua", " prompt "},
    {"controls/key_field.lua", " key_field "},
};

// Its address is the key, in the registry, of what each file has returned.
static const char results_key = 0;

void lun_load_embedded(lua_State *L, const lun_file *file) {
  const char *chunk_name = lua_pushfstring(L, "@lunette/%s", file->name);
  if (luaL_loadbufferx(L, (const char *)file->data, file->size, chunk_name, "t") != LUA_OK) lua_error(L);
  lua_remove(L, -2);
}

void lun_push_module_name(lua_State *L, const lun_file *file) {
  const char *extension = strrchr(file->name, '.');
  assert(extension && strcmp(extension, ".lua") == 0);
  lua_pushliteral(L, "lunette.");
  const char *path = lua_pushlstring(L, file->name, (size_t)(extension - file->name));
  luaL_gsub(L, path, "/", ".");
  lua_remove(L, -2);
  lua_concat(L, 2);
}

void lun_load_builtin(lua_State *L, const char *name) {
  const lun_file *file = lun_find_file(lun_embedded_files, name);
  assert(file);
  lun_load_embedded(L, file);
}

void lun_push_builtin(lua_State *L, const char *file) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &results_key);
  if (lua_getfield(L, -1, file) == LUA_TNIL) {
    lua_pop(L, 1);
    lun_load_builtin(L, file);
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, file);
  }
  lua_remove(L, -2);
}

static int load(lua_State *L) {
  lun_push_builtin(L, lua_touserdata(L, lua_upvalueindex(1)));
  return 1;
}

// The host runs these, and no script has any use for them.
static bool is_the_hosts(const char *file) {
  return strcmp(file, "environment.lua") == 0 || strcmp(file, "notice.lua") == 0;
}

void lun_preload_builtins(lua_State *L) {
  lua_newtable(L);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &results_key);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  for (const lun_file *file = lun_embedded_files; file->name; file++) {
    const char *dot = strrchr(file->name, '.');
    if (!dot || strcmp(dot, ".lua") != 0 || is_the_hosts(file->name)) continue;
    lun_push_module_name(L, file);
    lua_pushlightuserdata(L, (void *)file->name);
    lua_pushcclosure(L, load, 1);
    lua_settable(L, -3);
  }
  lua_pop(L, 1);
}

bool lun_push_builtin_field(lua_State *L, const char *name) {
  const char *word = lua_pushfstring(L, " %s ", name);
  size_t at = 0;
  while (at < LUN_COUNT(providers) && !strstr(providers[at].names, word)) at++;
  lua_pop(L, 1);
  if (at == LUN_COUNT(providers)) return false;
  lun_push_builtin(L, providers[at].file);
  lua_getfield(L, -1, name);
  lua_remove(L, -2);
  return true;
}

void lun_push_builtin_names(lua_State *L) {
  lua_newtable(L);
  for (size_t i = 0; i < LUN_COUNT(providers); i++) {
    for (const char *name = providers[i].names + 1; *name;) {
      size_t size = strcspn(name, " ");
      lua_pushlstring(L, name, size);
      lua_pushboolean(L, true);
      lua_rawset(L, -3);
      name += size + 1;
    }
  }
}

// (type, props)
static int make_control(lua_State *L) {
  lun_push_builtin_field(L, lua_tostring(L, 1));
  lua_pushvalue(L, 2);
  lua_call(L, 1, 1);
  return 1;
}

void lun_offer_controls(lua_State *L, lun_script *script) {
  static const char *const types[] = {
      "checkbox", "radio_group", "dropdown", "tabs", "slider",       "stepper",      "progress", "window",
      "prompt",   "key_field",   "table",    "tree", "autocomplete", "color_picker", "split",    NULL};
  lun_factory *factory = lun_instance_factory(script->instance);
  if (lun_registry_stock_maker(factory, script->package)) return;
  lua_pushcfunction(L, make_control);
  lun_stock_maker maker = {
      .package = script->package, .function = lun_reference_to(L, script, -1), .types = types};
  lua_pop(L, 1);
  if (LUN_PUSH(&lun_instance_env(script->instance)->heap, factory->stock_makers, maker))
    lun_retain(maker.function);
}
