#include "base/package.h"

#include "base/embedded.h"

#include <errno.h>
#include <stdio.h>

enum { MAX_USED_FILES = 8192 };

lun_package *lun_package_open(lun_env *env, const char *id, const char *folder, const lun_file *bundle,
                              bool confined, lun_error *error) {
  char resolved[LUN_PATH_SIZE];
  if (!bundle && !lun_os_resolve(folder, resolved)) {
    lun_error_set(error, "cannot open '%s': %s", folder, strerror(errno));
    return NULL;
  }
  lun_package *package = lun_allocate(&env->heap, sizeof *package);
  if (package) {
    *package = (lun_package){
        .refs = 1, .env = env, .id = lun_intern_text(env, id), .bundle = bundle, .confined = confined};
    package->older = env->packages;
    env->packages = package;
    if (!bundle) package->folder = lun_intern_text(env, resolved);
    if (package->id && (bundle || package->folder)) return package;
  }
  lun_package_release(package);
  lun_out_of_memory(error);
  return NULL;
}

void lun_package_release(lun_package *package) {
  if (!package || --package->refs) return;
  lun_env *env = package->env;
  lun_package **link = &env->packages;
  while (*link != package) link = &(*link)->older;
  *link = package->older;
  for (uint32_t i = 0; i < package->used.count; i++) lun_string_release(env, package->used.items[i].path);
  LUN_ARRAY_FREE(&env->heap, package->used);
  lun_string_release(env, package->id);
  lun_string_release(env, package->folder);
  lun_free(&env->heap, package, sizeof *package);
}

static bool is_absolute(const char *path) {
  return path[0] == '/' || path[0] == '\\' ||
         (path[0] && path[1] == ':' && (path[2] == '/' || path[2] == '\\'));
}

// Judged by the text alone, so that the answer says nothing about files outside the mod.
static bool climbs_out(const char *path) {
  for (int depth = 0; *path;) {
    size_t length = strcspn(path, "/\\");
    if (length == 2 && strncmp(path, "..", 2) == 0)
      depth--;
    else if (length > 1 || (length == 1 && *path != '.'))
      depth++;
    if (depth < 0) return true;
    path += length + (path[length] != '\0');
  }
  return false;
}

lun_package *lun_package_named_in(lun_package *own, const char **path) {
  const char *colon = strchr(*path, ':');
  // A trusted mod's freedom to name any file must not rub off on others.
  if (!colon || is_absolute(colon + 1) || climbs_out(colon + 1)) return own;
  const lun_string *id = lun_string_find(own->env, *path, (size_t)(colon - *path));
  for (lun_package *package = own->env->packages; package; package = package->older)
    if (package->id == id && !package->closed) return *path = colon + 1, package;
  return own;
}

static void note_use(lun_package *package, const char *path, lun_file_stamp stamp) {
  lun_used_file file = {lun_intern_text(package->env, path), stamp};
  bool known = !file.path || package->used.count == MAX_USED_FILES;
  for (uint32_t i = 0; i < package->used.count && !known; i++)
    known = package->used.items[i].path == file.path;
  if (known || !LUN_PUSH(&package->env->heap, package->used, file))
    lun_string_release(package->env, file.path);
}

static bool locate_on_disk(lun_package *package, const char *path, char resolved[LUN_PATH_SIZE], size_t *size,
                           lun_error *error) {
  static const char outside[] = "the path leads outside the mod's folder";
  if (package->confined && (is_absolute(path) || climbs_out(path))) return LUN_FAIL(error, outside);
  char joined[LUN_PATH_SIZE];
  const lun_string *folder = package->folder;
  int length = is_absolute(path) ? snprintf(joined, sizeof joined, "%s", path)
                                 : snprintf(joined, sizeof joined, "%s/%s", folder->text, path);
  if (length < 0 || length >= LUN_PATH_SIZE) return LUN_FAIL(error, "the path is too long");
  for (char *at = joined + length - strlen(path); (at = strchr(at, '\\'));) *at = '/';

  lun_file_stamp stamp;
  lun_path_kind kind = lun_os_stat(joined, &stamp);
  note_use(package, joined, stamp);
  if (!lun_os_resolve(joined, resolved))
    return LUN_FAIL(error, "%s", errno == ENOENT ? "no such file" : strerror(errno));
  bool inside = strncmp(resolved, folder->text, folder->size) == 0 &&
                (resolved[folder->size] == '/' || folder->size == 1);
  if (package->confined && !inside) return LUN_FAIL(error, outside);
  if (kind != LUN_PATH_FILE) return LUN_FAIL(error, "it is not a file");
  if (stamp.size > LUN_MAX_FILE_SIZE)
    return LUN_FAIL(error, "the file is larger than %d MB", LUN_MAX_FILE_SIZE >> 20);
  *size = (size_t)stamp.size;
  return true;
}

bool lun_package_has(lun_package *package, const char *path) {
  char resolved[LUN_PATH_SIZE];
  size_t size;
  if (package->bundle) return lun_find_file(package->bundle, path) != NULL;
  return locate_on_disk(package, path, resolved, &size, NULL);
}

bool lun_reading_begin(lun_package *package, const char *path, lun_reading *reading, lun_error *error) {
  const lun_file *bundled = package->bundle ? lun_find_file(package->bundle, path) : NULL;
  reading->bytes = (lun_bytes){0};
  reading->size = bundled ? bundled->size : 0;
  if (package->bundle && !bundled) return LUN_FAIL(error, "no such file");
  if (!bundled && !locate_on_disk(package, path, reading->path, &reading->size, error)) return false;
  if (!LUN_RESERVE(&package->env->heap, reading->bytes, reading->size + 1)) return lun_out_of_memory(error);
  if (bundled) memcpy(reading->bytes.items, bundled->data, reading->bytes.count = (uint32_t)bundled->size);
  return true;
}

bool lun_reading_continue(lun_reading *reading, size_t until, lun_error *error) {
  lun_bytes *bytes = &reading->bytes;
  if (until > reading->size) until = reading->size;
  if (bytes->count >= until) return true;
  FILE *file = fopen(reading->path, "rb");
  bool ok = file && fseek(file, bytes->count, SEEK_SET) == 0;
  if (ok) bytes->count += (uint32_t)fread(bytes->items + bytes->count, 1, until - bytes->count, file);
  ok = (ok && !ferror(file)) || LUN_FAIL(error, "%s", strerror(errno));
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
