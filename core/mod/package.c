#include "mod/package.h"

#include "base/file_name.h"
#include "base/host_call.h"
#include "mod/archive.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_USED_FILES = 8192, MAX_SERVED_ZIP = 256 << 20 };

static const char outside[] = "the path leads outside the mod's folder", missing[] = "no such file";

static lun_error_code code_of_errno(void) { return errno == ENOENT ? LUN_ERROR_NOT_FOUND : LUN_ERROR_FILE; }

static void note_use(lun_mod_package *package, const char *path, lun_file_stamp stamp, bool is_listed) {
  lun_env *env = package->base.env;
  lun_used_file file = {.path = lun_intern_text(env, path), .is_listed = is_listed, .stamp = stamp};
  bool is_wanted = file.path != NULL;
  for (uint32_t i = 0; i < package->used.count && is_wanted; i++)
    is_wanted = package->used.items[i].path != file.path;
  if (is_wanted && package->used.count == MAX_USED_FILES) {
    if (!package->has_unwatched_files)
      lun_report_about(
          env, package->base.id->text,
          "%s: the mod has asked for more than %d files, and changes to the rest will not reload it",
          package->base.id->text, MAX_USED_FILES);
    package->has_unwatched_files = true;
    is_wanted = false;
  }
  if (!is_wanted || !LUN_PUSH(&env->heap, package->used, file)) lun_string_release(env, file.path);
}

void lun_package_note_listing(lun_mod_package *package, const char *path) {
  lun_file_stamp stamp;
  lun_os_stat(path, &stamp);
  note_use(package, path, stamp, true);
}

typedef struct read_call {
  const lun_files *files;
  const char *path;
  const void *data;
  size_t size;
  lun_error error;
  bool ok;
} read_call;

static void run_read(void *argument) {
  read_call *call = argument;
  call->ok = call->files->read(call->files->user, call->path, &call->data, &call->size, &call->error);
}

// The bytes last until the game is next asked. NULL on failure.
static const void *read_served(lun_env *env, const lun_files *files, const char *path, size_t *size,
                               lun_error *error) {
  read_call call = {.files = files, .path = path, .error = {"the game could not read it"}};
  if (!lun_try_host(env->guard, run_read, &call, &call.error) || !call.ok) {
    lun_error_set_as(error, LUN_ERROR_FILE, "%s", call.error.message);
    return NULL;
  }
  if (!call.data) lun_error_set_as(error, LUN_ERROR_NOT_FOUND, missing);
  *size = call.size;
  return call.data;
}

bool lun_files_have(lun_env *env, const lun_files *files, const char *path) {
  return read_served(env, files, path, &(size_t){0}, NULL) != NULL;
}

static bool open_served_zip(lun_mod_package *package, const void *data, size_t size, lun_error *error) {
  lun_heap *heap = &package->base.env->heap;
  if (size > MAX_SERVED_ZIP) return LUN_FAIL(error, "the zip is larger than %d MB", MAX_SERVED_ZIP >> 20);
  if (!lun_append(heap, &package->zip, data, size)) return lun_out_of_memory(error);
  package->archive = lun_archive_open_bytes(heap, package->zip.items, size, error);
  return package->archive != NULL;
}

bool lun_package_enter(lun_package *package, const char *path, lun_error *error) {
  lun_mod_package *whole = lun_mod_package_of(package);
  size_t size = 0;
  const void *zip =
      lun_path_ends_with(path, ".zip") ? read_served(package->env, &whole->files, path, &size, NULL) : NULL;
  if (zip) return open_served_zip(whole, zip, size, error) || LUN_FAIL_IN(error, "cannot open '%s': ", path);
  if (!*path) return true;
  whole->prefix = lun_intern_text(package->env, path);
  return whole->prefix || lun_out_of_memory(error);
}

static bool open_on_disk(lun_mod_package *package, const char *path, lun_error *error) {
  lun_env *env = package->base.env;
  char resolved[LUN_PATH_SIZE];
  lun_file_stamp stamp;
  if (!lun_os_resolve(path, resolved))
    return LUN_FAIL_AS(error, code_of_errno(), "cannot open '%s': %s", path, strerror(errno));
  package->folder = lun_intern_text(env, resolved);
  if (!package->folder) return lun_out_of_memory(error);
  if (lun_os_stat(resolved, &stamp) != LUN_PATH_FILE) return true;
  note_use(package, resolved, stamp, false);
  package->archive = lun_archive_open(&env->heap, resolved, error);
  if (package->archive) return true;
  lun_error_prefix(error, "cannot open '%s': ", path);
  return lun_error_blame(error, LUN_ERROR_FILE);
}

lun_package *lun_package_open(lun_env *env, const char *id, const char *path, const lun_files *files,
                              bool confined, lun_error *error) {
  lun_mod_package *whole = lun_allocate(&env->heap, sizeof *whole);
  if (!whole) {
    lun_out_of_memory(error);
    return NULL;
  }
  lun_package *package = &whole->base;
  *package = (lun_package){
      .refs = 1, .env = env, .older = env->packages, .id = lun_intern_text(env, id), .confined = confined};
  env->packages = package;
  bool ok = package->id || lun_out_of_memory(error);
  if (files)
    whole->files = *files;
  else if (ok)
    ok = open_on_disk(whole, path, error);
  if (ok) return package;
  lun_package_release(package);
  return NULL;
}

static void destroy(lun_package *package) {
  lun_mod_package *whole = lun_mod_package_of(package);
  lun_env *env = package->env;
  assert(package->views.used == 0 && package->unswept_views == 0); // each view holds a reference
  lun_package **link = &env->packages;
  while (*link != package) link = &(*link)->older;
  *link = package->older;
  for (uint32_t i = 0; i < whole->used.count; i++) lun_string_release(env, whole->used.items[i].path);
  LUN_ARRAY_FREE(&env->heap, whole->used);
  lun_string_release(env, package->id);
  lun_string_release(env, whole->folder);
  lun_string_release(env, whole->only_file);
  lun_string_release(env, whole->prefix);
  lun_archive_close(whole->archive);
  LUN_ARRAY_FREE(&env->heap, whole->zip);
  lun_free(&env->heap, whole, sizeof *whole);
}

void lun_package_release(lun_package *package) {
  if (!package) return;
  assert(package->refs > 0);
  if (--package->refs == 0) destroy(package);
}

void lun_packages_take_seconds(lun_env *env, void (*tell)(void *user, const char *id, double seconds),
                               void *user) {
  for (lun_package *package = env->packages; package; package = package->older) {
    if (!package->closed) tell(user, package->id->text, package->seconds);
    package->seconds = 0;
  }
}

bool lun_package_qualifies(const lun_package *package, const lun_string *name, const char *qualified) {
  const lun_string *id = package->id;
  if (strncmp(qualified, id->text, id->size) != 0 || qualified[id->size] != ':') return false;
  return lun_string_is(name, qualified + id->size + 1);
}

lun_package *lun_package_find(const lun_env *env, const lun_string *id) {
  lun_package *package = env->packages;
  while (package && (package->id != id || package->closed)) package = package->older;
  return package;
}

lun_package *lun_package_named_in(lun_package *own, const char **path) {
  char tidy[LUN_PATH_SIZE];
  const char *colon = strchr(*path, ':');
  // The path must stay inside that mod's folder, or any mod could read any file through a trusted one.
  if (!colon || !lun_path_tidy(colon + 1, tidy)) return own;
  lun_package *named = lun_package_find(own->env, lun_string_find(own->env, *path, (size_t)(colon - *path)));
  if (named) *path = colon + 1;
  return named ? named : own;
}

// Where a file is: on the disk, in the zip, or in the host's memory.
typedef struct location {
  uint64_t size, entry;
  const void *data;
} location;

static bool locate_on_disk(lun_mod_package *package, const char *path, char resolved[LUN_PATH_SIZE],
                           location *found, lun_error *error) {
  char joined[LUN_PATH_SIZE];
  const lun_string *folder = package->folder;
  int length = lun_path_is_absolute(path) ? snprintf(joined, sizeof joined, "%s", path)
                                          : snprintf(joined, sizeof joined, "%s/%s", folder->text, path);
  if (length < 0 || length >= LUN_PATH_SIZE) return LUN_FAIL(error, "the path is too long");
  for (char *at = joined + length - strlen(path); *at; at++)
    if (*at == '\\') *at = '/';

  lun_file_stamp stamp;
  lun_path_kind kind = lun_os_stat(joined, &stamp);
  if (kind == LUN_PATH_MISSING) {
    lun_path_respell(joined, lun_path_is_absolute(path) ? 0 : folder->size);
    kind = lun_os_stat(joined, &stamp);
  }
  note_use(package, joined, stamp, false);
  if (!lun_os_resolve(joined, resolved))
    return LUN_FAIL_AS(error, code_of_errno(), "%s", errno == ENOENT ? missing : strerror(errno));
  bool inside = strncmp(resolved, folder->text, folder->size) == 0 &&
                (resolved[folder->size] == '/' || folder->size == 1);
  if (package->base.confined && !inside) return LUN_FAIL(error, outside);
  found->size = (uint64_t)stamp.size;
  return kind == LUN_PATH_FILE || LUN_FAIL(error, "it is not a file");
}

static bool locate(lun_mod_package *package, const char *path, char resolved[LUN_PATH_SIZE], location *found,
                   lun_error *error) {
  char tidy[LUN_PATH_SIZE];
  size_t size = 0;
  if (strlen(path) >= LUN_PATH_SIZE) return LUN_FAIL(error, "the path is too long");
  bool is_on_disk = package->folder && !package->archive;
  bool is_inside = lun_path_tidy(path, tidy);
  if (is_on_disk && !package->base.confined) return locate_on_disk(package, path, resolved, found, error);
  if (!is_inside) return LUN_FAIL(error, outside);
  if (package->only_file && !lun_string_is(package->only_file, tidy))
    return LUN_FAIL(error, "a mod that is one file among other mods has no others; give it a folder");
  if (is_on_disk) return locate_on_disk(package, tidy, resolved, found, error);
  if (package->archive)
    return lun_archive_find(package->archive, tidy, &found->entry, &found->size) ||
           LUN_FAIL_AS(error, LUN_ERROR_NOT_FOUND, missing);
  if (package->prefix &&
      snprintf(resolved, LUN_PATH_SIZE, "%s/%s", package->prefix->text, tidy) >= LUN_PATH_SIZE)
    return LUN_FAIL(error, "the path is too long");
  found->data =
      read_served(package->base.env, &package->files, package->prefix ? resolved : tidy, &size, error);
  found->size = size;
  return found->data != NULL;
}

bool lun_package_has(lun_package *package, const char *path) {
  char resolved[LUN_PATH_SIZE];
  return locate(lun_mod_package_of(package), path, resolved, &(location){0}, NULL);
}

bool lun_reading_begin(lun_package *package, const char *path, lun_reading *reading, lun_error *error) {
  lun_mod_package *whole = lun_mod_package_of(package);
  location found = {0};
  lun_bytes *bytes = &reading->bytes;
  *bytes = (lun_bytes){0};
  if (!locate(whole, path, reading->path, &found, error)) return false;
  if (found.size > LUN_MAX_FILE_SIZE)
    return LUN_FAIL(error, "the file is larger than %d MB", LUN_MAX_FILE_SIZE >> 20);
  reading->size = (size_t)found.size;
  if (!LUN_RESERVE(&package->env->heap, *bytes, reading->size + 1)) return lun_out_of_memory(error);
  if (found.data) memcpy(bytes->items, found.data, reading->size);
  if (found.data || whole->archive) bytes->count = (uint32_t)reading->size;
  return !whole->archive || lun_archive_read(whole->archive, found.entry, bytes->items, reading->size, error);
}

bool lun_reading_continue(lun_reading *reading, size_t until, lun_error *error) {
  lun_bytes *bytes = &reading->bytes;
  if (until > reading->size) until = reading->size;
  if (bytes->count >= until) return true;
  FILE *file = lun_os_open(reading->path, false);
  bool ok = file && fseek(file, bytes->count, SEEK_SET) == 0;
  if (ok) bytes->count += (uint32_t)fread(bytes->items + bytes->count, 1, until - bytes->count, file);
  ok = (ok && !ferror(file)) || LUN_FAIL_AS(error, LUN_ERROR_FILE, "%s", strerror(errno));
  if (file) fclose(file);
  return ok;
}

bool lun_package_read(lun_package *package, const char *path, lun_bytes *bytes, lun_error *error) {
  lun_reading reading;
  bool ok =
      lun_reading_begin(package, path, &reading, error) && lun_reading_continue(&reading, SIZE_MAX, error);
  if (!ok) LUN_ARRAY_FREE(&package->env->heap, reading.bytes);
  *bytes = reading.bytes;
  return ok;
}
