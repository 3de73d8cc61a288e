#include "asset/image.h"

#include "asset/host_textures.h"
#include "asset/supplied_image.h"
#include "asset/svg_image.h"
#include "base/file_format.h"
#include "image/codec.h"
#include "reactive/graph.h"
#include "svg/svg.h"

#include <stdatomic.h>

// Smaller images decode within a millisecond or two.
enum { BACKGROUND_PIXELS = 256 * 256 + 1, THREADS = 2, HEADER_BYTES = 128 << 10 };

typedef struct lun_decoding {
  lun_reading file;
  lun_os_thread *thread;
  atomic_bool done;
  bool ok;
  lun_error error;
} lun_decoding;

void lun_image_fill_levels(lun_image *image) {
  for (int i = 1; i < LUN_IMAGE_LEVELS && image->levels[i]; i++) {
    const lun_bitmap *larger = image->levels[i - 1];
    lun_bitmap_resample(image->levels[i], larger, lun_whole_region(larger->width, larger->height));
  }
}

static void *decode(void *argument) {
  lun_image *image = argument;
  lun_decoding *job = image->decoding;
  const lun_bytes *bytes = &job->file.bytes;
  job->ok = lun_reading_continue(&job->file, SIZE_MAX, &job->error) &&
            lun_image_decode(bytes->items, bytes->count, image->levels[0], &job->error);
  image->digest = lun_hash(image->digest, bytes->items, bytes->count);
  if (job->ok) lun_image_fill_levels(image);
  atomic_store(&job->done, true);
  return NULL;
}

static void end_decoding(lun_library *library, lun_image *image) {
  lun_heap *heap = &library->graph->env->heap;
  lun_decoding *job = image->decoding;
  assert(job);
  if (job->thread) lun_os_thread_join(heap, job->thread);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < library->decoding.count; i++)
    if (library->decoding.items[i] != image) library->decoding.items[kept++] = library->decoding.items[i];
  library->decoding.count = kept;
  if (atomic_load(&job->done) && !job->ok) {
    image->asset.failed = true;
    lun_library_report(library, &image->asset, &job->error);
  }
  LUN_ARRAY_FREE(heap, job->file.bytes);
  lun_free(heap, job, sizeof *job);
  image->decoding = NULL;
}

void lun_library_poll(lun_library *library, bool wait) {
  for (uint32_t i = 0; i < library->decoding.count && i < THREADS;) {
    lun_image *image = library->decoding.items[i];
    lun_decoding *job = image->decoding;
    if (!job->thread) job->thread = lun_os_thread_start(&library->graph->env->heap, decode, image);
    if (!job->thread) decode(image);
    if (wait || atomic_load(&job->done))
      end_decoding(library, image);
    else
      i++;
  }
}

// The size is near the start, unless a JPEG has much metadata.
static bool measure(lun_image *image, lun_reading *file, lun_error *error) {
  lun_error problem;
  for (size_t wanted = HEADER_BYTES; lun_reading_continue(file, wanted, &problem); wanted = SIZE_MAX) {
    if (lun_image_measure(file->bytes.items, file->bytes.count, &image->width, &image->height, &problem))
      return true;
    if (wanted == SIZE_MAX) break;
  }
  return LUN_FAIL(error, "%s", problem.message);
}

bool lun_image_has_room(lun_library *library, const lun_image *image, size_t bytes, lun_error *error) {
  const lun_quota *quota = &image->asset.package->pixels;
  if (!lun_quota_allows(*quota, bytes)) lun_library_trim(library, true);
  return lun_quota_allows(*quota, bytes) ||
         LUN_FAIL_AS(error, LUN_ERROR_MOD, "the mod's images may take at most %g MB once decoded",
                     (double)quota->limit / (1 << 20));
}

void lun_image_charge(lun_library *library, lun_image *image, size_t bytes, size_t charged) {
  lun_quota *quota = &image->asset.package->pixels;
  quota->used = quota->used - image->charged + charged;
  image->charged = charged;
  lun_asset_set_bytes(library, &image->asset, image->asset.bytes - image->bytes + bytes);
  image->bytes = bytes;
}

static bool is_large(const lun_image *image) { return image->width * image->height >= BACKGROUND_PIXELS; }

bool lun_image_create_levels(lun_library *library, lun_image *image) {
  size_t bytes = 0;
  for (int i = 0; i < (is_large(image) ? LUN_IMAGE_LEVELS : 1); i++) {
    int width = lun_level_side(image->width, i);
    int height = lun_level_side(image->height, i);
    if (!image->levels[i]) image->levels[i] = lun_bitmap_create(&library->graph->env->heap, width, height);
    if (!image->levels[i]) return false;
    bytes += lun_bitmap_size(width, height);
    lun_image_charge(library, image, bytes, lun_bitmap_size(image->width, image->height));
  }
  return true;
}

void lun_image_drop_contents(lun_library *library, lun_image *image) {
  for (int i = 0; i < LUN_IMAGE_LEVELS; i++) {
    lun_bitmap_release(&library->graph->env->heap, image->levels[i]);
    image->levels[i] = NULL;
  }
  if (image->svg) lun_drawing_free(&library->graph->env->heap, &image->svg->drawing);
  lun_free(&library->graph->env->heap, image->svg, sizeof *image->svg);
  image->svg = NULL;
  if (image->host_slot) lun_host_slot_free(library, image);
  lun_image_charge(library, image, 0, 0);
}

// An SVG is read at once, and has nothing to decode.
static bool prepare_decoding(lun_library *library, lun_image *image, lun_error *error) {
  lun_reading *file = &image->decoding->file;
  if (!lun_reading_begin(image->asset.package, image->asset.path->text, file, error)) return false;
  if (!lun_reading_continue(file, HEADER_BYTES, error)) return false;
  if (lun_looks_like_xml(file->bytes.items, file->bytes.count) &&
      !lun_is_bitmap_file(file->bytes.items, file->bytes.count))
    return lun_svg_image_load(library, image, file, error);
  if (!measure(image, file, error)) return false;
  if (!lun_image_has_room(library, image, lun_bitmap_size(image->width, image->height), error)) return false;
  // A thread cannot use the instance's heap, so every level is made before decoding starts.
  return lun_image_create_levels(library, image) || lun_out_of_memory(error);
}

static bool load(lun_library *library, lun_asset *asset, lun_error *error) {
  lun_heap *heap = &library->graph->env->heap;
  lun_image *image = (lun_image *)asset;
  if (lun_is_for_image_hook(library, image)) return lun_image_request_from_hook(library, image, error);
  if (lun_svg_sheet_length(asset->package, asset->path->text))
    return lun_svg_image_load_symbol(library, image, error);
  image->decoding = lun_allocate(heap, sizeof *image->decoding);
  if (!image->decoding) return lun_out_of_memory(error);
  image->digest = (uintptr_t)library; // a seed that a mod cannot know
  bool ok = prepare_decoding(library, image, error);
  if (ok && !image->svg) {
    if (is_large(image) && LUN_PUSH(heap, library->decoding, image)) return true;
    decode(image);
  }
  end_decoding(library, image);
  return ok && !asset->failed;
}

static void unload(lun_library *library, lun_asset *asset) {
  lun_image *image = (lun_image *)asset;
  if (image->decoding) end_decoding(library, image);
  lun_image_drop_contents(library, image);
  lun_image_end_request(library, image);
}

const lun_asset_class lun_image_class = {
    .noun = "image", .size = sizeof(lun_image), .load = load, .unload = unload};

lun_image *lun_library_image(lun_library *library, lun_package *package, lun_string *path) {
  return (lun_image *)lun_library_get(library, &lun_image_class, package, path);
}

lun_bitmap *lun_image_extract(lun_heap *heap, const lun_image *image, lun_region region, int level) {
  assert(!image->decoding && !image->svg && level >= 0 && level < LUN_IMAGE_LEVELS);
  bool whole = !region.rotated && region.width == image->width && region.height == image->height &&
               region.full_width == image->width && region.full_height == image->height;
  if (whole && image->levels[level]) {
    image->levels[level]->refs++;
    return image->levels[level];
  }
  lun_bitmap *part = lun_bitmap_create(heap, lun_level_side(region.full_width, level),
                                       lun_level_side(region.full_height, level));
  if (part) lun_bitmap_resample(part, image->levels[0], region);
  return part;
}
