#include "asset/fonts.h"

#include "asset/font_file.h"
#include "base/suggest.h"
#include "reactive/table.h"
#include "text/collection.h"
#include "text/system_fonts.h"

typedef struct font {
  lun_asset asset;
  const lun_family *family; // outlives the asset
} font;

enum { MB = 1 << 20 };

// Fonts last as long as the instance, so all mods draw on one pool. Strangers leave the last quarter of it to
// the game. A stranger that has more than a small share stops earlier, and leaves a part to the other ones.
enum { STRANGERS_FONTS = 768, LARGE_USERS_FONTS = 640, SMALL_SHARE_FONTS = 8 };
enum { STRANGERS_BYTES = 384 * MB, LARGE_USERS_BYTES = 256 * MB, SMALL_SHARE_BYTES = 16 * MB };

static bool leaves_room_for_others(const lun_fonts *fonts, const lun_package *package, size_t bytes) {
  uint32_t count = fonts->faces.count > fonts->families.count ? fonts->faces.count : fonts->families.count;
  uint32_t most = package->fonts.used < SMALL_SHARE_FONTS ? STRANGERS_FONTS : LARGE_USERS_FONTS;
  bool is_small = package->font_bytes.used + bytes <= SMALL_SHARE_BYTES;
  size_t most_bytes = is_small ? STRANGERS_BYTES : LARGE_USERS_BYTES;
  return count < most && (!bytes || fonts->file_bytes + bytes <= most_bytes);
}

// `bytes` is the size of a face's file, or 0 for a family.
static bool may_add(const lun_fonts *fonts, const lun_package *package, size_t bytes, lun_error *error) {
  if (!lun_quota_allows(package->fonts, 1) || !lun_quota_allows(package->font_bytes, 1))
    return LUN_FAIL(error, "the mod '%s' may add at most %zu faces and families, and %zu MB of fonts",
                    package->id->text, package->fonts.limit, package->font_bytes.limit / MB);
  if (package->is_stranger && !leaves_room_for_others(fonts, package, bytes))
    return LUN_FAIL(
        error, "the mod '%s' may add no more fonts: the room that is left is for the game and other mods",
        package->id->text);
  return true;
}

static const lun_family *keep_family(lun_fonts *fonts, lun_package *package, const lun_family *family,
                                     lun_error *error) {
  uint32_t before = fonts->families.count;
  const lun_family *kept = may_add(fonts, package, 0, error) ? lun_family_keep(fonts, family, error) : NULL;
  package->fonts.used += fonts->families.count - before;
  return kept;
}

// What a family's definition says of one file. Each number is 0 if it is not given.
typedef struct entry {
  const char *path;
  unsigned index;
  float weight;
  bool has_italic, is_italic;
} entry;

// The fonts of the file that the entry means. If it says how it looks, that is the one which looks most so.
static lun_collection fonts_meant(entry given, lun_bytes file) {
  enum { REGULAR_WEIGHT = 400 };
  if (given.index) return (lun_collection){.count = 1, .numbers = {given.index - 1}};
  lun_collection all = lun_collection_of(file.items, file.count);
  if (given.weight == 0 && !given.has_italic) return all;
  float weight = given.weight > 0 ? given.weight : REGULAR_WEIGHT;
  uint32_t nearest = lun_nearest_member(all.members, all.count, weight, given.is_italic);
  return (lun_collection){.count = 1, .numbers = {all.numbers[nearest]}};
}

// Takes the file's bytes.
static bool add_faces(lun_fonts *fonts, lun_package *package, lun_family *family, entry given,
                      lun_bytes *file, lun_error *error) {
  lun_collection meant = fonts_meant(given, *file);
  lun_face *face = NULL;
  for (uint32_t i = 0; i < meant.count; i++) {
    if (family->member_count == LUN_MAX_MEMBERS)
      return LUN_FAIL(error, "a family has at most %d faces", LUN_MAX_MEMBERS);
    if (!may_add(fonts, package, file->count, error)) return false;
    size_t faces_before = fonts->faces.count;
    size_t bytes_before = fonts->file_bytes;
    face = face ? lun_face_load_sibling(fonts, face, meant.numbers[i], error)
                : lun_face_load(fonts, file, meant.numbers[i], error);
    package->fonts.used += fonts->faces.count - faces_before;
    package->font_bytes.used += fonts->file_bytes - bytes_before;
    if (!face) return false;
    lun_family_member member = lun_member_of(face);
    if (given.weight > 0) member.lightest = member.heaviest = given.weight;
    if (given.has_italic) member.is_italic = given.is_italic;
    family->members[family->member_count++] = member;
  }
  return true;
}

static bool add_file(lun_fonts *fonts, lun_package *package, lun_family *family, entry given,
                     lun_error *error) {
  lun_bytes file = {0};
  lun_package *source = lun_package_named_in(package, &given.path);
  bool ok = may_add(fonts, package, 0, error) && lun_font_file_read(source, given.path, &file, error) &&
            add_faces(fonts, package, family, given, &file, error);
  LUN_ARRAY_FREE(&fonts->env->heap, file);
  return ok;
}

// The system's files are shared with other programs and take none of the mod's bytes, but their faces count.
static bool load_installed(lun_library *library, lun_asset *asset, lun_error *error) {
  lun_fonts *fonts = library->fonts;
  lun_family family;
  if (!may_add(fonts, asset->package, 0, error)) return false;
  size_t faces_before = fonts->faces.count;
  bool ok = lun_system_family(fonts, asset->path->text, &family, error);
  asset->package->fonts.used += fonts->faces.count - faces_before;
  if (!ok) return false;
  if (!family.member_count)
    return LUN_FAIL(error, "it is not a file, ui.font has registered no such family, and none is installed");
  font *loaded = (font *)asset;
  loaded->family = keep_family(fonts, asset->package, &family, error);
  return loaded->family != NULL;
}

// A family's name may hold a dot, as "Font Awesome 6.5" does. An extension starts with a letter.
static bool looks_like_path(const char *name) {
  const char *dot = strrchr(name, '.');
  bool has_extension = dot && !strchr(dot, ' ') && dot[1] > '9';
  return has_extension || strpbrk(name, "/\\");
}

static bool load_file(lun_library *library, lun_asset *asset, lun_error *error) {
  if (!looks_like_path(asset->path->text) && !lun_package_has(asset->package, asset->path->text))
    return load_installed(library, asset, error);
  lun_family family = {0};
  if (!add_file(library->fonts, asset->package, &family, (entry){.path = asset->path->text}, error))
    return false;
  font *loaded = (font *)asset;
  loaded->family = keep_family(library->fonts, asset->package, &family, error);
  return loaded->family != NULL;
}

static const lun_asset_class font_class = {.noun = "font", .size = sizeof(font), .load = load_file};

const lun_family *lun_library_family(lun_library *library, lun_package *package, lun_string *name) {
  lun_asset *asset = package && name->size ? lun_library_get(library, &font_class, package, name) : NULL;
  if (!asset) return NULL;
  lun_asset_release(asset);
  return ((font *)asset)->family;
}

static bool has_only(lun_graph *graph, lun_value table, const char *const *names, lun_error *error) {
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, table.table, &cursor, &key, &value);)
    if (key.type == LUN_STRING && lun_choose(key.string->text, names, "key", error) < 0) return false;
  return true;
}

static bool is_in(lun_value value, double least, double most) {
  return lun_is_number(value) && lun_to_number(value) >= least && lun_to_number(value) <= most;
}

static bool add_member(lun_library *library, lun_package *package, lun_family *family, lun_value given,
                       lun_error *error) {
  static const char *const names[] = {"index", "weight", "italic", NULL};
  lun_graph *graph = library->graph;
  lun_value file = given;
  lun_value index = LUN_NIL_VALUE;
  lun_value weight = LUN_NIL_VALUE;
  lun_value italic = LUN_NIL_VALUE;
  if (given.type == LUN_TABLE) {
    if (!has_only(graph, given, names, error)) return false;
    file = lun_table_get(graph, given.table, lun_integer(1));
    index = lun_table_field(graph, given.table, "index");
    weight = lun_table_field(graph, given.table, "weight");
    italic = lun_table_field(graph, given.table, "italic");
  }
  if (file.type != LUN_STRING)
    return lun_expected("a file, or { file, index =, weight =, italic = }", file, error);
  if (index.type != LUN_NIL && !is_in(index, 1, UINT16_MAX))
    return lun_expected("an index from 1", index, error);
  if (weight.type != LUN_NIL && !is_in(weight, 1, 1000))
    return lun_expected("a weight from 1 to 1000", weight, error);
  entry described = {.path = file.string->text,
                     .index = index.type == LUN_NIL ? 0 : (unsigned)lun_to_number(index),
                     .weight = weight.type == LUN_NIL ? 0 : (float)lun_to_number(weight),
                     .has_italic = italic.type != LUN_NIL,
                     .is_italic = lun_is_truthy(italic)};
  return add_file(library->fonts, package, family, described, error) ||
         LUN_FAIL_IN(error, "cannot load '%.200s': ", file.string->text);
}

static bool add_fallback(lun_library *library, lun_package *package, lun_family *family, lun_value name,
                         lun_error *error) {
  if (name.type != LUN_STRING) return lun_expected("a family or a file as a fallback", name, error);
  const lun_family *fallback = lun_library_family(library, package, name.string);
  if (!fallback) return LUN_FAIL(error, "its fallback '%.200s' cannot be loaded", name.string->text);
  return lun_family_add_fallback(family, fallback, error);
}

typedef bool (*adder)(lun_library *library, lun_package *package, lun_family *family, lun_value value,
                      lun_error *error);

// `values` is a list, one value or nil.
static bool add_each(lun_library *library, lun_package *package, lun_family *family, lun_value values,
                     adder add, lun_error *error) {
  if (values.type != LUN_TABLE) return values.type == LUN_NIL || add(library, package, family, values, error);
  for (uint32_t i = 1; i <= lun_table_length(library->graph, values.table); i++)
    if (!add(library, package, family, lun_table_get(library->graph, values.table, lun_integer(i)), error))
      return false;
  return true;
}

bool lun_library_register_family(lun_library *library, lun_package *package, lun_string *name,
                                 lun_value definition, lun_error *error) {
  static const char *const names[] = {"fallback", "pixel", NULL};
  lun_graph *graph = library->graph;
  lun_family family = {0};
  bool is_table = definition.type == LUN_TABLE;
  if (!name->size || strchr(name->text, ':'))
    return LUN_FAIL(error, "a family's name cannot be empty or hold a colon");
  if (is_table && !has_only(graph, definition, names, error)) return false;
  if (!add_each(library, package, &family, definition, add_member, error)) return false;
  lun_value fallbacks = is_table ? lun_table_field(graph, definition.table, "fallback") : LUN_NIL_VALUE;
  if (!add_each(library, package, &family, fallbacks, add_fallback, error)) return false;
  if (!family.member_count) return LUN_FAIL(error, "a family needs at least one file");
  family.is_pixel = is_table && lun_is_truthy(lun_table_field(graph, definition.table, "pixel"));
  const lun_family *kept = keep_family(library->fonts, package, &family, error);
  if (!kept) return false;
  font *asset = (font *)lun_library_pin(library, &font_class, package, name);
  if (!asset) return lun_out_of_memory(error);
  asset->family = kept;
  return true;
}
