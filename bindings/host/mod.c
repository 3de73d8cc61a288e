// Loading, reloading and unloading mods.
#include "host/ui.h"

#include "menu/loading.h"
#include "reactive/store.h"

#include <stdio.h>

static const double DEFAULT_TIME_LIMIT = 0.2;
static const size_t DEFAULT_MEMORY_LIMIT = 128 << 20;

static void end_run(lun_ui *ui, lun_mod_run *run) {
  if (!run) return;
  if (run->script) lun_script_close(run->script);
  if (run->L) lua_close(run->L);
  lun_package_release(run->package);
  lun_free(&ui->instance.env.heap, run, sizeof *run);
}

static int open_script(lua_State *L) {
  const lun_mod *mod = lua_touserdata(L, 1);
  lun_mod_run *run = lua_touserdata(L, 2);
  run->script =
      lun_script_open(L, &mod->ui->instance, run->package, mod->options.trusted ? NULL : &run->sandbox);
  lun_sandbox_open_libraries(L, run->script);
  return 0;
}

static lun_mod_run *start_run(lun_mod *mod, lun_error *error) {
  lun_env *env = &mod->ui->instance.env;
  const lun_mod_options *options = &mod->options;
  lun_package *package =
      lun_package_open(env, mod->id->text, mod->folder->text, options->bundle, !options->trusted, error);
  if (!package) return NULL;
  lun_mod_run *run = lun_allocate(&env->heap, sizeof *run);
  if (!run)
    lun_package_release(package);
  else
    *run = (lun_mod_run){.sandbox = {.allocator = env->heap.allocator,
                                     .byte_limit = options->trusted ? SIZE_MAX : options->memory_limit,
                                     .time_limit = options->trusted ? 0 : options->time_limit},
                         .package = package};
  if (run && (run->L = lun_sandbox_new_state(&run->sandbox))) {
    lua_pushcfunction(run->L, open_script);
    lua_pushlightuserdata(run->L, mod);
    lua_pushlightuserdata(run->L, run);
    if (lua_pcall(run->L, 2, 0, 0) == LUA_OK) return run;
  }
  end_run(mod->ui, run);
  return lun_out_of_memory(error), NULL;
}

static int run_entry(lua_State *L) {
  const lun_mod *mod = lua_touserdata(L, 1);
  lun_load_file(L, lun_module_of(L)->current, mod->entry->text);
  lua_call(L, 0, 0);
  return 0;
}

bool lun_reload_mod(lun_mod *mod, lun_error *error) {
  lun_ui *ui = mod->ui;
  lun_menus *menus = &ui->instance.menus;
  lun_graph *graph = &ui->instance.graph;
  lun_mod_run *run = lun_ui_is_free(ui, error) ? start_run(mod, error) : NULL, *old = mod->run;
  if (!run) return false;
  ui->in_frame = true;
  lun_menus_begin(menus, run->package, old ? old->package : NULL);
  lun_backup journal = {.mark = LUN_BACKUP_OF_STORE};
  graph->journal = &journal;
  bool ok = lun_store_add_mod(graph, ui->instance.store, mod->id, error) &&
            lun_script_run(run->script, run_entry, mod, error) && lun_menus_rebuild(menus, error);
  if (ok) graph->journal = NULL;
  (ok ? lun_menus_commit : lun_menus_roll_back)(menus);
  lun_package_release(mod->failed);
  mod->failed = ok ? NULL : lun_package_retain(run->package);
  if (ok) mod->run = run;
  ui->reloads += ok && old;
  end_run(ui, ok ? old : run);
  // Only now, since the hooks and cleanups of a script that failed may write too.
  graph->journal = NULL;
  lun_backup_end(graph, &journal, !ok);
  ui->in_frame = false;
  return ok;
}

static void free_mod(lun_mod *mod) {
  lun_env *env = &mod->ui->instance.env;
  lun_package_release(mod->failed);
  lun_string_release(env, mod->id);
  lun_string_release(env, mod->folder);
  lun_string_release(env, mod->entry);
  lun_free(&env->heap, mod, sizeof *mod);
}

static bool name_mod(lun_mod *mod, const char *path, lun_error *error) {
  lun_env *env = &mod->ui->instance.env;
  char resolved[LUN_PATH_SIZE];
  lun_file_stamp stamp;
  lun_path_kind kind = mod->options.bundle ? LUN_PATH_FOLDER : lun_os_stat(path, &stamp);
  if (mod->options.bundle)
    snprintf(resolved, sizeof resolved, "/%s", path);
  else if (kind == LUN_PATH_MISSING || !lun_os_resolve(path, resolved))
    return LUN_FAIL(error, "cannot load '%s': no such file or folder", path);
  const char *entry = "init.lua";
  if (kind != LUN_PATH_FOLDER) {
    char *slash = strrchr(resolved, '/');
    *slash = '\0';
    entry = slash + 1;
  }
  const char *id = mod->options.id, *folder_name = strrchr(resolved, '/'), *dot = strrchr(entry, '.');
  if (!id && strcmp(entry, "init.lua") == 0 && folder_name) id = folder_name + 1;
  mod->id = id ? lun_intern_text(env, id)
               : lun_intern(env, entry, dot && dot > entry ? (size_t)(dot - entry) : strlen(entry));
  mod->folder = lun_intern_text(env, resolved[0] ? resolved : "/");
  mod->entry = lun_intern_text(env, entry);
  if (!mod->id || !mod->folder || !mod->entry) return lun_out_of_memory(error);
  mod->options.id = mod->id->text;
  for (uint32_t i = 0; i < mod->ui->mods.count; i++)
    if (mod->ui->mods.items[i]->id == mod->id)
      return LUN_FAIL(error, "cannot load '%s': a mod with the id '%s' is loaded already", path,
                      mod->id->text);
  return true;
}

lun_mod *lun_load_mod(lun_ui *ui, const char *path, const lun_mod_options *options, lun_error *error) {
  lun_heap *heap = &ui->instance.env.heap;
  lun_mod *mod = LUN_RESERVE(heap, ui->mods, ui->mods.count + 1) ? lun_allocate(heap, sizeof *mod) : NULL;
  if (!mod) return lun_out_of_memory(error), NULL;
  mod->ui = ui;
  if (options) mod->options = *options;
  if (!(mod->options.time_limit > 0)) mod->options.time_limit = DEFAULT_TIME_LIMIT;
  if (!mod->options.memory_limit) mod->options.memory_limit = DEFAULT_MEMORY_LIMIT;
  if (name_mod(mod, path, error) && lun_reload_mod(mod, error)) return ui->mods.items[ui->mods.count++] = mod;
  free_mod(mod);
  return NULL;
}

bool lun_unload_mod(lun_mod *mod, lun_error *error) {
  lun_ui *ui = mod->ui;
  if (!lun_ui_is_free(ui, error)) return false;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < ui->mods.count; i++)
    if (ui->mods.items[i] != mod) ui->mods.items[kept++] = ui->mods.items[i];
  ui->mods.count = kept;
  ui->in_frame = true;
  end_run(ui, mod->run);
  lun_store_remove_mod(&ui->instance.graph, ui->instance.store, mod->id);
  free_mod(mod);
  ui->in_frame = false;
  return true;
}
