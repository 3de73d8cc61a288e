// WOFF and WOFF2 are compressed TrueType or OpenType files. FreeType unpacks them, which HarfBuzz cannot.
#pragma once

#include "base/env.h"

bool lun_is_woff(const char *file, size_t size);
// The caller frees `unpacked`, also after a failure.
bool lun_woff_unpack(lun_heap *heap, const char *file, size_t size, lun_bytes *unpacked, lun_error *error);
