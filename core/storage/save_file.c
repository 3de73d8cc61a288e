#include "storage/save_file.h"

#include "base/os.h"
#include "storage/disk_name.h"

#include <errno.h>
#include <string.h>

enum { FULL_PATH_SIZE = LUN_PATH_SIZE + LUN_DISK_NAME_SIZE };

static bool fail_too_large(lun_error *error) {
  return LUN_FAIL(error, "it is larger than %d MB", LUN_MAX_STRING_SIZE >> 20);
}

bool lun_save_text(lun_env *env, const char *data, size_t size, lun_string **text, lun_error *error) {
  if (size > LUN_MAX_STRING_SIZE) return fail_too_large(error);
  *text = lun_intern(env, data, size);
  return *text || lun_out_of_memory(error);
}

static bool read_file(lun_env *env, const char *path, lun_string **text, lun_error *error) {
  lun_file_stamp stamp;
  lun_path_kind kind = lun_os_stat(path, &stamp);
  if (kind == LUN_PATH_MISSING) return errno == ENOENT || LUN_FAIL(error, "%s: %s", path, strerror(errno));
  if (kind != LUN_PATH_FILE) return LUN_FAIL(error, "%s is not a file", path);
  if (stamp.size > LUN_MAX_STRING_SIZE) return fail_too_large(error);
  FILE *file = lun_os_open(path, false);
  if (!file) return errno == ENOENT || LUN_FAIL(error, "%s: %s", path, strerror(errno));
  lun_bytes bytes = {0};
  bool ok = true;
  // Another game may have replaced the file, so the size above is only a guess.
  for (size_t room = (size_t)stamp.size + 1; ok && !feof(file) && bytes.count <= LUN_MAX_STRING_SIZE;
       room = BUFSIZ) {
    ok = LUN_RESERVE(&env->heap, bytes, bytes.count + room) || lun_out_of_memory(error);
    if (ok) bytes.count += (uint32_t)fread(bytes.items + bytes.count, 1, bytes.capacity - bytes.count, file);
    if (ferror(file)) ok = LUN_FAIL(error, "%s: %s", path, strerror(errno));
  }
  fclose(file);
  ok = ok && lun_save_text(env, bytes.items, bytes.count, text, error);
  LUN_ARRAY_FREE(&env->heap, bytes);
  return ok;
}

typedef struct paths {
  char next_name[LUN_DISK_NAME_SIZE];
  char usual[FULL_PATH_SIZE], next[FULL_PATH_SIZE];
} paths;

static void find_paths(const char *folder, const char *file, paths *found) {
  int stem = (int)(strlen(file) - strlen(LUN_SAVE_EXTENSION));
  assert(strcmp(file + stem, LUN_SAVE_EXTENSION) == 0);
  snprintf(found->next_name, sizeof found->next_name, "%.*s.next", stem, file);
  snprintf(found->usual, sizeof found->usual, "%s/%s", folder, file);
  snprintf(found->next, sizeof found->next, "%s/%s", folder, found->next_name);
}

// Moves a .next file to its place, if there is one. Returns false if it has to stay.
static bool settle(const paths *at) {
  return lun_os_stat(at->next, &(lun_file_stamp){0}) != LUN_PATH_FILE || lun_os_rename(at->next, at->usual);
}

bool lun_save_file_read(lun_env *env, const char *folder, const char *file, lun_string **text,
                        lun_error *error) {
  paths at;
  find_paths(folder, file, &at);
  *text = NULL;
  if (!settle(&at) && !read_file(env, at.next, text, error)) return false;
  return *text || read_file(env, at.usual, text, error);
}

bool lun_save_file_write(const char *folder, const char *file, const lun_string *text, lun_error *error) {
  paths at;
  find_paths(folder, file, &at);
  // A .next file that stays would hide what is written to the usual one.
  if (settle(&at)) {
    if (lun_os_replace_file(folder, file, text->text, text->size)) return true;
    if (errno != EBUSY) return LUN_FAIL(error, "%s: %s", at.usual, strerror(errno));
  }
  return lun_os_replace_file(folder, at.next_name, text->text, text->size) ||
         LUN_FAIL(error, "%s: %s", at.usual, strerror(errno));
}

void lun_save_file_rename(const char *folder, const char *from, const char *to) {
  paths old, new;
  find_paths(folder, from, &old);
  find_paths(folder, to, &new);
  if (settle(&old)) lun_os_rename(old.usual, new.usual);
}
