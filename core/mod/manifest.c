#include "mod/manifest.h"

#include "base/suggest.h"
#include "json/json.h"
#include "json/place.h"

#include <stdlib.h>

enum { PARTS = 4, MOST_DEPENDENCIES = 1024, LARGEST_MANIFEST = 1 << 20 };

static const char OPERATORS[] = "<>=^~";

// Returns how many numbers it has, 0 if it is no version. A suffix such as "-beta" is passed over.
static int scan_version(const char **text, unsigned long parts[PARTS]) {
  int count = 0;
  memset(parts, 0, PARTS * sizeof *parts);
  const char *at = *text + (**text == 'v');
  for (char *end; count < PARTS && strspn(at, "0123456789"); at = end + (*end == '.')) {
    parts[count++] = strtoul(at, &end, 10);
    *text = end;
  }
  if (count && (**text == '-' || **text == '+')) *text += strcspn(*text, " ,");
  return count;
}

static int compare(const unsigned long *a, const unsigned long *b, int count) {
  for (int i = 0; i < count; i++)
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  return 0;
}

// One condition such as ">= 1.2": `sign` is its operator, of `size` characters, and `wanted` has `count`
// numbers.
static bool meets(const unsigned long actual[PARTS], const char *sign, size_t size,
                  const unsigned long wanted[PARTS], int count) {
  int order = compare(actual, wanted, PARTS);
  bool or_equal = size == 2;
  if (*sign == '<') return or_equal ? order <= 0 : order < 0;
  if (*sign == '>') return or_equal ? order >= 0 : order > 0;
  int fixed = 0; // how many of the first numbers must be the same
  if (*sign == '=') fixed = count;
  if (*sign == '~') fixed = count > 1 ? 2 : 1;
  if (*sign == '^') fixed = count > 1 && wanted[0] == 0 ? 2 : 1;
  return order >= 0 && compare(actual, wanted, fixed) == 0;
}

// False if `versions` is malformed.
static bool test_versions(const char *versions, const unsigned long actual[PARTS], bool *holds) {
  *holds = true;
  for (;;) {
    versions += strspn(versions, " ,*");
    if (!*versions) return true;
    const char *sign = versions;
    size_t size = strspn(versions, OPERATORS);
    versions += size + strspn(versions + size, " ");
    unsigned long wanted[PARTS];
    int count = scan_version(&versions, wanted);
    if (!count || size > 2 || (size == 2 && sign[1] != '=')) return false;
    *holds &= meets(actual, sign, size, wanted, count);
  }
}

bool lun_dependency_accepts(const lun_dependency *dependency, const lun_string *version) {
  const char *text = version ? version->text : "";
  unsigned long actual[PARTS];
  bool holds;
  scan_version(&text, actual);
  return test_versions(dependency->versions->text, actual, &holds) && holds;
}

static lun_string *intern_trimmed(lun_env *env, const char *text, size_t size) {
  for (; size && *text == ' '; size--) text++;
  while (size && text[size - 1] == ' ') size--;
  return lun_intern(env, text, size);
}

// Either the key is an id and the value its versions, or the value is both.
static bool add_dependency(lun_env *env, lun_manifest *manifest, lun_value key, lun_value value,
                           bool is_optional, lun_error *error) {
  bool is_keyed = key.type == LUN_STRING;
  if (value.type != LUN_STRING)
    return lun_expected(
        is_keyed ? "versions such as \">= 1.2\"" : "an id such as \"core\" or \"core >= 1.2\"", value, error);
  if (manifest->dependencies.count == MOST_DEPENDENCIES)
    return LUN_FAIL(error, "there are more than %d", MOST_DEPENDENCIES);
  const char *id = is_keyed ? key.string->text : value.string->text;
  size_t id_size = is_keyed ? key.string->size : strcspn(id, OPERATORS);
  const char *versions = is_keyed ? value.string->text : id + id_size;
  if (!test_versions(versions, (unsigned long[PARTS]){0}, &(bool){0}))
    return LUN_FAIL(error, "expected versions such as \">= 1.2, < 2\", got \"%.60s\"", versions);
  if (!LUN_RESERVE(&env->heap, manifest->dependencies, manifest->dependencies.count + 1))
    return lun_out_of_memory(error);
  lun_dependency *added = &manifest->dependencies.items[manifest->dependencies.count++];
  *added = (lun_dependency){.id = intern_trimmed(env, id, id_size),
                            .versions = intern_trimmed(env, versions, strlen(versions)),
                            .is_optional = is_optional};
  return (added->id && added->versions) || lun_out_of_memory(error);
}

static bool read_dependencies(lun_graph *graph, lun_manifest *manifest, lun_value given, bool is_optional,
                              lun_error *error) {
  if (given.type != LUN_TABLE)
    return lun_expected("a list of ids, or an object of ids and versions", given, error);
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, given.table, &cursor, &key, &value);)
    if (!add_dependency(graph->env, manifest, key, value, is_optional, error))
      return lun_json_blame(graph, given.table, key);
  return true;
}

// Dependencies are trimmed, so none could name an id with a space at either end.
static bool read_id(lun_manifest *manifest, lun_value id, lun_error *error) {
  bool ok = id.type == LUN_STRING && id.string->size && id.string->size <= 100 &&
            !strchr(". ", id.string->text[0]) && id.string->text[id.string->size - 1] != ' ';
  for (uint32_t i = 0; ok && i < id.string->size; i++)
    ok = (unsigned char)id.string->text[i] >= ' ' && !strchr(":/\\", id.string->text[i]);
  if (ok) manifest->id = lun_string_retain(id.string);
  return ok || lun_expected("a name of up to 100 bytes, with no colon, slash, leading dot or outer space", id,
                            error);
}

static bool read_version(lun_env *env, lun_manifest *manifest, lun_value version, lun_error *error) {
  char buffer[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(version, buffer, &size);
  const char *end = text;
  if (!scan_version(&end, (unsigned long[PARTS]){0}))
    return lun_expected("a version such as \"1.2.0\"", version, error);
  manifest->version = lun_intern(env, text, size);
  return manifest->version || lun_out_of_memory(error);
}

static bool read_permissions(lun_graph *graph, lun_manifest *manifest, lun_value given, lun_error *error) {
  if (given.type != LUN_TABLE || lun_table_has_names(given.table))
    return lun_expected("a list such as [\"menus\"]", given, error);
  lun_value key, name;
  for (uint64_t cursor = 0; lun_table_next(graph, given.table, &cursor, &key, &name);) {
    int index = -1;
    if (name.type == LUN_STRING)
      index = lun_choose(name.string->text, lun_permission_names, "permission", error);
    else
      lun_expected("the name of a permission", name, error);
    if (index < 0) return lun_json_blame(graph, given.table, key);
    manifest->permissions |= 1U << index;
  }
  return true;
}

// Other keys, such as "name" and "author", are for the game's mod manager.
static bool read_member(lun_graph *graph, lun_manifest *manifest, const char *key, lun_value value,
                        unsigned *given, lun_error *error) {
  enum { ID, VERSION, DEPENDENCIES, OPTIONAL_DEPENDENCIES, PERMISSIONS };
  static const char *const names[] = {"id", "version", "dependencies", "optional_dependencies",
                                      "permissions"};
  lun_suggestion suggestion = lun_suggest(key);
  for (size_t i = 0; i < LUN_COUNT(names); i++) lun_suggest_consider(&suggestion, names[i]);
  if (strncmp(key, "depend", strlen("depend")) == 0 && suggestion.distance)
    suggestion = (lun_suggestion){key, names[DEPENDENCIES], 1};
  if (suggestion.distance)
    return suggestion.distance > (suggestion.best == names[ID] ? 0U : 2U) ||
           lun_suggest_fail(&suggestion, "key", error);
  unsigned bit = 1;
  for (size_t i = 0; names[i] != suggestion.best; i++) bit <<= 1;
  if (*given & bit) return LUN_FAIL(error, "'%s' is given twice, in different letter case", suggestion.best);
  *given |= bit;
  bool ok;
  if (suggestion.best == names[ID])
    ok = read_id(manifest, value, error);
  else if (suggestion.best == names[VERSION])
    ok = read_version(graph->env, manifest, value, error);
  else if (suggestion.best == names[PERMISSIONS])
    ok = read_permissions(graph, manifest, value, error);
  else
    ok = read_dependencies(graph, manifest, value, suggestion.best == names[OPTIONAL_DEPENDENCIES], error);
  return ok || LUN_FAIL_IN(error, "%s: ", key);
}

static bool read_members(lun_graph *graph, lun_manifest *manifest, lun_value document, lun_error *error) {
  if (document.type != LUN_TABLE || document.table->length)
    return LUN_FAIL(error, "expected an object, such as { \"id\": \"mine\" }");
  unsigned given = 0;
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, document.table, &cursor, &key, &value);)
    if (key.type == LUN_STRING && !read_member(graph, manifest, key.string->text, value, &given, error))
      return lun_json_blame(graph, document.table, key);
  return true;
}

// With a `manifest`, it also reads the members into that.
static bool parse(lun_graph *graph, lun_package *package, lun_value *document, lun_manifest *manifest,
                  lun_error *error) {
  lun_error name;
  lun_error_set(&name, "%s/mod.json", package->id->text);
  lun_bytes file;
  *document = LUN_NIL_VALUE;
  bool ok = lun_package_read(package, "mod.json", &file, error);
  if (ok && file.count > LARGEST_MANIFEST) ok = LUN_FAIL(error, "the file is larger than 1 MB");
  if (!ok) lun_error_prefix(error, "%s: ", name.message);
  if (ok) ok = lun_json_parse_strictly(graph, name.message, file.items, file.count, document, error);
  if (ok && manifest && !read_members(graph, manifest, *document, error))
    ok = lun_json_fail_in(graph, name.message, file.items, file.count, error);
  LUN_ARRAY_FREE(&graph->env->heap, file);
  return ok || lun_error_blame(error, LUN_ERROR_MOD);
}

bool lun_manifest_document(lun_graph *graph, lun_package *package, lun_value *document, lun_error *error) {
  return parse(graph, package, document, NULL, error);
}

bool lun_manifest_read(lun_graph *graph, lun_package *package, lun_manifest *manifest, lun_error *error) {
  if (!lun_package_has(package, "mod.json")) return true;
  manifest->is_stated = true;
  lun_value document;
  bool ok = parse(graph, package, &document, manifest, error);
  lun_release(graph, document);
  return ok;
}

void lun_manifest_free(lun_env *env, lun_manifest *manifest) {
  for (uint32_t i = 0; i < manifest->dependencies.count; i++) {
    lun_string_release(env, manifest->dependencies.items[i].id);
    lun_string_release(env, manifest->dependencies.items[i].versions);
  }
  LUN_ARRAY_FREE(&env->heap, manifest->dependencies);
  lun_string_release(env, manifest->id);
  lun_string_release(env, manifest->version);
  *manifest = (lun_manifest){0};
}

bool lun_manifest_names(const lun_manifest *manifest, const lun_string *dependency) {
  for (uint32_t i = 0; i < manifest->dependencies.count; i++)
    if (manifest->dependencies.items[i].id == dependency) return true;
  return false;
}
