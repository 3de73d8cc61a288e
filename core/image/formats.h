// The decoders behind codec.h. Each fills a bitmap of the measured size with straight alpha.
#pragma once

#include "image/bitmap.h"

#define LUN_DAMAGED_IMAGE "the file is damaged"
#define LUN_CHANGED_SIZE LUN_DAMAGED_IMAGE ": its size changed while it was read"

bool lun_is_png(const uint8_t *file, size_t size);
bool lun_png_measure(const uint8_t *file, size_t size, uint32_t *width, uint32_t *height, lun_error *error);
bool lun_png_decode(const uint8_t *file, size_t size, lun_bitmap *bitmap, lun_error *error);

bool lun_is_jpeg(const uint8_t *file, size_t size);
bool lun_jpeg_measure(const uint8_t *file, size_t size, uint32_t *width, uint32_t *height, lun_error *error);
bool lun_jpeg_decode(const uint8_t *file, size_t size, lun_bitmap *bitmap, lun_error *error);

bool lun_is_webp(const uint8_t *file, size_t size);
bool lun_webp_measure(const uint8_t *file, size_t size, uint32_t *width, uint32_t *height, lun_error *error);
bool lun_webp_decode(const uint8_t *file, size_t size, lun_bitmap *bitmap, lun_error *error);

bool lun_is_tga(const uint8_t *file, size_t size);
bool lun_tga_measure(const uint8_t *file, size_t size, uint32_t *width, uint32_t *height, lun_error *error);
bool lun_tga_decode(const uint8_t *file, size_t size, lun_bitmap *bitmap, lun_error *error);
