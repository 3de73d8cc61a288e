#include "locale/file_index.h"

#include "base/file_name.h"
#include "locale/slice.h"

#include <stdlib.h>

#define FOLDER "locale"

static bool is_tag_byte(char byte) { return lun_is_name_byte(byte) || byte == '-'; }

bool lun_read_language_tag(const char *text, size_t size, char tag[LUN_LANGUAGE_SIZE]) {
  lun_slice rest = {text, size};
  lun_take_while(&rest, is_tag_byte);
  if (rest.size || size >= LUN_LANGUAGE_SIZE) return false;
  char written[LUN_LANGUAGE_SIZE] = "";
  memcpy(written, text, size);
  return lun_tidy_language_tag(written, tag);
}

// A mod may keep a language's pictures and fonts beside its text, and file managers leave their own files.
static bool holds_no_text(const char *path) {
  static const char *const endings[] = {".png", ".jpg", ".jpeg", ".webp", ".tga",       ".svg",
                                        ".ttf", ".otf", ".ttc",  ".fnt",  "/thumbs.db", "/desktop.ini"};
  for (size_t i = 0; i < LUN_COUNT(endings); i++)
    if (lun_path_ends_with(path, endings[i])) return true;
  return false;
}

// Poedit saves a compiled copy beside each file.
static bool is_compiled_copy(lun_package *package, const char *path) {
  char source[LUN_PATH_SIZE];
  if (!lun_path_ends_with(path, ".mo")) return false;
  snprintf(source, sizeof source, "%.*spo", (int)(strlen(path) - strlen("mo")), path);
  return lun_package_has(package, source);
}

static const char *advice_on_format(const char *path) {
  if (lun_path_ends_with(path, ".mo")) return "Lunette reads the .po file that it is compiled from";
  if (lun_path_ends_with(path, ".xlsx") || lun_path_ends_with(path, ".xls") ||
      lun_path_ends_with(path, ".ods"))
    return "save the sheet as CSV, in UTF-8";
  return "translations are read from .json, .po, .csv and .tsv files";
}

// False when out of memory.
static bool classify(lun_env *env, lun_locale_file *file) {
  const char *path = file->path->text;
  bool is_json = lun_path_ends_with(path, ".json");
  file->kind = LUN_FILE_UNREAD;
  if (lun_path_ends_with(path, ".csv") || lun_path_ends_with(path, ".tsv"))
    file->kind = LUN_FILE_SHEET;
  else if (lun_path_ends_with(path, ".pot"))
    file->kind = LUN_FILE_TEMPLATE;
  else if (!is_json && !lun_path_ends_with(path, ".po"))
    file->why_unread = advice_on_format(path);
  if (file->kind != LUN_FILE_UNREAD || file->why_unread) return true;

  lun_slice rest = lun_slice_between(path + strlen(FOLDER "/"), strrchr(path, '.'));
  lun_slice language = lun_take_until(&rest, "/");
  if (!lun_read_language_tag(language.text, language.size, file->tag)) {
    file->why_unread = "it or its folder must be named by a language's tag, such as de or pt-BR";
    return true;
  }
  file->kind = is_json ? LUN_FILE_JSON : LUN_FILE_PO;
  if (!is_json || !lun_take_word(&rest, "/")) return true;
  if (!lun_slice_is_in_any_case(rest, "translation")) file->kind = LUN_FILE_NAMESPACE;
  file->space = lun_intern(env, rest.text, rest.size);
  return file->space != NULL;
}

static void free_file(lun_env *env, const lun_locale_file *file) {
  lun_string_release(env, file->path);
  lun_string_release(env, file->space);
  lun_string_release(env, file->columns);
  if (file->originals) lun_asset_release(file->originals);
}

static bool add(lun_env *env, lun_file_index *index, const char *path) {
  lun_locale_file file = {.path = lun_intern_text(env, path)};
  if (file.path && classify(env, &file) && LUN_PUSH(&env->heap, *index, file)) return true;
  free_file(env, &file);
  return false;
}

static int by_path(const void *a, const void *b) {
  return strcmp(((const lun_locale_file *)a)->path->text, ((const lun_locale_file *)b)->path->text);
}

// Every sheet must be opened to learn its languages.
static void limit_sheets(lun_file_index *index) {
  enum { MOST_SHEETS = 256 };
  uint32_t sheets = 0;
  for (uint32_t i = 0; i < index->count; i++) {
    lun_locale_file *file = &index->items[i];
    if (file->kind != LUN_FILE_SHEET) continue;
    sheets++;
    if (sheets <= MOST_SHEETS) continue;
    file->kind = LUN_FILE_UNREAD;
    file->why_unread = "a mod may have at most 256 spreadsheets";
  }
}

bool lun_file_index_build(lun_package *package, lun_file_index *index, lun_error *error) {
  lun_bytes paths = {0};
  bool ok = lun_package_list(package, FOLDER, &paths, error);
  for (size_t at = 0; ok && at < paths.count; at += strlen(paths.items + at) + 1) {
    const char *path = paths.items + at;
    if (holds_no_text(path) || is_compiled_copy(package, path)) continue;
    ok = add(package->env, index, path) || lun_out_of_memory(error);
  }
  LUN_ARRAY_FREE(&package->env->heap, paths);
  if (index->count) qsort(index->items, index->count, sizeof *index->items, by_path);
  limit_sheets(index);
  return ok;
}

bool lun_file_index_probe(lun_package *package, lun_file_index *index, const char *tag) {
  static const char *const endings[] = {".json", "/translation.json", ".po"};
  for (uint32_t i = 0; i < index->count; i++)
    if (strcmp(index->items[i].tag, tag) == 0) return true;
  for (size_t i = 0; i < LUN_COUNT(endings); i++) {
    char path[LUN_PATH_SIZE];
    snprintf(path, sizeof path, FOLDER "/%s%s", tag, endings[i]);
    if (lun_package_has(package, path)) return add(package->env, index, path);
    if (!strchr(tag, '-')) continue;
    lun_replace_all(path, '-', '_');
    if (lun_package_has(package, path)) return add(package->env, index, path);
  }
  return true;
}

void lun_file_index_free(lun_env *env, lun_file_index *index) {
  for (uint32_t i = 0; i < index->count; i++) free_file(env, &index->items[i]);
  LUN_ARRAY_FREE(&env->heap, *index);
}
