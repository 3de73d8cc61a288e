// The public calls that load, unload and look up mods.
#include "host/ui.h"

#include "lua/linkage.h"
#include "lua/module.h"
#include "mod/dependents.h"
#include "mod/permissions.h"

static lun_ui *ui_of(const lun_mod *mod) { return mod->run->script->ui; }

// See base/quarantine.h.
static bool is_loaded(const lun_mod *mod) { return mod && mod->run; }

static bool may_change(const lun_mod *mod, lun_error *error) {
  if (!is_loaded(mod)) return LUN_FAIL(error, "the mod has been unloaded");
  return lun_ui_is_free(ui_of(mod), error);
}

lun_mod *lun_load_mod(lun_ui *ui, const char *path, const lun_mod_options *options, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error)) return NULL;
  if (!lun_ui_is_free(ui, error)) return NULL;
  lun_mod_options given = options ? *options : (lun_mod_options){0};
  if (given.role == LUN_ROLE_DEFAULT && lun_mods_would_be_first(ui->mods, true)) given.role = LUN_ROLE_GAME;
  lun_mod *mod = lun_mod_create(ui->mods, path, &given, false, error);
  return mod ? lun_mods_start(mod, error) : NULL;
}

bool lun_load_mods(lun_ui *ui, const char *folder, const lun_mod_options *options, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(folder, error)) return false;
  return lun_ui_is_free(ui, error) && lun_mods_load_folder(ui->mods, folder, options, error);
}

bool lun_reload_mod(lun_mod *mod, lun_error *error) {
  return LUN_GIVEN(mod, error) && may_change(mod, error) && lun_mods_reload(mod, LUN_RELOAD_ASKED, error);
}

bool lun_unload_mod(lun_mod *mod, lun_error *error) {
  if (!LUN_GIVEN(mod, error) || !may_change(mod, error)) return false;
  lun_ui_entry outer = lun_ui_enter(ui_of(mod));
  lun_mods_warn_dependents(mod);
  lun_ui_leave(ui_of(mod), outer);
  lun_mods_unload(mod);
  return true;
}

bool lun_unload_mod_and_dependents(lun_mod *mod, lun_error *error) {
  if (!LUN_GIVEN(mod, error) || !may_change(mod, error)) return false;
  lun_mods_unload_with_dependents(mod);
  return true;
}

bool lun_mod_needs(const lun_mod *mod, const lun_mod *other) {
  return is_loaded(mod) && is_loaded(other) && lun_mods_needs(mod, other);
}

lun_mod *lun_find_mod(const lun_ui *ui, const char *id) {
  return ui && id ? lun_mods_find(ui->mods, id) : NULL;
}

lun_mod *lun_get_mod(const lun_ui *ui, size_t index) {
  return ui && index < ui->mods->list.count ? ui->mods->list.items[index] : NULL;
}

const char *lun_mod_id(const lun_mod *mod) { return is_loaded(mod) ? mod->id->text : NULL; }

const char *lun_mod_version(const lun_mod *mod) {
  if (!is_loaded(mod)) return NULL;
  const lun_string *version = mod->run->manifest.version;
  return version ? version->text : "";
}

static int unload_with_state(lua_State *L) {
  lun_mod *mod = *(lun_mod **)lua_touserdata(L, 1);
  if (!mod) return 0;
  mod->run->script->script->is_mute = true;
  if (may_change(mod, NULL)) lun_mods_unload(mod);
  return 0;
}

static int open_in_state(lua_State *L) {
  lun_mod *mod = lua_touserdata(L, 1);
  lun_mod_script *self = mod->run->script;
  self->finalizer = lua_newuserdatauv(L, sizeof(lun_mod *), 0);
  *self->finalizer = mod;
  lun_new_class(L, "lunette.finalizer", (const luaL_Reg[]){{"__gc", unload_with_state}, {NULL, NULL}});
  lua_setmetatable(L, -2);
  luaL_ref(L, LUA_REGISTRYINDEX);
  if (lun_module_of(L)->current) return luaL_error(L, "the state belongs to an instance already");
  self->script = lun_script_open(L, self->ui->instance, mod->run->package, NULL);
  luaL_requiref(L, "lunette", lun_open_module, false);
  return 0;
}

static bool attach(void *state, lun_mod *mod, lun_error *error) {
  lua_State *L = state;
  if (!lun_mod_script_create(mod->mods->runtime_user, mod->run) || !lua_checkstack(L, 2))
    return lun_out_of_memory(error);
  lua_pushcfunction(L, open_in_state);
  lua_pushlightuserdata(L, mod);
  int status = lua_pcall(L, 1, 0, 0);
  if (status == LUA_OK) return true;
  lun_error_set_as(error, status == LUA_ERRMEM ? LUN_ERROR_MEMORY : LUN_ERROR_ARGUMENT, "%s",
                   lua_tostring(L, -1));
  lua_pop(L, 1);
  return false;
}

lun_mod *lun_open_lua(lun_ui *ui, lua_State *L, const char *id, const char *folder, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(L, error) || !LUN_GIVEN(folder, error)) return NULL;
  if (!lun_ui_is_free(ui, error)) return NULL;
  if (lun_is_lua_private) {
    lun_error_set_as(error, LUN_ERROR_UNSUPPORTED, "lun_open_lua" LUN_NEEDS_GAME_LUA);
    return NULL;
  }
  lun_mod_options options = {.id = id, .trusted = true};
  lun_mod *mod = lun_mod_create(ui->mods, folder, &options, false, error);
  return mod ? lun_mods_attach(mod, attach, L, error) : NULL;
}
