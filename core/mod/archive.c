#include "mod/archive.h"

#include "base/file_name.h"
#include "base/hash_set.h"
#include "base/os.h"

#include <stdio.h>
#include <zip.h>

enum { MOST_ENTRIES = 65535 };

// clang-format off
#define ZIP_FUNCTIONS(X) \
  X(open) X(source_buffer_create) X(open_from_source) X(source_free) X(discard) X(get_num_entries) \
  X(get_name) X(stat_index) X(fopen_index) X(fread) X(fclose) X(strerror) X(file_strerror)
// clang-format on

typedef struct entry {
  lun_link link;
  uint32_t name, index; // the first is an offset in `names`
} entry;

struct lun_archive {
  lun_heap *heap;
  zip_t *zip;
  lun_bytes names;
  LUN_ARRAY(entry) entries;
  lun_hash_set by_name;
#define DECLARE(name) LUN_TYPEOF(zip_##name) * name;
  ZIP_FUNCTIONS(DECLARE)
};

// CMakeLists.txt says when libzip is loaded with the first zip, in place of being linked.
#ifdef LUN_LIBZIP
#define FIND(name) (LUN_TYPEOF(name) *)lun_os_library_function((lun_os_library){.posix = LUN_LIBZIP}, #name)
#else
#define FIND(name) name
#endif

static bool load_library(lun_archive *archive, lun_error *error) {
#define LOAD(name)                                                                                           \
  archive->name = FIND(zip_##name);                                                                          \
  if (!archive->name)                                                                                        \
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED, "reading a zip needs libzip, which is not installed");
  ZIP_FUNCTIONS(LOAD)
  return true;
}

static bool list_entries(lun_archive *archive, lun_error *error) {
  zip_int64_t count = archive->get_num_entries(archive->zip, 0);
  if (count > MOST_ENTRIES) return LUN_FAIL(error, "the zip holds more than %d files", MOST_ENTRIES);
  for (uint32_t i = 0; i < count; i++) {
    char name[LUN_PATH_SIZE];
    const char *given = archive->get_name(archive->zip, i, ZIP_FL_ENC_GUESS);
    if (!given || !lun_path_tidy(given, name))
      return LUN_FAIL(error, "the zip holds '%.200s', which leads outside the mod's folder",
                      given ? given : "");
    if (!*name || strchr("/\\", given[strlen(given) - 1])) continue;
    if (!LUN_PUSH(archive->heap, archive->entries, ((entry){.name = archive->names.count, .index = i})) ||
        !lun_append(archive->heap, &archive->names, name, strlen(name) + 1))
      return lun_out_of_memory(error);
  }
  return true;
}

// Keeps only what is beside the outermost init.lua, or below it.
static bool enter_top_folder(lun_archive *archive, lun_error *error) {
  const char *top = NULL;
  const char *rival = NULL;
  size_t top_size = 0;
  size_t least_depth = SIZE_MAX;
  for (uint32_t i = 0; i < archive->entries.count; i++) {
    const char *name = archive->names.items + archive->entries.items[i].name;
    const char *file = name;
    size_t depth = 0;
    for (const char *slash = strchr(file, '/'); slash; slash = strchr(file, '/')) {
      file = slash + 1;
      depth++;
    }
    if (!lun_names_match(file, "init.lua") || depth > least_depth) continue;
    rival = depth == least_depth ? top : NULL;
    top = name;
    top_size = (size_t)(file - name);
    least_depth = depth;
  }
  if (!top) return LUN_FAIL(error, "the zip holds no init.lua");
  if (rival) return LUN_FAIL(error, "the zip holds both '%.200s' and '%.200s'; a zip is one mod", rival, top);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < archive->entries.count; i++) {
    entry each = archive->entries.items[i];
    if (strncmp(archive->names.items + each.name, top, top_size) == 0)
      archive->entries.items[kept++] = (entry){.name = each.name + (uint32_t)top_size, .index = each.index};
  }
  archive->entries.count = kept;
  return true;
}

static bool index_names(lun_archive *archive, lun_error *error) {
  for (entry *each = archive->entries.items; each < archive->entries.items + archive->entries.count; each++)
    if (!lun_hash_set_add(archive->heap, &archive->by_name, &each->link,
                          lun_name_hash(archive->names.items + each->name)))
      return lun_out_of_memory(error);
  return true;
}

// A zip on the disk, or (with no path) in memory.
typedef struct origin {
  const char *path;
  const void *bytes;
  size_t size;
} origin;

static zip_t *open_in_memory(const lun_archive *archive, origin from, int *cause) {
  zip_error_t problem = {0};
  zip_source_t *source = archive->source_buffer_create(from.bytes, from.size, false, &problem);
  zip_t *zip = source ? archive->open_from_source(source, ZIP_RDONLY, &problem) : NULL;
  if (!zip) archive->source_free(source);
  *cause = problem.zip_err;
  return zip;
}

static bool open_zip(lun_archive *archive, origin from, lun_error *error) {
  if (!load_library(archive, error)) return false;
  char native[LUN_PATH_SIZE];
  if (from.path && !lun_os_library_path(from.path, native))
    return LUN_FAIL_AS(error, LUN_ERROR_FILE, "the zip cannot be opened");
  int cause = 0;
  archive->zip =
      from.path ? archive->open(native, ZIP_RDONLY, &cause) : open_in_memory(archive, from, &cause);
  if (!archive->zip) {
    if (cause == ZIP_ER_MEMORY) return lun_out_of_memory(error);
    return LUN_FAIL_AS(error, LUN_ERROR_FILE,
                       cause == ZIP_ER_OPEN ? "the zip cannot be opened"
                                            : "it is not a zip, or not a whole one");
  }
  if (!list_entries(archive, error)) return false;
  if (!enter_top_folder(archive, error)) return false;
  return index_names(archive, error);
}

static lun_archive *create(lun_heap *heap, origin from, lun_error *error) {
  lun_archive *archive = lun_allocate(heap, sizeof *archive);
  if (!archive) {
    lun_out_of_memory(error);
    return NULL;
  }
  archive->heap = heap;

  if (open_zip(archive, from, error)) return archive;
  lun_archive_close(archive);
  return NULL;
}

lun_archive *lun_archive_open(lun_heap *heap, const char *path, lun_error *error) {
  return create(heap, (origin){.path = path}, error);
}

lun_archive *lun_archive_open_bytes(lun_heap *heap, const void *bytes, size_t size, lun_error *error) {
  return create(heap, (origin){.bytes = bytes, .size = size}, error);
}

void lun_archive_close(lun_archive *archive) {
  if (!archive) return;
  if (archive->zip) archive->discard(archive->zip);
  lun_hash_set_free(archive->heap, &archive->by_name);
  LUN_ARRAY_FREE(archive->heap, archive->names);
  LUN_ARRAY_FREE(archive->heap, archive->entries);
  lun_free(archive->heap, archive, sizeof *archive);
}

const char *lun_archive_name(const lun_archive *archive, uint32_t index) {
  return index < archive->entries.count ? archive->names.items + archive->entries.items[index].name : NULL;
}

// The first that is spelt just so, or else the first that matches.
static const entry *find_entry(const lun_archive *archive, const char *path) {
  const entry *exact = NULL;
  const entry *loose = NULL;
  uint32_t hash = lun_name_hash(path);
  LUN_EACH_MATCH (link, &archive->by_name, hash) {
    const entry *each = LUN_CONTAINER(link, entry, link);
    const char *name = archive->names.items + each->name;
    const entry **best = strcmp(name, path) == 0 ? &exact : &loose;
    if ((!*best || each < *best) && lun_names_match(name, path)) *best = each;
  }
  return exact ? exact : loose;
}

bool lun_archive_find(const lun_archive *archive, const char *path, uint64_t *index, uint64_t *size) {
  const entry *found = find_entry(archive, path);
  zip_stat_t status;
  if (!found || archive->stat_index(archive->zip, found->index, 0, &status)) return false;
  *index = found->index;
  *size = status.size;
  return true;
}

bool lun_archive_read(lun_archive *archive, uint64_t index, char *bytes, size_t size, lun_error *error) {
  zip_file_t *file = archive->fopen_index(archive->zip, index, 0);
  if (!file) return LUN_FAIL(error, "the zip cannot be read: %s", archive->strerror(archive->zip));
  // The checksum is tested at the end of the data, and a forged size hides more of it.
  zip_int64_t count = archive->fread(file, bytes, size);
  zip_int64_t beyond = archive->fread(file, &(char){0}, 1);
  bool ok =
      (count == (zip_int64_t)size && beyond == 0) ||
      LUN_FAIL(error, "the zip is damaged: %s",
               count < 0 || beyond < 0 ? archive->file_strerror(file) : "a file is not of its stated size");
  archive->fclose(file);
  return ok;
}
