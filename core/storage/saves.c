#include "storage/saves.h"

#include "base/package.h"
#include "storage/save_file.h"

#include <errno.h>
#include <stdio.h>

// A small save counts as this much towards its mod's limit, which bounds how many files a mod can make.
enum { LEAST_COUNTED_SIZE = 16 << 10 };
enum { MOST_COPIES = 1000 };

void lun_saves_free(lun_saves *saves) {
  lun_release(saves->graph, lun_wrap(LUN_TABLE, saves->memory));
  lun_release(saves->graph, lun_wrap(LUN_TABLE, saves->sizes));
  lun_string_release(saves->graph->env, saves->folder);
  lun_string_release(saves->graph->env, saves->default_folder);
  *saves = (lun_saves){.graph = saves->graph};
}

bool lun_saves_use_folder(lun_saves *saves, const char *folder, lun_error *error) {
  lun_saves chosen = {.graph = saves->graph};
  if (folder)
    chosen.folder = lun_intern_text(saves->graph->env, folder);
  else
    chosen.memory = lun_table_create(saves->graph);
  if (!chosen.memory && !chosen.folder) return lun_out_of_memory(error);
  lun_saves_free(saves);
  *saves = chosen;
  return true;
}

bool lun_saves_find_default_folder(lun_saves *saves, lun_error *error) {
  char data[LUN_PATH_SIZE];
  char folder[LUN_PATH_SIZE + 4];
  if (saves->default_folder) return true;
  if (!lun_os_data_folder(data)) return LUN_FAIL(error, "the user has no data directory");
  snprintf(folder, sizeof folder, "%s/ui", data);
  saves->default_folder = lun_intern_text(saves->graph->env, folder);
  return saves->default_folder || lun_out_of_memory(error);
}

static bool is_on_disk(const lun_saves *saves) { return !saves->host.write && !saves->memory; }

// Where one save is: its names for the host's storage, and its folder and file for the others.
typedef struct location {
  const char *mod;
  char name[LUN_COPY_NAME_SIZE];
  char folder[LUN_PATH_SIZE];
  lun_disk_names files;
  const char *file; // one of those
} location;

// A folder that version 0.1 named keeps its name, since another game may be holding its lock.
static bool find_folder(lun_saves *saves, const char *mod, location *found, lun_error *error) {
  lun_disk_names names;
  const char *root = "";
  const char *name = names.escaped;
  if (!lun_disk_names_make(&names, mod, "", "", error)) return false;
  if (is_on_disk(saves)) {
    if (!saves->folder && !lun_saves_find_default_folder(saves, error)) return false;
    root = saves->folder ? saves->folder->text : saves->default_folder->text;
    name = lun_disk_names_choose(&names, root);
  }
  found->mod = mod;
  int size = snprintf(found->folder, sizeof found->folder, "%s/%s", root, name);
  return size + LUN_DISK_NAME_SIZE < LUN_PATH_SIZE || LUN_FAIL(error, "the path is too long");
}

// The suffix does not count towards the length of the name, so that any save can have copies.
static bool locate(lun_saves *saves, const char *mod, const char *name, const char *suffix, location *found,
                   lun_error *error) {
  if (!lun_disk_names_make(&found->files, name, suffix, LUN_SAVE_EXTENSION, error)) return false;
  if (!find_folder(saves, mod, found, error)) return false;
  snprintf(found->name, sizeof found->name, "%s%s", name, suffix);
  found->file =
      is_on_disk(saves) ? lun_disk_names_choose(&found->files, found->folder) : found->files.escaped;
  return true;
}

static bool has_old_name(const lun_saves *saves, const location *at) {
  return is_on_disk(saves) && !at->files.is_plain && at->file == at->files.escaped;
}

// The caller releases it.
static lun_value full_path(lun_env *env, const location *at) {
  char path[LUN_PATH_SIZE + LUN_DISK_NAME_SIZE];
  snprintf(path, sizeof path, "%s/%s", at->folder, at->file);
  return lun_wrap(LUN_STRING, lun_intern_text(env, path));
}

static bool read_from_host(lun_saves *saves, const char *mod, const char *name, lun_string **text,
                           lun_error *error) {
  const char *data = NULL;
  size_t size = 0;
  lun_error_set(error, "the game's storage failed"); // for a host that gives no message
  if (!saves->host.read(saves->host.user, mod, name, &data, &size, error)) return false;
  return !data || lun_save_text(saves->graph->env, data, size, text, error);
}

static bool read_from_memory(lun_saves *saves, const location *at, lun_string **text, lun_error *error) {
  lun_value path = full_path(saves->graph->env, at);
  if (path.type == LUN_NIL) return lun_out_of_memory(error);
  lun_context outer = lun_enter(saves->graph, NULL);
  lun_value kept = lun_table_get(saves->graph, saves->memory, path);
  lun_leave(saves->graph, outer);
  if (kept.type == LUN_STRING) *text = lun_string_retain(kept.string);
  lun_release(saves->graph, path);
  return true;
}

static bool read_at(lun_saves *saves, const location *at, lun_string **text, lun_error *error) {
  *text = NULL;
  if (saves->host.read) return read_from_host(saves, at->mod, at->name, text, error);
  if (saves->memory) return read_from_memory(saves, at, text, error);
  lun_env *env = saves->graph->env;
  if (!lun_save_file_read(env, at->folder, at->file, text, error)) return false;
  // Another game may have renamed it since it was found.
  return *text || !has_old_name(saves, at) ||
         lun_save_file_read(env, at->folder, at->files.tagged, text, error);
}

bool lun_saves_read(lun_saves *saves, const char *mod, const char *name, lun_string **text,
                    lun_error *error) {
  location at;
  *text = NULL;
  if (saves->host.read) return read_from_host(saves, mod, name, text, error);
  return locate(saves, mod, name, "", &at, error) && read_at(saves, &at, text, error);
}

// The sizes of one mod's saves.
typedef struct usage {
  lun_graph *graph;
  lun_table *sizes; // by file
  const char *folder;
} usage;

static bool record_size(const usage *used, const char *file, size_t size) {
  size_t counted = size > LEAST_COUNTED_SIZE ? size : LEAST_COUNTED_SIZE;
  return lun_table_put(used->graph, used->sizes, file, lun_integer((int64_t)counted));
}

static void record_file(void *user, const char *file) {
  const usage *used = user;
  char path[2 * LUN_PATH_SIZE];
  lun_file_stamp stamp;
  snprintf(path, sizeof path, "%s/%s", used->folder, file);
  // Temporary files start with a dot, and no save does.
  if (*file != '.' && lun_os_stat(path, &stamp) == LUN_PATH_FILE) record_size(used, file, (size_t)stamp.size);
}

// The host's storage cannot be listed, so there only what is written from now on counts.
static bool find_sizes(lun_saves *saves, const char *mod, usage *used) {
  if (!saves->sizes) saves->sizes = lun_table_create(saves->graph);
  if (!saves->sizes) return false;
  used->sizes = lun_table_field(saves->graph, saves->sizes, mod).table;
  if (used->sizes) return true;
  used->sizes = lun_table_create(saves->graph);
  if (!used->sizes) return false;
  if (!lun_table_put(saves->graph, saves->sizes, mod, lun_wrap(LUN_TABLE, used->sizes))) return false;
  if (is_on_disk(saves)) lun_os_list(used->folder, record_file, used);
  return true;
}

// Counts the save towards its mod's limit, unless that would pass the limit.
static bool reserve_room(lun_saves *saves, const location *at, size_t size, lun_error *error) {
  size_t limit = 0;
  size_t others = 0;
  // Closed packages too, since a mod that is being unloaded may still save.
  for (const lun_package *package = saves->graph->env->packages; !limit && package; package = package->older)
    if (lun_string_is(package->id, at->mod)) limit = package->storage_limit;
  if (!limit) return true;
  usage used = {.graph = saves->graph, .folder = at->folder};
  if (!find_sizes(saves, at->mod, &used)) return lun_out_of_memory(error);
  lun_value file, each;
  for (uint64_t cursor = 0; lun_table_next(saves->graph, used.sizes, &cursor, &file, &each);)
    if (!lun_is_word(file, at->file)) others += (size_t)each.integer;
  if (others + size > limit)
    return LUN_FAIL(error, "the mod's saves may take at most %g MB", (double)limit / (1 << 20));
  return record_size(&used, at->file, size) || lun_out_of_memory(error);
}

// Gives a save of version 0.1 its tagged name. That is one step, so it is always whole under one of the two.
// If it fails, the old name serves on.
static void migrate(lun_saves *saves, location *at) {
  lun_save_file_rename(at->folder, at->file, at->files.tagged);
  at->file = lun_disk_names_choose(&at->files, at->folder);
  // The sizes are kept by file, so they are listed anew.
  lun_release(saves->graph, lun_wrap(LUN_TABLE, saves->sizes));
  saves->sizes = NULL;
}

static bool write_at(lun_saves *saves, location *at, lun_string *text, lun_error *error) {
  lun_context outer = lun_enter(saves->graph, NULL);
  if (has_old_name(saves, at)) migrate(saves, at);
  bool has_room = reserve_room(saves, at, text->size, error);
  lun_leave(saves->graph, outer);
  if (!has_room) return false;
  if (saves->host.write) {
    lun_error_set(error, "the game's storage failed"); // for a host that gives no message
    return saves->host.write(saves->host.user, at->mod, at->name, text->text, text->size, error);
  }
  if (!saves->memory) return lun_save_file_write(at->folder, at->file, text, error);
  lun_value path = full_path(saves->graph->env, at);
  if (path.type == LUN_NIL) return lun_out_of_memory(error);
  bool ok = lun_table_set(saves->graph, saves->memory, path, lun_wrap(LUN_STRING, text), error);
  lun_release(saves->graph, path);
  return ok;
}

bool lun_saves_write(lun_saves *saves, const char *mod, const char *name, lun_string *text,
                     lun_error *error) {
  location at;
  return locate(saves, mod, name, "", &at, error) && write_at(saves, &at, text, error);
}

bool lun_saves_lock_mod(lun_saves *saves, const char *mod, lun_saves_lock *lock, lun_error *error) {
  location at;
  *lock = (lun_saves_lock){0};
  if (!is_on_disk(saves)) return true;
  if (!find_folder(saves, mod, &at, error)) return false;
  lock->is_held = lun_os_lock_folder(at.folder, &lock->folder);
  return lock->is_held || LUN_FAIL(error, "%s: %s", at.folder, strerror(errno));
}

void lun_saves_unlock(lun_saves_lock lock) {
  if (lock.is_held) lun_os_unlock_folder(lock.folder);
}

static bool copy_to_free_name(lun_saves *saves, lun_damaged_save *damaged, lun_error *error) {
  for (int number = 1; number <= MOST_COPIES; number++) {
    char suffix[16] = ".damaged";
    location at;
    lun_string *there;
    if (number > 1 || !damaged->omits_first_number) snprintf(suffix, sizeof suffix, ".damaged-%d", number);
    if (!locate(saves, damaged->mod, damaged->name, suffix, &at, error)) return false;
    if (!read_at(saves, &at, &there, error)) return false;
    bool is_free = !there;
    bool is_same = there == damaged->text; // strings are interned
    lun_string_release(saves->graph->env, there);
    memcpy(damaged->copy_name, at.name, sizeof at.name);
    if (is_same) return true;
    if (is_free) return write_at(saves, &at, damaged->text, error);
  }
  return LUN_FAIL(error, "there are %d copies already", MOST_COPIES);
}

bool lun_saves_keep_copy(lun_saves *saves, lun_damaged_save *damaged, lun_error *error) {
  assert(damaged->text);
  return copy_to_free_name(saves, damaged, error) ||
         LUN_FAIL_IN(error, "the old one is damaged, and no copy of it could be kept: ");
}
