#include "image/codec.h"

#include "base/file_format.h"
#include "base/os.h"
#include "image/formats.h"

#include <errno.h>
#include <stdio.h>

#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

typedef struct codec {
  bool (*reads)(const uint8_t *file, size_t size);
  bool (*measure)(const uint8_t *file, size_t size, uint32_t *width, uint32_t *height, lun_error *error);
  bool (*decode)(const uint8_t *file, size_t size, lun_bitmap *bitmap, lun_error *error);
  bool is_opaque;
} codec;

// TGA comes last, since it has no signature.
static const codec codecs[] = {
    {.reads = lun_is_png, .measure = lun_png_measure, .decode = lun_png_decode},
    {.reads = lun_is_jpeg, .measure = lun_jpeg_measure, .decode = lun_jpeg_decode, .is_opaque = true},
    {.reads = lun_is_webp, .measure = lun_webp_measure, .decode = lun_webp_decode},
    {.reads = lun_is_tga, .measure = lun_tga_measure, .decode = lun_tga_decode},
};

static const codec *codec_for(const void *file, size_t size, lun_error *error) {
  for (size_t i = 0; i < LUN_COUNT(codecs); i++)
    if (codecs[i].reads(file, size)) return &codecs[i];
  lun_refuse_format(file, size, LUN_USE_AS_IMAGE, error);
  return NULL;
}

bool lun_is_bitmap_file(const void *file, size_t size) { return codec_for(file, size, NULL) != NULL; }

bool lun_image_measure(const void *file, size_t size, int *width, int *height, lun_error *error) {
  uint32_t columns, rows;
  const codec *format = codec_for(file, size, error);
  if (!format || !format->measure(file, size, &columns, &rows, error)) return false;
  if (!columns || !rows) return LUN_FAIL(error, LUN_DAMAGED_IMAGE ": it is %ux%u pixels", columns, rows);
  if (columns > LUN_MAX_IMAGE_SIDE || rows > LUN_MAX_IMAGE_SIDE)
    return LUN_FAIL(error, "it is %ux%u pixels, and the limit is %d a side", columns, rows,
                    LUN_MAX_IMAGE_SIDE);
  *width = (int)columns;
  *height = (int)rows;
  return true;
}

bool lun_image_decode(const void *file, size_t size, lun_bitmap *bitmap, lun_error *error) {
  const codec *format = codec_for(file, size, error);
  if (!format || !format->decode(file, size, bitmap, error)) return false;
  if (format->is_opaque) return true;
  size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
  for (size_t i = 0; i < count; i++)
    if (lun_alpha(bitmap->pixels[i]) != 255) bitmap->pixels[i] = lun_premultiply(bitmap->pixels[i]);
  return true;
}

static void write_to(void *file, void *data, int size) { fwrite(data, 1, (size_t)size, file); }

bool lun_png_write(const char *path, const lun_color *pixels, int width, int height, lun_error *error) {
  FILE *file = lun_os_open(path, true);
  bool ok =
      file && stbi_write_png_to_func(write_to, file, width, height, 4, pixels, width * 4) && !ferror(file);
  if (file && fclose(file) != 0) ok = false;
  return ok || LUN_FAIL_AS(error, LUN_ERROR_FILE, "cannot write '%s': %s", path, strerror(errno));
}
