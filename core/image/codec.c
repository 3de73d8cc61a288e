#include "image/codec.h"

#include "base/os.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

// stb_image inflates whatever a file holds, however small its header says that it is,
// and its allocation macros take no argument to carry a limit in.
static _Thread_local size_t largest_block;

#define STBI_MALLOC(size) ((size_t)(size) > largest_block ? NULL : malloc(size))
#define STBI_REALLOC(block, size) ((size_t)(size) > largest_block ? NULL : realloc(block, size))
#define STBI_FREE free
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS (1 << 24)
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
// GCC cannot see that stb_image's callbacks are unused when it reads from memory.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_image.h>
#include <stb_image_write.h>

enum { SPARE_BYTES = 1 << 20, MOST_BYTES_A_PIXEL = 20 };

bool lun_image_measure(const void *file, size_t size, int *width, int *height, lun_error *error) {
  largest_block = SPARE_BYTES;
  if (!stbi_info_from_memory(file, (int)size, width, height, NULL))
    return LUN_FAIL(error, "it is damaged, or not a PNG or JPEG file");
  if (*width <= 0 || *height <= 0 || *width > LUN_MAX_IMAGE_SIDE || *height > LUN_MAX_IMAGE_SIDE)
    return LUN_FAIL(error, "it is %dx%d pixels, and the limit is %d a side", *width, *height,
                    LUN_MAX_IMAGE_SIDE);
  return true;
}

bool lun_image_decode(const void *file, size_t size, lun_bitmap *bitmap, lun_error *error) {
  size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
  largest_block = SPARE_BYTES + 2 * size + count * MOST_BYTES_A_PIXEL;
  int width, height, channels;
  stbi_uc *bytes = stbi_load_from_memory(file, (int)size, &width, &height, &channels, 4);
  bool ok = bytes && width == bitmap->width && height == bitmap->height;
  for (size_t i = 0; ok && i < count; i++) {
    lun_color color;
    memcpy(&color, bytes + 4 * i, sizeof color);
    bitmap->pixels[i] = lun_alpha(color) == 255 ? color : lun_premultiply(color);
  }
  stbi_image_free(bytes);
  return ok || LUN_FAIL(error, "the file is damaged");
}

static void write_to(void *file, void *data, int size) { fwrite(data, 1, (size_t)size, file); }

bool lun_png_write(const char *path, const lun_color *pixels, int width, int height, lun_error *error) {
  FILE *file = lun_os_open(path, true);
  bool ok =
      file && stbi_write_png_to_func(write_to, file, width, height, 4, pixels, width * 4) && !ferror(file);
  if (file && fclose(file) != 0) ok = false;
  return ok || LUN_FAIL(error, "cannot write '%s': %s", path, strerror(errno));
}
