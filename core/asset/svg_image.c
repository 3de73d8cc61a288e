#include "asset/svg_image.h"

#include "base/file_format.h"
#include "base/file_name.h"
#include "reactive/graph.h"
#include "svg/svg.h"
#include "xml/xml.h"

// No image holds on to it, so it stays only until the cache is trimmed.
typedef struct sheet {
  lun_asset asset;
  lun_svg_document *document;
  uint64_t digest; // of its file
} sheet;

// Its size is in whole pixels, as that of any image. One whose own units are too coarse or too fine for that
// gets a size of the same proportions.
static void size_svg(lun_image *image) {
  enum { LEAST_SIDE = 8, USUAL_SIDE = 256 };
  float longest = lun_max(image->svg->width, image->svg->height);
  bool is_whole = image->svg->width == lun_round(image->svg->width) &&
                  image->svg->height == lun_round(image->svg->height);
  float side = longest < LEAST_SIDE && !is_whole ? USUAL_SIDE : lun_min(longest, LUN_MAX_IMAGE_SIDE);
  image->width = (int)lun_max(lun_round(image->svg->width / longest * side), 1);
  image->height = (int)lun_max(lun_round(image->svg->height / longest * side), 1);
}

// The whole document, if `id` is NULL.
static bool draw(lun_library *library, lun_image *image, lun_svg_document *document, const char *id,
                 lun_error *error) {
  lun_env *env = library->graph->env;
  image->svg = lun_allocate(&env->heap, sizeof *image->svg);
  if (!image->svg) return lun_out_of_memory(error);
  bool is_drawn = lun_svg_draw(document, id, image->svg, error);
  size_t bytes = sizeof *image->svg + lun_drawing_bytes(&image->svg->drawing);
  if (!is_drawn || !lun_image_has_room(library, image, bytes, error)) {
    lun_image_drop_contents(library, image);
    return false;
  }
  lun_image_charge(library, image, bytes, bytes);
  size_svg(image);
  image->takes_color = image->svg->color_use != LUN_OWN_COLORS;
  const char *mod = image->asset.package->id->text;
  if (image->svg->unsupported[0])
    lun_report_about(env, mod,
                     "the image '%.200s' of '%s' is drawn without what Lunette does not support: %s",
                     image->asset.path->text, mod, image->svg->unsupported);
  return true;
}

// NULL if it fails.
static lun_svg_document *open_file(lun_library *library, lun_reading *file, uint64_t *digest,
                                   lun_error *error) {
  if (!lun_reading_continue(file, LUN_MAX_XML_SIZE + 1, error)) return NULL;
  const lun_bytes *bytes = &file->bytes;
  *digest = lun_hash((uintptr_t)library, bytes->items, bytes->count); // with a seed that a mod cannot know
  return lun_svg_open(&library->graph->env->heap, bytes->items, bytes->count, error);
}

bool lun_svg_image_load(lun_library *library, lun_image *image, lun_reading *file, lun_error *error) {
  lun_svg_document *document = open_file(library, file, &image->digest, error);
  bool ok = document && draw(library, image, document, NULL, error);
  lun_svg_close(document);
  return ok;
}

static bool load_sheet(lun_library *library, lun_asset *asset, lun_error *error) {
  lun_heap *heap = &library->graph->env->heap;
  sheet *loaded = (sheet *)asset;
  size_t before = heap->bytes;
  lun_reading file = {0};
  if (lun_reading_begin(asset->package, asset->path->text, &file, error))
    loaded->document = open_file(library, &file, &loaded->digest, error);
  LUN_ARRAY_FREE(heap, file.bytes);
  if (loaded->document) lun_asset_set_bytes(library, asset, asset->bytes + heap->bytes - before);
  return loaded->document != NULL;
}

static void unload_sheet(lun_library *library, lun_asset *asset) {
  (void)library;
  lun_svg_close(((sheet *)asset)->document);
}

static const lun_asset_class sheet_class = {
    .noun = "sheet of icons", .size = sizeof(sheet), .load = load_sheet, .unload = unload_sheet};

size_t lun_svg_sheet_length(lun_package *package, const char *src) {
  for (const char *dot = strchr(src, '.'); dot; dot = strchr(dot + 1, '.'))
    if (lun_text_starts_as(dot, ".svg#"))
      return lun_package_has(package, src) ? 0 : (size_t)(dot - src) + strlen(".svg");
  return 0;
}

bool lun_svg_image_load_symbol(lun_library *library, lun_image *image, lun_error *error) {
  lun_env *env = library->graph->env;
  const char *src = image->asset.path->text;
  size_t length = lun_svg_sheet_length(image->asset.package, src);
  lun_string *path = lun_intern(env, src, length);
  sheet *loaded = path ? (sheet *)lun_library_get(library, &sheet_class, image->asset.package, path) : NULL;
  lun_string_release(env, path);
  if (!loaded) return lun_out_of_memory(error);
  const char *id = src + length + 1;
  image->digest = lun_hash(loaded->digest, id, strlen(id));
  bool ok = !loaded->asset.failed && draw(library, image, loaded->document, id, error);
  lun_asset_release(&loaded->asset);
  return ok;
}
