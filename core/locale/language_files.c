#include "locale/language_files.h"

#include "locale/reader.h"

enum { MOST_BYTES_OF_A_LANGUAGE = 32 << 20 };

typedef struct index_asset {
  lun_asset asset;
  bool is_built;
  lun_file_index files;
} index_asset;

// What has been read for one catalog.
typedef struct loading {
  lun_library *library;
  lun_catalog_asset *target;
  bool wants_originals;
  size_t messages;
} loading;

static void warn(const lun_package *package, const lun_locale_file *file, uint32_t line, const char *words) {
  lun_error warning;
  lun_error_set(&warning, "%s/%s:%u: %s", package->id->text, file->path->text, line, words);
  lun_log_about(package->env, package->id->text, LUN_LOG_WARNING, warning.message);
}

static void build_index(lun_library *library, index_asset *index) {
  lun_error error;
  if (!lun_file_index_build(index->asset.package, &index->files, &error))
    lun_library_report(library, &index->asset, &error);
  for (uint32_t i = 0; i < index->files.count; i++) {
    const lun_locale_file *file = &index->files.items[i];
    if (file->kind != LUN_FILE_UNREAD) continue;
    lun_error_set(&error, "the file is not read: %s", file->why_unread);
    warn(index->asset.package, file, 1, error.message);
  }
}

static void unload_index(lun_library *library, lun_asset *asset) {
  lun_file_index_free(library->graph->env, &((index_asset *)asset)->files);
}

lun_file_index *lun_locale_files(lun_library *library, lun_package *package) {
  static const lun_asset_class class = {
      .noun = "translations", .size = sizeof(index_asset), .unload = unload_index};
  index_asset *index = (index_asset *)lun_library_pin(library, &class, package, package->id);
  if (!index) return NULL;
  if (index->is_built) return &index->files;
  index->is_built = true;
  build_index(library, index);
  return &index->files;
}

static bool is_over_limit(const loading *job) {
  return job->target->file_bytes > MOST_BYTES_OF_A_LANGUAGE || job->messages > LUN_MOST_MESSAGES;
}

static bool add_items(loading *job, const lun_locale_reader *reader, lun_error *error) {
  lun_catalog *catalog = &job->target->catalog;
  job->messages += reader->items.count;
  if (is_over_limit(job))
    return LUN_FAIL(error, "%s: a language's files may hold at most %d MB and %d messages",
                    reader->file->path->text, MOST_BYTES_OF_A_LANGUAGE >> 20, LUN_MOST_MESSAGES);
  lun_catalog_begin_file(catalog, reader->file->space);
  for (uint32_t i = 0; i < reader->items.count; i++)
    if (!lun_catalog_add(job->library->graph->env, catalog, &reader->items.items[i]))
      return lun_out_of_memory(error);
  return true;
}

static void note_first_reading(const lun_package *package, lun_locale_file *file,
                               const lun_locale_reader *reader) {
  file->has_been_read = true;
  if (reader->languages.count)
    file->columns = lun_intern(package->env, reader->languages.items, reader->languages.count);
  for (uint32_t i = 0; i < reader->remarks.count; i++)
    warn(package, file, reader->remarks.items[i].line, reader->remarks.items[i].text->text);
}

// A file that is broken adds nothing, and is reported once.
static bool load_file(loading *job, lun_locale_file *file) {
  lun_asset *asset = &job->target->asset;
  lun_catalog *catalog = &job->target->catalog;
  if (file->is_broken) return false;
  lun_locale_reader reader = {.graph = job->library->graph,
                              .file = file,
                              .language = catalog->tag,
                              .wants_originals = job->wants_originals};
  lun_error error;
  size_t bytes_before = catalog->bytes;
  bool is_read = lun_locale_read(&reader, asset->package, &error);
  file->is_broken = !is_read && error.code != LUN_ERROR_MEMORY;
  if (is_read && !file->has_been_read) note_first_reading(asset->package, file, &reader);
  job->target->file_bytes += reader.size;
  bool ok = is_read && add_items(job, &reader, &error);
  lun_locale_reader_free(&reader);
  lun_asset_set_bytes(job->library, asset, asset->bytes + catalog->bytes - bytes_before);
  if (!ok) lun_library_report(job->library, asset, &error);
  return ok;
}

static bool may_hold(const lun_locale_file *file, const char *tag) {
  if (file->kind != LUN_FILE_SHEET) return strcmp(file->tag, tag) == 0;
  char word[LUN_LANGUAGE_SIZE + 2];
  snprintf(word, sizeof word, " %s ", tag);
  return !file->columns || strstr(file->columns->text, word);
}

static bool load_language(lun_library *library, lun_asset *asset, lun_error *error) {
  loading job = {.library = library, .target = (lun_catalog_asset *)asset};
  char *tag = job.target->catalog.tag;
  snprintf(tag, LUN_LANGUAGE_SIZE, "%s", asset->path->text);
  lun_file_index *files = lun_locale_files(library, asset->package);
  if (!files || !lun_file_index_probe(asset->package, files, tag)) return lun_out_of_memory(error);
  bool ok = true;
  for (lun_locale_file_kind kind = LUN_FILE_JSON; kind <= LUN_FILE_SHEET; kind++) {
    for (uint32_t i = 0; i < files->count && !is_over_limit(&job); i++) {
      lun_locale_file *file = &files->items[i];
      if (file->kind == kind && may_hold(file, tag)) ok &= load_file(&job, file);
    }
  }
  return ok;
}

static void unload_catalog(lun_library *library, lun_asset *asset) {
  lun_catalog_clear(library->graph->env, &((lun_catalog_asset *)asset)->catalog);
}

lun_catalog_asset *lun_load_language(lun_library *library, lun_package *package, const char *tag) {
  static const lun_asset_class class = {.noun = "translation",
                                        .size = sizeof(lun_catalog_asset),
                                        .load = load_language,
                                        .unload = unload_catalog};
  lun_string *name = lun_intern_text(library->graph->env, tag);
  lun_asset *asset = name ? lun_library_get(library, &class, package, name) : NULL;
  lun_string_release(library->graph->env, name);
  return (lun_catalog_asset *)asset;
}

lun_catalog_asset *lun_load_originals(lun_library *library, lun_package *package, lun_locale_file *file) {
  static const lun_asset_class class = {
      .noun = "translation", .size = sizeof(lun_catalog_asset), .unload = unload_catalog};
  if (file->originals) return (lun_catalog_asset *)file->originals;
  file->originals = lun_library_pin(library, &class, package, file->path);
  if (!file->originals) return NULL;
  file->originals->users++;
  loading job = {.library = library, .target = (lun_catalog_asset *)file->originals, .wants_originals = true};
  snprintf(job.target->catalog.tag, LUN_LANGUAGE_SIZE, "en");
  lun_context outer = lun_enter(library->graph, NULL);
  file->originals->failed = !load_file(&job, file);
  lun_leave(library->graph, outer);
  return job.target;
}
