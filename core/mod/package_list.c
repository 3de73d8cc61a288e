// The files below a folder of a mod, wherever the mod is kept.
#include "mod/package.h"

#include "base/file_name.h"
#include "base/host_call.h"
#include "mod/archive.h"

enum { DEEPEST = 4 };

typedef struct listing {
  lun_mod_package *package;
  lun_bytes *paths;
  uint32_t count; // of all the names that have been met, folders too
  bool is_out_of_memory;
} listing;

// What one folder holds.
typedef struct folder {
  listing *job;
  const char *place; // its path on the disk, or among the game's files
  lun_bytes names;
} folder;

static bool is_hidden(const char *path) { return *path == '.' || strstr(path, "/."); }

static void append(listing *job, lun_bytes *list, const char *text) {
  if (!lun_append(&job->package->base.env->heap, list, text, strlen(text) + 1)) job->is_out_of_memory = true;
}

static void keep_name(void *user, const char *name) {
  folder *each = user;
  if (!name || !*name || is_hidden(name)) return;
  each->job->count++;
  if (each->job->count <= LUN_MOST_LISTED_FILES) append(each->job, &each->names, name);
}

// A folder that the game cannot list counts as empty, since it has no way to say that there is none.
static void list_served(void *user) {
  folder *each = user;
  const lun_files *files = &each->job->package->files;
  files->list(files->user, each->place, keep_name, each, &(lun_error){0});
}

// A link must not tell a sandboxed mod what lies outside it.
static bool may_enter(const lun_mod_package *package, const char *place) {
  char resolved[LUN_PATH_SIZE];
  const lun_string *top = package->folder;
  if (!package->base.confined) return true;
  return lun_os_resolve(place, resolved) && strncmp(resolved, top->text, top->size) == 0 &&
         (resolved[top->size] == '/' || top->size == 1);
}

static bool find_place(const lun_mod_package *package, const char *path, char place[LUN_PATH_SIZE]) {
  const lun_string *top = package->folder ? package->folder : package->prefix;
  if (snprintf(place, LUN_PATH_SIZE, "%s%s%s", top ? top->text : "", top ? "/" : "", path) >= LUN_PATH_SIZE)
    return false;
  if (package->folder) lun_path_respell(place, package->folder->size);
  return true;
}

// The game's file system has no word for a folder, so there it is a name with no extension.
static bool is_folder(const lun_mod_package *package, const char *path, const char *name) {
  char place[LUN_PATH_SIZE];
  if (!package->folder) return !strchr(name, '.');
  return find_place(package, path, place) && lun_os_stat(place, &(lun_file_stamp){0}) == LUN_PATH_FOLDER;
}

static void list_folder(listing *job, const char *path, int depth) {
  const lun_mod_package *package = job->package;
  char place[LUN_PATH_SIZE];
  folder found = {.job = job, .place = place};
  if (!find_place(package, path, place)) return;
  if (package->folder) {
    lun_package_note_listing(job->package, place);
    if (may_enter(package, place)) lun_os_list(place, keep_name, &found);
  } else {
    lun_try_host(package->base.env->guard, list_served, &found, &(lun_error){0});
  }
  for (size_t at = 0; at < found.names.count; at += strlen(found.names.items + at) + 1) {
    const char *name = found.names.items + at;
    char inner[LUN_PATH_SIZE];
    if (snprintf(inner, sizeof inner, "%s/%s", path, name) >= LUN_PATH_SIZE) continue;
    if (depth < DEEPEST && is_folder(package, inner, name))
      list_folder(job, inner, depth + 1);
    else
      append(job, job->paths, inner);
  }
  LUN_ARRAY_FREE(&package->base.env->heap, found.names);
}

static void list_zip(listing *job, const char *path) {
  const lun_archive *archive = job->package->archive;
  for (uint32_t i = 0; lun_archive_name(archive, i) && job->count <= LUN_MOST_LISTED_FILES; i++) {
    const char *name = lun_archive_name(archive, i);
    if (!lun_text_starts_as(name, path) || name[strlen(path)] != '/' || is_hidden(name)) continue;
    job->count++;
    append(job, job->paths, name);
  }
}

bool lun_package_list(lun_package *package, const char *path, lun_bytes *paths, lun_error *error) {
  listing job = {.package = lun_mod_package_of(package), .paths = paths};
  if (job.package->only_file) return true;
  if (job.package->archive)
    list_zip(&job, path);
  else if (job.package->folder || job.package->files.list)
    list_folder(&job, path, 1);
  if (job.is_out_of_memory) return lun_out_of_memory(error);
  return job.count <= LUN_MOST_LISTED_FILES ||
         LUN_FAIL(error, "%s/ holds more than %d files", path, LUN_MOST_LISTED_FILES);
}
