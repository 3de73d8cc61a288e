#include "mod/folder.h"

#include "base/file_name.h"
#include "base/host_call.h"
#include "mod/package.h"

#include <errno.h>
#include <stdio.h>

typedef struct listing {
  lun_env *env;
  const char *folder;
  const lun_files *files;
  lun_bytes names; // each ends with a zero byte
  bool is_listed, is_out_of_memory;
  lun_error error;
} listing;

// The names are gathered first, so that the game's file system is not read from while it is listing.
static void keep_name(void *user, const char *name) {
  listing *job = user;
  if (!name || !*name || *name == '.' || strcmp(name, "__MACOSX") == 0 || strchr(name, '/')) return;
  if (!lun_append(&job->env->heap, &job->names, name, strlen(name) + 1)) job->is_out_of_memory = true;
}

static void run_list(void *argument) {
  listing *job = argument;
  job->is_listed = job->files->list(job->files->user, job->folder, keep_name, job, &job->error);
}

static bool list_names(listing *job, lun_error *error) {
  if (!job->files->list) {
    if (lun_os_list(job->folder, keep_name, job)) return true;
    return LUN_FAIL_AS(error, errno == ENOENT ? LUN_ERROR_NOT_FOUND : LUN_ERROR_FILE, "cannot read '%s': %s",
                       job->folder, strerror(errno));
  }
  if (!job->files->read) return LUN_FAIL(error, "cannot read '%s': the files have no `read`", job->folder);
  lun_error_set(&job->error, "the game could not list it");
  if (lun_try_host(job->env->guard, run_list, job, &job->error) && job->is_listed) return true;
  return LUN_FAIL_AS(error, LUN_ERROR_FILE, "cannot read '%s': %s", job->folder, job->error.message);
}

static bool has_entry_file(const listing *job, const char *path) {
  char entry[LUN_PATH_SIZE];
  if (snprintf(entry, sizeof entry, "%s/init.lua", path) >= LUN_PATH_SIZE) return false;
  if (job->files->list) return lun_files_have(job->env, job->files, entry);
  lun_path_respell(entry, strlen(path));
  return lun_os_stat(entry, &(lun_file_stamp){0}) == LUN_PATH_FILE;
}

// The game's file system has no word for a folder, so there it is a name with no extension, or with a script.
static bool is_folder(const listing *job, const char *path, const char *name) {
  if (!job->files->list) return lun_os_stat(path, &(lun_file_stamp){0}) == LUN_PATH_FOLDER;
  return has_entry_file(job, path) || (!strchr(name, '.') && !lun_files_have(job->env, job->files, path));
}

static void consider(const listing *job, const char *name, lun_mod_finder found, void *user) {
  char path[LUN_PATH_SIZE];
  bool needs_slash = *job->folder && !(job->files->list && lun_path_ends_with(job->folder, "/"));
  if (snprintf(path, sizeof path, "%s%s%s", job->folder, needs_slash ? "/" : "", name) >= LUN_PATH_SIZE)
    return;
  if (!is_folder(job, path, name)) {
    bool is_script = lun_path_ends_with(name, ".lua") && !lun_names_match(name, "init.lua");
    if (is_script || lun_path_ends_with(name, ".zip")) found(user, path, NULL);
    return;
  }
  lun_error problem;
  lun_error_set_as(&problem, LUN_ERROR_MOD, "cannot load '%s': the folder holds no init.lua", path);
  found(user, path, has_entry_file(job, path) ? NULL : &problem);
}

bool lun_folder_find_mods(lun_env *env, const char *folder, const lun_files *files, lun_mod_finder found,
                          void *user, lun_error *error) {
  listing job = {.env = env, .folder = folder, .files = files};
  bool ok = list_names(&job, error);
  if (ok && job.is_out_of_memory) ok = lun_out_of_memory(error);
  for (size_t at = 0; ok && at < job.names.count; at += strlen(job.names.items + at) + 1)
    consider(&job, job.names.items + at, found, user);
  LUN_ARRAY_FREE(&env->heap, job.names);
  return ok;
}

lun_string *lun_mod_id_from_path(lun_env *env, const char *path) {
  const char *slash = strrchr(path, '/');
  const char *name = slash ? slash + 1 : path;
  bool is_file = lun_path_ends_with(name, ".zip") || lun_path_ends_with(name, ".lua");
  return lun_intern(env, name, strlen(name) - (is_file ? strlen(".zip") : 0));
}
