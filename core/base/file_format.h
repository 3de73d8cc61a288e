// Tells a file's format from its first bytes, whatever its name says, so that a refusal can name it.
#pragma once

#include "base/env.h"

typedef enum lun_file_use { LUN_USE_AS_IMAGE, LUN_USE_AS_FONT } lun_file_use;

// Fails with what the file really is, and what to use instead. Call it once every reader has declined.
bool lun_refuse_format(const void *file, size_t size, lun_file_use use, lun_error *error);
// Whether it starts as XML does, in UTF-8 or UTF-16.
bool lun_looks_like_xml(const void *file, size_t size);
