// An image that is an SVG file, or one symbol of an SVG file that is a sheet of icons.
#pragma once

#include "asset/image.h"

// `file` has been begun.
bool lun_svg_image_load(lun_library *library, lun_image *image, lun_reading *file, lun_error *error);

// Of the file's path in "icons.svg#name"; 0 for anything else, and for a file that has just that name.
size_t lun_svg_sheet_length(lun_package *package, const char *src);
// For an image with such a path. The sheet is read once for all its symbols.
bool lun_svg_image_load_symbol(lun_library *library, lun_image *image, lun_error *error);
