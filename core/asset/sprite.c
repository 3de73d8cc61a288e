#include "asset/sprite.h"

#include "asset/sheet.h"
#include "asset/svg_image.h"
#include "base/file_format.h"
#include "base/file_name.h"
#include "image/codec.h"
#include "reactive/graph.h"

#include <math.h>
#include <stdio.h>

static void drop_frames(lun_sprite *sprite) {
  for (uint32_t i = 0; i < sprite->frames.count; i++) {
    lun_image *image = sprite->frames.items[i].image;
    if (image) lun_asset_release(&image->asset);
  }
  sprite->frames.count = 0;
}

// Layout needs its marks, so it does not decode in the background.
static bool read_marks(lun_library *library, lun_sprite *sprite, lun_error *error) {
  lun_sprite_frame *frame = &sprite->frames.items[0];
  const lun_image *image = frame->image;
  if (image->decoding) lun_library_poll(library, true);
  if (image->asset.failed) return false;
  if (image->is_awaited) return true; // the sprite is made again when it comes
  if (!image->levels[0]) return LUN_FAIL(error, "a nine-patch needs pixels, to read its marks from");
  lun_nine_patch patch;
  if (!lun_nine_patch_read(image->levels[0], &patch, error)) return false;
  sprite->patch = lun_allocate(&library->graph->env->heap, sizeof patch);
  if (!sprite->patch) return lun_out_of_memory(error);
  *sprite->patch = patch;
  frame->region = lun_region_crop(frame->region, 1, 1, image->width - 2, image->height - 2);
  return true;
}

static bool load_file(lun_library *library, lun_sprite *sprite, lun_error *error) {
  lun_image *image = lun_library_image(library, sprite->asset.package, sprite->asset.path);
  if (!image) return lun_out_of_memory(error);
  sprite->frames.items[sprite->frames.count++] =
      (lun_sprite_frame){.image = image, .region = lun_whole_region(image->width, image->height), .units = 1};
  const char *path = sprite->asset.path->text;
  bool has_marks = lun_path_ends_with(path, ".9.png") || lun_path_ends_with(path, ".9.webp");
  return has_marks ? read_marks(library, sprite, error) : !image->asset.failed;
}

// "ui.xml#name" is taken for a file's name. If there is a file before the "#", this says what that is
// instead.
static bool check_fragment(lun_library *library, const lun_sprite *sprite, lun_error *error) {
  const char *src = sprite->asset.path->text;
  const char *mark = strchr(src, '#');
  lun_package *package = sprite->asset.package;
  if (!mark || mark - src >= LUN_PATH_SIZE || lun_package_has(package, src)) return true;
  if (lun_svg_sheet_length(package, src)) return true;
  char path[LUN_PATH_SIZE];
  lun_bytes file;
  snprintf(path, sizeof path, "%.*s", (int)(mark - src), src);
  if (!lun_package_has(package, path)) return true;
  if (!lun_package_read(package, path, &file, error)) return false;
  if (lun_is_bitmap_file(file.items, file.count))
    lun_error_set(error, "only an atlas in JSON or an SVG file has parts to name after '#'");
  else
    lun_refuse_format(file.items, file.count, LUN_USE_AS_IMAGE, error);
  LUN_ARRAY_FREE(&library->graph->env->heap, file);
  return false;
}

// Of the atlas's path in "ui.json" or "ui.json#name"; 0 for an image.
static size_t atlas_length(const char *src) {
  for (const char *dot = strchr(src, '.'); dot; dot = strchr(dot + 1, '.'))
    if (lun_text_starts_as(dot, ".json#")) return (size_t)(dot - src) + strlen(".json");
  return lun_path_ends_with(src, ".json") ? strlen(src) : 0;
}

static bool load(lun_library *library, lun_asset *asset, lun_error *error) {
  lun_sprite *sprite = (lun_sprite *)asset;
  if (!LUN_RESERVE(&library->graph->env->heap, sprite->frames, 1)) return lun_out_of_memory(error);
  bool is_the_games = asset->package == library->host || lun_host_name_in(asset->path->text);
  size_t length = is_the_games ? 0 : atlas_length(asset->path->text);
  if (!length && !is_the_games && !check_fragment(library, sprite, error)) return false;
  bool ok = length ? lun_sheet_fill(library, sprite, length, error) : load_file(library, sprite, error);
  if (!ok) drop_frames(sprite);
  return ok;
}

static void unload(lun_library *library, lun_asset *asset) {
  drop_frames((lun_sprite *)asset);
  LUN_ARRAY_FREE(&library->graph->env->heap, ((lun_sprite *)asset)->frames);
  lun_free(&library->graph->env->heap, ((lun_sprite *)asset)->patch, sizeof(lun_nine_patch));
}

const lun_asset_class lun_sprite_class = {
    .noun = "image", .size = sizeof(lun_sprite), .load = load, .unload = unload};

lun_sprite *lun_library_sprite(lun_library *library, lun_package *package, lun_string *src) {
  if (lun_host_name_in(src->text) && !lun_library_host(library)) return NULL;
  lun_sprite *sprite = (lun_sprite *)lun_library_get(library, &lun_sprite_class, package, src);
  if (!sprite || sprite->frames.count) return sprite;
  lun_sprite_frame placeholder = {.region = lun_whole_region(LUN_PLACEHOLDER_SIDE, LUN_PLACEHOLDER_SIDE),
                                  .units = 1};
  if (LUN_PUSH(&library->graph->env->heap, sprite->frames, placeholder)) return sprite;
  lun_sprite_release(sprite);
  return NULL;
}

bool lun_sprite_is_loading(const lun_sprite *sprite) {
  for (uint32_t i = 0; i < sprite->frames.count; i++)
    if (sprite->frames.items[i].image && lun_image_is_loading(sprite->frames.items[i].image)) return true;
  return false;
}

uint32_t lun_sprite_frame_at(const lun_sprite *sprite, double time, bool *ended) {
  assert(sprite->frames.count > 0);
  uint32_t low = 0;
  uint32_t high = sprite->frames.count - 1;
  double length = sprite->frames.items[high].end;
  time += 1e-6; // frame times that add up to a duration must reach it
  *ended = high == 0 || (sprite->loop_count && time >= length * sprite->loop_count);
  if (*ended) return high;
  time = fmod(time, length);
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (time < sprite->frames.items[middle].end)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}
