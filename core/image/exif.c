#include "image/exif.h"

#include <string.h>

enum { PREFIX_SIZE = 6, TIFF_HEADER_SIZE = 8, ENTRY_SIZE = 12, VALUE_OFFSET = 8, ORIENTATION_TAG = 0x112 };

// By EXIF's number for each, from 1.
static const lun_orientation orientations[] = {
    {0},
    {.flips_x = true},
    {.flips_x = true, .flips_y = true},
    {.flips_y = true},
    {.transposes = true},
    {.transposes = true, .flips_x = true},
    {.transposes = true, .flips_x = true, .flips_y = true},
    {.transposes = true, .flips_y = true},
};

static uint32_t number_at(const uint8_t *tiff, size_t offset, size_t size) {
  bool is_big_endian = tiff[0] == 'M';
  uint32_t number = 0;
  for (size_t i = 0; i < size; i++) number = number << 8 | tiff[offset + (is_big_endian ? i : size - 1 - i)];
  return number;
}

bool lun_exif_orientation(const uint8_t *data, size_t size, lun_orientation *orientation) {
  if (size < PREFIX_SIZE + TIFF_HEADER_SIZE || memcmp(data, "Exif", sizeof "Exif") != 0) return false;
  const uint8_t *tiff = data + PREFIX_SIZE;
  size -= PREFIX_SIZE;
  size_t directory = number_at(tiff, 4, 4);
  if (directory > size - 2) return false;
  size_t entry = directory + 2;
  for (uint32_t left = number_at(tiff, directory, 2); left && entry + ENTRY_SIZE <= size; left--) {
    if (number_at(tiff, entry, 2) == ORIENTATION_TAG) {
      uint32_t number = number_at(tiff, entry + VALUE_OFFSET, 2);
      if (number < 1 || number > sizeof orientations / sizeof *orientations) return false;
      *orientation = orientations[number - 1];
      return true;
    }
    entry += ENTRY_SIZE;
  }
  return false;
}
