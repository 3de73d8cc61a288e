#include "text/system_fonts.h"

#include "base/intern.h"
#include "base/os.h"

#include <hb.h>
#include <limits.h>
#include <stdlib.h>

enum { CACHE_SIZE = 1024 };

typedef struct cached_face {
  uint64_t need; // a hash; 0 if there is none
  lun_face *face;
} cached_face;

typedef struct open_file {
  lun_string *path;
  unsigned number;
  lun_face *face; // NULL if it is no font that Lunette can read
} open_file;

// Like the catalog, this takes its memory from the C library. It may be made in the midst of frames that are
// meant to ask nothing of the game's allocator.
typedef struct lun_system_fonts {
  lun_heap thread_heap;
  // While there is a thread, only that touches the two members after it.
  lun_os_thread *thread;
  lun_font_catalog *catalog; // NULL if the system has none
  char prepared_language[LUN_LANGUAGE_SIZE];
  bool has_opened; // or has begun to
  LUN_ARRAY(open_file) files;
  cached_face cache[2][CACHE_SIZE]; // regular and bold, in the current language
} lun_system_fonts;

static void *prepare(void *argument) {
  lun_system_fonts *system = argument;
  system->catalog = lun_font_catalog_open();
  if (system->catalog) lun_font_catalog_prepare(system->catalog, system->prepared_language);
  return NULL;
}

static void wait_for_thread(lun_fonts *fonts) {
  if (fonts->system->thread) lun_os_thread_join(&fonts->system->thread_heap, fonts->system->thread);
  fonts->system->thread = NULL;
}

static void start_thread(lun_fonts *fonts) {
  lun_system_fonts *system = fonts->system;
  assert(!system->thread);
  memcpy(system->prepared_language, fonts->language, sizeof system->prepared_language);
  system->thread = lun_os_thread_start(&system->thread_heap, prepare, system);
  if (system->thread) system->has_opened = true;
}

// False when out of memory.
static bool allocate(lun_fonts *fonts) {
  if (fonts->system) return true;
  fonts->system = calloc(1, sizeof *fonts->system);
  if (fonts->system) lun_heap_init(&fonts->system->thread_heap, (lun_allocator){0});
  return fonts->system != NULL;
}

void lun_system_fonts_prepare(lun_fonts *fonts) {
  if (allocate(fonts) && !fonts->system->has_opened) start_thread(fonts);
}

static lun_font_catalog *catalog_of(lun_fonts *fonts) {
  lun_system_fonts *system = fonts->system;
  wait_for_thread(fonts);
  if (!system->has_opened) system->catalog = lun_font_catalog_open();
  system->has_opened = true;
  return system->catalog;
}

static void unmap(void *mapping) {
  lun_os_unmap_file(*(lun_os_mapping *)mapping);
  free(mapping);
}

// HarfBuzz could open the file itself, but on Windows only by a path in the program's code page.
static hb_blob_t *map_file(const char *path) {
  lun_os_mapping *mapping = malloc(sizeof *mapping);
  if (!mapping || !lun_os_map_file(path, mapping)) {
    free(mapping);
    return hb_blob_get_empty();
  }
  unsigned size = mapping->size <= UINT_MAX ? (unsigned)mapping->size : 0;
  return hb_blob_create(mapping->data, size, HB_MEMORY_MODE_READONLY, mapping, unmap);
}

// A file that cannot be opened is passed over from then on.
static lun_face *face_of(lun_fonts *fonts, const char *path, unsigned number) {
  lun_system_fonts *system = fonts->system;
  lun_heap *heap = &fonts->env->heap;
  for (uint32_t i = 0; i < system->files.count; i++) {
    const open_file *file = &system->files.items[i];
    if (file->number == number && lun_string_is(file->path, path)) return file->face;
  }
  if (!LUN_RESERVE(heap, system->files, system->files.count + 1)) return NULL;
  open_file file = {.path = lun_intern_text(fonts->env, path), .number = number};
  if (!file.path) return NULL;
  hb_blob_t *blob = map_file(path);
  bool is_font = number < hb_face_count(blob);
  file.face = lun_face_open(fonts, blob, number, NULL);
  // Any other failure is a lack of room, perhaps of the mod's that happened to ask first.
  if (file.face || !is_font)
    system->files.items[system->files.count++] = file;
  else
    lun_string_release(fonts->env, file.path);
  return file.face;
}

typedef struct search {
  lun_fonts *fonts;
  lun_font_need need;
  lun_face *face;
} search;

static bool take_first(void *user, const char *path, unsigned number) {
  search *job = user;
  job->face = face_of(job->fonts, path, number);
  // The catalog knows that the font lists these characters, but not whether Lunette can draw them.
  for (uint32_t i = 0; job->face && job->face->may_have_blanks && i < job->need.count; i++)
    if (!lun_face_glyph(job->face, (uint32_t)job->need.characters[i])) job->face = NULL;
  return !job->face;
}

lun_face *lun_system_face(lun_fonts *fonts, lun_font_need need) {
  if (!allocate(fonts)) return NULL;
  uint64_t hash = lun_hash(need.color, need.characters, need.count * sizeof *need.characters);
  cached_face *known = &fonts->system->cache[need.bold][hash % CACHE_SIZE];
  if (known->need == hash) return known->face;
  lun_font_catalog *catalog = catalog_of(fonts);
  search job = {.fonts = fonts, .need = need};
  if (catalog) lun_font_catalog_search(catalog, fonts->language, need, (lun_font_visitor){take_first, &job});
  *known = (cached_face){.need = hash, .face = job.face};
  return job.face;
}

typedef struct gathering {
  lun_fonts *fonts;
  lun_family *family;
  bool has_failed;
} gathering;

// A variable font is listed once for each weight that has a name, and a font may be installed twice.
static bool has_equal(const lun_family *family, lun_family_member member) {
  for (const lun_family_member *each = family->members; each < family->members + family->member_count; each++)
    if (lun_members_look_alike(each, &member)) return true;
  return false;
}

static bool add_member(void *user, const char *path, unsigned number) {
  gathering *job = user;
  lun_family *family = job->family;
  lun_face *face = face_of(job->fonts, path, number);
  if (!face)
    job->has_failed = true;
  else if (!has_equal(family, lun_member_of(face)))
    family->members[family->member_count++] = lun_member_of(face);
  return family->member_count < LUN_MAX_MEMBERS;
}

bool lun_system_family(lun_fonts *fonts, const char *name, lun_family *family, lun_error *error) {
  *family = (lun_family){0};
  if (!allocate(fonts)) return lun_out_of_memory(error);
  lun_font_catalog *catalog = catalog_of(fonts);
  gathering job = {.fonts = fonts, .family = family};
  if (catalog) lun_font_catalog_list_family(catalog, name, (lun_font_visitor){add_member, &job});
  if (family->member_count || !job.has_failed) return true;
  return LUN_FAIL(error,
                  "it is installed, but none of its files can be loaded as a TrueType or OpenType font");
}

bool lun_system_fonts_have_grown(lun_fonts *fonts) {
  const lun_system_fonts *system = fonts->system;
  return system && !system->thread && system->catalog && lun_font_catalog_has_grown(system->catalog);
}

void lun_system_fonts_forget_order(lun_fonts *fonts) {
  if (fonts->system) memset(fonts->system->cache, 0, sizeof fonts->system->cache);
}

void lun_system_fonts_close(lun_fonts *fonts) {
  lun_system_fonts *system = fonts->system;
  if (!system) return;
  wait_for_thread(fonts);
  if (system->catalog) lun_font_catalog_close(system->catalog);
  for (uint32_t i = 0; i < system->files.count; i++)
    lun_string_release(fonts->env, system->files.items[i].path);
  LUN_ARRAY_FREE(&fonts->env->heap, system->files);
  lun_heap_close(&system->thread_heap);
  free(system);
}
