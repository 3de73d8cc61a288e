// Finding a mod's files, and giving it its id.
#include "mod/mod.h"

#include "base/embedded.h"
#include "base/file_name.h"
#include "mod/mods.h"
#include "mod/package.h"
#include "mod/permissions.h"
#include "mod/quota.h"

#include <stdio.h>

void lun_mod_run_free(lun_mods *mods, lun_mod_run *run) {
  if (!run) return;
  if (run->script) mods->runtime->free(run);
  lun_manifest_free(mods->env, &run->manifest);
  lun_package_release(run->package);
  lun_free(&mods->env->heap, run, sizeof *run);
}

static bool read_bundled(void *bundle, const char *path, const void **data, size_t *size, lun_error *error) {
  (void)error;
  const lun_file *file = lun_find_file(bundle, path);
  for (const lun_file *each = bundle; !file && each->name; each++)
    if (lun_names_match(each->name, path)) file = each;
  if (file) {
    *data = file->data;
    *size = file->size;
  }
  return true;
}

// A bundle has no folders, so this gives the files at any depth.
static bool list_bundled(void *bundle, const char *folder, void (*visit)(void *context, const char *name),
                         void *context, lun_error *error) {
  (void)error;
  size_t size = strlen(folder);
  for (const lun_file *each = bundle; each->name; each++)
    if (lun_text_starts_as(each->name, folder) && each->name[size] == '/')
      visit(context, each->name + size + 1);
  return true;
}

// The id in mod.json counts, unless the host has given one.
static bool take_stated_id(lun_mod *mod, lun_mod_run *run, lun_error *error) {
  lun_env *env = mod->mods->env;
  lun_string *stated = run->manifest.id;
  if (!stated || stated == mod->id || mod->options.id) return true;
  if (mod->run)
    return LUN_FAIL(error, "%s/mod.json: id: it cannot change while the mod is loaded", mod->id->text);
  lun_string_release(env, mod->id);
  lun_string_release(env, run->package->id);
  mod->id = lun_string_retain(stated);
  run->package->id = lun_string_retain(stated);
  return true;
}

bool lun_mod_open_files(lun_mod *mod, lun_error *error) {
  assert(!mod->next_run);
  lun_env *env = mod->mods->env;
  const lun_mod_options *options = &mod->options;
  lun_mod_run *run = lun_allocate(&env->heap, sizeof *run);
  if (!run) return lun_out_of_memory(error);
  mod->next_run = run;
  lun_files files = options->files;
  if (options->bundle)
    files = (lun_files){.read = read_bundled, .list = list_bundled, .user = (void *)options->bundle};
  run->package = lun_package_open(env, mod->id->text, mod->folder->text, files.read ? &files : NULL,
                                  !options->trusted, error);
  if (!run->package) return false;
  // It counts as closed until its script starts, so that nothing finds it by name.
  run->package->closed = true;
  lun_quotas_set(run->package, options);
  // The path of a mod that is served has a slash put in front of it.
  if (files.read && mod->shares_folder && !lun_package_enter(run->package, mod->folder->text + 1, error))
    return false;
  bool is_one_file = !lun_names_match(mod->entry->text, "init.lua");
  if (is_one_file && mod->shares_folder)
    lun_mod_package_of(run->package)->only_file = lun_string_retain(mod->entry);
  if (!is_one_file && !lun_manifest_read(mod->mods->graph, run->package, &run->manifest, error)) return false;
  if (!take_stated_id(mod, run, error)) return false;
  lun_permissions_decide(options, run);
  return true;
}

// Only among other mods can one that the game serves be a zip or a single script.
static lun_path_kind served_kind(const lun_mod *mod, const char *path) {
  bool may_be_file =
      mod->shares_folder && (lun_path_ends_with(path, ".zip") || lun_path_ends_with(path, ".lua"));
  return may_be_file && lun_files_have(mod->mods->env, &mod->options.files, path) ? LUN_PATH_FILE
                                                                                  : LUN_PATH_FOLDER;
}

// Works out the mod's folder, its entry file, and the id that it has unless its mod.json states another.
static bool name_mod(lun_mod *mod, const char *path, lun_error *error) {
  lun_env *env = mod->mods->env;
  char resolved[LUN_PATH_SIZE];
  bool is_served = mod->options.bundle || mod->options.files.read;
  lun_path_kind kind = is_served ? served_kind(mod, path) : lun_os_stat(path, &(lun_file_stamp){0});
  if (is_served)
    snprintf(resolved, sizeof resolved, "/%s", path);
  else if (kind == LUN_PATH_MISSING || !lun_os_resolve(path, resolved))
    return LUN_FAIL_AS(error, LUN_ERROR_NOT_FOUND, "cannot load '%s': no such file or folder", path);
  char *name = strrchr(resolved, '/') + 1;
  char *dot = kind == LUN_PATH_FOLDER ? NULL : strrchr(name, '.');
  const char *entry = "init.lua";
  if (kind != LUN_PATH_FOLDER && !lun_path_ends_with(name, ".zip")) {
    name[-1] = '\0';
    entry = name;
    if (lun_names_match(entry, "init.lua") && *resolved) {
      name = strrchr(resolved, '/') + 1;
      dot = NULL;
    }
  }
  size_t stem_size = dot && dot > name ? (size_t)(dot - name) : strlen(name);
  mod->id = mod->options.id ? lun_intern_text(env, mod->options.id) : lun_intern(env, name, stem_size);
  mod->folder = lun_intern_text(env, resolved[0] ? resolved : "/");
  mod->entry = lun_intern_text(env, entry);
  if (!mod->id || !mod->folder || !mod->entry) return lun_out_of_memory(error);
  if (mod->options.id) mod->options.id = mod->id->text;
  return true;
}

lun_mod *lun_mod_create(lun_mods *mods, const char *path, const lun_mod_options *options, bool shares_folder,
                        lun_error *error) {
  lun_mod *mod = lun_quarantine_allocate(&mods->env->ended_mods, mods->env->heap.allocator, sizeof *mod);
  if (!mod) {
    lun_out_of_memory(error);
    return NULL;
  }
  *mod = (lun_mod){.mods = mods, .shares_folder = shares_folder};
  if (options) mod->options = *options;
  lun_limits_complete(&mod->options);
  if (name_mod(mod, path, error) && lun_mod_open_files(mod, error)) return mod;
  lun_mod_free(mod);
  lun_error_blame(error, LUN_ERROR_MOD);
  return NULL;
}

void lun_mod_free(lun_mod *mod) {
  lun_env *env = mod->mods->env;
  lun_mod_run_free(mod->mods, mod->run);
  lun_mod_run_free(mod->mods, mod->next_run);
  lun_package_release(mod->failed);
  lun_string *texts[] = {mod->id, mod->folder, mod->entry, mod->watch.problem, mod->watch.shown_problem};
  for (size_t i = 0; i < LUN_COUNT(texts); i++) lun_string_release(env, texts[i]);
  lun_quarantine_free(&env->ended_mods, mod, sizeof *mod);
}
