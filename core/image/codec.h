// Image files to pixels, and pixels to PNG. It touches no instance, so any thread may run it.
#pragma once

#include "image/bitmap.h"

// Whether it starts as one of the formats that are decoded here.
bool lun_is_bitmap_file(const void *file, size_t size);
// Reads the header alone, and refuses what is not an image or is too large.
bool lun_image_measure(const void *file, size_t size, int *width, int *height, lun_error *error);
// Fills a bitmap of the measured size.
bool lun_image_decode(const void *file, size_t size, lun_bitmap *bitmap, lun_error *error);
// Pixels with straight alpha.
bool lun_png_write(const char *path, const lun_color *pixels, int width, int height, lun_error *error);
