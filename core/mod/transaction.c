#include "mod/transaction.h"

#include "mod/mods.h"
#include "mod/package.h"
#include "mod/store.h"
#include "mod/write_permission.h"

// A script that writes to the store more often than this has whole tables copied for its journal.
enum { MOST_JOURNALED_KEYS = 1024 };

// Checks what the new run needs, and gives it its place among the mods, which a reload does not change.
static bool check_dependencies(const lun_mod *mod, lun_error *error) {
  lun_mod_run *run = mod->next_run;
  uint32_t depth = 0;
  for (uint32_t i = 0; i < run->manifest.dependencies.count; i++) {
    const lun_dependency *wanted = &run->manifest.dependencies.items[i];
    const lun_mod *other = lun_mods_find(mod->mods, wanted->id->text);
    if (!other && wanted->is_optional) continue;
    if (!other || other == mod)
      return LUN_FAIL_AS(error, LUN_ERROR_NOT_FOUND, "'%s' needs the mod '%s', which is not loaded",
                         mod->id->text, wanted->id->text);
    const lun_string *version = other->run->manifest.version;
    if (!lun_dependency_accepts(wanted, version))
      return LUN_FAIL_AS(error, LUN_ERROR_NOT_FOUND, "'%s' needs version %s of the mod '%s', which has %s",
                         mod->id->text, wanted->versions->text, wanted->id->text,
                         version ? version->text : "no version");
    uint32_t others_depth = lun_mod_package_of(other->run->package)->depth;
    if (depth <= others_depth) depth = others_depth + 1;
  }
  if (mod->run) depth = lun_mod_package_of(mod->run->package)->depth;
  lun_mod_package_of(run->package)->depth = depth;
  run->package->rank = mod->run ? mod->run->package->rank : mod->mods->loads++;
  return true;
}

// Whether the watcher may take the files to be completely written.
static bool looks_whole(const lun_mod *mod, lun_reload reason, lun_error *error) {
  lun_mods *mods = mod->mods;
  // Waiting for the images shows whether they decode, and keeps a large one from blinking.
  lun_library_poll(mods->library, true);
  const lun_string *problem =
      lun_library_newly_broken(mods->library, mod->next_run->package, mod->run->package);
  if (problem) return LUN_FAIL(error, "%s", problem->text);
  if (reason == LUN_RELOAD_FRESH && lun_staging_would_lose_menu(&mods->staging))
    return LUN_FAIL(error, "%s", "");
  return true;
}

static bool run_staged(const lun_mod *mod, lun_reload reason, lun_error *error) {
  lun_mods *mods = mod->mods;
  if (!lun_store_add_mod(mods->graph, mods->store, mod->id, error)) return false;
  if (!mods->runtime->start(mod, mod->next_run, error)) return false;
  if (!lun_staging_rebuild(&mods->staging, error)) return false;
  return reason == LUN_RELOAD_ASKED || looks_whole(mod, reason, error);
}

static bool begin(lun_mod *mod, lun_error *error) {
  lun_mods *mods = mod->mods;
  if (!mod->next_run && !lun_mod_open_files(mod, error)) return false;
  if (!check_dependencies(mod, error)) return false;
  lun_mod_run *run = mod->next_run;
  if (!mods->runtime->create(mods->runtime_user, mod, run, error)) return false;
  if (!lun_staging_begin(&mods->staging, run->package, mod->run ? mod->run->package : NULL))
    return lun_out_of_memory(error);
  run->package->closed = false;
  return true;
}

// Drops the run that failed. Its files are still watched, since saving one of them may mend it.
static void drop_next_run(lun_mod *mod) {
  lun_mod_run *run = mod->next_run;
  mod->next_run = NULL;
  lun_package_release(mod->failed);
  mod->failed = run ? lun_package_retain(run->package) : NULL;
  lun_mod_run_free(mod->mods, run);
}

static void adopt_next_run(lun_mod *mod) {
  lun_mod_run *old = mod->run;
  mod->run = mod->next_run;
  mod->next_run = NULL;
  lun_package_release(mod->failed);
  mod->failed = NULL;
  mod->mods->runtime->committed(mod->run);
  if (old) mod->reloaded_at = ++mod->mods->reloads;
  lun_mod_run_free(mod->mods, old);
}

static bool transact(lun_mod *mod, lun_reload reason, lun_error *error) {
  lun_mods *mods = mod->mods;
  if (!begin(mod, error)) {
    drop_next_run(mod);
    return false;
  }
  lun_journal journal = {.covers = lun_is_in_store, .most_keys = MOST_JOURNALED_KEYS};
  lun_journal_open(mods->graph, &journal);
  if (run_staged(mod, reason, error)) {
    lun_journal_close(mods->graph, &journal);
    lun_staging_commit(&mods->staging);
    adopt_next_run(mod);
    lun_journal_free(mods->graph, &journal);
    return true;
  }
  lun_staging_roll_back(&mods->staging);
  drop_next_run(mod);
  // Only now, since the hooks and cleanups of a script that failed may write too.
  lun_journal_close(mods->graph, &journal);
  lun_journal_roll_back(mods->graph, &journal);
  return false;
}

bool lun_mod_run_script(lun_mod *mod, lun_reload reason, lun_error *error) {
  lun_mods *mods = mod->mods;
  assert(!mods->is_busy && !mod->is_attached);
  assert(mod->run || reason == LUN_RELOAD_ASKED);
  mods->is_busy = true;
  lun_actions *actions = &mods->menus->input->actions;
  lun_preferences before = mods->preferences.get(mods->preferences.user);
  lun_actions_hold(actions);
  bool ok = transact(mod, reason, error);
  lun_actions_release(actions, ok);
  if (!ok) mods->preferences.set(mods->preferences.user, &before);
  mods->is_busy = false;
  return ok;
}
