// Reads a mod's font in any format that Lunette knows, as a TrueType or OpenType file.
#pragma once

#include "base/package.h"

// The caller frees `file`, also after a failure. A file of an unknown format is given as it is.
bool lun_font_file_read(lun_package *package, const char *path, lun_bytes *file, lun_error *error);
