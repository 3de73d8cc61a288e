// Files that the build turns into C arrays.
#pragma once

#include <lunette/types.h>

// Fonts, the default theme, shaders and the Lua modules, by file name.
extern const lun_file lun_embedded_files[];

const lun_file *lun_find_file(const lun_file *files, const char *name);
