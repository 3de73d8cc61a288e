#include "asset/font_file.h"

#include "image/codec.h"
#include "text/bmfont_file.h"
#include "text/woff.h"

#include <stdio.h>

enum { MOST_PAGE_PIXELS = 64 << 20 }; // of one font; this bounds the time that decoding them takes

typedef struct page_source {
  lun_heap *heap;
  lun_package *package;
  const char *font_path;
  size_t pixels; // of the pages so far
} page_source;

static lun_bitmap *decode_page(page_source *source, lun_bytes file, lun_error *error) {
  int width, height;
  if (!lun_image_measure(file.items, file.count, &width, &height, error)) return NULL;
  source->pixels += (size_t)width * (size_t)height;
  if (source->pixels > MOST_PAGE_PIXELS) {
    lun_error_set(error, "a font's pages may have at most %d million pixels in all", MOST_PAGE_PIXELS >> 20);
    return NULL;
  }
  lun_quota quota = source->package->pixels;
  if (!lun_quota_allows(quota, lun_bitmap_size(width, height))) {
    lun_error_set_as(error, LUN_ERROR_MOD, "the mod's images may take at most %g MB once decoded",
                     (double)quota.limit / (1 << 20));
    return NULL;
  }
  lun_bitmap *page = lun_bitmap_create(source->heap, width, height);
  if (page ? lun_image_decode(file.items, file.count, page, error) : lun_out_of_memory(error)) return page;
  lun_bitmap_release(source->heap, page);
  return NULL;
}

// A page lies in its font's folder.
static lun_bitmap *read_page(void *user, const char *name, lun_error *error) {
  page_source *source = user;
  size_t folder = strlen(source->font_path);
  while (folder > 0 && !strchr("/\\", source->font_path[folder - 1])) folder--;
  char path[LUN_PATH_SIZE];
  if (snprintf(path, sizeof path, "%.*s%s", (int)folder, source->font_path, name) >= (int)sizeof path) {
    lun_error_set(error, "the path is too long");
    return NULL;
  }
  lun_bytes file;
  if (!lun_package_read(source->package, path, &file, error)) return NULL;
  lun_bitmap *page = decode_page(source, file, error);
  LUN_ARRAY_FREE(source->heap, file);
  return page;
}

static bool convert_bmfont(page_source source, lun_bytes given, lun_bytes *file, lun_error *error) {
  lun_bmfont font;
  lun_page_reader pages = {.read = read_page, .user = &source};
  bool ok = lun_bmfont_read(source.heap, given.items, given.count, &font, error) &&
            lun_bmfont_to_file(source.heap, &font, pages, file, error);
  lun_bmfont_free(source.heap, &font);
  return ok;
}

bool lun_font_file_read(lun_package *package, const char *path, lun_bytes *file, lun_error *error) {
  lun_heap *heap = &package->env->heap;
  if (!lun_package_read(package, path, file, error)) return false;
  lun_bytes given = *file;
  bool is_woff = lun_is_woff(given.items, given.count);
  if (!is_woff && !lun_is_bmfont(given.items, given.count)) return true;
  *file = (lun_bytes){0};
  page_source source = {.heap = heap, .package = package, .font_path = path};
  bool ok = is_woff ? lun_woff_unpack(heap, given.items, given.count, file, error)
                    : convert_bmfont(source, given, file, error);
  LUN_ARRAY_FREE(heap, given);
  return ok;
}
