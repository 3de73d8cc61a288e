#include "mod/mods.h"

#include "base/file_name.h"
#include "mod/reaction_time.h"
#include "mod/store.h"
#include "mod/transaction.h"
#include "mod/watch.h"

#include <stdio.h>

void lun_mods_init(lun_mods *mods, lun_menus *menus, lun_library *library, lun_table *store) {
  lun_graph *graph = menus->tree->graph;
  *mods = (lun_mods){.env = graph->env,
                     .graph = graph,
                     .menus = menus,
                     .library = library,
                     .store = store,
                     .extensions = {.input = menus->input},
                     .staging = {.menus = menus, .extensions = &mods->extensions}};
  menus->build_hook = (lun_build_hook){.built = lun_extendable_open, .user = &mods->extensions};
  graph->run_hook = (lun_run_hook){.may_run = lun_reaction_may_run, .user = mods};
}

void lun_mods_free(lun_mods *mods) {
  assert(mods->list.count == 0 && !mods->is_busy);
  LUN_ARRAY_FREE(&mods->env->heap, mods->list);
  lun_extensions_free(&mods->extensions);
  lun_staging_free(&mods->staging);
  lun_quarantine_close(&mods->env->ended_mods, mods->env->heap.allocator, sizeof(lun_mod));
}

void lun_mods_use_runtime(lun_mods *mods, const lun_runtime *runtime, void *user) {
  mods->runtime = runtime;
  mods->runtime_user = user;
}

lun_mod *lun_mods_find(const lun_mods *mods, const char *id) {
  for (uint32_t i = 0; i < mods->list.count; i++)
    if (lun_string_is(mods->list.items[i]->id, id)) return mods->list.items[i];
  return NULL;
}

// Checks that its id is free, and makes room in the list, so that nothing can fail once its script has run.
static bool reserve_place(const lun_mod *mod, lun_error *error) {
  lun_mods *mods = mod->mods;
  char path[LUN_PATH_SIZE];
  bool is_one_file = !lun_names_match(mod->entry->text, "init.lua");
  snprintf(path, sizeof path, "%s%s%s", mod->folder->text, is_one_file ? "/" : "",
           is_one_file ? mod->entry->text : "");
  if (lun_mods_find(mods, mod->id->text))
    return LUN_FAIL_AS(error, LUN_ERROR_EXISTS, "cannot load '%s': a mod with the id '%s' is loaded already",
                       path, mod->id->text);
  if (lun_string_is(mod->id, LUN_HOST_ID))
    return LUN_FAIL_AS(
        error, LUN_ERROR_EXISTS,
        "cannot load '%s': the id '" LUN_HOST_ID "' stands for the game; state another in mod.json", path);
  return LUN_RESERVE(&mods->env->heap, mods->list, mods->list.count + 1) || lun_out_of_memory(error);
}

static lun_mod *list_or_free(lun_mod *mod, bool ok) {
  lun_mods *mods = mod->mods;
  if (!ok) {
    lun_mod_free(mod);
    return NULL;
  }
  assert(mod->run && !mod->next_run);
  assert(mods->list.count < mods->list.capacity);
  mods->list.items[mods->list.count++] = mod;
  mods->library->has_changes = true; // other mods' views may name its images
  return mod;
}

lun_mod *lun_mods_start(lun_mod *mod, lun_error *error) {
  bool ok = reserve_place(mod, error);
  if (ok) ok = lun_mod_run_script(mod, LUN_RELOAD_ASKED, error) || lun_error_blame(error, LUN_ERROR_MOD);
  return list_or_free(mod, ok);
}

lun_mod *lun_mods_attach(lun_mod *mod, bool (*attach)(void *user, lun_mod *mod, lun_error *error), void *user,
                         lun_error *error) {
  lun_mods *mods = mod->mods;
  if (!reserve_place(mod, error)) return list_or_free(mod, false);
  mod->is_attached = true;
  mod->run = mod->next_run;
  mod->next_run = NULL;
  mod->run->package->closed = false;
  mod->run->package->rank = mods->loads++;
  bool ok = attach(user, mod, error);
  if (ok) ok = lun_store_add_mod(mods->graph, mods->store, mod->id, error);
  return list_or_free(mod, ok);
}

// Whether one of its dependencies has been reloaded since the count of reloads was `since`.
static bool has_newer_dependency(const lun_mod *mod, uint32_t since) {
  for (uint32_t i = 0; i < mod->mods->list.count; i++) {
    const lun_mod *other = mod->mods->list.items[i];
    if (other->reloaded_at > since && lun_manifest_names(&mod->run->manifest, other->id)) return true;
  }
  return false;
}

bool lun_mods_reload(lun_mod *mod, lun_reload reason, lun_error *error) {
  lun_mods *mods = mod->mods;
  uint32_t since = mods->reloads;
  if (mod->is_attached)
    return LUN_FAIL(error, "'%s' runs in the game's own Lua state, and cannot be reloaded", mod->id->text);
  if (!lun_mod_run_script(mod, reason, error)) return lun_error_blame(error, LUN_ERROR_MOD);
  mods->library->has_changes = true;
  lun_watch_clear_problem(mod);
  // Its dependants hold functions of the script that has gone. The list has each after what it needs, so one
  // pass reaches their dependants too.
  for (uint32_t i = 0; i < mods->list.count; i++) {
    lun_mod *other = mods->list.items[i];
    if (other == mod || other->is_attached || !has_newer_dependency(other, since)) continue;
    lun_error problem;
    if (!lun_mod_run_script(other, LUN_RELOAD_ASKED, &problem))
      lun_log_about(mods->env, other->id->text, LUN_LOG_ERROR, problem.message);
  }
  return true;
}

void lun_mods_unload(lun_mod *mod) {
  lun_mods *mods = mod->mods;
  assert(!mods->is_busy);
  lun_watch_clear_problem(mod);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < mods->list.count; i++)
    if (mods->list.items[i] != mod) mods->list.items[kept++] = mods->list.items[i];
  mods->list.count = kept;
  mods->is_busy = true;
  mods->runtime->stop(mod->run);
  lun_store_remove_mod(mods->graph, mods->store, mod->id);
  lun_mod_free(mod);
  mods->is_busy = false;
}

void lun_mods_forget(lun_mods *mods, lun_package *package) { lun_staging_forget(&mods->staging, package); }
